//! What each kind of schema refuses, and what only looks like a mistake.

use cmgen_resource::Gvk;
use cmgen_source::Source;
use cmgen_yaml::Node;

use crate::{CustomSchema, Violation, defined_kind, schema_file_names, served_versions, validate, validate_gitops};

fn parse(text: &str) -> Node {
    cmgen_yaml::parse_first(&Source::new("object.yaml", text)).unwrap().unwrap()
}

fn summary(violations: &[Violation]) -> String {
    let lines = violations.iter().map(|it| format!("{:?} {} {}; {}", it.kind, it.path, it.problem, it.help));
    lines.collect::<Vec<_>>().join("\n")
}

/// An empty expectation means no violation, and any other means exactly one that has this text.
#[track_caller]
fn assert_found(violations: &[Violation], input: &str, expected: &str) {
    let found = summary(violations);
    assert!(violations.len() == usize::from(!expected.is_empty()) && found.contains(expected), "{input}\n{found}");
}

/// Each line of `cases` is what takes the place of `HERE` in the template, `=>`, and the expectation.
#[track_caller]
fn expect_from(check: impl Fn(&Node) -> Vec<Violation>, template: &str, cases: &str) {
    for (part, expected) in cases.trim().lines().map(|line| line.split_once("=>").unwrap()) {
        assert_found(&check(&parse(&template.replace("HERE", part.trim()))), part, expected.trim());
    }
}

#[track_caller]
fn expect(template: &str, cases: &str) {
    expect_from(validate, template, cases);
}

#[test]
fn a_container() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: data}], \
        containers: [{name: web, image: web, HERE}]}}";
    let cases = "
        imagePullPolicy: '', ports: null, env: [{name: A, value: '', valueFrom: {fieldRef: {fieldPath: status.podIP}}}] =>
        port: [{containerPort: 80}] => UnknownField spec.containers[web] has the unknown field `port`; did you mean `ports`?
        ports: [{containerport: 80}] => did you mean `containerPort`?
        ports: [{containerPort: 80, securityContext: {}}] => move `securityContext` to `spec.containers[web]`
        limits: {cpu: 1} => move `limits` to `spec.containers[web].resources`
        envFrom: [{name: A, valueFrom: {}}] => move `name` and `valueFrom` to `spec.containers[web].env[]`
        colour: red => NotInSchema
        imagePullPolicy: always => InvalidValue spec.containers[web].imagePullPolicy is `always`
        imagePullPolicy: Sometimes => NotInSchema
        env: {A: b} => is a map, not a list
        workingDir: 1 => NotAString
        tty: 'true' => is a string, not a boolean
        ports: [{containerPort: 80800}] => at most 65535
        ports: [{containerPort: 80, name: HTTP}] => not a valid name for a port
        resources: {limits: {memory: 1GB}} => not a quantity
        resources: {limits: {mem: 1}} => has the key `mem`
        resources: {limits: {memory: 1G}, requests: {memory: 1Gi}} => requests `1Gi` of `memory`
        resources: {limits: {cpu: 0.3}, requests: {cpu: 300m}} =>
        env: [{name: A, value: b, valueFrom: {secretKeyRef: {name: a, key: b}}}] => has both `value` and `valueFrom`
        livenessProbe: {tcpSocket: {port: 80}, successThreshold: 2} => only a readiness probe may have
        readinessProbe: {tcpSocket: {port: 80}, successThreshold: 2} =>
        livenessProbe: {periodSeconds: 5} => MissingField
        volumeMounts: [{name: date, mountPath: /a}] => did you mean `data`?
        volumeMounts: [{name: data, mountPath: /a}, {name: data, mountPath: /a}] => `/a` twice
        volumeMounts: [{name: '${volume}', mountPath: /a}], ports: [{containerPort: PORT}], resources: '${all}' =>
        livenessProbe: {httpGet: {port: 80, protocol: HTTP2}} =>";
    expect(pod, cases);
}

