//! What writing must not harm: sources, owners, links, other edits and values that were not reported.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use crate::support::Project;

const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata: {name: s} # mine\n";

fn with_source(name: &str) -> Project {
    Project::with(&[("app/kustomization.yaml", &format!("resources: [{name}]\n")), (&format!("app/{name}"), SERVICE)])
}

fn set_mode(project: &Project, path: &str, mode: u32) {
    fs::set_permissions(project.path(path), fs::Permissions::from_mode(mode)).unwrap();
}

#[test]
fn no_output_replaces_a_source() {
    for (source, command) in [
        ("manifests.yaml", "build --all -o ."),
        ("all.yaml", "build app -o app/all.yaml"),
        ("all.yaml", "build app -o linked.yaml"),
        ("v1_service_s.yaml", "build app -o app"),
    ] {
        let project = with_source(source);
        fs::hard_link(project.path("app").join(source), project.path("linked.yaml")).unwrap();
        project.cmgen(&Vec::from_iter(command.split(' '))).refuses().stderr_has("a build reads this file");
        assert_eq!(project.read(&format!("app/{source}")), SERVICE);
    }
    let project = with_source(".cmgen.snap");
    project.cmgen(&["test", "--update", "app"]).exits(2).stderr_has("a build reads this file");
}

#[test]
fn one_overlay_does_not_replace_the_source_of_another() {
    let project = with_source("a.yaml");
    project.write("out/kustomization.yaml", "resources: [app/manifests.yaml]").write("out/app/manifests.yaml", SERVICE);
    project.cmgen(&["build", "--all", "-o", "out"]).refuses();
    assert_eq!(project.read("out/app/manifests.yaml"), SERVICE);
    project.cmgen(&["build", "--all", "-o", "out", "--exclude", "/out"]).succeeds();
}

#[test]
fn a_file_keeps_its_owner_and_its_hard_links() {
    let project = with_source("a.yaml");
    project.write("owned.yaml", "old").write("one.yaml", "long ".repeat(100));
    // Only the superuser can give a file away. For anyone else the owner is the same anyway.
    chown(project.path("owned.yaml"), Some(1234), Some(1234)).ok();
    let owner = || project.path("owned.yaml").metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    fs::hard_link(project.path("one.yaml"), project.path("two.yaml")).unwrap();
    for file in ["owned.yaml", "one.yaml"] {
        project.cmgen(&["build", "app", "-o", file]).succeeds();
    }
    assert_eq!(owner(), before);
    assert_eq!(project.read("two.yaml"), project.read("owned.yaml"));
}

#[test]
fn a_read_only_file_is_refused_and_a_read_only_folder_is_no_obstacle() {
    let project = with_source("a.yaml");
    project.write("out/open.yaml", "old").write("out/closed.yaml", "old");
    set_mode(&project, "out/closed.yaml", 0o444);
    set_mode(&project, "out", 0o555);
    let [open, closed] = ["out/open.yaml", "out/closed.yaml"].map(|file| project.cmgen(&["build", "app", "-o", file]));
    set_mode(&project, "out", 0o755);
    open.succeeds();
    closed.refuses().stderr_has("read-only");
    assert!(project.read("out/open.yaml").contains("Service") && project.read("out/closed.yaml") == "old");
}

#[test]
#[ignore = "needs unshare, mount"]
fn a_bind_mounted_file_is_written() {
    let project = with_source("a.yaml");
    project.write("host.yaml", "old").write("inside.yaml", "");
    let script = "mount --bind host.yaml inside.yaml && cmgen build app -o inside.yaml";
    project.run(project.command("unshare").args(["--map-root-user", "--mount", "sh", "-c", script])).succeeds();
    assert!(project.read("host.yaml").contains("Service"));
}

#[test]
fn parallel_edits_lose_nothing() {
    let project = Project::with(&[("kustomization.yaml", "namespace: a\n")]);
    std::thread::scope(|scope| {
        for index in 0..16 {
            let project = &project;
            scope.spawn(move || project.cmgen(&["edit", "set", "image", &format!("image{index}:1")]).succeeds());
        }
    });
    assert_eq!(project.read("kustomization.yaml").matches("newTag").count(), 16);
}

#[test]
fn a_fix_changes_no_value_but_the_reported_ones() {
    let pod = "\
apiVersion: v1
kind: Pod
metadata: {name: p}
spec:
  containers:
  - name: c
    image: nginx
    ports: [{containerPort: &port 8080}]
    env:
    - {name: PORT, value: *port}
    - {name: ONE, value: &both 1}
    - {name: TWO, value: *both}
";
    let project = Project::with(&[("kustomization.yaml", "resources: [pod.yaml]"), ("pod.yaml", pod)]);
    let run = project.cmgen(&["check", "--fix", "--unsafe-fixes"]).exits(1);
    run.stderr_has("would also change another use of the anchor at pod.yaml:8 in Pod p");
    assert_eq!(project.read("pod.yaml"), pod.replace("&both 1", "&both \"1\""));
}

#[test]
fn no_fix_breaks_the_checksum_of_an_encrypted_file() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {N: 1}\n";
    let text = format!("{map}sops:\n  mac: ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:str]\n");
    let project = Project::with(&[("kustomization.yaml", "resources: [a.yaml]"), ("a.yaml", &text)]);
    project.cmgen(&["check", "--fix", "--unsafe-fixes"]).exits(1).stderr_has("SOPS");
    assert_eq!(project.read("a.yaml"), text);
}
