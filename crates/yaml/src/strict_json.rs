//! JSON is read as the YAML that it is. This is for where it must be JSON and nothing laxer.

use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source};

pub fn require_json(source: &Arc<Source>) -> Result<()> {
    let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(source.text()) else { return Ok(()) };
    let line = source.line_range(error.line().saturating_sub(1));
    let at = source.text().floor_char_boundary((line.start + error.column().saturating_sub(1)).min(line.end));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or(&message);
    Err(Diagnostic::new(format!("invalid JSON: {cause}")).at(&source.span(at..at)))
}
