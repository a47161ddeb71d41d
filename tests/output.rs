//! Where `build` writes, and what it leaves when it cannot.

use crate::support::Project;

const TWO_NAMESPACES: &str = "\
generatorOptions: {disableNameSuffixHash: true}
configMapGenerator:
- {name: a, namespace: East, literals: [A=1]}
- {name: a, literals: [A=2]}
";

fn project() -> (Project, String) {
    let project = Project::with(&[("app/kustomization.yaml", TWO_NAMESPACES)]);
    let manifests = project.cmgen(&["build", "app"]).succeeds().stdout;
    (project, manifests)
}

#[test]
fn a_folder_gets_one_file_for_each_object() {
    let (project, manifests) = project();
    project.write("out/other.txt", "kept");
    project.cmgen(&["build", "app", "-o", "out"]).succeeds().stdout_is("");
    let files = ["out/east_v1_configmap_a.yaml", "out/default_v1_configmap_a.yaml"].map(|file| project.read(file));
    assert_eq!(files.join("---\n"), manifests);
    assert_eq!(project.read("out/other.txt"), "kept");
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: /../../a}]"), ("out/kept", "")]);
    project.cmgen(&["build", "-o", "out"]).refuses().stderr_has("to its own file");
}

#[test]
fn a_failed_build_leaves_the_file_as_it_was() {
    let (project, _) = project();
    // A repeated key shows only when the object is written, after others have been.
    project.write("app/z.yaml", "kind: Z\nmetadata: {name: z}\na: 1\na: 2\n").write("out.yaml", "old");
    project.write("app/kustomization.yaml", format!("{TWO_NAMESPACES}resources: [z.yaml]\n"));
    project.cmgen(&["build", "app"]).refuses();
    project.cmgen(&["build", "app", "-o", "out.yaml"]).refuses();
    assert_eq!(project.read("out.yaml"), "old");
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn shell(project: &Project, script: &str) -> crate::support::Run {
        project.run(project.command("sh").args(["-c", script, env!("CARGO_BIN_EXE_cmgen")]))
    }

    #[test]
    fn a_link_and_the_permissions_stay() {
        let (project, manifests) = project();
        project.write("real/out.yaml", "old");
        fs::set_permissions(project.path("real/out.yaml"), fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real/out.yaml", project.path("link.yaml")).unwrap();
        project.cmgen(&["build", "app", "-o", "link.yaml"]).succeeds();
        assert!(project.path("link.yaml").is_symlink());
        assert_eq!(project.read("real/out.yaml"), manifests);
        assert_eq!(project.path("real/out.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn standard_output_can_be_named_as_a_pipe_or_a_file() {
        let (project, manifests) = project();
        project.cmgen(&["build", "app", "-o", "/dev/stdout"]).succeeds().stdout_is(&manifests);
        shell(&project, "echo before >log; \"$0\" build app -o /dev/stdout >>log").succeeds();
        assert_eq!(project.read("log"), format!("before\n{manifests}"));
    }

    #[test]
    fn a_write_that_fails_or_is_killed_halfway_leaves_the_old_file() {
        let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: a, files: [big]}]")]);
        project.write("big", "x".repeat(100_000)).write("out.yaml", "old");
        // Past the size limit a process is killed, or gets an error if it ignores the signal.
        shell(&project, "trap '' XFSZ; ulimit -f 8; exec \"$0\" build -o out.yaml")
            .refuses()
            .stderr_has("cannot write");
        assert_eq!(fs::read_dir(project.root()).unwrap().count(), 3);
        assert_eq!(shell(&project, "ulimit -c 0; ulimit -f 8; exec \"$0\" build -o out.yaml").code, None);
        assert_eq!(project.read("out.yaml"), "old");
    }

    #[test]
    fn a_closed_pipe_is_no_error() {
        let project = Project::with(&[("kustomization.yaml", "configMapGenerator: [{name: a, files: [big]}]")]);
        project.write("big", "x".repeat(1_000_000));
        shell(&project, "{ \"$0\" build; echo $? >status; } | head -c 1").stderr_is_empty();
        assert_eq!(project.read("status"), "0\n");
    }

    #[test]
    fn a_link_cannot_lead_a_file_out_of_its_kustomization_but_a_base_may() {
        let (project, manifests) = project();
        project.write("top/kustomization.yaml", "resources: [base]");
        symlink("../app", project.path("top/base")).unwrap();
        project.cmgen(&["build", "top"]).succeeds().stdout_is(&manifests);

        project.write("top/kustomization.yaml", "configMapGenerator: [{name: a, files: [base/kustomization.yaml]}]");
        project.cmgen(&["build", "top"]).refuses().stderr_has("outside this kustomization's directory");
        project.cmgen(&["build", "top", "--load-restrictor", "LoadRestrictionsNone"]).succeeds();
    }
}
