//! JSON as Go's encoding/json writes it: sorted keys, and escapes that are safe in HTML.

use cmgen_source::Result;

use crate::{Node, Typed, Value, keys, number};

/// Appends compact JSON, the input of kustomize's hash.
pub fn write_json(node: &Node, text: &mut String) -> Result<()> {
    write(node, text, None, false)
}

/// Appends JSON indented by two spaces, without a final line break.
pub fn write_json_indented(node: &Node, text: &mut String) -> Result<()> {
    write(node, text, Some(0), false)
}

/// `depth` is `None` for compact output.
fn write(node: &Node, text: &mut String, depth: Option<usize>, in_flow: bool) -> Result<()> {
    let in_flow = in_flow || node.is_flow();
    let inner = depth.map(|depth| depth + 1);
    match node.value() {
        Value::Scalar(_) => match node.typed_in(in_flow)? {
            Typed::Str(string) => write_string(&string, text),
            Typed::Float(float) => text.push_str(&number::json_float(float)),
            other => text.push_str(&super::canonical::spelling(&other)),
        },
        Value::List(items) if items.is_empty() => text.push_str("[]"),
        Value::Map(entries) if entries.is_empty() => text.push_str("{}"),
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                text.push(if index == 0 { '[' } else { ',' });
                start_line(text, inner);
                write(item, text, inner, in_flow)?;
            }
            start_line(text, depth);
            text.push(']');
        }
        Value::Map(entries) => {
            let mut sorted = Vec::with_capacity(entries.len());
            keys::push_sorted(entries, &mut sorted)?;
            for (index, (name, entry)) in sorted.into_iter().enumerate() {
                text.push(if index == 0 { '{' } else { ',' });
                start_line(text, inner);
                write_string(name, text);
                text.push_str(if depth.is_some() { ": " } else { ":" });
                write(&entry.value, text, inner, in_flow)?;
            }
            start_line(text, depth);
            text.push('}');
        }
    }
    Ok(())
}

fn start_line(text: &mut String, depth: Option<usize>) {
    if let Some(depth) = depth {
        text.push('\n');
        text.extend(std::iter::repeat_n("  ", depth));
    }
}

/// The first bytes of the characters that are escaped. U+2028 and U+2029 share theirs with others.
static MAY_NEED_ESCAPE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, 0..0x20 | b'"' | b'\\' | b'<' | b'>' | b'&' | 0xe2);
        byte += 1;
    }
    table
};

fn write_string(mut rest: &str, text: &mut String) {
    text.reserve(rest.len() + rest.len() / 4 + 2);
    text.push('"');
    while let Some(at) = rest.bytes().position(|byte| MAY_NEED_ESCAPE[usize::from(byte)]) {
        text.push_str(&rest[..at]);
        let mut chars = rest[at..].chars();
        match chars.next().unwrap_or_default() {
            '"' => text.push_str("\\\""),
            '\\' => text.push_str("\\\\"),
            '\n' => text.push_str("\\n"),
            '\r' => text.push_str("\\r"),
            '\t' => text.push_str("\\t"),
            '\x08' => text.push_str("\\b"),
            '\x0c' => text.push_str("\\f"),
            c @ (..='\x7f' | '\u{2028}' | '\u{2029}') => {
                text.push_str("\\u");
                text.extend(
                    [12, 8, 4, 0].into_iter().filter_map(|shift| char::from_digit(u32::from(c) >> shift & 0xf, 16)),
                );
            }
            c => text.push(c),
        }
        rest = chars.as_str();
    }
    text.push_str(rest);
    text.push('"');
}
