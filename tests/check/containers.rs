//! The rules about what a container gets. A `# !rule` marks each line that is reported.

use super::rules::{expect, expect_with};

/// A Pod whose only container has these further lines.
pub(super) fn pod(name: &str, lines: &str) -> String {
    let start =
        format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\nspec:\n  containers:\n  - name: main\n");
    format!("{start}    image: shop/web:1{lines}\n")
}

#[test]
fn references_to_variables() {
    let generator = "
configMapGenerator:
- name: app
  literals:
  - QUEUE_HOST=queue
  - QUEUE_URL=amqp://$(QUEUE_HOST) # !unexpanded-variable";
    let lines = "
    envFrom: [configMapRef: {name: app}]
    command: [sh, -c, 'echo $(hostname) $(date +%s) $$ $(DB_SERVICE_HOST) $(LATE) $$(QUEUE_HOTS)']
    args:
    - $(QUEUE_HOTS) # !unresolved-variable
    - $(FROM_A_WEBHOOK) # !unexpanded-variable
    env:
    - {name: EARLY, value: $(LATE)} # !unresolved-variable
    - {name: LATE, value: $(QUEUE_HOST)}
    - {name: LATE, value: '$(LATE):5672'}
    - {name: EARLY, value: again} # !duplicate-variable
    - {name: EARLY, valueFrom: {secretKeyRef: {name: outside, key: a, optional: true}}}
    - {name: SHELL_STYLE, value: $LATE} # !unexpanded-variable
    - {name: HASH, value: a$$b} # !collapsed-dollar
    - {name: ESCAPED, value: 'a$$$$b $$(LATE)'}";
    expect_with(generator, &pod("web", lines));
}

#[test]
fn a_source_outside_the_build_may_define_any_variable() {
    let lines = "
    envFrom: [secretRef: {name: outside}]
    env: [{name: QUEUE_HOST, value: queue}]
    args: [$(QUEUE_HOSTS)]";
    expect_with("", &pod("web", lines));
}

#[test]
fn sources_that_collide() {
    let generators = "
secretGenerator: [{name: login, literals: [TOKEN=made-up]}]
configMapGenerator:
- {name: defaults, literals: [MODE=test]}
- name: app
  literals:
  - MODE=live
  - TOKEN= # !shadowed-key";
    let lines = "\n    envFrom: [configMapRef: {name: defaults}, secretRef: {name: login}, configMapRef: {name: app}]";
    expect_with(generators, &pod("web", lines));
}

#[test]
fn an_overlays_key_is_not_lost_if_another_container_gets_it() {
    let source = "\n    envFrom: [configMapRef: {name: app}]";
    let fixed = format!("{source}\n    env: [{{name: A, value: x}}, {{name: B, value: x}}]");
    let other = format!("{source}\n    env: [{{name: A, value: x}}]");
    let merge = "resources: [../base]
configMapGenerator:
- name: app
  behavior: merge
  literals:
  - A=new # !shadowed-key
  - B=new";
    expect(&[
        ("base/kustomization.yaml", "resources: [pods.yaml]\nconfigMapGenerator: [{name: app}]"),
        ("base/pods.yaml", &format!("{}---\n{}", pod("one", &fixed), pod("other", &other))),
        ("live/kustomization.yaml", merge),
    ]);
}

#[test]
fn keys_of_what_a_controller_makes_and_binary_keys() {
    let makers = "---
{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: sealed}, spec: {encryptedData: {token: Ag}}}
---
{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: fetched}, spec: {dataFrom: [extract: {}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: app}, binaryData: {logo: /w==}}
---
apiVersion: example.com/v1
kind: Thing
metadata: {name: thing}
spec: {tokenSecretRef: {name: sealed, key: password}} # !missing-key";
    let lines = "
    env:
    - {name: A, valueFrom: {secretKeyRef: {name: sealed, key: token}}}
    - {name: B, valueFrom: {secretKeyRef: {name: sealed, key: TOKEN}}} # !missing-key
    - {name: C, valueFrom: {secretKeyRef: {name: fetched, key: any}}}
    - {name: D, valueFrom: {configMapKeyRef: {name: app, key: logo}}} # !missing-key";
    expect_with("", &(pod("web", lines) + makers));
}

#[test]
fn base64_is_right_in_some_targets() {
    let kustomization = "
secretGenerator: [{name: login, literals: [TOKEN=made-up]}]
replacements:
- source: {name: login, fieldPath: data.TOKEN}
  targets:
  - {select: {name: copy}, fieldPaths: [data.TOKEN]}
  - {select: {kind: Thing}, fieldPaths: [spec.caBundle]}
  - {select: {kind: Thing}, fieldPaths: [spec.token]} # !still-base64";
    let objects = "{apiVersion: v1, kind: Secret, metadata: {name: copy}, data: {TOKEN: YQ==}}
---
{apiVersion: example.com/v1, kind: Thing, metadata: {name: thing}, spec: {caBundle: a, token: a}}";
    expect_with(kustomization, objects);
}

#[test]
fn a_copy_is_stale_only_if_its_own_part_has_changed() {
    let base = "resources: [pod.yaml]
configMapGenerator: [{name: app, literals: ['DB=db:5432']}]
replacements:
- source: {kind: ConfigMap, fieldPath: data.DB, options: {delimiter: ':', index: 1}}
  targets: [{select: {kind: Pod}, fieldPaths: [spec.containers.0.args.0]}]";
    let merge =
        |value| format!("resources: [../base]\nconfigMapGenerator: [{{name: app, behavior: merge, literals: {value}");
    expect(&[
        ("base/kustomization.yaml", base),
        ("base/pod.yaml", &pod("web", "\n    args: [port]")),
        ("host/kustomization.yaml", &merge("['DB=other:5432']}]")),
        ("port/kustomization.yaml", &merge("['DB=db:6543']}] # !stale-copy")),
    ]);
}

#[test]
fn an_add_may_choose_another_alternative() {
    let patch = "\npatches: [{target: {name: a}, patch: '- {op: add, path: /spec, value: {claim: {name: a}}}'}]";
    expect_with(patch, "{apiVersion: example.com/v1, kind: Thing, metadata: {name: a}, spec: {emptyDir: {}}}");
}

#[test]
fn an_add_that_repeats_an_old_key_means_to_replace() {
    let patches = "
patches:
- {target: {name: a}, patch: '- {op: add, path: /spec, value: {old: 2, new: 1}}'}
- {target: {name: b}, patch: '- {op: add, path: /spec, value: {new: 1}}'} # !patch-overwrites";
    let thing =
        |name| format!("{{apiVersion: example.com/v1, kind: Thing, metadata: {{name: {name}}}, spec: {{old: 1}}}}");
    expect_with(patches, &[thing("a"), thing("b")].join("\n---\n"));
}
