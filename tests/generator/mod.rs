//! Generated values stay the strings that they were, and cmgen's extensions of the generator.

mod file_edits;
mod rollout;
mod sops;

use std::collections::BTreeMap;

use base64::Engine;
use serde_yaml::Value;

use crate::support::Project;

/// The data of the only object, as an independent reader sees it. Every value must be a string.
fn data_in(manifest: &str) -> BTreeMap<String, String> {
    let object: Value = serde_yaml::from_str(manifest).unwrap();
    let text =
        |value: &Value| value.as_str().unwrap_or_else(|| panic!("{value:?} is no string in\n{manifest}")).to_owned();
    let decoded = |value: &Value| match object["kind"].as_str() {
        Some("Secret") => {
            String::from_utf8(base64::prelude::BASE64_STANDARD.decode(text(value).replace('\n', "")).unwrap()).unwrap()
        }
        _ => text(value),
    };
    object["data"].as_mapping().into_iter().flatten().map(|(key, value)| (text(key), decoded(value))).collect()
}

fn awkward_text(random: &mut fastrand::Rng) -> String {
    const PARTS: &[&str] = &[
        "993",
        "010",
        "1e3",
        "1.10",
        "0x1F",
        "yes",
        "null",
        "~",
        "2024-01-31",
        "1:20",
        " ",
        "  ",
        "\n",
        "\r\n",
        "\t",
        ": ",
        " #",
        "- ",
        "---",
        "'",
        "\"",
        "\\",
        "${A}",
        "|",
        "{",
        "*",
        "é",
        "🍐",
        "\u{85}",
        "\u{2028}",
        "\u{feff}",
        "\x7f",
        "\0",
        "a long run of plain words that goes on until it has to be folded somewhere",
    ];
    (0..random.usize(0..5)).map(|_| PARTS[random.usize(..PARTS.len())]).collect()
}

#[test]
fn any_string_survives_generating_merging_and_writing_in_both_styles() {
    let mut random = fastrand::Rng::with_seed(993);
    for generator in ["configMapGenerator", "secretGenerator"] {
        let project = Project::new();
        let mut expected = BTreeMap::new();
        for (layer, keys, head, behavior) in
            [("base", 0..400, "", "create"), ("top", 300..600, "resources: [../base]\n", "merge")]
        {
            let mut kustomization = format!("{head}{generator}:\n- name: a\n  behavior: {behavior}\n  files:\n");
            for key in keys {
                let value = awkward_text(&mut random);
                project.write(format!("{layer}/k{key}"), &value);
                kustomization += &format!("  - k{key}\n");
                expected.insert(format!("k{key}"), value);
            }
            project.write(format!("{layer}/kustomization.yaml"), kustomization);
        }
        for style in ["kustomize", "preserve"] {
            assert_eq!(data_in(&project.cmgen(&["build", "top", "--style", style]).succeeds().stdout), expected);
        }
    }
}

/// A base, and an overlay that merges into it. `base` and `top` are more fields of their generators.
fn layers(generator: &str, base: &str, top: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("base/kustomization.yaml", format!("{generator}: [{{name: a, {base}}}]\n"));
    project.write(
        "top/kustomization.yaml",
        format!("resources: [../base]\n{generator}: [{{name: a, behavior: merge, {top}}}]\n"),
    );
    project
}

#[track_caller]
fn assert_gives(base: &str, top: &str, files: &[(&str, &str)], expected: &[(&str, &str)]) {
    let expected: BTreeMap<_, _> = expected.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
    for generator in ["configMapGenerator", "secretGenerator"] {
        assert_eq!(
            data_in(&layers(generator, base, top, files).cmgen(&["build", "top"]).succeeds().stdout),
            expected,
            "{generator}"
        );
    }
}

fn refusal(base: &str, top: &str, files: &[(&str, &str)]) -> String {
    layers("configMapGenerator", base, top, files).cmgen(&["build", "top"]).refuses().stderr
}

#[test]
fn remove_acts_before_the_additions() {
    assert_gives("literals: [A=1, B=2, C=3]", "remove: [A, B], literals: [B=4]", &[], &[("B", "4"), ("C", "3")]);
}

#[test]
fn the_hash_is_that_of_the_same_keys_written_plainly() {
    let extended =
        layers("configMapGenerator", "literals: [A=1, B=2]", "remove: [A], dotenvs: [e]", &[("top/e", "C='3'")]);
    let plain = layers("configMapGenerator", "literals: [B=2]", "literals: [C=3]", &[]);
    extended.cmgen(&["build", "top"]).stdout_is(&plain.cmgen(&["build", "top"]).succeeds().stdout);
}

#[test]
fn folders_and_globs_give_their_visible_files() {
    let files = [
        ("base/d/a.conf", "1"),
        ("base/d/.hidden", ""),
        ("base/d/sub/b.conf", "2"),
        ("top/x/y/c.json", "3"),
        ("top/x/d.txt", ""),
        ("top/e[1]", "4"),
        ("top/e1", ""),
    ];
    assert_gives(
        "files: [d/]",
        "files: ['**/*.json', 'e=e[1]']",
        &files,
        &[("a.conf", "1"), ("c.json", "3"), ("e", "4")],
    );
}

