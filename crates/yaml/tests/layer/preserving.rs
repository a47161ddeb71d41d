use cmgen_source::Source;
use cmgen_yaml::*;

use crate::{parse, written};

const TIDY: &str = r#"# Licence

# About the kind
kind: Example # why
zebra: 1.10
mode: 0644
blank:
port: '3306'
variable: "${VAR}"
escaped: "caf\u00e9 😀"

script: | # sh
  # not a comment
  	tab and trailing space 
prose: >-
  broken where
  its author broke it
wrapped: one plain
  value
kept: |+
  text

flow: {b: [http://x, 2], a: ~} # after
spread:
  [
    a, # first
    # second
    b
  ]
indented: # on the key
  # above the item
  - name: a
    # at the end of the item

  - - nested
flush:
- a
# The end
"#;

#[test]
fn a_tidy_document_stays_as_it_is() {
    assert_eq!(written(write_preserving, &parse(TIDY)), TIDY);
    assert_eq!(written(write_preserving, &parse(&TIDY.replace('\n', "\r\n"))), TIDY);
}

#[test]
fn a_json_patch_leaves_the_look_alone() {
    assert_eq!(written(write_preserving, &parse(TIDY).through_json().unwrap()), TIDY);
}

#[test]
fn what_kubectl_would_read_differently_takes_kustomizes_form() {
    let node = parse("on: yes\ndate: 2001-01-01\n80: !!str 5\nalias: &a [{b: }]\nagain: *a\n");
    let expected =
        "\"on\": \"yes\"\ndate: \"2001-01-01T00:00:00Z\"\n\"80\": \"5\"\nalias: [{b: \"\"}]\nagain: [{b: \"\"}]\n";
    assert_eq!(written(write_preserving, &node), expected);
}

#[test]
fn a_json_document_becomes_block_yaml() {
    assert_eq!(written(write_preserving, &parse("{\n\"a\": [1]\n}")), "\"a\":\n- 1\n");
}

#[test]
fn a_patched_value_brings_its_comments_and_keeps_those_of_its_key() {
    let mut base = parse("# base a\na: 1 # old\nb: 2 # stays\n");
    let patch = parse("# patch a\na: 3 # new\nb: 4\n");
    for entry in patch.entries() {
        base.insert(entry.name(), entry.value.clone());
    }
    assert_eq!(written(write_preserving, &base), "# base a\n# patch a\na: 3 # new\nb: 4 # stays\n");
}

#[test]
fn generated_values_are_blocks_or_one_line_and_bring_no_comments() {
    let env = Source::new("app.env", "# note\nLONG=x # y\n");
    let file = Source::new("app.yaml", "# note\na: b # c\n");
    let long = "word ".repeat(30) + "end";
    let mut root = parse("data: {old: x}\n");
    let data = root.get_mut("data").unwrap();
    data.insert("LONG", Node::string(long.as_str(), &env.span(7..17)));
    data.insert("app.yaml", Node::string(file.text(), &file.whole()));
    let expected = format!("data:\n  old: x\n  LONG: {long}\n  app.yaml: |\n    # note\n    a: b # c\n");
    assert_eq!(written(write_preserving, &root), expected);
}
