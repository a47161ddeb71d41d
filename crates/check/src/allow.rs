//! `# cmgen: allow RULE` comments.

use cmgen_source::{Diagnostic, Span};

/// A comment ends its line, so only this much of a long line is searched, for each of its many findings.
const MAX_COMMENT_BYTES: usize = 1000;

/// A comment counts at any place that the finding shows, since a `files` source cannot hold one.
pub(crate) fn is_allowed_by_comment(id: &str, diagnostic: &Diagnostic) -> bool {
    let related = diagnostic.labels().iter().map(|label| &label.span);
    [diagnostic.span()].into_iter().chain(related).any(|span| is_allowed_at(id, span))
}

/// Looks at the span's first line, and at the comment lines directly above it.
fn is_allowed_at(id: &str, span: &Span) -> bool {
    let span = span.in_file();
    let Some(source) = span.source() else { return false };
    let line = |index| &source.text()[source.line_range(index)];
    let own = source.line_index(span.range().start);
    let above = (0..own).rev().map(line).take_while(|line| line.trim_start().starts_with('#'));
    [line(own)].into_iter().chain(above).any(|line| allowed_in(line).any(|allowed| allowed == id))
}

fn allowed_in(line: &str) -> impl Iterator<Item = &str> {
    let end = &line[line.floor_char_boundary(line.len().saturating_sub(MAX_COMMENT_BYTES))..];
    let comments = end.split('#').skip(1);
    let lists =
        comments.filter_map(|text| text.trim_start().strip_prefix("cmgen:")?.trim_start().strip_prefix("allow "));
    lists.flat_map(|list| list.split([',', ' ', '\t'])).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use cmgen_source::Source;

    use super::*;

    #[test]
    fn a_comment_holds_for_its_own_line_or_the_next_that_is_no_comment() {
        let text = "# cmgen: allow one, two\r\n# why\r\na: 1\r\nb: 2 #cmgen: allow three\r\nc: 3";
        let source = Source::new("k.yaml", text);
        let allowed = |id, key| is_allowed_at(id, &source.span(text.find(key).unwrap()..text.len()));
        assert!(allowed("two", "a: 1") && allowed("three", "b: 2"));
        assert!(!allowed("two", "b: 2") && !allowed("three", "c: 3") && !allowed("on", "a: 1"));
    }
}
