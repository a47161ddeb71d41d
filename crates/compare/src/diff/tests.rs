use cmgen_resource::read_resources;
use cmgen_source::{Colour, Source};

use super::*;

fn objects(documents: &[&str]) -> Vec<Resource> {
    read_resources(&Source::new("objects.yaml", documents.join("\n---\n"))).unwrap()
}

fn text(old: &[&str], new: &[&str]) -> String {
    compare(&objects(old), &objects(new)).text(Wording::Revisions, Colour::Off)
}

fn holder(kind: &str, name: &str, rest: &str) -> String {
    format!("{{apiVersion: v1, kind: {kind}, metadata: {{name: {name}}}, {rest}}}")
}

fn deployment(name: &str, container: &str) -> String {
    let template = format!("{{spec: {{containers: [{{name: main, {container}}}]}}}}");
    format!("{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {name}}}, spec: {{template: {template}}}}}")
}

#[test]
fn spelling_is_no_difference() {
    let old = "kind: A\nmetadata: {name: a}\nspec: {a: 1.0, b: 0x10, c: 'x', d: ~, e: 1e3, f: }";
    let new = "kind: A\nmetadata: {name: a}\nspec:\n  f: ''\n  e: 1000\n  d: null\n  c: x\n  b: 16\n  a: 1";
    assert_eq!(text(&[old], &[new]), "");
    let (encoded, clear) =
        (holder("Secret", "s", "data: {a: \"eH\\nl6\\n\"}"), holder("Secret", "s", "stringData: {a: xyz}"));
    assert_eq!(text(&[&encoded], &[&clear]), "");
}

#[test]
fn a_type_is_a_difference() {
    let [old, new] = ["data: {a: 1}", "data: {a: '1'}"].map(|data| holder("ConfigMap", "c", data));
    assert_eq!(text(&[&old], &[&new]), "ConfigMap c\n  ~ a: 1 → \"1\"\n");
}

#[test]
fn objects_without_a_history_pair_across_prefix_and_hash() {
    let side = |prefix: &str, hash: &str, level: &str| {
        let (app, db) = (format!("{prefix}-app-{hash}"), format!("{prefix}-db-<hash>"));
        objects(&[
            &holder("ConfigMap", &app, &format!("data: {{LEVEL: {level}}}")),
            &holder("ConfigMap", &format!("{prefix}-other"), "data: {A: b}"),
            &holder("Secret", &db, "data: {password: <redacted>}"),
            &deployment("web", &format!("envFrom: [{{configMapRef: {{name: {app}}}}}, {{secretRef: {{name: {db}}}}}]")),
        ])
    };
    let comparison = compare(&side("dev", "2222222222", "debug"), &side("live", "4444444444", "info"));
    let expected = "\
ConfigMap dev-app-2222222222 → live-app-4444444444
  ~ LEVEL: debug → info

ConfigMap dev-other → live-other
Secret dev-db-<hash> → live-db-<hash>

2 references follow a new name, in Deployment web.

Will restart:
  Deployment web:
    ConfigMap live-app has a new name
    Secret live-db has a new name
";
    assert_eq!(comparison.text(Wording::Revisions, Colour::Off), expected);
}

#[test]
fn strangers_are_not_paired() {
    let (old, new) =
        (holder("ConfigMap", "redis-config", "data: {a: b}"), holder("ConfigMap", "web-config", "data: {c: d}"));
    let expected = "ConfigMap web-config (added)\n  + c: d\n\nConfigMap redis-config (removed)\n  - a: b\n";
    assert_eq!(text(&[&old], &[&new]), expected);
}

#[test]
fn items_pair_by_name_and_content() {
    let old = deployment("web", "args: [a, b, c], env: [{name: A}, {name: B}, {name: C, value: x}]");
    let new = deployment("web", "args: [a, z, b, c], env: [{name: C, value: z}, {name: A}, {name: B}]");
    let comparison = compare(&objects(&[&old]), &objects(&[&new]));
    let fields = comparison.objects[0].fields.iter();
    let found: Vec<_> =
        fields.map(|it| (it.name.trim_start_matches("spec.template.spec.containers[main]."), it.change)).collect();
    assert_eq!(found, [("args[1]", Change::Added), ("env[C]", Change::Moved), ("env[C].value", Change::Changed)]);
}

#[test]
fn a_value_that_is_secret_on_one_side_is_hidden_on_both() {
    let old = objects(&[&holder("ConfigMap", "c-2222222222", "data: {url: hunter1}, list: [x, hunter1, w]")]);
    let mut new = objects(&[&holder("ConfigMap", "c-4444444444", "data: {url: hunter2}, list: [x, w, hunter2]")]);
    new[0].root.get_mut("data").unwrap().mark_secret();
    new[0].root.get_mut("list").unwrap().items_mut().unwrap()[2].mark_secret();
    for (old, new) in [(&old, &new), (&new, &old)] {
        let report = Report::of_one("overlay".into(), compare(old, new), Wording::Revisions);
        for output in [report.text(Colour::Off), report.markdown(), report.json().to_string()] {
            assert!(output.contains("url") && output.contains("c-<hash>"), "{output}");
            assert!(["hunter", "2222", "4444"].iter().all(|secret| !output.contains(secret)), "{output}");
        }
    }
}

#[test]
fn a_cluster_has_missing_and_extra_keys() {
    let live = objects(&[&holder("ConfigMap", "c", "data: {a: x, b: x}")]);
    let built = objects(&[&holder("ConfigMap", "c", "data: {a: z, c: x}"), &holder("Secret", "s", "data: {d: eA==}")]);
    let comparison = compare_pairs(&[(Some(&live[0]), Some(&built[0])), (None, Some(&built[1]))]);
    let expected = "\
ConfigMap c
  ~ a (changed): x → z
  - b (extra): x
  + c (missing): x

Secret s (missing in the cluster)
  + d: <redacted>
";
    assert_eq!(comparison.text(Wording::Live, Colour::Off), expected);
    assert_eq!(comparison.json(Wording::Live)["objects"][0]["keys"][1]["change"], "extra");
}

#[test]
fn markdown_fits_in_a_comment() {
    let data: String = (0..9000).map(|index| format!("key{index}: value, ")).collect();
    let new = |index| objects(&[&holder("ConfigMap", &format!("c{index}"), &format!("data: {{{data}}}"))]);
    let overlay = |index| OverlayDifference {
        app_folder: None,
        path: format!("o{index}"),
        change: Change::Added,
        outcome: Ok(compare(&[], &new(index))),
        omissions: Vec::new(),
    };
    let markdown = Report { overlays: (0..3).map(overlay).collect(), ..Report::default() }.markdown();
    assert!(markdown.len() < 65_536 && markdown.contains("`o2`") && markdown.contains("was shortened"));
    assert_eq!(markdown.matches("key0:").count(), 3);
}
