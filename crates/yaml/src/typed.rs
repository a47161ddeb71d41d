//! The value that a scalar ends up with.
//!
//! kustomize writes its tree as YAML and reads that again before it prints, so text, tag and style
//! decide together, and the quirks of that round trip are part of the value.

use std::borrow::Cow;

use cmgen_source::{Diagnostic, Result, Source, base64};

use crate::resolve::{Dialect, Resolved, resolve};
use crate::shape::{Placement, TextShape};
use crate::{Node, Scalar, Style, Tag};

#[derive(Clone, Debug, PartialEq)]
pub enum Typed<'a> {
    Null,
    Bool(bool),
    Int(i128),
    /// It is always finite, since JSON has no other numbers.
    Float(f64),
    Str(Cow<'a, str>),
}

impl Node {
    /// The value that kustomize prints for this scalar, outside brackets.
    pub fn typed(&self) -> Result<Typed<'_>> {
        self.typed_in(false)
    }

    /// Inside brackets, a blank and a time of day get quoted on the way, and so become strings.
    #[inline]
    pub fn typed_in(&self, flow: bool) -> Result<Typed<'_>> {
        match self.as_scalar() {
            Some(scalar) if scalar.tag == Tag::Str => Ok(Typed::Str(string(scalar, flow))),
            Some(scalar) => typed(scalar, flow).map_err(|error| error.at(self.span())),
            None => Err(Diagnostic::new(format!("expected a single value, not {}", self.describe())).at(self.span())),
        }
    }

    /// The value that a YAML 1.1 reader, such as kubectl's, gives this scalar as it stands.
    pub(crate) fn typed_as_yaml11(&self) -> Result<Typed<'_>> {
        let Some(scalar) = self.as_scalar() else { return self.typed() };
        // A plain string that looks like another type in any dialect was not read from text.
        let is_made_string = || scalar.tag == Tag::Str && Tag::of(&scalar.text) != Tag::Str;
        let typed = match resolve(&scalar.text, Dialect::Yaml11) {
            _ if scalar.explicit_tag && scalar.tag != Tag::Str && scalar.tag != Tag::Timestamp => {
                enforced(scalar, Dialect::Yaml11)
            }
            Resolved::Str | Resolved::Timestamp(_) => Ok(Typed::Str(scalar.text.as_str().into())),
            _ if scalar.explicit_tag || scalar.style != Style::Plain || is_made_string() => {
                Ok(Typed::Str(scalar.text.as_str().into()))
            }
            resolved => value(resolved, &scalar.text),
        };
        typed.map_err(|error| error.at(self.span()))
    }
}

fn typed(scalar: &Scalar, flow: bool) -> Result<Typed<'_>> {
    let resolved = resolve(&scalar.text, Dialect::Resource);
    if scalar.explicit_tag || (scalar.tag != Tag::Untagged && scalar.tag != resolved.tag()) {
        return enforced(scalar, Dialect::Resource);
    }
    let gets_quoted = flow && (scalar.text.is_empty() || scalar.text.contains(':'));
    if scalar.style != Style::Plain || gets_quoted || resolved == Resolved::Str {
        return Ok(Typed::Str(string(scalar, flow)));
    }
    value(resolved, &scalar.text)
}

fn enforced(scalar: &Scalar, dialect: Dialect) -> Result<Typed<'_>> {
    let expected = match (scalar.tag, resolve(&scalar.text, dialect)) {
        (Tag::Str | Tag::Untagged, _) => return Ok(Typed::Str(scalar.text.as_str().into())),
        (Tag::Binary, _) => return binary(&scalar.text),
        (Tag::Float, Resolved::Int(int)) if i64::try_from(int).is_ok() => return Ok(Typed::Float(int as f64)),
        (tag, resolved) if tag == resolved.tag() => return value(resolved, &scalar.text),
        (Tag::Int, _) => "an integer",
        (Tag::Float, _) => "a number",
        (Tag::Bool, _) => "a boolean",
        (Tag::Null, _) => "null",
        (Tag::Timestamp, _) => "a date",
    };
    Err(if scalar.explicit_tag {
        Diagnostic::new(format!("this value is not {expected}, although its tag says so")).help("remove the tag")
    } else {
        Diagnostic::new(format!("a field that contains {expected} cannot be set to text of another type"))
            .help("the field keeps its type; to make it a string, put its original value in quotes")
    })
}

fn value(resolved: Resolved, text: &str) -> Result<Typed<'_>> {
    Ok(match resolved {
        Resolved::Null => Typed::Null,
        Resolved::Bool(boolean) => Typed::Bool(boolean),
        Resolved::Int(int) => Typed::Int(int),
        Resolved::Float(float) if float.is_finite() => Typed::Float(float),
        Resolved::Float(_) => {
            return Err(Diagnostic::new("JSON and Kubernetes allow only finite numbers")
                .help("put the value in quotes if it is meant as a string"));
        }
        Resolved::Timestamp(timestamp) => Typed::Str(timestamp.to_string().into()),
        Resolved::Str => Typed::Str(text.into()),
    })
}

/// Go's JSON replaces each byte that is not UTF-8.
fn binary(text: &str) -> Result<Typed<'static>> {
    let bytes =
        base64::decode(text).ok_or_else(|| Diagnostic::new("this value is tagged `!!binary`, but is not base64"))?;
    let mut decoded = String::new();
    for chunk in bytes.utf8_chunks() {
        decoded.push_str(chunk.valid());
        decoded.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Ok(Typed::Str(decoded.into()))
}

#[inline]
fn string(scalar: &Scalar, flow: bool) -> Cow<'_, str> {
    let text = scalar.text.as_str();
    if scalar.style == Style::Folded
        && TextShape::of(text).fit(Style::Folded, Placement { flow, key: false }) == Style::Folded
    {
        return refolded(text).into();
    }
    text.into()
}

/// A `>` block after go-yaml has written and read it. Its writer decides whether to double a line
/// break by the first line of the text, where it should look at the next one.
fn refolded(text: &str) -> String {
    let is_flush = |line: &str| !line.is_empty() && !line.starts_with([' ', '\t']);
    let doubles = is_flush(text.trim_start_matches('\n'));
    let mut result = String::with_capacity(text.len() + 1);
    let mut rest = text;
    while !rest.is_empty() {
        let (line, tail) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
        rest = tail.trim_start_matches('\n');
        let mut breaks = tail.len() - rest.len();
        result.push_str(line);
        if is_flush(line) && (!rest.is_empty() || breaks > 1) {
            breaks = breaks + usize::from(doubles) - usize::from(is_flush(rest));
            if breaks == 0 {
                result.push(' ');
            }
        }
        result.extend(std::iter::repeat_n('\n', breaks));
    }
    result
}

/// Whether a line of text, read as a YAML 1.1 document, is something other than a string.
pub fn is_yaml11_non_string(text: &str) -> bool {
    let is_typed = |text| !matches!(resolve(text, Dialect::Yaml11), Resolved::Str | Resolved::Timestamp(_));
    let shape = TextShape::of(text);
    if text.is_empty() || shape.has_line_feed {
        return false;
    }
    if shape.allows_plain(Placement::default()) {
        return is_typed(text);
    }
    match crate::parse_first(&Source::new("", text)) {
        Ok(Some(node)) if node.is_scalar() => !matches!(node.typed_as_yaml11(), Ok(Typed::Str(_))),
        Ok(Some(node)) => node.as_yaml11().is_ok(),
        Ok(None) => true,
        Err(_) => false,
    }
}
