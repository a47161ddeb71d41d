//! The entries of `configMapGenerator` and `secretGenerator`.

use cmgen_generator::Kind;
use cmgen_kustomize::{Builder, Options};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Entry, Node};

use crate::Draft;
use crate::fields::{Fields, string, string_fields, yes};

/// Names an entry. No namespace is the same as `default`.
#[derive(Clone, Copy)]
pub struct GeneratorId<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub namespace: &'a str,
}

/// What to add to an entry. An empty field is one that was not given.
#[derive(Default)]
pub struct Additions<'a> {
    pub literals: &'a [String],
    /// Each is `PATTERN` or `KEY=PATTERN`.
    pub files: &'a [String],
    pub env_file: &'a str,
    pub behavior: &'a str,
    /// The type counts only for a new entry.
    pub secret_type: &'a str,
    pub disable_name_suffix_hash: bool,
}

impl GeneratorId<'_> {
    fn field(self) -> &'static str {
        match self.kind {
            Kind::ConfigMap => "configMapGenerator",
            Kind::Secret => "secretGenerator",
        }
    }

    fn names(self, entry: &Node) -> bool {
        let is_default = |namespace: &str| matches!(namespace, "" | "default");
        let namespace = entry.field_text("namespace");
        entry.field_text("name") == self.name
            && (namespace == self.namespace || (is_default(namespace) && is_default(self.namespace)))
    }

    fn not_in(self, draft: &Draft) -> Diagnostic {
        let names = || draft.root().field_items(self.field()).iter().map(|entry| entry.field_text("name"));
        let error = Diagnostic::new(format!("`{}` has no entry `{}`", self.field(), self.name));
        if names().any(|name| name == self.name) {
            return error.help("an entry with that name is in another namespace; specify it with `--namespace`");
        }
        error.suggest(self.name, names())
    }
}

impl Draft {
    /// Adds sources to an entry, which is made if need be.
    pub fn add_to_generator(&mut self, id: GeneratorId<'_>, additions: &Additions<'_>) -> Result<()> {
        let Additions { literals, env_file, behavior, .. } = *additions;
        let files = self.expand_file_sources(additions.files)?;
        match (env_file.is_empty(), literals.is_empty() && files.is_empty()) {
            (true, true) => {
                return Err(Diagnostic::new("there is nothing to add")
                    .help("pass `--from-literal`, `--from-env-file`, or `--from-file` with a file that exists"));
            }
            (false, false) => {
                return Err(Diagnostic::new("`--from-env-file` cannot be used with `--from-file` or `--from-literal`")
                    .help("run the command once for each"));
            }
            _ => {}
        }
        let index = self.position_of(id).unwrap_or_else(|| {
            let entries = self.list_mut(id.field());
            entries.push(string_fields([
                ("name", id.name),
                ("namespace", id.namespace),
                ("type", additions.secret_type),
            ]));
            entries.len() - 1
        });
        let entry = &mut self.list_mut(id.field())[index];
        if !behavior.is_empty() {
            entry.set_text("behavior", behavior);
        }
        let sources = literals.iter().map(|literal| ("literals", literal.as_str()));
        let sources = sources.chain(files.iter().map(|file| ("files", file.as_str())));
        for (field, source) in sources.chain((!env_file.is_empty()).then_some(("envs", env_file))) {
            entry.field_mut(field).list_mut().push(string(source));
        }
        if additions.disable_name_suffix_hash {
            let options = entry.field_mut("options");
            *options.field_mut("disableNameSuffixHash") = yes();
            let is_other = |option: &mut Entry| !option.name().eq_ignore_ascii_case("disableNameSuffixHash");
            for option in options.map_mut().extract_if(.., is_other).collect::<Vec<_>>() {
                let message =
                    format!("`--disableNameSuffixHash` removed the option `{}`, as in kustomize", option.name());
                self.warnings.push(Diagnostic::new(message).at(option.key.span()));
            }
        }
        self.try_generator(id, index)
    }

    /// Gives existing literals new values, and the entry a new namespace.
    pub fn set_in_generator(&mut self, id: GeneratorId<'_>, literals: &[String], new_namespace: &str) -> Result<()> {
        if literals.is_empty() && new_namespace.is_empty() {
            return Err(Diagnostic::new("there is nothing to set").help("pass `--from-literal` or `--new-namespace`"));
        }
        let index = self.position_of(id).ok_or_else(|| id.not_in(self))?;
        let entry = &mut self.list_mut(id.field())[index];
        for literal in literals {
            let Some((key, _)) = literal.split_once('=') else {
                return Err(Diagnostic::new("a literal needs a key, then `=`").help("write it as `KEY=VALUE`"));
            };
            let keys = || entry.field_items("literals").iter().map(|old| old.text().split('=').next().unwrap_or(""));
            let Some(position) = keys().position(|old| old == key) else {
                return Err(Diagnostic::new(format!("`{}` has no literal `{key}`", id.name))
                    .help("to add a key, use `cmgen edit add`")
                    .suggest(key, keys()));
            };
            entry.field_mut("literals").list_mut()[position] = string(literal);
        }
        if !new_namespace.is_empty() {
            entry.set_text("namespace", new_namespace);
        }
        self.try_generator(id, index)
    }

    /// At least one of the entries must exist.
    pub fn remove_generators(&mut self, ids: &[GeneratorId<'_>]) -> Result<()> {
        let mut missing = Vec::new();
        for &id in ids {
            if self.remove_items(id.field(), |_, entry| id.names(entry)) == 0 {
                missing.push(id.not_in(self));
            }
        }
        if missing.len() == ids.len() {
            return missing.into_iter().next().map_or(Ok(()), Err);
        }
        self.warnings.append(&mut missing);
        Ok(())
    }

    fn position_of(&self, id: GeneratorId<'_>) -> Option<usize> {
        self.root().field_items(id.field()).iter().position(|entry| id.names(entry))
    }

    fn expand_file_sources(&mut self, sources: &[String]) -> Result<Vec<String>> {
        let mut expanded = Vec::new();
        for source in sources.iter().filter(|source| !source.is_empty()) {
            let (key, pattern) = cmgen_generator::split_file_source(source.strip_prefix('=').unwrap_or(source))?;
            match (key, &self.expand_or_warn(pattern)?[..]) {
                (None, files) => expanded.extend_from_slice(files),
                (Some(key), [file]) => expanded.push(format!("{key}={file}")),
                (Some(key), files) => {
                    let message = format!("the key `{key}` needs one file, and `{pattern}` matches {}", files.len());
                    return Err(Diagnostic::new(message));
                }
            }
        }
        Ok(expanded)
    }

    /// Refuses an entry that a build would refuse.
    fn try_generator(&self, id: GeneratorId<'_>, index: usize) -> Result<()> {
        let mut entry = self.root().field_items(id.field())[index].clone();
        if entry.field_text("behavior") == "merge" {
            // They may use values that only the base has.
            entry.take_field("templates");
        }
        let args = cmgen_yaml::from_node(&entry, cmgen_yaml::Reading::Kustomization)?;
        Builder::new(Options::default()).try_generator(&self.folder, id.kind, &args)
    }
}
