//! `diff` and `explain` inside files.

use crate::support::Project;

fn diff(key: &str, old: &str, new: &str) -> Project {
    let kustomization =
        format!("configMapGenerator: [{{name: c, files: [{key}=f], options: {{disableNameSuffixHash: true}}}}]");
    Project::with(&[
        ("a/kustomization.yaml", &kustomization),
        ("b/kustomization.yaml", &kustomization),
        ("a/f", old),
        ("b/f", new),
    ])
}

fn lines_under_key(key: &str, old: &str, new: &str) -> Vec<String> {
    let output = diff(key, old, new).cmgen(&["diff", "a", "b"]).exits(1).stdout;
    output.lines().filter_map(|line| line.strip_prefix("      ")).map(String::from).collect()
}

#[test]
fn a_minified_dashboard_is_compared_by_setting() {
    let old = r#"{"panels":[{"id":1,"w":4},{"id":2},{"id":3},{"id":4}],"tags":["a","b"],"v":1,"gone":null}"#;
    let new = r#"{"v":"1","panels":[{"id":3},{"id":1,"w":6},{"id":2},{"id":5}],"tags":["z","a","b"]}"#;
    let expected = [
        "~ v: 1 → \"1\"",
        "~ panels[id=3]: moved from index 2 to 0",
        "~ panels[id=1].w: 4 → 6",
        "+ panels[id=5]:",
        "+     id: 5",
        "- panels[id=4]:",
        "-     id: 4",
        "+ tags[0]: z",
        "- gone: null",
    ];
    assert_eq!(lines_under_key("dashboard", old, new), expected);

    let json = diff("d.json", old, new).cmgen(&["diff", "a", "b", "--format", "json"]).json();
    let key = &json["overlays"][0]["objects"][0]["keys"][0];
    assert_eq!(key["old"], old);
    assert_eq!(
        key["settings"][2],
        serde_json::json!({"path": "panels[id=1].w", "document": null, "change": "changed", "old": 4, "new": 6})
    );
}

#[test]
fn documents_quotes_tags_and_repeated_keys_count() {
    let (old, new) = ("a: 1\n---\nb: no\nc: x\n", "a: 1\n---\nb: 'no'\nc: !env x\n");
    assert_eq!(lines_under_key("a.yaml", old, new), ["@@ document 2", "~ b: no → \"no\"", "~ c: x → !env x"]);
    assert_eq!(lines_under_key("a.ini", "[p]\ne=a\ne=b\n", "[p]\ne=x\ne=b\n"), ["~ p.e: a → x"]);
}

#[test]
fn comments_templates_and_broken_files_are_compared_by_line() {
    for new in ["# why\na: 1\nb: 2\n", "a: {{ x }}\nb: 2\n", "a: [\nb: 2\n"] {
        assert_eq!(lines_under_key("a.yaml", "a: 1\nb: 2\n", new)[0], "@@ line 1");
    }
}

#[test]
fn explain_names_each_layer_that_set_a_setting() {
    for (generator, port) in [("configMapGenerator", "81"), ("secretGenerator", "<redacted>")] {
        let layer = |below: &str, fields: &str| {
            format!("resources: [../{below}]\n{generator}:\n- name: c\n  behavior: merge\n  {fields}")
        };
        let project = Project::with(&[
            (
                "base/kustomization.yaml",
                &format!("{generator}: [{{name: c, templates: [a.yaml.j2], templateValues: {{host: one}}}}]"),
            ),
            ("base/a.yaml.j2", "# {{ host }}\nserver:\n  host: {{ host }}\n  port: 80\n  debug: true\n"),
            (
                "mid/kustomization.yaml",
                &layer("base", "files: [a.yaml]\n  mergeValues: [{key: a.yaml, remove: [server.debug]}]"),
            ),
            ("mid/a.yaml", "# mid\nserver: {port: 81}\n"),
            ("top/kustomization.yaml", &layer("mid", "templateValues: {host: two}")),
        ]);
        let steps = |path| {
            let json = project.cmgen(&["explain", "top", "c", "a.yaml", path, "--format", "json"]).succeeds().json();
            let events = json["objects"][0]["keys"][0]["settings"][0]["history"].as_array().unwrap().iter();
            events
                .map(|it| format!("{} {}:{}", it["step"], it["file"], it["line"]).replace('"', ""))
                .collect::<Vec<_>>()
        };
        assert_eq!(steps("server.port"), ["template base/a.yaml.j2:4", "mergeValues mid/a.yaml:2"]);
        assert_eq!(steps("server.host"), ["template base/a.yaml.j2:3", "template base/a.yaml.j2:3"]);
        assert_eq!(steps("server.debug"), ["template base/a.yaml.j2:5", "mergeValues mid/kustomization.yaml:6"]);
        project.cmgen(&["explain", "top", "c", "a.yaml", "server.port"]).stdout_has(&format!("server.port = {port}"));
        let refusal = project.cmgen(&["explain", "top", "c", "a.yaml", "server.prot"]).refuses().stderr;
        assert_eq!(refusal.contains("did you mean `server.port`"), generator == "configMapGenerator");
    }
}
