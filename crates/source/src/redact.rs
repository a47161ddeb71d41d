//! Decides how much of a source line a message may quote.
//!
//! This works on text, not on a tree, because it must also hold for a file that does not parse.

use crate::Source;

/// Fields whose values only name things.
const NAMING_FIELDS: &[&str] = &["apiVersion", "kind", "name", "namespace", "behavior", "op", "path", "type"];

/// How the top-level fields start that hold no Secret's value, in a kustomization or in an object that is no Secret.
const SAFE_SECTIONS: &[&str] = &[
    "apiversion:",
    "kind:",
    "metadata:",
    "spec:",
    "status:",
    "rules:",
    "subjects:",
    "resources:",
    "bases:",
    "components:",
    "configmapgenerator:",
    "generatoroptions:",
    "namespace:",
    "nameprefix:",
    "namesuffix:",
    "labels:",
    "common",
    "images:",
    "imagetags:",
    "replicas:",
    "vars:",
    "configurations:",
    "crds:",
    "openapi:",
    "sortoptions:",
    "buildmetadata:",
    "helmglobals:",
];

/// How many bytes of a line can be shown without showing a value of a Secret.
pub(crate) fn quotable_length(source: &Source, line_index: usize) -> usize {
    let range = source.line_range(line_index);
    let line = &source.text()[range.clone()];
    if source.is_secret() {
        return 0;
    }
    let (before, after) = source.text().split_at(range.start);
    let document_start = before.rfind("\n---").map_or(0, |at| at + 1);
    let document_end = after.find("\n---").map_or(source.text().len(), |at| range.start + at);
    // A document without a kind may be the rest of the one above it, cut off by a stray `---`.
    let has_kind = source.text()[document_start..document_end].contains("kind");
    let document = source.text()[if has_kind { document_start } else { 0 }..document_end].to_lowercase();
    let above = || source.text()[document_start..range.end].lines().rev();
    let section = above().find(|line| starts_field(line));
    let section = section.map_or(String::new(), str::to_lowercase);

    let is_secret_object = document
        .lines()
        .any(|line| line.starts_with("stringdata") || (line.starts_with("kind") && declares_secret(line)));
    let is_safe_section = !is_secret_object && SAFE_SECTIONS.iter().any(|safe| section.starts_with(safe));
    let at_risk = section.starts_with("secret") || (!is_safe_section && mentions_secret(&document));
    let in_chart_values = section.starts_with("helmchart") && above().any(|line| line.contains("valuesInline"));
    let is_data_of_no_kind = section.starts_with("data:") && !has_kind;
    if !at_risk && !in_chart_values && !is_data_of_no_kind {
        // A JSON patch on one line does not show whether its target is a Secret.
        let inline_value = line.split_once("patch:").and_then(|(_, patch)| Some(patch.len() - patch.find("value")?));
        // Nor does a replacement's own value.
        let source_value = line.split_once("sourceValue:").map(|(_, value)| value.len());
        let is_below_source_value = above().any(|line| line.contains("sourceValue:")) && is_in_block_scalar(above());
        return if is_below_source_value { 0 } else { line.len() - inline_value.max(source_value).unwrap_or(0) };
    }
    // A Secret's data is flat, so a key that is nested deeper is a piece of a value.
    let depth_in_data = parents(above()).position(starts_data);
    let is_nested = is_secret_object && !section.starts_with("metadata:") && parents(above()).nth(1).is_some();
    if is_nested || depth_in_data > Some(0) || is_in_block_scalar(above()) {
        return indent_of(line);
    }
    let may_name = match is_secret_object {
        true => ["apiversion:", "kind:", "metadata:", "type:"].iter().any(|safe| section.starts_with(safe)),
        false => !section.starts_with("data"),
    };
    length_before_value(line, may_name && depth_in_data.is_none())
}

/// Whether a line is a field at the top of its document, and not a value that has lost its indentation.
fn starts_field(line: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| !name.is_empty() && name.chars().all(char::is_alphanumeric))
}

/// Whether the keys below a line are the user's own, so that even `name` may hold a secret there.
fn starts_data(line: &str) -> bool {
    let field = line.trim_start_matches([' ', '-']).trim_end();
    ["data:", "stringData:", "templateValues:"].iter().any(|name| field.eq_ignore_ascii_case(name))
}

fn mentions_secret(document: &str) -> bool {
    document.contains("secretgen") || document.contains("stringdata") || declares_secret(document)
}

/// Whether the text has `kind: Secret`, however it is quoted.
fn declares_secret(text: &str) -> bool {
    text.split("kind").skip(1).any(|rest| rest.trim_start_matches([':', ' ', '\t', '"', '\'']).starts_with("secret"))
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The lines under which the first of `lines`, which run upwards, is indented.
fn parents<'a>(mut lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut indent = lines.next().map_or(0, indent_of);
    lines.filter(move |line| {
        let is_parent = !line.trim().is_empty() && indent_of(line) < indent;
        if is_parent {
            indent = indent_of(line);
        }
        is_parent
    })
}

/// Whether the first of `lines`, which run upwards, continues a value that began above it.
fn is_in_block_scalar<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    parents(lines).any(|line| {
        let header = line.split(" #").next().unwrap_or(line).trim_end();
        header.trim_end_matches(|c: char| c.is_ascii_digit() || c == '+' || c == '-').ends_with(['|', '>'])
    })
}

/// The length of `- key:` or `- KEY=` at the start of a line; all of it for a field that only names.
fn length_before_value(line: &str, may_name: bool) -> usize {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '/');
    let content = line.trim_start_matches([' ', '\t', '-', '"', '\'']);
    let indent = line.len() - content.len();
    let (key, rest) = content.split_at(content.find(|c| !is_word(c)).unwrap_or(content.len()));
    match rest.split_at_checked(1) {
        Some((":", "")) => line.len(),
        Some((":", value)) if may_name && NAMING_FIELDS.contains(&key) && value.trim().chars().all(is_word) => {
            line.len()
        }
        Some((":", value)) if value.starts_with(' ') => indent + key.len() + 2,
        // Base64 ends in `=` too, but has nothing after it.
        Some(("=", value)) if !value.trim_matches(['=', '"', '\'', ' ']).is_empty() => indent + key.len() + 1,
        _ => indent,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quotable(text: &str) -> Vec<String> {
        let source = Source::new("k.yaml", text);
        text.lines().enumerate().map(|(index, line)| line[..quotable_length(&source, index)].to_owned()).collect()
    }

    #[test]
    fn hides_the_values_of_a_secret_but_not_of_its_neighbour() {
        let text = "kind: Secret\nstringData:\n  name: x\n  key: |\n    a: b\n---\nkind: ConfigMap\ndata:\n  a: b";
        let shown =
            ["kind: Secret", "stringData:", "  name: ", "  key: ", "    ", "---", "kind: ConfigMap", "data:", "  a: b"];
        assert_eq!(quotable(text), shown);
    }

    #[test]
    fn hides_only_the_secret_generator_of_a_kustomization() {
        let text = "resources: [a]\nsecretGenerator:\n- name: s\n  literals:\n  - A=x\n  - eA==\n- {literals: [B=y]}";
        let shown = ["resources: [a]", "secretGenerator:", "- name: s", "  literals:", "  - A=", "  - ", "- "];
        assert_eq!(quotable(text), shown);
    }

    #[test]
    fn hides_a_secret_written_as_json() {
        assert_eq!(quotable(r#"{"kind": "Secret", "data": {"a": "eA=="}}"#), [""]);
    }
}
