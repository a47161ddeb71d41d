//! Paths of fields, in replacements, vars and the transformers' tables.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let path = format!("'{}'", text.replace('\'', "''"));
    let (select, copy) = ("select: {kind: Deployment}", "options: {create: true}");
    for fields in [
        format!("replacements: [{{source: {{kind: Deployment, fieldPath: {path}}}, targets: [{{select: {{}}}}]}}]"),
        format!("replacements: [{{sourceValue: a, targets: [{{{select}, fieldPaths: [{path}], {copy}}}]}}]"),
        format!(
            "replacements: [{{sourceValue: '1', targets: [{{select: {{kind: ConfigMap}}, fieldPaths: [{path}]}}]}}]"
        ),
        format!(
            "vars: [{{name: B, objref: {{apiVersion: v1, kind: ConfigMap, name: web}}, fieldref: {{fieldPath: {path}}}}}]"
        ),
        format!("labels: [{{pairs: {{a: b}}, fields: [{{path: {path}, create: true}}]}}]"),
    ] {
        let kustomization = format!("resources: [objects.yaml]\n{fields}");
        cmgen_fuzz::build(&[
            ("kustomization.yaml", kustomization.as_bytes()),
            ("objects.yaml", cmgen_fuzz::OBJECTS.as_bytes()),
        ]);
    }
});