#[test]
fn a_pod() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], HERE}}";
    let cases = "
        volumes: [{name: a, emptyDir: {}, secret: {secretName: a}}] => has both `emptyDir` and `secret`
        volumes: [{name: a, emptyDir: null, secret: {secretName: a, defaultMode: 0644}}] =>
        volumes: [{name: a, secret: {secretName: a, defaultMode: 644}}] => is `644`, which is too large for a file mode
        volumes: [{name: a, secret: {secretName: a, defaultMode: 755}}] => write `0755` with a leading zero, or the decimal number `493`
        volumes: [{name: a, secret: {secretName: a, defaultMode: 440}}] => is decimal and means the mode `0670`
        volumes: [{name: a, secret: {secretName: a, defaultMode: 420}}] =>
        volumes: [{name: a, secret: {secretName: a, defaultMode: 0670}}] =>
        volumes: [{name: a, secret: {secretName: a, defaultMode: -1}}] => is not a file mode
        initContainers: [{name: b}] => spec.initContainers[b] has no `image`
        initContainers: [{name: a, image: a}] => `a` twice
        nodeSelector: {a: b c} => InvalidLabel
        tolerations: [{operator: Exists, value: a}] => has `value`, although `operator` is `Exists`";
    expect(pod, cases);
}

#[test]
fn a_workload() {
    let workload = "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {HERE, \
        volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], \
        resources: {requests: {storage: 1Gi}}}}], template: {metadata: {labels: {app: web}}, \
        spec: {containers: [{name: a, image: a, volumeMounts: [{name: data, mountPath: /a}]}]}}}}";
    let cases = "
        selector: {matchLabels: {app: web}} =>
        selector: {matchLabels: {app: '${app}'}} =>
        selector: {matchLabels: {app: api}} => the Pod template has `web`
        selector: {matchLabels: {tier: web}} => does not have that label
        selector: {} => has no `matchLabels`
        selector: {matchLabels: {app: web}}, spec: {} => move `spec` to `spec.template`
        replicas: 1 => has no `selector`";
    expect(workload, cases);
}

#[test]
fn other_kinds() {
    let cases = "
        apiVersion: v1, kind: Service, spec: {clusterIP: None} =>
        apiVersion: v1, kind: Service, spec: {type: NodePort} => has no `ports`
        apiVersion: v1, kind: Service, spec: {ports: [{port: 80, name: a}, {port: 81}]} => has no `name`
        apiVersion: v1, kind: Service, spec: {ports: [{port: 80, targetPort: '80'}]} => without quotes
        apiVersion: v1, kind: Service, spec: {ports: [{port: 80, nodePort: 30000}]} => has `nodePort`
        apiVersion: v1, kind: Secret, data: {a: 'ENC[a]'}, sops: {version: 3} =>
        apiVersion: batch/v1, kind: Job, spec: {template: {spec: {containers: [{name: a, image: a}]}}} => `restartPolicy`
        apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [''], resources: [a]}] => `verbs`";
    expect("{metadata: {name: a}, HERE}", cases);
}

#[test]
fn access() {
    let binding = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: a}, \
        roleRef: {kind: ClusterRole, name: a}, subjects: [{HERE}]}";
    let cases = "
        kind: ServiceAccount, name: a => has no `namespace`
        kind: ServiceAccount, name: a, namesace: b => did you mean `namespace`?
        kind: ServiceAccount, name: 'system:a', namespace: b => not a valid name for a ServiceAccount
        kind: ServiceAccount, name: ACCOUNT, namespace: b =>
        kind: User, name: 'system:a' =>";
    expect(binding, cases);
    let namespace =
        "{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/warn: HERE}}}";
    expect(namespace, "baseline =>\n'${level}' =>\npriviledged => is not a Pod Security level");
}

#[test]
fn an_api_version_that_another_cluster_may_serve_is_accepted() {
    let cases = "
        piVersion: v1, kind: Service => has no `apiVersion`; write `apiVersion: v1`
        apiVersion: v1, kind: Deployment => write `apiVersion: apps/v1`
        apiVersion: app/v1, kind: Deployment => write `apiVersion: apps/v1`
        apiVersion: apps/V1, kind: Deployment => write `apiVersion: apps/v1`
        apiVersion: rbac.authorization.k8s.io, kind: Role => ApiVersion
        apiVersion: v1, kind: Configmap => did you mean `ConfigMap`?
        apiVersion: extensions/v1beta1, kind: Deployment =>
        apiVersion: batch/v1beta1, kind: CronJob =>
        apiVersion: policy/v1beta1, kind: PodSecurityPolicy =>
        apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicy =>
        apiVersion: serving.knative.dev/v1, kind: Service =>";
    expect("{metadata: {name: a}, HERE}", cases);
}

