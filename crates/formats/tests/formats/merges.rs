use cmgen_formats::Format::{self, *};

use crate::{Options, merge};

/// Also with CRLF, and without the final newline.
fn assert_merges(format: Format, base: &str, over: &str, options: Options<'_>, expected: &str) {
    let merged = |base: &str| merge(format, base, over, options).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(merged(base), expected);
    assert_eq!(merged(&base.replace('\n', "\r\n")), expected.replace('\n', "\r\n"));
    assert_eq!(merged(base.strip_suffix('\n').unwrap()), expected.strip_suffix('\n').unwrap());
}

fn refusal(format: Format, base: &str, over: &str, options: Options<'_>) -> String {
    merge(format, base, over, options).unwrap_err().to_string()
}

fn removing<'a>(remove: &'a [&'a str]) -> Options<'a> {
    Options { remove, ..Options::default() }
}

const BY_NAME: Options<'static> = Options { document: None, list_keys: &["name", "alert"], remove: &[] };

#[test]
fn json_keeps_its_comments_and_escapes() {
    let base = "{\n  // why\n  \"a\": \"\\ud83d\\ude80\\/\", /* x */\n  \"b\": 1 // one\n}\n";
    let expected = "{\n  // why\n  \"a\": \"\\ud83d\\ude80\\/\", /* x */\n  \"b\": 1e999, // one\n  \"c\": \"🚀\"\n}\n";
    assert_merges(Json, base, r#"{"b": 1e999, "c": "\ud83d\ude80"}"#, Options::default(), expected);
}

#[test]
fn a_repeated_key_is_changed_in_each_place() {
    assert_merges(Yaml, "a: 1\nb: 1\na: 2\n", "a: 3", Options::default(), "a: 3\nb: 1\na: 3\n");
    assert_merges(Properties, "a=1\nb=1\na=2\n", "a=3", Options::default(), "a=3\nb=1\n");
    assert_merges(Ini, "[p]\next=a\nb=1\n", "[p]\next=x\next=y", Options::default(), "[p]\next=x\next=y\nb=1\n");
}

#[test]
fn a_plain_value_takes_its_tag_along() {
    let (base, over) = ("a: x\nb: !secret y\nc: !env z\n", "a: !secret x\nb: y\nd: [!env D]");
    assert_merges(Yaml, base, over, Options::default(), "a: !secret x\nb: y\nc: !env z\nd: [!env D]\n");
    assert!(refusal(Yaml, base, "a: !And [1]", Options::default()).contains("custom tag"));
}

#[test]
fn a_document_is_chosen_by_number() {
    let document = |number| Options { document: Some(number), ..Options::default() };
    let base = "---\na: 1\n---\n# prod\na: 2\n---\n";
    assert_merges(Yaml, base, "a: 3\nb: 4", document(1), "---\na: 3\nb: 4\n---\n# prod\na: 2\n---\n");
    assert_merges(Yaml, base, "a: 3", document(2), "---\na: 1\n---\n# prod\na: 3\n---\n");
    assert_merges(Properties, "a=1\n#---\na=2\n", "b=3", document(1), "a=1\nb=3\n#---\na=2\n");
    assert!(refusal(Yaml, base, "a: 3", Options::default()).contains("has 2 documents"));
    assert!(refusal(Yaml, base, "a: 3", document(0)).contains("counted from 1"));
    assert!(refusal(Toml, "a = 1", "a = 3", document(2)).contains("no document 2"));
    assert!(refusal(Yaml, "a: 1", base, Options::default()).contains("may have only one"));
}

#[test]
fn lists_of_maps_merge_by_their_keys() {
    let base = "groups:\n- name: api\n  rules:\n  - record: r\n  - alert: Slow # p99\n    for: 5m\n  - alert: Down\n    on: [a]\n";
    let over =
        "groups:\n- name: api\n  rules:\n  - {alert: Slow, for: 1m}\n  - {alert: Down, on: [b]}\n  - alert: New\n";
    let expected = base.replace("5m", "1m").replace("[a]\n", "[b]\n  - alert: New\n");
    assert_merges(Yaml, base, over, BY_NAME, &expected);

    let twins = "- {name: a, n: 1}\n- {name: a, n: 2}\n";
    assert_merges(Yaml, twins, "[{name: a}, {name: a, n: 3}]", BY_NAME, &twins.replace('2', "3"));
    assert!(refusal(Yaml, twins, "[{name: a, n: 3}]", BY_NAME).contains("cannot tell which"));
}

#[test]
fn settings_are_removed_by_path() {
    assert_merges(
        Yaml,
        "a:\n  b: 1\n  c: [{name: x}, {name: y}]\n",
        "",
        removing(&["a.b", "a.c[name=x]"]),
        "a:\n  c: [{name: y}]\n",
    );
    assert_merges(Properties, "a.b=1\\\n  2\na.b.c=2\n", "", removing(&["a.b"]), "a.b.c=2\n");
    assert_merges(Ini, "[a.b]\nc=1\n\n[d]\ne=2\nf=3\n", "", removing(&["a.b", "d.e"]), "[d]\nf=3\n");
    assert_merges(Dotenv, "export A=\"1\n2\"\nB=2\n", "A=3", removing(&["A"]), "B=2\nA=3\n");
    assert!(refusal(Toml, "[db]\nport = 1", "", removing(&["db.prot"])).contains("did you mean `db.port`"));
}

#[test]
fn properties_keep_their_signs_and_may_continue() {
    let base = "# db\nurl : a,\\\n  b\nbare\nspaced value\nempty =\n";
    let over = "url=c\nbare=1\nspaced==2\nempty = x,\\\n  y\nnew\\ key=é";
    let expected = "# db\nurl : c\nbare=1\nspaced==2\nempty = x,\\\n  y\nnew\\ key=é\n";
    assert_merges(Properties, base, over, Options::default(), expected);
    assert_merges(Properties, "b=0\na=1\\\n", "c=2\\", Options::default(), "b=0\na=1\\\n\nc=2\n");
    assert!(refusal(Properties, "a=1\rb=2\r", "a=2", Options::default()).contains("CR without LF"));
}

#[test]
fn ini_gets_keys_in_their_sections() {
    let base = "[a]\n\tx = 1 ; why\n\ty = 2 ; old\n\n[b]\n;z = 0\n";
    let over = "top=0\n[b]\nz=1\n[a]\nx=2\ny=3 ; new\nw=4\n[c]\nflag\n";
    let expected = "top=0\n[a]\n\tx = 2 ; why\n\ty = 3 ; new\n\tw=4\n\n[b]\nz=1\n;z = 0\n\n[c]\nflag\n";
    assert_merges(Ini, base, over, Options::default(), expected);
    assert!(refusal(Ini, "a = 1\n  b = 2\n", "a = 3", Options::default()).contains("programs disagree"));
}

#[test]
fn dotenv_keeps_export_and_comments() {
    let (base, over) = ("export A = 1 # one\nB=\"x\"# two\nC= # none\n", "A='a b'\nB=y\nC=#fff\nexport D=4");
    assert_merges(
        Dotenv,
        base,
        over,
        Options::default(),
        "export A = 'a b' # one\nB=y # two\nC=#fff # none\nexport D=4\n",
    );
}

#[test]
fn toml_keeps_the_way_in_which_each_table_is_written() {
    let base =
        "a.x = 1 # one\nlimits = { cpu = 1 }\n\n[db.pool]\n  size = 0x10\n  # idle = 1\n\n[log]\nlevel = 'info'\n";
    let over = "top = 1\n[a]\ny = 2\n[limits]\nram = 2\n[db]\nhost = 'h'\npool.size = 2\npool.max = 3\n[new.sub]\nk = 1979-05-27";
    let expected = "a.x = 1 # one\na.y = 2\nlimits = { cpu = 1, ram = 2 }\ntop = 1\n\n[db.pool]\n  size = 2\n  max = 3\n  \
        # idle = 1\n\n[db]\nhost = 'h'\n\n[log]\nlevel = 'info'\n\n[new.sub]\nk = 1979-05-27\n";
    assert_merges(Toml, base, over, Options::default(), expected);
}

#[test]
fn toml_merges_both_kinds_of_lists() {
    let base = "l = [\n  { name = 'a' }, # a\n  { name = 'b', n = 1 }\n]\n\n[[t]]\nname = 'a'\n\n[[t]]\nname = 'b'\n";
    let over = "l = [{ name = 'b', n = 2 }, { name = 'c' }]\nt = [{ name = 'b', n = 1 }, { name = 'c' }]";
    let expected =
        "l = [\n  { name = 'b', n = 2 },\n  { name = 'c' },\n]\n\n[[t]]\nname = 'b'\nn = 1\n\n[[t]]\nname = 'c'\n";
    assert_merges(Toml, base, over, Options { remove: &["l[0]", "t[name=a]"], ..BY_NAME }, expected);
}

#[test]
fn lines_that_end_in_cr_alone_are_named() {
    for (format, text) in [(Yaml, "a: 1\rb: 2\r"), (Toml, "a=1\rb=2\r"), (Ini, "a=1\rb=2"), (Properties, "a=1\rb=2")] {
        assert!(refusal(format, text, "", Options::default()).contains("CR without LF"), "{format:?}");
    }
}