#[test]
fn a_later_dotenv_file_wins() {
    let files = [("top/one", "export A=1\nB=\"x\ny\"\n"), ("top/two", "A='$HOME' # later\n")];
    assert_gives("literals: [A=0]", "dotenvs: [one, two]", &files, &[("A", "$HOME"), ("B", "x\ny")]);
}

#[test]
fn merged_values_keep_the_text_of_the_base() {
    let files = [
        ("base/v", "# top\r\nv: 1.10 # why\r\nm:\r\n    a: 'x'\r\n    b: [1, 2]\r\n    c: 1\r\n"),
        ("top/v", "m: {b: [3], c: null, d: 010}"),
        ("base/j", "{\n    \"z\": 1.0,\n    \"a\": {\"b\": 1}\n}\n"),
        ("top/j", r#"{"a": {"b": "2"}}"#),
    ];
    let expected = [
        ("v", "# top\r\nv: 1.10 # why\r\nm:\r\n    a: 'x'\r\n    b: [3]\r\n    d: 010\r\n"),
        ("j", "{\n    \"z\": 1.0,\n    \"a\": {\"b\": \"2\"}\n}\n"),
    ];
    assert_gives(
        "files: [v, j]",
        "files: [v, j], mergeValues: [{key: v, format: yaml}, {key: j, format: json}]",
        &files,
        &expected,
    );
}

#[test]
fn template_values_keep_their_spelling() {
    let template = "{{ v }} {{ o }} {{ n + 1 }} {{ t }} {{ f }} {{ 'x' if f else 'y' }} {{ s }} {{ m | tojson }}\r\n";
    let base = "templates: [t.json.j2], files: [raw], templateValues: {v: 1.10, o: 010, n: 1, t: true, f: no, s: <a>, m: {b: 1, a: 2}}";
    let expected = [("t.json", "1.10 010 2 true no y <a> {\"b\": 3, \"a\": 2}\n"), ("raw", "{{ v }}")];
    assert_gives(
        base,
        "templateValues: {m: {b: 3}}",
        &[("base/t.json.j2", template), ("base/raw", "{{ v }}")],
        &expected,
    );
}

#[test]
fn templates_are_rendered_again_unless_their_key_has_changed_since() {
    let base = "templates: [kept=t, overridden=t, removed=t, patched=t, replaced=t], templateValues: {port: 1}";
    let project =
        layers("configMapGenerator", base, "remove: [removed], literals: [overridden=1]", &[("base/t", "{{ port }}")]);
    let middle = project.read("top/kustomization.yaml")
        + "patches: [{patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {patched: \"1\"}}'}]\n\
           replacements: [{sourceValue: r, targets: [{select: {name: a}, fieldPaths: [data.replaced]}]}]\n";
    project.write("top/kustomization.yaml", middle).write("site/own", "{{ port }}!");
    let site = "resources: [../top]\nconfigMapGenerator: [{name: a, behavior: merge, templates: [own], templateValues: {port: 2}}]";
    let data = data_in(&project.write("site/kustomization.yaml", site).cmgen(&["build", "site"]).succeeds().stdout);
    let pairs: Vec<_> = data.iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(pairs, ["kept=2", "overridden=1", "own=2!", "patched=1", "replaced=r"]);
}

#[test]
fn mistakes_in_extensions_are_named() {
    let merge_json = "files: [j], mergeValues: [{key: j, format: json}]";
    let said = [
        refusal("literals: [PORT=1]", "remove: [PROT]", &[]),
        refusal("remove: [A]", "", &[]),
        refusal("", "files: ['*.none']", &[]),
        refusal("", "files: [k=d]", &[("top/d/a", "")]),
        refusal("", "files: [d]", &[("top/d/a b", "")]),
        refusal("", "files: ['*/a']", &[("top/d/a", ""), ("top/e/a", "")]),
        refusal("", "files: [../base]", &[]),
        refusal("", "envs: [e], dotenvs: [f]", &[("top/e", "A=1"), ("top/f", "A=2")]),
        refusal("files: [j]", merge_json, &[("base/j", "{}"), ("top/j", "{\n  \"a\": 1,\n}\n")]),
        refusal("files: [j]", merge_json, &[("base/j", "{\n  a: 1}"), ("top/j", "{}")]),
        refusal("literals: ['k={}']", merge_json, &[("top/j", "{}")]),
        refusal("templates: [t], templateValues: {port: 1}", "", &[("base/t", "a\nlisten {{ prot }};\n")]),
        refusal("templates: [t]", "", &[("base/t", "{% include 'kustomization.yaml' %}")]),
    ]
    .join("\n");
    insta::assert_snapshot!(said);
}

#[test]
fn a_built_in_configuration_has_no_extensions() {
    let config = "apiVersion: builtin\nkind: ConfigMapGenerator\nmetadata: {name: a}\nliterals: [A=1]\n";
    let project = Project::with(&[("kustomization.yaml", "generators: [g.yaml]"), ("d/a", "")]);
    project.write("g.yaml", format!("{config}remove: 5\ndotenvs: [missing]\n"));
    assert_eq!(data_in(&project.cmgen(&["build"]).succeeds().stdout).len(), 1);
    project.write("g.yaml", format!("{config}files: [d]\n")).cmgen(&["build"]).refuses().stderr_has("is a directory");
}
