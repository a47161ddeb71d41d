//! What a failed build says: the place, the line, the way there and the cure.

use crate::support::Project;

const CONFIG_MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\ndata:\n  PORT: '80'\n";
const SECRET: &str = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  PASSWORD: hunter2\n";

fn message(files: &[(&str, &str)]) -> String {
    let run = Project::with(files).cmgen(&["build"]).refuses();
    run.normalise(&run.stderr)
}

fn message_for(kustomization: &str) -> String {
    message(&[("kustomization.yaml", &format!("resources: [app.yaml]\n{kustomization}")), ("app.yaml", CONFIG_MAP)])
}

#[test]
fn a_fault_deep_down_shows_the_chain_of_kustomizations() {
    let said = message(&[
        ("kustomization.yaml", "resources:\n- middle\n"),
        ("middle/kustomization.yaml", "namePrefix: a-\nresources:\n- ../base\n"),
        ("base/kustomization.yaml", "resources:\n- ap.yaml\n"),
        ("base/app.yaml", CONFIG_MAP),
    ]);
    insta::assert_snapshot!(said);
}

#[test]
fn generators_say_what_they_cannot_find() {
    let messages = [
        "configMapGenerator:\n- {name: apq, behavior: merge}\n",
        "configMapGenerator:\n- {name: app}\n",
        "configMapGenerator:\n- {name: app, behavior: append}\n",
        "configMapGenerator:\n  name: app\n",
        "configMapGenerator:\n- {name: new, literals: [A=1, A=2]}\n",
    ];
    let said = messages.map(message_for).join("\n");
    insta::assert_snapshot!(said);
}

#[test]
fn patches_point_at_their_own_line_also_inline() {
    let messages = [
        "patches:\n- patch: |\n    apiVersion: v1\n    kind: ConfigMap\n    metadata: {name: apq}\n",
        "patches:\n- patch: |\n    apiVersion: v1\n    kind: ConfigMap\n    metadata: {name: app}\n    data: [a]\n",
        "patches:\n- target: {name: app}\n  patch: |\n    - op: remove\n      path: /data/PROT\n",
        "patches:\n- target: {name: '*'}\n  patch: '[]'\n",
        "patches:\n- target: {name: app}\n  patch: '[{op: remove, path: /data}]'\n",
    ];
    let said = messages.map(message_for).join("\n");
    insta::assert_snapshot!(said);
}

#[test]
fn replacements_and_replicas_offer_the_nearest_name() {
    let messages = [
        "replacements:\n- source: {name: app, fieldPath: data.PROT}\n  targets: [{select: {name: app}}]\n",
        "replacements:\n- source: {name: apq}\n  targets: [{select: {name: app}}]\n",
        "replacements:\n- source: {name: app}\n  targets:\n  - {select: {name: app}, fieldPaths: [data.HOST]}\n",
        "replicas: [{name: app, count: 2}]\n",
    ];
    let said = messages.map(message_for).join("\n");
    insta::assert_snapshot!(said);
}

#[test]
fn a_merge_says_why_its_target_is_out_of_reach() {
    let create = "configMapGenerator:\n- name: app\n";
    let merge = "configMapGenerator:\n- {name: app, behavior: merge}\n";
    let sibling = [
        ("kustomization.yaml", "resources: [a, b]\n"),
        ("a/kustomization.yaml", create),
        ("b/kustomization.yaml", merge),
    ];
    let (overlay, component) = (format!("components: [a]\n{merge}"), format!("kind: Component\n{create}"));
    let too_late = [("kustomization.yaml", overlay.as_str()), ("a/kustomization.yaml", &component)];
    let said = [message(&sibling), message(&too_late)].join("\n");
    insta::assert_snapshot!(said);
}

