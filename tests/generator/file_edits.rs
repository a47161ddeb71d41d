//! `mergeValues` and `append`. The formats themselves are tested in their crate.

use super::{assert_gives, data_in, layers, refusal};

#[test]
fn the_format_comes_from_the_key_and_a_byte_order_mark_stays() {
    let files = [
        ("base/a.properties", "\u{feff}a = 1\r\nb = 2"),
        ("top/a.properties", "\u{feff}b=3\n"),
        ("base/a.toml", "[t]\na = 1\n"),
        ("top/a.toml", "t.b = 2\r\n"),
        ("base/my.cnf", "[m]\nbare\na = 1\n"),
        ("top/my.cnf", "[m]\na=2"),
        ("base/a.json", "{\"keep\": 1}"),
        ("top/a.json", r#"{"title": "\ud83d\ude80"}"#),
    ];
    let expected = [
        ("a.properties", "\u{feff}a = 1\r\nb = 3"),
        ("a.toml", "[t]\na = 1\nb = 2\n"),
        ("my.cnf", "[m]\nbare\na = 2\n"),
        ("a.json", "{\"keep\": 1, \"title\": \"🚀\"}"),
    ];
    let sources = "files: [a.properties, a.toml, my.cnf, a.json]";
    let top = format!("{sources}, mergeValues: [a.properties, {{key: a.toml}}, {{key: my.cnf, format: ini}}, a.json]");
    assert_gives(sources, &top, &files, &expected);
}

#[test]
fn a_key_may_be_merged_into_several_documents_and_lose_settings_without_a_file() {
    let files = [("base/a.yml", "a: 1\n---\na: 2\n"), ("top/a.yml", "b: 3"), ("base/b.env", "A=1\nB=2\n")];
    let top = "files: [a.yml], mergeValues: [{key: a.yml, document: 1}, {key: a.yml, document: 2}, {key: b.env, remove: [A]}]";
    assert_gives(
        "files: [a.yml, b.env]",
        top,
        &files,
        &[("a.yml", "a: 1\nb: 3\n---\na: 2\nb: 3\n"), ("b.env", "B=2\n")],
    );
}

#[test]
fn appended_text_starts_on_its_own_line() {
    let files = [("base/a", "1\r\n2"), ("top/a", "\u{feff}3\n"), ("base/b", ""), ("top/b", "4")];
    assert_gives("files: [a, b]", "files: [a, b], append: [a, b]", &files, &[("a", "1\r\n2\r\n3\r\n"), ("b", "4")]);
}

#[test]
fn edits_are_made_again_when_a_template_is_rendered_again() {
    let files = [
        ("base/a.yaml.j2", "db: {{ region }}\npool: 5\n{% if region == 'dev' %}demo: 1\n{% endif %}"),
        ("top/a.yaml", "pool: 50"),
        ("base/b", "plain"),
        ("top/b.j2", "{{ region }}"),
    ];
    let base = "templates: [a.yaml.j2], files: [b], templateValues: {region: dev}";
    let tops = [
        ("files: [a.yaml], mergeValues: [{key: a.yaml, remove: [demo]}]", "plain"),
        ("files: [a.yaml], templates: [b.j2], mergeValues: [{key: a.yaml, remove: [demo]}], append: [b]", "plain\nus"),
    ];
    for (generator, (top, appended)) in
        ["configMapGenerator", "secretGenerator"].into_iter().flat_map(|it| tops.map(|top| (it, top)))
    {
        let project = layers(generator, base, top, &files);
        for (layer, below, more) in
            [("eu", "top", "literals: ['a.yaml=x: 1'], mergeValues: [a.yaml]"), ("us", "eu", "")]
        {
            let entry = format!("{{name: a, behavior: merge, templateValues: {{region: {layer}}}, {more}}}");
            project.write(
                format!("{layer}/kustomization.yaml"),
                format!("resources: [../{below}]\n{generator}: [{entry}]"),
            );
        }
        let data = data_in(&project.cmgen(&["build", "us"]).succeeds().stdout);
        assert_eq!([&data["a.yaml"], &data["b"]], ["db: us\npool: 50\nx: 1\n", appended]);
    }
}

#[test]
fn mistakes_in_edits_are_named() {
    let (base, files) = (
        "files: [a.toml, b]",
        [("base/a.toml", "[t]\nport = 1\n"), ("base/b", ""), ("top/b", ""), ("top/a.toml", "[t")],
    );
    for (top, said) in [
        ("files: [b], mergeValues: [b]", "cannot detect the file format"),
        ("files: [b], mergeValues: [{key: b, format: xml}]", "dotenv"),
        ("mergeValues: [{key: a.toml, listKey: [a]}]", "did you mean `listKeys`"),
        ("mergeValues: [{key: a.toml, remove: [t.prot]}]", "did you mean `t.port`"),
        ("files: [a.toml], mergeValues: [a.toml]", "top/a.toml:1:3"),
        ("files: [b], append: [b, b]", "added twice"),
        ("files: [c=b], append: [c]", "no inherited key `c` to append to"),
    ] {
        let refusal = refusal(base, top, &files);
        assert!(refusal.contains(said), "{refusal}");
    }
    assert!(refusal("append: [a]", "", &[]).contains("`append` needs `behavior: merge`"));

    let latin1 = layers(
        "configMapGenerator",
        "files: [a.properties]",
        "literals: [a.properties=b=1], mergeValues: [a.properties]",
        &[],
    );
    latin1
        .write("base/a.properties", b"b=0\na=caf\xe9\n")
        .cmgen(&["build", "top"])
        .refuses()
        .stderr_has("Latin-1")
        .stderr_has("base/a.properties:2:6");
    latin1.write("base/a.properties", b"\xff\xfea\0=\0").cmgen(&["build", "top"]).refuses().stderr_has("UTF-16LE");
}
