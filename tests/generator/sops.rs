//! `secretGenerator.sops`.

use super::{data_in, layers};
use crate::support::Project;

const CIPHERTEXT: &str = "ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]";

/// No key can decrypt these files.
fn undecryptable(base: &str, top: &str) -> Project {
    let env = format!("PASSWORD={CIPHERTEXT}\nsops_mac={CIPHERTEXT}\n");
    let yaml = format!("db:\n  user: {CIPHERTEXT}\nsops:\n  mac: {CIPHERTEXT}\n");
    layers("secretGenerator", base, top, &[("base/a.enc.env", &env), ("base/b.yaml", &yaml), ("base/plain.env", "A=1")])
}

#[test]
fn the_reviewing_commands_need_no_key() {
    let project =
        undecryptable("sops: [a.enc.env, b.yaml=b.yaml]", "literals: ['b.yaml=pool: 5'], mergeValues: [b.yaml]");
    project.cmgen(&["check", "top"]).succeeds();
    project.cmgen(&["explain", "top"]).succeeds().stdout_has("PASSWORD = <redacted>").stdout_has("a.enc.env:1");
    project.cmgen(&["diff", "base", "top"]).exits(1).stdout_has("b.yaml: the secret value differs").never_says("ENC[");
    project.cmgen(&["test", "--update", "top"]).succeeds();
    assert!(project.read("top/.cmgen.snap").contains("PASSWORD: <redacted>"));
    project.cmgen(&["list", "--changed", "base/a.enc.env"]).stdout_has("top");
    project.cmgen(&["build", "top"]).refuses().stderr_has("`sops` for");
}

#[test]
fn mistakes_are_named() {
    for (base, said) in [("sops: [plain.env]", "not encrypted"), ("sops: [b.yaml]", "KEY=PATH")] {
        undecryptable(base, "").cmgen(&["build", "top"]).refuses().stderr_has(said);
    }
    layers("configMapGenerator", "sops: [a.env]", "", &[])
        .cmgen(&["build", "top"])
        .refuses()
        .stderr_has("secretGenerator");
}

#[test]
fn a_remote_base_is_never_decrypted() {
    let remote = undecryptable("sops: [a.enc.env]", "");
    remote.git(&["init"]);
    remote.commit("Add a Secret");
    let kustomization = format!("resources: ['file://{}//base']", remote.root().display());
    Project::with(&[("kustomization.yaml", &kustomization)]).cmgen(&["build"]).refuses().stderr_has("never decrypts");
}

#[test]
#[ignore = "needs sops, age-keygen"]
fn build_decrypts_with_the_key_of_the_user() {
    let files = [
        ("base/a.env", "# note\nUSER=\"shop\"\nEMPTY=\n"),
        ("base/b.yaml", "PORT: 5432\nPEM: |\n  one\n  two\n"),
        ("base/c.json", "{\"TOKEN\": \"t\"}"),
        ("base/d.properties", "url=x\r\npool=5\r\n"),
    ];
    let base = "sops: [a.env, b.yaml, c.json, d.properties=d.properties]";
    let project =
        layers("secretGenerator", base, "literals: [d.properties=pool=9], mergeValues: [d.properties]", &files);
    project.run(project.command("age-keygen").args(["-o", "key"])).succeeds();
    let recipient = project.run(project.command("age-keygen").args(["-y", "key"])).succeeds().stdout;
    for (path, _) in files {
        project
            .run(project.command("sops").args(["--encrypt", "--in-place", "--age", recipient.trim(), path]))
            .succeeds();
    }
    project.cmgen(&["build", "top"]).refuses().stderr_has("`sops` for `base/a.env` failed").stderr_has("data key");
    project.cmgen(&["explain", "top"]).succeeds().stdout_has("TOKEN").never_says("sops_");

    let mut build = project.command(env!("CARGO_BIN_EXE_cmgen"));
    let output =
        project.run(build.args(["build", "top"]).env("SOPS_AGE_KEY_FILE", project.path("key"))).succeeds().stdout;
    let pairs: Vec<_> = data_in(&output).iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(
        pairs,
        ["EMPTY=", "PEM=one\ntwo\n", "PORT=5432", "TOKEN=t", "USER=\"shop\"", "d.properties=url=x\r\npool=9\r\n"]
    );
}
