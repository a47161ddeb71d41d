//! `dotenvs`: files with quotes, `export` and comments.

use cmgen_formats::Format;
use cmgen_resource::{KeyOrigin, KeySource};
use cmgen_source::{Result, Source, Span};
use cmgen_yaml::{Entry, Node};

use crate::pair::Pair;
use crate::{File, Kind};

pub(crate) fn read(file: &File, entry: &Span, kind: Kind) -> Result<Vec<Pair>> {
    let source = Source::decode(&file.path, &file.bytes)?;
    if kind == Kind::Secret {
        source.mark_secret();
    }
    let pair = |Entry { key, value }: &Entry| {
        Pair::text(key.clone(), value.text(), KeyOrigin::new(KeySource::Dotenv, entry, value.span().clone()))
    };
    Ok(Format::Dotenv.read(&source)?.iter().flat_map(Node::entries).map(pair).collect())
}
