//! The YAML layer through its public interface.

mod corpus;
mod messages;
mod preserving;
mod properties;
mod random;
mod reading;
mod reference;
mod typed_fields;
mod writing;

use cmgen_source::{Result, Source};
use cmgen_yaml::{Node, parse_documents};

type Writer = fn(&Node, &mut String) -> Result<()>;

fn try_parse(text: &str) -> Result<Vec<Node>> {
    parse_documents(&Source::new("test.yaml", text))
}

#[track_caller]
fn parse(text: &str) -> Node {
    try_parse(text).unwrap_or_else(|error| panic!("{error}\nin {text:?}")).remove(0)
}

#[track_caller]
fn written(write: Writer, node: &Node) -> String {
    let mut text = String::new();
    write(node, &mut text).unwrap_or_else(|error| panic!("{error}"));
    text
}

/// What kubectl reads: the first document, typed as YAML 1.1.
#[track_caller]
fn as_kubectl_reads(text: &str) -> String {
    written(cmgen_yaml::write_canonical, &parse(text).as_yaml11().unwrap())
}
