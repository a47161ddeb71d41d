mod random;

use cmgen_source::{Result, Source, Span};

use super::Editor;
use crate::{Node, parse_first};

fn yaml(text: &str) -> Node {
    parse_first(&Source::new("new.yaml", text)).unwrap().unwrap()
}

fn string(text: &str) -> Node {
    Node::string(text, &Span::default())
}

fn try_edit(text: &str, change: impl FnOnce(&mut Node)) -> Result<String> {
    let mut editor = Editor::open(&Source::new("old.yaml", text))?;
    change(editor.root_mut());
    editor.finish()
}

/// Checks an edit, and the same edit with CRLF line ends.
#[track_caller]
fn check(before: &str, change: impl Fn(&mut Node), after: &str) {
    assert_eq!(try_edit(before, &change).unwrap(), after);
    if before.contains('\n') {
        assert_eq!(try_edit(&before.replace('\n', "\r\n"), &change).unwrap(), after.replace('\n', "\r\n"));
    }
}

/// Follows a dotted path of keys and indexes.
fn at<'a>(root: &'a mut Node, path: &str) -> &'a mut Node {
    path.split_terminator('.').fold(root, |node, step| match step.parse::<usize>() {
        Ok(index) => &mut node.items_mut().unwrap()[index],
        Err(_) => node.get_mut(step).unwrap(),
    })
}

fn set(path: &str, key: &str, value: &str) -> impl Fn(&mut Node) {
    move |root| at(root, path).insert(key, yaml(value))
}

fn unset(path: &str, key: &str) -> impl Fn(&mut Node) {
    move |root| _ = at(root, path).remove(key)
}

fn insert(path: &str, index: usize, value: &str) -> impl Fn(&mut Node) {
    move |root| at(root, path).items_mut().unwrap().insert(index, yaml(value))
}

fn remove(path: &str, index: usize) -> impl Fn(&mut Node) {
    move |root| _ = at(root, path).items_mut().unwrap().remove(index)
}

#[test]
fn a_scalar_changes_in_place() {
    check("# top\na:   old  # why\nb: 1\n", set("", "a", "new"), "# top\na:   new  # why\nb: 1\n");
    check("a: 'old'\nb: 1", set("", "a", "it's"), "a: 'it''s'\nb: 1");
    check("a: \"1\"\n", set("", "a", "2"), "a: 2\n");
    check("a: # later\nb:\n", set("", "a", "1"), "a: 1 # later\nb:\n");
    check("a: &x !!str 1\n", set("", "a", "2"), "a: &x 2\n");
    check("a: one\n  two\nb: 1\n", set("", "a", "x"), "a: x\nb: 1\n");
}

#[test]
fn a_string_is_quoted_if_any_reader_would_mistake_it() {
    for text in ["", "yes", "1.10", "0x1F", "null", "12:30", "2024-01-31", "a: b", "a #b", "*a", " a", "<<", "- a"] {
        check("a: b\n", |root| root.insert("a", string(text)), &format!("a: \"{text}\"\n"));
    }
    check("a: b\n", |root| root.insert("on", string("-x:y")), "a: b\n\"on\": -x:y\n");
    check("a: [b]\n", |root| *at(root, "a.0") = string("x,y\u{85}"), "a: [\"x,y\\u0085\"]\n");
}

#[test]
fn a_bare_word_that_someone_wrote_stays_bare() {
    check("a: \"yes\"\n", set("", "a", "yes"), "a: yes\n");
    check("a: yes\n", set("", "a", "'yes'"), "a: 'yes'\n");
}

#[test]
fn new_text_follows_the_indentation_of_the_file() {
    let value = "k:\n- x: 1\n  z:\n    w: 2\n";
    check("a:\n  - b\n", set("", "c", value), "a:\n  - b\nc:\n  k:\n    - x: 1\n      z:\n        w: 2\n");
    check(
        "a:\n    l:\n    -   b: 1\n",
        set("", "c", value),
        "a:\n    l:\n    -   b: 1\nc:\n    k:\n    -   x: 1\n        z:\n            w: 2\n",
    );
}