#[test]
fn no_message_shows_a_value_of_a_secret() {
    let patched = |patch: &str| format!("resources: [secret.yaml]\npatches:\n{patch}");
    let faults = [
        ("secretGenerator:\n- name: s\n  literals:\n  - hunter2\n".into(), ""),
        ("secretGenerator:\n- {name: s, literals: [A=hunter2, A=hunter2]}\n".into(), ""),
        ("secretGenerator:\n- name: s\n  literals:\n  - A=hunter2: x\n".into(), ""),
        ("secretGenerator:\n- name: s\n  literals:\n  - \"A=hunter2\n".into(), ""),
        ("secretGenerator:\n- name: s\n  literals:\nA=hunter2\nB: c\n".into(), ""),
        ("secretGenerator:\n- name: s\n  files:\n  - A=hunter2=\n".into(), ""),
        ("secretGenerator:\n- {name: s, envs: [extra]}\n".into(), "A=hunter2\nA=hunter2\n"),
        ("secretGenerator:\n- {name: s, envs: [extra]}\n".into(), "hunter2\nhunter2\n"),
        ("secretGenerator:\n- {name: s, dotenvs: [extra]}\n".into(), "A='hunter2\n"),
        ("secretGenerator:\n- {name: s, templates: [extra]}\n".into(), "hunter2 {{ 'hunter2' | int }}\n"),
        ("resources: [extra]\n".into(), "kind: Secret\nmetadata: {name: s}\nstringData:\n  A: hunter2: x\n"),
        ("resources: [extra]\n".into(), "kind: Secret\nmetadata: {name: s}\ndata:\n  A: hunter2\n  A: hunter2\n"),
        ("resources: [extra]\n".into(), "kind: Secret\nmetadata: {name: s}\ndata:\n  A: *hunter2\n"),
        ("resources: [extra]\n".into(), "{kind: Secret, metadata: {name: s}, data: {A: !!int hunter2}}"),
        ("resources: [extra]\n".into(), "metadata: {name: s}\ntype: Opaque\ndata:\n  A: hunter2: x\n"),
        (patched("- {path: extra, target: {name: db}}\n"), "- {op: add, path: /no/A, value: hunter2}\n"),
        (patched("- {path: extra, target: {name: db}}\n"), "- {op: test, path: /stringData/PASSWORD, value: x}\n"),
        (patched("- target: {name: db}\n  patch: '[{op: add, value: hunter2'\n"), ""),
        (patched("- {target: {name: db}, path: extra, patch: '[{\"value\": \"hunter2\"}]'}\n"), ""),
        (patched("- path: extra\n"), "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: [hunter2]\n"),
    ];
    for (kustomization, extra) in faults {
        let project =
            Project::with(&[("kustomization.yaml", &kustomization), ("secret.yaml", SECRET), ("extra", extra)]);
        project.cmgen(&["build"]).refuses().never_says("hunter2");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for kustomization in ["\"re\\e[2Jsources\": []\n", "resources: [\"\\e]0;x\\a\"]\n", "resources: [a] # \x1b[2J\n"] {
        let message = message(&[("kustomization.yaml", kustomization)]);
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    }
}

#[test]
fn a_no_break_space_or_a_markdown_fence_is_named_as_the_cause() {
    let object = |text: &str| message(&[("kustomization.yaml", "resources: [app.yaml]"), ("app.yaml", text)]);
    for (line, key) in [(1, "apiVersion:"), (2, "kind:"), (4, "name:")] {
        let said = object(&CONFIG_MAP.replacen(&format!("{key} "), &format!("{key}\u{a0}"), 1));
        assert!(said.contains("a no-break space follows") && said.contains(&format!("app.yaml:{line}:")), "{said}");
    }
    for pasted in ["namePrefix:\u{a0}a-\n", "commonLabels:\n  a:\u{a0}b\n", "images:\n\u{a0}\u{a0}- name: a\n"] {
        assert!(message_for(pasted).contains("a no-break space"), "{pasted}");
    }
    for fenced in
        [format!("```yaml\n{CONFIG_MAP}```\n"), format!("```\r\n{CONFIG_MAP}```"), format!("{CONFIG_MAP}```\n")]
    {
        assert!(object(&fenced).contains("Markdown code fence"), "{fenced}");
    }
}

#[test]
fn a_key_may_not_repeat_in_a_file_of_configurations() {
    for table in ["namePrefix: []\nnamePrefix: []\n", "namePrefix:\n- path: a\n  path: b\n"] {
        let said = message(&[("kustomization.yaml", "configurations: [c.yaml]"), ("c.yaml", table)]);
        assert!(said.contains("appears twice in the same map"), "{said}");
    }
}
