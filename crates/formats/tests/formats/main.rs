//! Each format against its specification, merges by example, and random merges against independent readers.

mod mangled;
mod merges;
mod random;
mod reading;

use std::sync::Arc;

use cmgen_formats::{Format, Merge, Missing};
use cmgen_source::{Result, Source, Span};
use cmgen_yaml::{Node, Spanned};

fn source(text: &str) -> Arc<Source> {
    Source::new("file", text)
}

fn spanned<T>(value: T) -> Spanned<T> {
    Spanned { value, node: Node::null(&Span::default()) }
}

/// The options of a merge, as a kustomization has them.
#[derive(Clone, Copy, Default)]
struct Options<'a> {
    document: Option<usize>,
    list_keys: &'a [&'a str],
    remove: &'a [&'a str],
}

fn merge(format: Format, base: &str, over: &str, options: Options<'_>) -> Result<String> {
    let merge = Merge {
        format,
        document: options.document.map(spanned),
        list_keys: options.list_keys.iter().map(|&key| key.into()).collect(),
        remove: options.remove.iter().map(|&path| spanned(path.into())).collect(),
    };
    merge.apply(&source(base), &source(over), Missing::Refuse)
}
