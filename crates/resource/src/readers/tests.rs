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
