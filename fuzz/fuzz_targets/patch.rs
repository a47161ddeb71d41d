//! Strategic merge and JSON patches, on an object with history and shared labels.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    cmgen_fuzz::build(&[
        ("kustomization.yaml", b"resources: [base]\npatches: [{path: p, target: {kind: Deployment}}]\nnamespace: a"),
        ("base/kustomization.yaml", b"resources: [objects.yaml]\nnamePrefix: a-\ncommonLabels: {team: a}"),
        ("base/objects.yaml", cmgen_fuzz::OBJECTS.as_bytes()),
        ("p", bytes),
    ]);
});
