//! Whether XML is well-formed. Several root elements are allowed, because programs include such fragments.

use std::sync::Arc;

use cmgen_source::{Result, Source};
use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::events::{BytesStart, Event};

use crate::syntax::Syntax;

/// What is wrong, and how to fix it.
type Fault = (&'static str, &'static str);

const ESCAPE_CURE: &str = "in text and in attributes, write `&` as `&amp;` and `<` as `&lt;`";
const LONE_AMPERSAND: Fault = ("this `&` does not start a reference", ESCAPE_CURE);
const BUILT_IN_ENTITIES: [&str; 5] = ["amp", "lt", "gt", "quot", "apos"];

pub(crate) fn check(source: &Arc<Source>) -> Result<()> {
    let text = source.text();
    let error = |at, (cause, cure): Fault| Syntax { format: "XML", source }.error(at, cause).help(cure);
    if let Some(at) = text.find(|character| !is_allowed(character)) {
        return Err(error(at, ("XML does not allow this control character", "remove it")));
    }
    let mut reader = Reader::from_str(text);
    reader.config_mut().check_comments = true;
    let (mut open, mut has_doctype) = (Vec::new(), false);
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|fault| error(reader.error_position() as usize, explain(&fault)))?;
        let written = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        let fault = match &event {
            Event::Eof => break,
            Event::Start(tag) | Event::Empty(tag) => fault_in_tag(tag, written, has_doctype),
            Event::Text(_) | Event::GeneralRef(_) | Event::CData(_) if open.is_empty() => {
                let Some(blanks) = written.find(|c: char| !c.is_ascii_whitespace()) else { continue };
                let fault = ("this text is outside every element", "write a comment as `<!-- … -->`");
                return Err(error(start + blanks, fault));
            }
            Event::Text(_) => match written.find("]]>") {
                Some(at) => {
                    return Err(error(start + at, ("this `]]>` does not close a CDATA section", "write `]]&gt;`")));
                }
                None => None,
            },
            Event::GeneralRef(_) => fault_in_reference(written, has_doctype),
            Event::Decl(_) if start > 0 => {
                Some(("`<?xml` must be the very first text", "remove the lines, spaces or comments before it"))
            }
            Event::Decl(declaration) if declaration.version().is_err() => {
                Some(("`<?xml` must start with its version", r#"write `<?xml version="1.0"?>`"#))
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(error(start, fault));
        }
        match event {
            Event::Start(_) => open.push(start),
            Event::End(_) => drop(open.pop()),
            Event::DocType(_) => has_doctype = true,
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |at| Err(error(at, ("this element is never closed", "add its end tag"))))
}

fn is_allowed(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// Every character outside ASCII is taken for a letter.
fn is_name(name: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || matches!(byte, b'_' | b':' | 0x80..);
    name.first().is_some_and(is_letter)
        && name.iter().all(|it| is_letter(it) || matches!(it, b'0'..=b'9' | b'-' | b'.'))
}

fn fault_in_tag(tag: &BytesStart<'_>, written: &str, has_doctype: bool) -> Option<Fault> {
    if !is_name(tag.name().as_ref().as_ref()) || written[1..].contains('<') {
        Some(("a `<` here does not start a tag, or a tag has no closing `>`", ESCAPE_CURE))
    } else if !tag.attributes().all(|attribute| attribute.is_ok_and(|it| is_name(it.key.as_ref().as_ref()))) {
        Some(("an attribute of this tag is malformed or repeated", "write each one once, as `name=\"value\"`"))
    } else {
        written.match_indices('&').find_map(|(at, _)| fault_in_reference(&written[at..], has_doctype))
    }
}

/// The text starts with `&`. A `DOCTYPE` may declare any entity, also in a file that is not at hand.
fn fault_in_reference(text: &str, has_doctype: bool) -> Option<Fault> {
    let Some((name, _)) = text[1..].split_once(';') else { return Some(LONE_AMPERSAND) };
    if let Some(number) = name.strip_prefix('#') {
        let code = number.strip_prefix('x').map_or_else(|| number.parse(), |digits| u32::from_str_radix(digits, 16));
        // XML 1.1 allows references to control characters.
        let is_valid = code.is_ok_and(|code| code > 0 && char::from_u32(code).is_some());
        return (!is_valid).then_some(("this reference is not the number of a character", "write it like `&#160;`"));
    }
    if !is_name(name.as_bytes()) {
        return Some(LONE_AMPERSAND);
    }
    let is_known = has_doctype || BUILT_IN_ENTITIES.contains(&name);
    (!is_known).then_some(("this entity is not declared", "write the character itself, or its number, like `&#160;`"))
}

/// The library's own words would quote the input.
fn explain(error: &Error) -> Fault {
    match error {
        Error::IllFormed(IllFormedError::MismatchedEndTag { .. }) => {
            ("this end tag does not match the element that is open", "correct its name, or close the inner element")
        }
        Error::IllFormed(IllFormedError::UnmatchedEndTag(_)) => ("this end tag has no matching start tag", "remove it"),
        Error::IllFormed(IllFormedError::DoubleHyphenInComment) => {
            ("a comment contains `--`", "remove the hyphens; one comment cannot be inside another")
        }
        Error::IllFormed(IllFormedError::UnclosedReference) => LONE_AMPERSAND,
        _ => ("this markup is malformed or never closed", "close each quote, tag and comment"),
    }
}
