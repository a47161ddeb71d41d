//! What cmgen adds to kustomize's generators. Each gives a meaning to input that kustomize refuses.

pub(crate) mod dotenv;
pub(crate) mod file_edits;
pub(crate) mod file_set;
mod jinja;
pub(crate) mod remove;
pub(crate) mod rollout;
pub(crate) mod sops;
pub(crate) mod templates;

use cmgen_source::Span;
use cmgen_yaml::{Spanned, Text};

use crate::{GeneratorArgs, GeneratorOptions, PathKind, is_glob, split_file_source};

/// The fields that only cmgen knows. kustomize ignores them in a built-in's configuration, and so does cmgen.
pub const EXTENSION_FIELDS: [&str; 7] =
    ["remove", "mergeValues", "append", "sops", "dotenvs", "templates", "templateValues"];

/// Each extension that an entry uses, by name, and where. `kind_of` says what a path is, if it exists.
pub fn extensions_used(
    args: &Spanned<GeneratorArgs>,
    global: Option<&GeneratorOptions>,
    kind_of: impl Fn(&str) -> Option<PathKind>,
) -> Vec<(&'static str, Span)> {
    let fields = args.node.entries().iter().filter_map(|entry| {
        let name = EXTENSION_FIELDS.into_iter().find(|name| name.eq_ignore_ascii_case(entry.name()))?;
        Some((name, entry.key.span().clone()))
    });
    let file_set = |entry: &Spanned<Text>| {
        let (_, path) = split_file_source(entry).ok()?;
        match kind_of(path) {
            Some(PathKind::Folder) => Some(("a directory under files", entry.span().clone())),
            None if is_glob(path) => Some(("a glob under files", entry.span().clone())),
            _ => None,
        }
    };
    let rollouts = global.into_iter().chain(args.options.as_deref()).filter_map(|options| options.rollout.as_ref());
    fields
        .chain(rollouts.map(|option| ("rollout", option.span().clone())))
        .chain(args.files.iter().filter_map(file_set))
        .collect()
}
