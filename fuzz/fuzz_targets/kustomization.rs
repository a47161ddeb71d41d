//! The kustomization file, with objects for it to work on.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    cmgen_fuzz::build(&[
        ("kustomization.yaml", &[b"resources: [base]\n", bytes].concat()),
        ("base/kustomization.yaml", b"resources: [objects.yaml]"),
        ("base/objects.yaml", cmgen_fuzz::OBJECTS.as_bytes()),
        ("a.env", b"A=1\n"),
    ]);
});
