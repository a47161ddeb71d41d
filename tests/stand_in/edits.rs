//! The exact bytes that each edit leaves.

use super::run;
use crate::support::{CMGEN, Project};

const FILE: &str = "kustomization.yaml";
const TYPE: &str = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n";

fn folder() -> Project {
    let object = "{apiVersion: v1, kind: Service, metadata: {name: a}}\n";
    Project::with(&[
        ("a.yaml", object),
        ("b.yaml", object),
        (".hidden.yaml", object),
        ("app.env", "E=1\n"),
        ("uses-the-base.j2", "port {{ port }}\n"),
        ("base/kustomization.yaml", "resources: []\n"),
        ("more/c.yml", object),
    ])
}

/// Each line of `change` is kept, removed or added, as its first character says.
/// The edit is also tried on the file as Windows saves it: with a BOM, CRLF and no final line break.
#[track_caller]
fn check(line: &str, change: &str) {
    let side = |other| change.lines().filter(|l| !l.starts_with(other)).map(|l| format!("{}\n", &l[1..])).collect();
    let (before, after): (String, String) = (side('+'), side('-'));
    let windows = |text: &str| format!("\u{feff}# top\r\n{}", text.trim_end().replace('\n', "\r\n"));
    let project = folder();
    for (before, after) in [(windows(&before), windows(&after)), (before, after)] {
        run(project.write(FILE, before), CMGEN, "", &format!("edit {line}")).succeeds();
        assert_eq!(project.read(FILE), after);
    }
}

/// The edit is refused with this message, and the file stays.
#[track_caller]
fn refused(before: &str, line: &str, message: &str) {
    let project = folder();
    run(project.write(FILE, before), CMGEN, "", &format!("edit {line}"))
        .refuses()
        .stderr_has(message)
        .never_says("hunter2");
    assert_eq!(project.read(FILE), before);
}

#[test]
fn setting_a_tag_changes_one_line() {
    check(
        "set image web:1.10",
        " images:\n   # ours\n   - name: web\n-    newTag: v1 # by CI\n+    newTag: \"1.10\" # by CI\n   - name: db",
    );
    check("set image web:v2", "-images: [{name: web, newTag: 'v1'}]\n+images: [{name: web, newTag: 'v2'}]");
    check("set image web:v2", " imageTags:\n - name: web\n-  newtag: v1\n+  newtag: v2");
}

#[test]
fn an_image_loses_the_parts_left_out_and_keeps_those_starred() {
    check("set image web@sha256:ab", " images:\n - name: web\n-  newName: x\n-  newTag: v1\n+  digest: sha256:ab");
    check("set image web=*:v2", " images:\n - name: web\n   newName: x\n+  newTag: v2");
    check("set image a=host:5000/b:*", " namespace: x\n+images:\n+- name: a\n+  newName: host:5000/b");
    refused("", "set image web", "does not specify a change");
}

#[test]
fn images_are_sorted_only_if_that_changes_the_build() {
    check("set image a:v1", " images:\n - name: z\n+- name: a\n+  newTag: v1");
    check("set image a=z", " images:\n+- name: a\n+  newName: z\n - name: z # last\n   newTag: v1");
}

#[test]
fn replicas() {
    check(
        "set replicas web=0 db=2",
        " replicas:\n - name: web\n-  count: 3 # peak\n+  count: 0 # peak\n+- name: db\n+  count: 2",
    );
    refused("", "set replicas web=many", "a name and a count");
}

#[test]
fn names_and_namespace() {
    check("set nameprefix -- a-", "-namePrefix:   old- # why\n+namePrefix:   a- # why\n kind: Kustomization");
    check("set namesuffix -- -1", " kind: Kustomization\n+nameSuffix: \"-1\"");
    check("set namespace no", "-namespace:\n+namespace: \"no\"");
    check("set namespace ''", " kind: Kustomization\n-namespace: x");
}

