//! Finds why an object must not be written. What the server would refuse is found by the code that `check` uses.

use cmgen_resource::{DATA_FIELDS, Resource, secrecy};
use cmgen_source::{Diagnostic, Result};
use serde_json::Value;

/// Fails for the first field that does not fit the schema of the object's kind. `title` names the object.
pub(crate) fn check_schema(resource: &Resource, title: &str) -> Result<()> {
    let Some(violation) = cmgen_schema::validate(&resource.root).into_iter().next() else { return Ok(()) };
    let subject = if violation.path.is_empty() { title.into() } else { format!("`{}` of {title}", violation.path) };
    let error = Diagnostic::new(format!("{subject} {}", violation.problem)).help(violation.help);
    Err(error.at(violation.spans.first().unwrap_or(resource.span())))
}

/// The schema accepts a placeholder such as `${DATA}` for a value of any type, but the server does not.
pub(crate) fn check_placeholders(manifest: &Value) -> Result<()> {
    match DATA_FIELDS.into_iter().chain(["immutable"]).find(|field| manifest[field].is_string()) {
        Some(field) => Err(Diagnostic::new(format!("`{field}` is only a placeholder")).help("write the real value")),
        None => Ok(()),
    }
}

/// Gives an error if the object holds something that another tool must still replace with the real value.
pub(crate) fn unfinished(resource: &Resource, title: &str) -> Option<Diagnostic> {
    // SOPS leaves its own field in a manifest, and its envelopes in the values of a file that a generator read.
    let encrypted_value = || Resource::data_of(&resource.root).find(|entry| secrecy::is_encrypted(&entry.value));
    if let Some(entry) = resource.root.entry("sops").or_else(encrypted_value) {
        let error = Diagnostic::new(format!("{title} is still encrypted by SOPS"))
            .help("list its file under `sops` in a `secretGenerator`, or deploy it with the tool that decrypts it");
        return Some(error.at(entry.key.span().or(resource.span())));
    }
    let (name, at) = resource.state.unknown_variables.first()?;
    let error = Diagnostic::new(format!("{title} needs the variable `{name}`, whose value is not known"));
    Some(error.at(at).help("set the value under `apps.variables` in `.cmgen.yaml`"))
}
