//! The directories of JSON Schemas that the settings name.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cmgen_kustomize::Disk;
use cmgen_resource::Gvk;
use cmgen_schema::{CustomSchema, schema_file_names};
use cmgen_source::{Diagnostic, Level, Result, Source, Span, display_path};
use cmgen_workspace::settings::Settings;
use cmgen_workspace::tree::Tree;

use crate::{Finding, Rule};

pub(super) static UNREADABLE_SCHEMA: Rule = Rule {
    id: "unreadable-schema",
    severity: Level::Warning,
    summary: "A directory under `schemas` is missing, or a schema in it cannot be read.",
    explanation: "The custom resources that need it are not checked. If a script downloads \
        [the schemas](../schemas.md#json-schemas), run it before `cmgen check`.",
    fix: None,
};

/// They are read from the disk even when git's index is checked, because they are often downloaded and ignored.
pub(super) struct SchemaDirectories<'a> {
    directories: Vec<&'a (PathBuf, Span)>,
    /// What could not be read so far.
    pub findings: Vec<Finding>,
}

impl<'a> SchemaDirectories<'a> {
    pub(super) fn of(settings: &'a Settings) -> Self {
        let (directories, missing): (Vec<_>, Vec<_>) =
            settings.schemas.iter().partition(|(directory, _)| directory.is_dir());
        let finding = |(directory, entry): &(PathBuf, Span)| {
            let diagnostic = Diagnostic::new(format!("the directory `{}` does not exist", display_path(directory)));
            UNREADABLE_SCHEMA.finding(diagnostic.at(entry).help("write its path relative to this file"))
        };
        Self { directories, findings: missing.into_iter().map(finding).collect() }
    }

    pub(super) fn are_in_use(&self) -> bool {
        !self.directories.is_empty()
    }

    /// The first schema that a directory has for the kind.
    pub(super) fn read(&mut self, gvk: &Gvk) -> Option<CustomSchema> {
        let names = schema_file_names(gvk);
        for (file, entry) in self
            .directories
            .iter()
            .flat_map(|(directory, entry)| names.iter().map(move |it| (directory.join(it), entry)))
        {
            match read_schema(&file) {
                Ok(None) => {}
                Ok(schema) => return schema,
                Err(error) => {
                    let name = display_path(&file).to_string();
                    let diagnostic = Diagnostic::new(format!("cannot read the schema `{name}`: {}", error.message()));
                    let diagnostic = diagnostic.at(entry).help("fix the file, or download it again");
                    self.findings.push(UNREADABLE_SCHEMA.finding(diagnostic).about(name));
                }
            }
        }
        None
    }
}

/// `None` if there is no such file.
fn read_schema(file: &Path) -> Result<Option<CustomSchema>> {
    let bytes = match <dyn Tree>::bytes(&Disk, file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes.map_err(|error| Diagnostic::new(error.to_string()))?,
    };
    let source = Source::decode(file, &bytes)?;
    cmgen_yaml::require_json(&source)?;
    let document = cmgen_yaml::parse_first(&source)?.filter(|document| document.is_map());
    let document = document.ok_or_else(|| Diagnostic::new("it does not contain a JSON object"))?;
    Ok(Some(CustomSchema::from_json_schema(&document)))
}