#[test]
fn paths_are_added() {
    check("add resource '*.yaml' base", " resources:\n   - b.yaml\n+  - a.yaml\n+  - base\n \n # next\n namespace: x");
    check("add resource --no-verify later.yaml", "-resources: []\n+resources:\n+- later.yaml");
    check("add base base,more", " resources: [a.yaml]\n bases:\n - b.yaml\n+- base\n+- more");
    check("add component base", " resources:\n   - a.yaml\n+components:\n+  - base");
    check("add generator './m*/*.yml' none.yaml", " namespace: x\n+generators:\n+- more/c.yml");
    check("add transformer a.yaml", "-transformers: [b.yaml]\n+transformers: [b.yaml, a.yaml]");
    refused("", "add resource a.yaml none.yaml", "no file or directory matches `none.yaml`");
    refused("bases: [base]\n", "add base base", "already in `resources`");
}

#[test]
fn a_git_url_is_added_once_it_is_seen_to_work() {
    let remote = folder();
    remote.commit("Start");
    let url = format!("file://{}//base", remote.root().display());
    check(&format!("add resource '{url}?ref=main'"), &format!(" resources:\n - a.yaml\n+- {url}?ref=main"));
    refused("", &format!("add resource '{url}?ref=nowhere'"), "nowhere");
}

#[test]
fn paths_are_removed() {
    check("remove resource '*.yaml'", " resources:\n-- a.yaml # one\n # two\n - more/c.yaml\n-- b.yaml");
    check("remove transformer a.yaml", " namespace: x\n-transformers:\n # - b.yaml\n-- a.yaml");
    check("remove resource none", " resources: [a.yaml]");
}

#[test]
fn labels_and_annotations() {
    check("add label b:1,c:2 a", " commonLabels:\n     z: x\n+    a: \"\"\n+    b: 1,c:2");
    check("add label -f z:y1", " commonLabels:\n-  z: x\n+  z: y1");
    check("set label z:y1", " commonLabels:\n-  z: x\n+  z: y1");
    check("add annotation 'url:\"http://x\"'", " namespace: x\n+commonAnnotations:\n+  url: http://x");
    check("set annotation a.b/c:true", " commonAnnotations:\n-  a.b/c: x\n+  a.b/c: \"true\"");
    check("add label --without-selector b:c", " labels:\n - includeSelectors: true\n - pairs:\n     a: b\n+    b: c");
    check(
        "add label --without-selector --include-templates b:c",
        " labels:\n - pairs: {a: b}\n+- pairs:\n+    b: c\n+  includeTemplates: true",
    );
    check("remove label -i a,none", " commonLabels:\n-  a: b\n   c: d");
    check("remove annotation a", " namespace: x\n-commonAnnotations: {a: b}");
    refused("commonLabels: {a: b}\n", "add label --force=false a:c", "--force");
    refused("commonLabels: {a: b}\n", "remove label a,none", "no key `none`");
    refused("", "set annotation 'a b:c'", "not a valid key");
}

#[test]
fn generators() {
    check(
        "add configmap app --behavior merge --from-literal 'A=x, y: z' --from-file k=a.yaml,b.yaml",
        " namespace: x\n+configMapGenerator:\n+- name: app\n+  behavior: merge\n+  literals:\n+  - \"A=x, y: z\"\n+  files:\n+  - k=a.yaml\n+  - b.yaml",
    );
    check(
        "add secret app --namespace default --from-env-file app.env --disableNameSuffixHash",
        " secretGenerator:\n - name: app\n+  envs:\n+  - app.env\n+  options:\n+    disableNameSuffixHash: true",
    );
    check(
        "set configmap app --from-literal B=x=y --new-namespace z",
        " configMapGenerator:\n - name: app\n   literals:\n-  - B=1 # why\n+  - B=x=y # why\n   - A=1\n+  namespace: z",
    );
    check("remove secret a,none", " secretGenerator:\n-- name: a\n-  literals: [A=1]\n - name: a\n   namespace: other");
    check(
        "add configmap app --from-literal A=1",
        " configMapGenerator:\n - name: app\n   behavior: merge\n   templates: [uses-the-base.j2]\n+  literals:\n+  - A=1",
    );
    let secret = "secretGenerator:\n- name: app\n  literals:\n  - E=hunter2\n";
    refused(secret, "add secret app --from-env-file app.env", "set twice");
    refused(secret, "add secret app --from-literal hunter2", "KEY=VALUE");
    refused(secret, "set secret app --from-literal F=hunter2", "no literal `F`");
    refused(secret, "add secret app --from-env-file none.env", "does not exist");
    refused(secret, "remove secret ap", "did you mean `app`?");
}

