use cmgen_source::Source;

use super::*;
use crate::read_resources;

const OBJECTS: &str = "
{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: far, namespace: other}}
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web}
spec:
  template:
    spec:
      imagePullSecrets: [{name: registry}]
      initContainers:
      - {name: init, envFrom: [{configMapRef: {name: far, optional: true}}]}
      containers:
      - name: main
        env: [{name: PORT, valueFrom: {configMapKeyRef: {name: app, key: port}}}]
        volumeMounts: [{name: all, mountPath: /etc/app/, subPath: conf}]
      volumes:
      - {name: all, projected: {sources: [{configMap: {name: app, items: [{key: a, path: conf/a}]}}]}}
      - {name: tls, secret: {secretName: app}}
      - {name: disk, csi: {nodePublishSecretRef: {name: driver}}}
";

#[test]
fn finds_each_reference_in_a_custom_resource() {
    let objects = read_resources(&Source::new("objects.yaml", OBJECTS)).unwrap();
    let readers = Readers::index(&objects);
    let found = readers.all().iter().map(|it| (it.kind, it.name.text(), it.target.is_some(), it.optional));
    let expected = [
        (Kind::ConfigMap, "far", false, true),
        (Kind::ConfigMap, "app", true, false),
        (Kind::ConfigMap, "app", true, false),
        (Kind::Secret, "app", false, false),
        (Kind::Secret, "driver", false, false),
        (Kind::Secret, "registry", false, true),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);

    let keys = readers.of(&objects[0]).flat_map(Reading::named_keys).map(|key| (key.text(), key.span().line()));
    assert_eq!(keys.collect::<Vec<_>>(), [("port", Some(17)), ("a", Some(20))]);
}

#[test]
fn a_sub_path_shows_only_what_is_below_it() {
    let objects = read_resources(&Source::new("objects.yaml", OBJECTS)).unwrap();
    let readers = Readers::index(&objects);
    let How::Volume { mounts, .. } = &readers.all()[2].how else { panic!("expected a volume") };
    assert_eq!(mounts[0].location_of("conf/a").as_deref(), Some("/etc/app/a"));
    assert_eq!(mounts[0].location_of("conf").as_deref(), Some("/etc/app"));
    assert_eq!(mounts[0].location_of("config"), None);
}

const POD: &str = "
{apiVersion: v1, kind: ConfigMap, metadata: {name: first}, data: {A: one, B: one, C: one}, binaryData: {D: /w==}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: second}, data: {A: two, C: two}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, data: {PASS: b2xk}, stringData: {PASS: new}}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
  - name: main
    envFrom: [configMapRef: {name: first}, configMapRef: {name: second}, {prefix: DB_, secretRef: {name: login}}]
    env:
    - {name: EARLY, value: $(A) $(LATE) $$(A) $(A}
    - {name: LATE, value: late}
    - {name: B, value: '$(B):$(LATE)'}
    - {name: A, valueFrom: {configMapKeyRef: {name: second, key: absent, optional: true}}}
    - {name: URL, value: 'db://$(DB_PASS)'}
    volumeMounts:
    - {name: both, mountPath: /etc/app/}
    - {name: scratch, mountPath: /etc/app/B}
    - {name: both, mountPath: /run/a, subPath: A}
  volumes:
  - {name: both, projected: {sources: [configMap: {name: first}, configMap: {name: second, items: [{key: C, path: A}]}]}}
  - {name: scratch, emptyDir: {}}
";

#[test]
fn a_value_is_expanded_with_what_is_defined_before_it() {
    let objects = read_resources(&Source::new("objects.yaml", POD)).unwrap();
    let readers = Readers::index(&objects);
    let environment = readers.environment(&readers.containers()[0]);
    assert_eq!(Vec::from_iter(environment.names()), ["A", "B", "C", "DB_PASS", "EARLY", "LATE", "URL"]);
    let values = environment.expanded();
    let values: Vec<_> = values.iter().flatten().map(|value| (value.text(), value.holds_secret())).collect();
    assert_eq!(values, [("two $(LATE) $(A) $(A", false), ("late", false), ("one:late", false), ("db://new", true)]);
}

#[test]
fn finds_the_keys_that_never_arrive() {
    let objects = read_resources(&Source::new("objects.yaml", POD)).unwrap();
    let readers = Readers::index(&objects);
    let unread = readers.unread(&readers.containers()[0]).into_iter().map(|unread| match unread.cause {
        Cause::Binary => format!("{} is binary", unread.name),
        Cause::Overridden { by, .. } => format!("{} from {}", unread.name, by.text()),
        Cause::Covered(by) => format!("{} under {}", unread.name, by.text()),
    });
    let expected = [
        "D is binary",
        "A from second",
        "C from second",
        "/etc/app/A from second",
        "/etc/app/B under /etc/app/B",
        "/run/a from second",
    ];
    assert_eq!(unread.collect::<Vec<_>>(), expected);
}

#[test]
fn values_that_double_stop_growing() {
    let entries: String = (0..64).map(|_| "{name: A, value: $(A)$(A)},").collect();
    let pod = format!("{{kind: Pod, metadata: {{name: a}}, spec: {{containers: [env: [{entries}]]}}}}");
    let objects = read_resources(&Source::new("pod.yaml", pod)).unwrap();
    let readers = Readers::index(&objects);
    let values = readers.environment(&readers.containers()[0]).expanded();
    assert!(values.iter().flatten().all(|value| value.text().len() <= 1 << 20));
}
