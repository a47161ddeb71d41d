use cmgen_source::{Source, Span};
use cmgen_yaml::*;

use crate::{parse, written};

fn printed(value: &str) -> String {
    written(write_canonical, &parse(&format!("k: {value}")))
}

#[test]
fn scalars_are_retyped_and_quoted_as_kustomize_does() {
    for (value, expected) in [
        ("010", "8"),
        ("089", "89"),
        ("1.10", "1.1"),
        ("-0.0", "0"),
        ("1234567.5", "1.2345675e+06"),
        ("1e-7", "1e-07"),
        ("100000000000000000000", "1e+20"),
        ("2001-1-1", "\"2001-01-01T00:00:00Z\""),
        ("yes", "\"yes\""),
        ("1:20", "\"1:20\""),
        ("\"a: b\"", "'a: b'"),
        ("\"😀\"", "\"\\U0001F600\""),
        ("\"\\ufeffa\"", "\"\\uFEFF\\x61\""),
        ("\" a\\n\\n\"", "|2+\n   a\n"),
        ("\"a \\nb\"", "\"a \\nb\""),
        ("!!binary aGk=", "hi"),
        ("", "null"),
    ] {
        assert_eq!(printed(value), format!("k: {expected}\n"), "{value:?}");
    }
}

#[test]
fn the_quirks_of_go_yamls_round_trip_are_kept() {
    assert_eq!(printed("{a: , b: 2001-01-01 10:00:00}"), "k:\n  a: \"\"\n  b: \"2001-01-01 10:00:00\"\n");
    assert_eq!(printed(">\n  a\n   b\n"), "k: |\n  a\n\n   b\n");
}

#[test]
fn values_that_break_kustomize_are_escaped() {
    assert_eq!(printed(r#""\ta\nb""#), "k: \"\\ta\\nb\"\n");
    assert_eq!(printed(r#""\x7f\x85\x9f\uffff""#), "k: \"\\x7F\\N\\x9F\\uFFFF\"\n");
    assert_eq!(printed("{9000: a, null: b, 010: c}"), "k:\n  \"010\": c\n  \"9000\": a\n  \"null\": b\n");
}

#[test]
fn long_values_fold_at_the_first_space_past_column_80() {
    let start = "é".repeat(77);
    assert_eq!(printed(&format!("{start} a b  c")), format!("k: {start} a\n  b  c\n"));
    assert_eq!(printed(&format!("\"{start}\\t  b\"")), format!("k: \"{start}\\t\n  \\ b\"\n"));
}

#[test]
fn a_long_key_gets_a_line_of_its_own() {
    let key = "k".repeat(129);
    assert_eq!(written(write_canonical, &parse(&format!("{key}: [a, b]"))), format!("? {key}\n: - a\n  - b\n"));
}

#[test]
fn keys_have_one_natural_order() {
    let order = |keys: &[&str]| {
        let entries = keys.iter().map(|key| Entry::new(*key, Node::null(&Span::default()))).collect();
        written(write_canonical, &Node::map(entries, &Span::default())).replace(": null\n", " ")
    };
    assert_eq!(order(&["k10", "a", "Z", "k9", "_a", "A"]), "_a A Z a k9 k10 ");
    let mut cycle = ["k01", "k1a", "k10", "k2"];
    let first = order(&cycle);
    for _ in 0..cycle.len() {
        cycle.rotate_left(1);
        assert_eq!(order(&cycle), first);
    }
}

#[test]
fn json_is_gos() {
    let node = parse(r#"{b: ["<&>\u2028…\x01", 1e21, 1e-7, 1.0], a: {}}"#);
    assert_eq!(written(write_json, &node), r#"{"a":{},"b":["\u003c\u0026\u003e\u2028…\u0001",1e+21,1e-7,1]}"#);
    assert_eq!(written(write_json_indented, &parse("a: [1]")), "{\n  \"a\": [\n    1\n  ]\n}");
}

#[test]
fn comments_in_brackets_and_at_the_end_are_laid_out_as_go_yaml_does() {
    let node = parse("a: [\n    x, # one\n    y\n]\n\n# end\n");
    assert_eq!(written(write_restyled, &node), "a: [x, # one\n  y]\n\n# end\n");
}

#[test]
fn yaml_in_a_string_keeps_comments_and_anchors() {
    let text =
        "# head\nb: &x\n    k: 'v'   # line\n\nlist:\n    # item\n    - *x\n    - !Ref [ 1,2 ]\na:\n    <<: *x\n";
    let node = parse_verbatim(&Source::new("held.yaml", text)).unwrap().unwrap();
    let expected = "# head\nb: &x\n  k: 'v' # line\nlist:\n# item\n- *x\n- !Ref [1, 2]\na:\n  !!merge <<: *x\n";
    assert_eq!(written(write_restyled, &node), expected);
}