#[test]
fn members_come_and_go_by_whole_lines() {
    check("l:\n- a # one\n\n# next\nm: 1\n", insert("l", 1, "b"), "l:\n- a # one\n- b\n\n# next\nm: 1\n");
    check("l:\n  # all\n  - a\n", insert("l", 0, "b"), "l:\n  # all\n  - b\n  - a\n");
    check("l:\n- a\n# - b\n", set("", "m", "1"), "l:\n- a\n# - b\nm: 1\n");
    check("l:\n- a # one\n# two\n- b", remove("l", 0), "l:\n# two\n- b");
    check("l:\n- a\n- b", remove("l", 1), "l:\n- a");
    check("l: # all\n- a\n# - b\n", remove("l", 0), "l: [] # all\n# - b\n");
    check("a: 1", set("", "b", "2"), "a: 1\nb: 2");
    check("a: 1\n---\nb: 2\n", set("", "c", "3"), "a: 1\nc: 3\n---\nb: 2\n");
}

#[test]
fn a_dash_outlives_the_entry_on_its_line() {
    check("- a: 1\n  b: 2\n", unset("0", "a"), "- b: 2\n");
    check("- a: 1\n  # why\n  b: 2\n", unset("0", "a"), "- # why\n  b: 2\n");
    check("- a: 1\n", unset("0", "a"), "- {}\n");
    check("- - a\n", insert("0", 0, "b"), "- - b\n  - a\n");
}

#[test]
fn a_value_can_change_its_kind() {
    check("a: 1 # c\nb: 2\n", set("", "a", "x: 1"), "a: # c\n  x: 1\nb: 2\n");
    check("a: # c\n  x: 1\nb: 2\n", set("", "a", "1"), "a: 1 # c\nb: 2\n");
    check("a: []\n", set("", "a", "- x"), "a:\n- x\n");
    check("- a\n", |root| *at(root, "0") = yaml("x: 1\nz: 2"), "- x: 1\n  z: 2\n");
}

#[test]
fn an_empty_document_takes_a_root() {
    for before in ["", "# only\n", "---\n"] {
        check(before, |root| *root = yaml("a: 1"), &format!("{before}a: 1\n"));
    }
}

#[test]
fn block_scalars_keep_their_meaning() {
    check("a: | # c\n  x\n\nb: 1\n", set("", "a", "z"), "a: z # c\n\nb: 1\n");
    check("a: x # c\n", |root| root.insert("a", string("p\n\nq\n")), "a: | # c\n  p\n\n  q\n");
    check("a: |+\n  x\n\n", set("", "b", "1"), "a: |+\n  x\n\nb: 1\n");
    check("a: x\n   # deep\n", |root| root.insert("a", string("p\nq")), "a: \"p\\nq\"\n   # deep\n");
}

#[test]
fn brackets_stay_brackets() {
    check("l: [a, b] # c\n", insert("l", 2, "k: v"), "l: [a, b, {k: v}] # c\n");
    check("l: [ a, b, c ]\n", remove("l", 0), "l: [ b, c ]\n");
    check("l: [ a, b, c ]\n", remove("l", 2), "l: [ a, b ]\n");
    check("l: [\n  a, # one\n  b # two\n ]\n", insert("l", 2, "c"), "l: [\n  a, # one\n  b, # two\n  c\n ]\n");
    check("l: [\n  a,\n ]\n", insert("l", 1, "c"), "l: [\n  a,\n  c,\n ]\n");
    check("m: {a: , b: 1}\n", set("m", "a", "2"), "m: {a: 2 , b: 1}\n");
}

