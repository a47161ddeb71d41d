//! The reasons for which the API server refuses an object, and the words for them.

use std::cmp::Reverse;

use cmgen_source::Diagnostic;
use cmgen_source::words::listed;
use cmgen_yaml::Entry;

use crate::Resource;
use crate::name_syntax::{MAX_LABEL_LENGTH, MAX_NAME_LENGTH};
use crate::secrecy::quoted_key_name;

/// One reason for which the API server refuses an object.
#[derive(Clone, Debug)]
pub enum Refusal<'a> {
    InvalidKey(&'a Entry),
    KeyInBothMaps {
        text: &'a Entry,
        binary: &'a Entry,
    },
    NotBase64(&'a Entry),
    InvalidLabelKey(&'a Entry),
    InvalidLabelValue(&'a Entry),
    InvalidAnnotationKey(&'a Entry),
    TooLarge(Excess<'a>),
    /// The Secret's type needs one of these keys, and it has none of them.
    MissingKey(&'static [&'static str]),
    /// The Secret's type needs this annotation.
    MissingAnnotation(&'static str),
    /// The Secret's type needs a value under this key.
    EmptyValue(&'a Entry),
    /// The Secret's type needs a JSON object under this key.
    NotJson(&'a Entry),
}

impl Refusal<'_> {
    /// Explains the refusal to a user who knows `object` as `title`.
    pub fn describe(&self, object: &Resource, title: &str) -> Diagnostic {
        let label = |part: &str, entry: &Entry| {
            Diagnostic::new(format!("the API server refuses the {part} `{}` of {title}", entry.name())).help(format!(
                "it may have at most {MAX_LABEL_LENGTH} letters, digits, `-`, `_` and `.`, and must start and end \
                 with a letter or digit"
            ))
        };
        let value = |entry: &Entry, fault: &str| {
            Diagnostic::new(format!("the value of {} in {title} {fault}", quoted_key_name(entry)))
                .at(entry.value.span())
                .at(entry.key.span())
        };
        let secret_type = object.root.text_in(&["type"]);
        let lacks = |what: String| {
            let at = object.root.get("type").unwrap_or(&object.root).span();
            Diagnostic::new(format!("{title} has the type {secret_type}, which needs the {what}")).at(at)
        };
        let diagnostic = match self {
            Self::InvalidKey(entry) => {
                Diagnostic::new(format!("the API server refuses the key {} of {title}", quoted_key_name(entry)))
                    .at(entry.key.span())
                    .help(format!(
                        "a key may have at most {MAX_NAME_LENGTH} letters, digits, `-`, `_` and `.`, and must not \
                         start with `..`"
                    ))
            }
            Self::KeyInBothMaps { text, binary } => {
                Diagnostic::new(format!("the key `{}` is in both `data` and `binaryData`", binary.name()))
                    .at(binary.key.span())
                    .related(text.key.span(), "also here")
                    .help("remove one of them")
            }
            Self::NotBase64(entry) if object.is_secret() => {
                value(entry, "is not base64").help("encode it, or move it to `stringData`")
            }
            Self::NotBase64(entry) => value(entry, "is not base64").help("move it to `data`"),
            Self::InvalidLabelKey(entry) => label("label key", entry).at(entry.key.span()).at(entry.value.span()),
            Self::InvalidLabelValue(entry) => label("value of the label", entry).at(entry.value.span()),
            Self::InvalidAnnotationKey(entry) => {
                label("annotation key", entry).at(entry.key.span()).at(entry.value.span())
            }
            Self::TooLarge(excess) => excess.describe(title).help("split it into smaller objects"),
            Self::MissingKey(keys) => lacks(format!("key `{}`", keys.join("` or `")))
                .help(format!("add the key, or rename one; under `files`, write `{}=FILE`", keys[0])),
            Self::MissingAnnotation(name) => {
                lacks(format!("annotation `{name}`")).help("set it to the name of the ServiceAccount")
            }
            Self::EmptyValue(entry) => value(entry, "is empty").help(format!("the type {secret_type} needs a value")),
            Self::NotJson(entry) => value(entry, "is not a JSON object").help(format!(
                "the type {secret_type} needs Docker's configuration file; check that it is not encoded twice"
            )),
        };
        diagnostic.at(object.span())
    }
}

/// A part of an object that is over a limit of size.
#[derive(Clone, Debug)]
pub struct Excess<'a> {
    /// These words complete "has so many bytes".
    pub(super) counted: &'static str,
    pub(super) bytes: usize,
    pub(super) limit: usize,
    /// Each entry that counts is listed with its size.
    pub(super) entries: Vec<(usize, &'a Entry)>,
}

impl Excess<'_> {
    pub fn describe(&self, title: &str) -> Diagnostic {
        let Self { counted, bytes, limit, entries } = self;
        let mut entries = entries.clone();
        entries.sort_by_key(|&(size, _)| Reverse(size));
        let named = entries.iter().take(3).map(|(size, entry)| format!("{} ({size} bytes)", quoted_key_name(entry)));
        Diagnostic::new(format!("{title} has {bytes} bytes {counted}, over the limit of {limit}"))
            .note(format!("the largest entries are {}", listed(&Vec::from_iter(named))))
    }
}
