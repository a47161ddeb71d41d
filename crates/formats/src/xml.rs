//! Whether XML is well-formed. Several root elements are allowed, because programs include such fragments.

use std::sync::Arc;

use cmgen_source::{Result, Source};
use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::events::{BytesStart, Event};

use crate::syntax::Syntax;

const ESCAPE_CURE: &str = "in text and in attributes, write `&` as `&amp;` and `<` as `&lt;`";
const LONE_AMPERSAND: &str = "this `&` starts no reference";

pub(crate) fn check(source: &Arc<Source>) -> Result<()> {
    let syntax = Syntax { format: "XML", source };
    let mut reader = Reader::from_str(source.text());
    reader.config_mut().check_comments = true;
    let mut open = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let written = &source.text().as_bytes()[start..(reader.buffer_position() as usize).min(source.text().len())];
        let fault = match event {
            Err(error) => {
                let (cause, cure) = explain(&error);
                return Err(syntax.error(reader.error_position() as usize, cause).help(cure));
            }
            Ok(Event::Eof) => break,
            Ok(Event::Start(tag)) => {
                open.push(start);
                fault_in_tag(&tag, written)
            }
            Ok(Event::Empty(tag)) => fault_in_tag(&tag, written),
            Ok(Event::End(_)) => open.pop().and(None),
            Ok(Event::GeneralRef(_)) if !starts_with_reference(written) => Some((LONE_AMPERSAND, ESCAPE_CURE)),
            Ok(Event::Decl(_)) if start > 0 => {
                Some(("`<?xml` must be the very first text", "remove the lines, spaces or comments before it"))
            }
            Ok(Event::Text(_)) if open.is_empty() && !written.trim_ascii().is_empty() => {
                let at = start + written.len() - written.trim_ascii_start().len();
                return Err(syntax
                    .error(at, "text stands outside every element")
                    .help("write a comment as `<!-- … -->`"));
            }
            Ok(_) => None,
        };
        if let Some((cause, cure)) = fault {
            return Err(syntax.error(start, cause).help(cure));
        }
    }
    open.pop().map_or(Ok(()), |at| Err(syntax.error(at, "this element is never closed").help("add its end tag")))
}

fn fault_in_tag(tag: &BytesStart<'_>, written: &[u8]) -> Option<(&'static str, &'static str)> {
    let starts_name = |byte: &u8| byte.is_ascii_alphabetic() || matches!(byte, b'_' | b':' | 0x80..);
    let mut ampersands = (0..written.len()).filter(|&at| written[at] == b'&');
    if !written.get(1).is_some_and(starts_name) || written[1..].contains(&b'<') {
        Some(("a `<` here starts no tag, or a tag lacks its `>`", ESCAPE_CURE))
    } else if tag.attributes().any(|attribute| attribute.is_err()) {
        Some(("an attribute of this tag is malformed or repeated", "write each one once, as `name=\"value\"`"))
    } else {
        ampersands.any(|at| !starts_with_reference(&written[at..])).then_some((LONE_AMPERSAND, ESCAPE_CURE))
    }
}

fn starts_with_reference(text: &[u8]) -> bool {
    let is_in_name =
        |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'#' | b'_' | b'-' | b'.' | b':' | 0x80..);
    let length = text[1..].iter().take_while(is_in_name).count();
    length > 0 && text.get(1 + length) == Some(&b';')
}

/// The cause and the cure. The library's own words would quote the input.
fn explain(error: &Error) -> (&'static str, &'static str) {
    match error {
        Error::IllFormed(IllFormedError::MismatchedEndTag { .. }) => {
            ("this end tag does not match the element that is open", "correct its name, or close the inner element")
        }
        Error::IllFormed(IllFormedError::UnmatchedEndTag(_)) => ("this end tag closes nothing", "remove it"),
        Error::IllFormed(IllFormedError::DoubleHyphenInComment) => {
            ("a comment holds `--`", "remove the hyphens; one comment cannot stand inside another")
        }
        Error::IllFormed(IllFormedError::UnclosedReference) => (LONE_AMPERSAND, ESCAPE_CURE),
        _ => ("this markup is malformed or never closed", "close each quote, tag and comment"),
    }
}
