//! The readers of env and dotenv files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for kustomization in ["configMapGenerator: [{name: a, envs: [e]}]", "secretGenerator: [{name: a, dotenvs: [e]}]"] {
        cmgen_fuzz::build(&[("kustomization.yaml", kustomization.as_bytes()), ("e", bytes)]);
    }
});
