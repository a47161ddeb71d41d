//! The lists of plain strings: paths, and the options of `buildMetadata`.

use std::collections::HashSet;

use cmgen_source::{Diagnostic, Result};

use crate::Draft;
use crate::fields::{Fields, string};
use crate::paths::{self, Glob};

const BUILD_METADATA: [&str; 3] = ["originAnnotations", "transformerAnnotations", "managedByLabel"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathList {
    Resources,
    Components,
    Generators,
    Transformers,
}

impl PathList {
    /// The fields that make up the list, in the order in which a build reads them.
    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Resources => &["resources", "bases"],
            Self::Components => &["components"],
            Self::Generators => &["generators"],
            Self::Transformers => &["transformers"],
        }
    }
}

impl Draft {
    /// Adds what the patterns match.
    pub fn add_matches(&mut self, list: PathList, patterns: &[String]) -> Result<()> {
        for pattern in patterns {
            let found = match list {
                PathList::Resources | PathList::Components => paths::expand_or_fetch(&self.folder, pattern)?,
                PathList::Generators | PathList::Transformers => self.expand_or_warn(pattern)?,
            };
            self.add_paths(list, &found);
        }
        Ok(())
    }

    /// Adds paths without looking for them.
    pub fn add_paths(&mut self, list: PathList, paths: &[String]) {
        let mut listed = self.listed(list.fields());
        for path in paths {
            if !listed.insert(path.clone()) {
                self.warnings.push(already_listed(path, list.fields()[0]));
            } else if path != self.name {
                self.list_mut(self.last_in_use(list.fields())).push(string(path));
            }
        }
    }

    /// Adds paths to `resources`. Each must exist and be new.
    pub fn add_bases(&mut self, paths: &[String]) -> Result<()> {
        for path in paths {
            if path.is_empty() || !self.folder.join(path).exists() {
                return Err(
                    Diagnostic::new(format!("`{path}` does not exist")).help("paths are relative to the kustomization")
                );
            }
            if self.listed(PathList::Resources.fields()).contains(path) {
                return Err(already_listed(path, "resources"));
            }
            self.add_paths(PathList::Resources, std::slice::from_ref(path));
        }
        Ok(())
    }

    /// Removes the entries that the patterns match.
    pub fn remove_matches(&mut self, list: PathList, patterns: &[String]) -> Result<()> {
        for pattern in patterns {
            let glob = Glob::new(pattern)?;
            let remove = |field: &&'static str| self.remove_items(field, |_, item| glob.matches(item.text_or_empty()));
            if list.fields().iter().map(remove).sum::<usize>() == 0 {
                self.warnings.push(Diagnostic::new(format!("no entry of `{}` matches `{pattern}`", list.fields()[0])));
            }
        }
        Ok(())
    }

    pub fn add_build_metadata(&mut self, options: &[String]) -> Result<()> {
        for option in known_options(options)? {
            if self.listed(&["buildMetadata"]).contains(option) {
                return Err(already_listed(option, "buildMetadata"));
            }
            self.list_mut("buildMetadata").push(string(option));
        }
        Ok(())
    }

    pub fn set_build_metadata(&mut self, options: &[String]) -> Result<()> {
        *self.list_mut("buildMetadata") = known_options(options)?.iter().map(|option| string(option)).collect();
        Ok(())
    }

    pub fn remove_build_metadata(&mut self, options: &[String]) -> Result<()> {
        let options = known_options(options)?;
        self.remove_items("buildMetadata", |_, item| options.iter().any(|option| option == item.text()));
        Ok(())
    }

    pub(crate) fn expand_or_warn(&mut self, pattern: &str) -> Result<Vec<String>> {
        let found = paths::expand(&self.folder, pattern)?;
        if found.is_empty() {
            self.warnings.push(Diagnostic::new(format!("no file matches `{pattern}`")));
        }
        Ok(found)
    }

    /// Where a new entry comes last: under a list's old name, if the file still uses that.
    pub(crate) fn last_in_use(&self, fields: &[&'static str]) -> &'static str {
        fields.iter().rfind(|field| !self.root().field_items(field).is_empty()).unwrap_or(&fields[0])
    }

    fn listed(&self, fields: &[&str]) -> HashSet<String> {
        let items = fields.iter().flat_map(|field| self.root().field_items(field));
        items.map(|item| item.text_or_empty().to_owned()).collect()
    }
}

fn already_listed(entry: &str, field: &str) -> Diagnostic {
    Diagnostic::new(format!("`{entry}` is already in `{field}`"))
}

fn known_options(options: &[String]) -> Result<&[String]> {
    match options.iter().find(|option| !BUILD_METADATA.contains(&option.as_str())) {
        None => Ok(options),
        Some(unknown) => Err(Diagnostic::new(format!("`{unknown}` is not an option of `buildMetadata`"))
            .help(format!("the options are {}", BUILD_METADATA.join(", ")))
            .suggest(unknown, BUILD_METADATA)),
    }
}
