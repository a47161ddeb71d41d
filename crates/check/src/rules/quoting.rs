//! How an unquoted value was written, how it is printed, and the fix that quotes it.

use cmgen_yaml::{Node, Scalar, Style, Tag, Typed};

use crate::Fix;

/// The unquoted text that became this value. A JSON patch respells it, but leaves its place in the source.
pub(super) fn spelling(value: &Node) -> Option<&str> {
    let scalar = value.as_scalar().filter(|scalar| scalar.written == Style::Plain && !scalar.explicit_tag)?;
    let source = value.span().text();
    let is_source = || {
        let reread = Node::scalar(Scalar::new(source, Tag::of(source)), value.span());
        Tag::of(source) != Tag::Str && printed(&reread).zip(printed(value)).is_some_and(|(one, other)| one == other)
    };
    Some(if source != scalar.text && is_source() { source } else { &scalar.text })
}

pub(super) fn printed(value: &Node) -> Option<String> {
    let mut text = String::new();
    match value.typed().ok()? {
        Typed::Str(string) => text.push_str(&string),
        _ => cmgen_yaml::write_canonical(value, &mut text).map(|()| text.truncate(text.trim_end().len())).ok()?,
    }
    Some(text)
}

/// Puts quotes around a value, if it stands unquoted in the source and is no Secret's.
pub(super) fn quoting(value: &Node) -> Option<Fix> {
    let (spelling, source) = (spelling(value).filter(|_| !value.holds_secret())?, value.span().text());
    // A JSON patch makes `true` of `yes` and `on`.
    let is_word = || ["true", "false"].contains(&spelling) && cmgen_yaml::is_yaml11_non_string(source);
    let is_in_source = spelling == source || (source.bytes().all(|byte| byte.is_ascii_alphabetic()) && is_word());
    Fix::changing_output(value.span(), format!("\"{source}\"")).filter(|_| is_in_source)
}
