use std::collections::BTreeMap;

use cmgen_yaml::{Node, Reading, Spanned, Text, from_node};
use serde::Deserialize;

use crate::parse;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Settings {
    name_prefix: Spanned<Text>,
    literals: Vec<String>,
    labels: BTreeMap<Text, Text>,
    generators: Vec<Settings>,
    enabled: bool,
    count: Option<i64>,
    order: Option<Order>,
    raw: Option<Node>,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Order {
    Legacy,
    Fifo,
}

fn read(text: &str, reading: Reading) -> Settings {
    from_node(&parse(text), reading).unwrap()
}

#[test]
fn fields_ignore_case_and_the_last_wins() {
    let settings = read("NAMEPREFIX: a\nNAMEPREFIX: b\nenabled: on\ncount: 1e3\norder: fifo", Reading::Kustomization);
    assert_eq!((settings.name_prefix.as_str(), settings.name_prefix.span().line()), ("b", Some(2)));
    assert_eq!((settings.enabled, settings.count, settings.order), (true, Some(1000), Some(Order::Fifo)));
}

#[test]
fn null_is_the_default_or_the_empty_string() {
    let settings = read("count:\nliterals: [~]\nlabels:\n  a:\ngenerators: [null]", Reading::Kustomization);
    assert_eq!((settings.count, settings.generators.len()), (None, 1));
    assert_eq!((settings.literals[0].as_str(), settings.labels["a"].as_str()), ("", ""));
}

#[test]
fn looser_readings_make_strings_and_skip_fields() {
    assert_eq!(read("literals: [010, yes, 1.50]", Reading::Strict).literals, ["8", "true", "1.5"]);
    assert!(read("other: 1\nenabled: true", Reading::Lenient).enabled);
    assert!(from_node::<Settings>(&parse("other: 1"), Reading::Strict).is_err());
}

#[test]
fn a_node_field_is_the_node_itself() {
    let root = parse("raw: {a: [1]}");
    let settings: Settings = from_node(&root, Reading::Kustomization).unwrap();
    assert!(settings.raw.unwrap().is_same(root.get("raw").unwrap()));
}