#[test]
fn patches() {
    check(
        "add patch --kind Service --patch '- op: remove\n  path: /spec'",
        " patches:\n - path: a.yaml\n+- patch: |-\n+    - op: remove\n+      path: /spec\n+  target:\n+    kind: Service",
    );
    check("add patch --path a.yaml", " patches:\n - path: a.yaml");
    check("remove patch --path a.yaml --name a", " patches:\n - path: a.yaml\n-- path: a.yaml\n-  target: {name: a}");
    refused("", "add patch --path a.yaml --patch x", "not both");
}

#[test]
fn build_metadata() {
    check("add buildmetadata managedByLabel", " buildMetadata:\n - originAnnotations\n+- managedByLabel");
    check("set buildmetadata managedByLabel", "-buildMetadata: [originAnnotations]\n+buildMetadata: [managedByLabel]");
    check("remove buildmetadata managedByLabel", " namespace: x\n-buildMetadata: [managedByLabel]");
    refused("", "add buildmetadata originAnnotation", "did you mean `originAnnotations`?");
}

#[test]
fn fix_replaces_deprecated_fields_and_keeps_their_comments() {
    let before = "\
# Ours.
bases: # shared
- base
commonLabels:
  # For the bill.
  team: a # since May
patches:
- path: a.yaml
patchesStrategicMerge:
# More memory.
- b.yaml # for now
configMapGenerator:
- name: app
  env: app.env
";
    let after = "\
resources: # shared
- base
labels:
  # For the bill.
- pairs:
    team: a # since May
  includeSelectors: true
patches:
- path: a.yaml
# More memory.
- path: b.yaml # for now
configMapGenerator:
- name: app
  envs:
  - app.env
";
    let project = folder();
    project.write(FILE, before).cmgen(&["edit", "fix"]).succeeds().stdout_has("bases -> resources\n");
    assert_eq!(project.read(FILE), format!("# Ours.\n{TYPE}{after}"));
    project.cmgen(&["edit", "fix"]).succeeds().stdout_is("");
    refused("commonLabels: {a: b}\nlabels: [{pairs: {a: c}}]\n", "fix", "in both");
}

#[test]
fn fix_renames_the_fields_of_a_chart() {
    let project = folder();
    project.write(
        FILE,
        format!("{TYPE}helmChartInflationGenerator:\n- chartName: web # ours\n  chartHome: vendor\n  values: v.yaml\n"),
    );
    project.cmgen(&["edit", "fix"]).succeeds();
    let fixed = "helmCharts:\n- name: web # ours\n  valuesFile: v.yaml\nhelmGlobals:\n  chartHome: vendor\n";
    assert_eq!(project.read(FILE), format!("{TYPE}{fixed}"));
}

#[test]
fn a_broken_or_missing_kustomization_is_not_touched() {
    refused("resorces: []\n", "set namespace x", "resources");
    refused("resources: [\n", "set namespace x", "kustomization.yaml:");
    folder().cmgen(&["edit", "set", "namespace", "x"]).refuses().stderr_has("cmgen create");
}

#[test]
fn create() {
    for (line, fields) in [
        ("create", ""),
        ("init --autodetect", "resources:\n- .hidden.yaml\n- a.yaml\n- b.yaml\n"),
        (
            "create --resources b.yaml --autodetect --recursive",
            "resources:\n- b.yaml\n- .hidden.yaml\n- a.yaml\n- base\n- more/c.yml\n",
        ),
        (
            "create --namesuffix -v2 --namespace x --labels b:1,a:c --annotations k:v",
            "nameSuffix: -v2\nnamespace: x\ncommonLabels:\n  a: c\n  b: \"1\"\ncommonAnnotations:\n  k: v\n",
        ),
    ] {
        let project = folder();
        run(&project, CMGEN, "", line).succeeds().stderr_is_empty();
        assert_eq!(project.read(FILE), format!("{TYPE}{fields}"));
        project.cmgen(&["create"]).refuses().stderr_has("already exists");
    }
    let project = folder();
    project.cmgen(&["create", "--labels", ":x"]).refuses();
    assert!(!project.path(FILE).exists());
}