#[test]
fn each_kind_has_its_rule_for_names() {
    let cases = "
        apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: 'system:Read_all'} =>
        apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a/b} => InvalidName
        apiVersion: v1, kind: ConfigMap, metadata: {name: Replace_Rules} => InvalidName
        apiVersion: v1, kind: Namespace, metadata: {name: a.b} => InvalidName
        apiVersion: example.com/v1, kind: Widget, metadata: {name: My_Widget} => InvalidName
        apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: PROJECT} =>
        apiVersion: example.com/v1, kind: Widget, metadata: {name: a, lables: {}} => did you mean `labels`?
        apiVersion: example.com/v1, kind: Widget, metadata: {name: a, example.com/team: a} => below `labels`
        apiVersion: user.openshift.io/v1, kind: Group, metadata: {name: Admins} =>";
    expect("{HERE}", cases);
}

#[test]
fn the_kinds_of_flux_and_argo_cd_may_have_newer_fields() {
    let cases = "
        apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {retry: {limit: 1}} => move `retry` to
        apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {source: {targetRevision: 1.2}} => NotAString
        apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, spec: {valueFrom: []} => did you mean `valuesFrom`?
        apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, spec: {values: {any: 1}, fromTheFuture: 1} =>
        apiVersion: helm.toolkit.fluxcd.io/v9, kind: HelmRelease, spec: {valueFrom: []} =>";
    expect_from(validate_gitops, "{metadata: {name: a}, HERE}", cases);
}

const SPEC: &str = "{type: object, required: [size, mode], properties: {size: {type: integer, minimum: 1}, \
    mode: {type: string, default: Fast, enum: [Fast, Safe]}, every: {type: string, pattern: '^[0-9]+s$'}, \
    note: {type: string, maxLength: 2}, parts: {type: array, minItems: 1, x-kubernetes-list-map-keys: [id]}, \
    port: {x-kubernetes-int-or-string: true}, values: {type: object, x-kubernetes-preserve-unknown-fields: true}}}";

#[test]
fn a_definition_closes_its_maps() {
    let definition = parse(&format!(
        "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {{group: example.com, names: \
        {{kind: Widget}}, versions: [{{name: v0, served: false}}, \
        {{name: v1, schema: {{openAPIV3Schema: {{properties: {{spec: {SPEC}}}}}}}}}]}}}}"
    ));
    assert_eq!(defined_kind(&definition), ("example.com", "Widget"));
    assert_eq!(Vec::from_iter(served_versions(&definition)), ["v1"]);
    assert!(CustomSchema::from_definition(&definition, "v2").is_none());
    let schema = CustomSchema::from_definition(&definition, "v1").unwrap();
    let cases = "
        size: 1, port: http, values: {any: thing} =>
        sizes: 1 => did you mean `size`?
        mode: Safe => has no `size`
        size: 0 => at least 1
        size: 1, mode: fast => did you mean `Fast`?
        size: 1, every: 1m => it must match
        size: 1, note: äö, parts: [{id: a}, {id: b}] =>
        size: 1, note: abc => is too long; it may have at most 2 characters
        size: 1, parts: [] => is too short; it must have at least 1 item
        size: 1, parts: [{id: a}, {id: a}] => has the `id` `a` twice
        size: 1, port: true => not an integer or a string";
    expect_from(|object| schema.validate(object), "{kind: Widget, metadata: {name: a}, spec: {HERE}}", cases);
}

#[test]
fn a_json_schema_leaves_its_maps_open_and_may_refer_to_itself() {
    let schema = CustomSchema::from_json_schema(&parse(
        "{properties: {spec: {$ref: '#/definitions/tree'}, loop: {$ref: '#/definitions/loop'}}, definitions: {
          loop: {$ref: '#/definitions/loop'},
          tree: {additionalProperties: false, properties: {child: {$ref: '#/definitions/tree'},
            label: {type: [string, 'null']}, size: {oneOf: [{type: string}, {type: number}]}}}}}",
    ));
    let cases = "
        other: 1, loop: 1, spec: {label: null, size: 0.5} =>
        spec: {child: {child: {lable: a}}} => spec.child.child has the unknown field `lable`
        spec: {size: []} => not a number or a string";
    expect_from(|object| schema.validate(object), "{HERE}", cases);
}

#[test]
fn an_object_cannot_name_a_schema_outside_the_directory() {
    assert_eq!(schema_file_names(&Gvk::new("example.com", "v1", "Widget"))[0], "example.com/widget_v1.json");
    assert!(schema_file_names(&Gvk::new("..", "v1", "Widget")).is_empty());
    assert!(schema_file_names(&Gvk::new("example.com", "v1/../..", "Widget")).is_empty());
}
