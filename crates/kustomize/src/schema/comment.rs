//! A field's schema may be given in a comment, as JSON: `items: # {"type": "array", …}`.

use cmgen_source::Source;
use cmgen_yaml::Node;

/// A schema is short, and so is the line that holds it. This keeps the search out of long lines.
const MAX_SEARCH_BYTES: usize = 2048;

/// The schema in a comment after a key, or on the line above it.
pub(crate) fn schema_beside(key: &Node) -> Option<Node> {
    let text = key.span().source()?.text();
    let range = key.span().range();
    let after = &text[range.end..text.floor_char_boundary(range.end + MAX_SEARCH_BYTES)];
    let before = &text[text.ceil_char_boundary(range.start.saturating_sub(MAX_SEARCH_BYTES))..range.start];
    let on_line = after.lines().next().and_then(|rest| rest.split_once(" #")).map(|(_, comment)| comment);
    let above = || before.rsplit('\n').nth(1)?.trim_start().strip_prefix('#');
    let comment = on_line.or_else(above)?.trim_start_matches('#').trim();
    let source = comment.starts_with('{').then(|| Source::new("<comment>", comment))?;
    let schema = cmgen_yaml::require_json(&source).and_then(|()| cmgen_yaml::parse_first(&source)).ok()??;
    // Other tools keep their own JSON in comments, as Flux does with `$imagepolicy`.
    let is_schema_word = |name: &str| name.starts_with("x-") || ["$ref", "type", "items", "properties"].contains(&name);
    schema.entries().iter().any(|entry| is_schema_word(entry.name())).then_some(schema)
}
