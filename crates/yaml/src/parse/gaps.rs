//! The text between nodes: white space, comments, indicators, anchors and tags.

/// The first offset from `at` on that is not in white space, a comment, an anchor or a tag.
pub(crate) fn skip(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes().get(at) {
            Some(b' ' | b'\t' | b'\r' | b'\n') => at += 1,
            Some(b'#') => at = line_end(text, at),
            Some(b'&' | b'!') => at = property_end(text, at),
            Some(0xef) if text[at..].starts_with('\u{feff}') => at += '\u{feff}'.len_utf8(),
            _ => return at,
        }
    }
}

/// The end of the anchor, alias or tag that starts at `at`.
pub(crate) fn property_end(text: &str, at: usize) -> usize {
    let rest = &text[at..];
    let length = if rest.starts_with("!<") {
        rest.find('>').map(|close| close + 1)
    } else if let Some(name) = rest.strip_prefix(['&', '*']) {
        Some(1 + anchor_name_length(name))
    } else {
        // go-yaml lets a tag hold commas and square brackets.
        rest.find([' ', '\t', '\r', '\n'])
    };
    at + length.unwrap_or(rest.len())
}

pub(crate) fn anchor_name_length(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')).count()
}

/// The offset of the next line break, or of the end.
pub(crate) fn line_end(text: &str, at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

/// Where a block scalar ends, without its last line break. The parser stopped reading at `limit`.
pub(crate) fn block_scalar_end(text: &str, header: usize, limit: usize, value: &str) -> usize {
    // An anchor's name that go-yaml refuses hides the header, and the parser tells of anchors only after their node.
    if !matches!(text.as_bytes().get(header), Some(b'|' | b'>')) {
        return limit.max(header);
    }
    let is_indicator = |byte: &u8| matches!(byte, b'+' | b'-' | b'0'..=b'9');
    let header_end = header + 1 + text.get(header + 1..).unwrap_or_default().bytes().take_while(is_indicator).count();
    let content = value.trim_end_matches('\n');
    if value.is_empty() {
        return header_end;
    }
    let keeps_blank_lines = text[header..header_end].contains('+');
    let written = &text[..limit.max(header_end)];
    let mut end = line_end(text, written.trim_end_matches([' ', '\t', '\r', '\n']).len());
    // Lines of nothing but white space can be content too.
    let blank_tail = &(if keeps_blank_lines { value.strip_suffix('\n').unwrap_or(value) } else { content })
        [content.trim_end_matches([' ', '\t', '\n']).len()..];
    let blank_lines =
        blank_tail.matches('\n').count() + usize::from(content.trim_matches([' ', '\t', '\n']).is_empty());
    for _ in 0..blank_lines {
        let next_line = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        end = line_end(text, next_line.min(text.len()));
    }
    end
}
