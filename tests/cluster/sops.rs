//! A `secretGenerator` with `sops` sources.

use serde_json::json;

use super::site::Site;
use super::watch::Watch;

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl, sops, age-keygen"]
fn sops_sources_are_decrypted_for_the_cluster_and_never_printed() {
    let site = Site::new("sops");
    let key = site.home().join(".config/sops/age/keys.txt");
    site.write(&key, site.run(&mut site.command("age-keygen")).succeeds().stdout);
    let recipient = site.run(site.command("age-keygen").arg("-y").arg(&key)).succeeds().stdout;
    let encrypt = |text: &str| {
        let arguments = ["--encrypt", "--age", recipient.trim(), "plain.env"];
        site.write("db.env", site.write("plain.env", text).run(site.command("sops").args(arguments)).succeeds().stdout);
    };
    let plain = "{name: db, sops: [db.env], options: {disableNameSuffixHash: true}}";
    site.kustomization(&format!("secretGenerator: [{plain}, {{name: hashed, sops: [db.env]}}]"));

    encrypt("PASSWORD=hunter2\nREVOKED=hunter3\n");
    site.sync("").succeeds().stdout_has("2 created");
    site.diff("").succeeds();
    encrypt("PASSWORD=hunter4\n");
    site.diff("").exits(1).stdout_has("PASSWORD").never_says("hunter");
    site.sync("--prune --yes --keep 0 --min-age 0s").succeeds().stdout_has("1 deleted").never_says("hunter");
    assert_eq!(site.get("secret/db")["data"], json!({"PASSWORD": "aHVudGVyNA=="}));

    let watch = Watch::start(&site);
    encrypt("PASSWORD=hunter5\n");
    watch.says("out", "updated Secret sops/db");
    drop(watch);

    std::fs::remove_file(key).unwrap();
    site.sync("").refuses().stderr_has("`sops` for");
    site.diff("").exits(2).stderr_has("`sops` for");
    assert_eq!(site.get("secret/db")["data"], json!({"PASSWORD": "aHVudGVyNQ=="}));
}
