//! A finished build, and its text.

use std::sync::Arc;

use cmgen_generator::{GeneratorArgs, GeneratorOptions};
use cmgen_namer::ReferenceRule;
use cmgen_resource::{Application, Resource};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Spanned, Value, parallel};
use foldhash::HashSet;

use crate::config::KustomizationFile;
use crate::tables::Tables;

const SEPARATOR: &str = "---\n";

pub struct Build {
    /// In the order in which they are printed.
    pub resources: Vec<Resource>,
    /// The objects that took part, but are not printed.
    pub local_config: Vec<Resource>,
    /// Where the output differs from kustomize's, and what kustomize itself warns of.
    pub warnings: Vec<Diagnostic>,
    /// What each step did, in order. Empty unless the build traces.
    pub applications: Vec<Arc<Application>>,
    /// What each generator entry made, in order. Empty unless the build traces.
    pub generations: Vec<Arc<Generation>>,
    /// Each kustomization that took part, the overlay's own first.
    pub kustomizations: Vec<Arc<KustomizationFile>>,
    pub(crate) tables: Tables,
    pub(crate) bytes_read: usize,
    /// Whether writing is worth threads.
    pub(crate) is_large: bool,
}

/// A generator entry, and its object before any merge.
pub struct Generation {
    pub args: Spanned<GeneratorArgs>,
    /// The `generatorOptions` that hold for it.
    pub global: Option<Spanned<GeneratorOptions>>,
    pub object: Resource,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutputStyle {
    /// kustomize's bytes.
    #[default]
    Kustomize,
    /// Comments, key order and quotes as their authors wrote them.
    Preserve,
}

#[derive(Default)]
pub struct Rendered {
    pub text: String,
    /// Where the text differs from kustomize's, beyond [`Build::warnings`].
    pub warnings: Vec<Diagnostic>,
}

impl Build {
    /// The fields that were taken for references, configured ones included.
    pub fn reference_rules(&self) -> &[ReferenceRule] {
        self.tables.reference_rules()
    }

    /// The manifests. Some faults, such as a repeated key, show only here.
    pub fn render(&self, style: OutputStyle) -> Result<Rendered> {
        if !self.is_large {
            return render(&self.resources, style);
        }
        let mut whole =
            Rendered { text: String::with_capacity(self.bytes_read + self.bytes_read / 4), warnings: Vec::new() };
        // In several rounds, so that only a part of the text is held twice.
        for round in self.resources.chunks(self.resources.len().div_ceil(16).max(16)) {
            for part in parallel::map(round, true, |resource| render(std::slice::from_ref(resource), style)) {
                let Rendered { text, warnings } = part?;
                whole.text.extend([if whole.text.is_empty() { "" } else { SEPARATOR }, &text]);
                whole.warnings.extend(warnings);
            }
        }
        Ok(whole)
    }

    /// One file for each object, by the names that kustomize gives them.
    pub fn render_files(&self, style: OutputStyle) -> Result<Vec<(String, Rendered)>> {
        let namespaced = self.resources.iter().map(Resource::id).filter(|id| !id.cluster_scoped);
        let has_several_namespaces = namespaced.map(|id| id.effective_namespace()).collect::<HashSet<_>>().len() > 1;
        let mut names = HashSet::default();
        let file = |resource: &Resource| {
            let id = resource.id();
            let namespace = if has_several_namespaces && !id.cluster_scoped { id.effective_namespace() } else { "" };
            let parts = [namespace, &id.gvk.group, &id.gvk.version, &id.gvk.kind, &id.name];
            let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
                + ".yaml";
            if name.contains(['/', '\\']) || !names.insert(name.clone()) {
                return Err(Diagnostic::new(format!("{id} cannot have a file of its own called `{name}`"))
                    .at(resource.span())
                    .help("rename the object, or give `-o` a file"));
            }
            Ok((name, render(std::slice::from_ref(resource), style)?))
        };
        self.resources.iter().map(file).collect()
    }
}

fn render(resources: &[Resource], style: OutputStyle) -> Result<Rendered> {
    let write = match style {
        OutputStyle::Kustomize => cmgen_yaml::write_canonical,
        OutputStyle::Preserve => cmgen_yaml::write_preserving,
    };
    let mut rendered = Rendered::default();
    for (index, resource) in resources.iter().enumerate() {
        if index > 0 {
            rendered.text.push_str(SEPARATOR);
        }
        let start = rendered.text.len();
        write(&resource.root, &mut rendered.text).map_err(|error| error.context(resource.id()).at(resource.span()))?;
        if rendered.text[start..].contains(r"\N") {
            warn_of_next_line(&resource.root, &mut rendered.warnings);
        }
    }
    Ok(rendered)
}

fn warn_of_next_line(node: &Node, warnings: &mut Vec<Diagnostic>) {
    match node.value() {
        Value::Scalar(scalar) if scalar.text.contains('\u{85}') => warnings.push(
            Diagnostic::new("kustomize prints the character U+0085 in this value as a space; cmgen keeps it")
                .at(node.span())
                .help("for the same output from both, remove the character"),
        ),
        Value::Scalar(_) => {}
        Value::List(items) => items.iter().for_each(|item| warn_of_next_line(item, warnings)),
        Value::Map(entries) => entries.iter().for_each(|entry| warn_of_next_line(&entry.value, warnings)),
    }
}