#[test]
fn json_stays_json() {
    let pretty = "{\n    \"a\": [1, 2],\n    \"b\": 1\n}\n";
    check(pretty, unset("", "b"), "{\n    \"a\": [1, 2]\n}\n");
    check(pretty, set("", "a", "[x]"), "{\n    \"a\": [\"x\"],\n    \"b\": 1\n}\n");
    check(pretty, set("", "b", "k: v"), "{\n    \"a\": [1, 2],\n    \"b\": {\n        \"k\": \"v\"\n    }\n}\n");
    check(r#"{"a":1}"#, set("", "b", "[x, null]"), r#"{"a":1,"b":["x",null]}"#);
}

#[test]
fn a_change_stays_at_its_own_place_despite_anchors() {
    let aliased = "a: &x\n  k: 1\nb: *x # same\n";
    check(aliased, set("", "c", "1"), "a: &x\n  k: 1\nb: *x # same\nc: 1\n");
    check(aliased, set("b", "k", "2"), "a: &x\n  k: 1\nb: # same\n  k: 2\n");
    check(aliased, set("a", "k", "2"), "a: &x\n  k: 2\nb: # same\n  k: 1\n");
    let merged = "a: &x\n  k: 1\nb:\n  <<: *x\n  m: 1\n";
    check(merged, set("b", "k", "2"), "a: &x\n  k: 1\nb:\n  <<: *x\n  m: 1\n  k: 2\n");
    check(merged, set("a", "k", "2"), "a: &x\n  k: 2\nb:\n  <<: *x\n  m: 1\n  k: 1\n");
    check("a: &x {k: 1}\nb: {m: 1, <<: *x}\n", set("b", "k", "2"), "a: &x {k: 1}\nb: {m: 1, <<: *x, k: 2}\n");
    check(merged, unset("b", "m"), "a: &x\n  k: 1\nb:\n  <<: *x\n");
    check("a: &x\n  k: 1\nb:\n  <<: *x\n", set("b", "m", "2"), "a: &x\n  k: 1\nb:\n  <<: *x\n  m: 2\n");
}

#[test]
fn what_an_alias_or_a_merge_can_no_longer_give_is_written_out() {
    let merged = "a: &x\n  k: 1\nb:\n  <<: [*x] # all\n  # own\n  m: 1\n";
    check(merged, unset("b", "k"), "a: &x\n  k: 1\nb:\n  # own\n  m: 1\n");
    check(merged, unset("", "a"), "b:\n  k: 1\n  # own\n  m: 1\n");
    check(merged, set("a", "j", "2"), "a: &x\n  k: 1\n  j: 2\nb:\n  k: 1\n  # own\n  m: 1\n");
    check("a: &x {k: 1}\nb: {<<: *x, m: 1}\n", unset("", "a"), "b: {k: 1, m: 1}\n");
    check("a: &x 1\nb: [*x]\n", unset("", "a"), "b: [1]\n");
}

#[test]
fn a_change_that_would_spoil_the_document_is_refused() {
    let edited = try_edit("a: 1\n", |root| root.insert(&"k".repeat(2000), string("too long for a key")));
    assert!(edited.unwrap_err().message().starts_with("cannot make this change"));
}

#[test]
fn a_key_is_renamed_and_a_moved_item_takes_its_comments_along() {
    let rename = |root: &mut Node| {
        let key = &mut root.entries_mut().unwrap()[0].key;
        *key = Node::string("new", key.span());
    };
    check("old: # c\n- a\n", rename, "new: # c\n- a\n");
    let join = |root: &mut Node| {
        let moved = root.remove("b").unwrap();
        at(root, "a").items_mut().unwrap().extend_from_slice(moved.items());
    };
    check("a:\n- x\nb:\n  # why\n  - k: v # how\n", join, "a:\n- x\n# why\n- k: v # how\n");
}

#[test]
fn many_changes_are_one_batch() {
    let document = |value: &str| (0..20_000).map(|index| format!("k{index}: {value} # c\n")).collect::<String>();
    let change = |root: &mut Node| root.entries_mut().unwrap().iter_mut().for_each(|entry| entry.value = string("b"));
    assert!(try_edit(&document("a"), change).unwrap() == document("b"));
}
