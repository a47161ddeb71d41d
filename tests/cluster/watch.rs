//! `sync --watch`.

use std::fs::File;
use std::process::Child;

use serde_json::{Value, json};

use super::server::Server;
use super::site::{Site, eventually};
use crate::support::{CMGEN, Project};

/// A running `cmgen sync --watch`, which writes to the files `out` and `err`.
pub(super) struct Watch<'a> {
    project: &'a Project,
    child: Child,
}

impl<'a> Watch<'a> {
    pub(super) fn start(project: &'a Project) -> Self {
        Self::of(project, ".")
    }

    /// `target` is a directory, or `--app=ID`.
    pub(super) fn of(project: &'a Project, target: &str) -> Self {
        let [out, err] = ["out", "err"].map(|name| File::create(project.path(name)).unwrap());
        let child = project.command(CMGEN).args(["sync", target, "--watch"]).stdout(out).stderr(err).spawn().unwrap();
        let watch = Self { project, child };
        watch.says("err", "watching for changes");
        watch
    }

    #[track_caller]
    pub(super) fn says(&self, stream: &str, part: &str) {
        eventually(&format!("cmgen says {part:?}"), || self.project.read(stream).contains(part));
    }

    fn stops_cleanly_on(mut self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.child.id());
        self.project.run(self.project.command("sh").args(["-c", &kill])).succeeds();
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub(super) fn is_restored(site: &Site, data: Value) {
    eventually("the data is restored", || site.get("configmap/app")["data"] == data);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn an_edit_and_a_deletion_are_undone() {
    let site = Site::new("watched");
    let watch = Watch::start(site.literals("A=1"));
    site.edit("configmap/app", json!({"data": {"A": "2", "EXTRA": "x"}}));
    is_restored(&site, json!({"A": "1"}));
    watch.says("out", "  ~ A (was \"2\")\n  - EXTRA (was \"x\")\n");
    site.kubectl("delete configmap app --wait=false").succeeds();
    is_restored(&site, json!({"A": "1"}));
    watch.stops_cleanly_on("INT");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn it_backs_off_from_another_writer_and_still_has_the_last_word() {
    let site = Site::new("contested");
    let watch = Watch::start(site.literals("A=1"));
    eventually("cmgen backs off", || {
        site.edit("configmap/app", json!({"data": {"A": "2"}}));
        site.read("err").contains("ConfigMap contested/app keeps being changed")
    });
    site.edit("configmap/app", json!({"data": {"A": "3"}}));
    is_restored(&site, json!({"A": "1"}));
    watch.stops_cleanly_on("TERM");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn a_refusal_is_told_once_and_does_not_end_the_watch() {
    let site = Site::new("refusing");
    let watch = Watch::start(site.literals("A=1"));
    site.edit("configmap/app", json!({"immutable": true, "data": {"A": "2"}}));
    watch.says("err", "is immutable");
    site.edit("configmap/app", json!({"metadata": {"labels": {"a": "b"}}}));
    site.kubectl("delete configmap app --wait=false").succeeds();
    is_restored(&site, json!({"A": "1"}));
    assert_eq!(site.read("err").matches("is immutable").count(), 1);
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn it_outlives_a_restart_of_the_server() {
    let mut server = Server::start();
    let site = Site::on(&server, "restarted");
    let watch = Watch::start(site.literals("A=1"));
    server.crash();
    watch.says("err", "cannot reach the cluster");
    // A build that is made while the server is down must wait for it, and not end the watch.
    site.literals("A=rebuilt");
    watch.says("err", "building again");
    server.resume();
    is_restored(&site, json!({"A": "rebuilt"}));
    site.literals("A=1");
    is_restored(&site, json!({"A": "1"}));
    server.crash();
    server.resume();
    site.kubectl("delete configmap app --wait=false").succeeds();
    is_restored(&site, json!({"A": "1"}));
    watch.says("err", "watching again");
    site.edit("configmap/app", json!({"data": {"EXTRA": "x"}}));
    is_restored(&site, json!({"A": "1"}));
    watch.stops_cleanly_on("TERM");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn it_builds_again_when_its_files_change_and_keeps_the_last_good_build() {
    let site = Site::new("rebuilt");
    site.kustomization("configMapGenerator: [{name: app, envs: [app.env], options: {disableNameSuffixHash: true}}]");
    let watch = Watch::start(site.write("app.env", "A=1"));
    site.write("app.env", "A=22");
    is_restored(&site, json!({"A": "22"}));

    site.remove("app.env");
    watch.says("err", "continues with the last successful build");
    site.edit("configmap/app", json!({"data": {"A": "by hand"}}));
    is_restored(&site, json!({"A": "22"}));
    site.write("app.env", "A=333");
    is_restored(&site, json!({"A": "333"}));
    watch.stops_cleanly_on("TERM");
}

#[test]
#[ignore = "needs etcd, kube-apiserver, kubectl"]
fn it_does_not_undo_a_later_sync_until_its_own_build_changes() {
    let site = Site::new("superseded");
    let build = |directory: &str, version: &str| {
        let plain = format!("{{name: app, literals: [A={version}], options: {{disableNameSuffixHash: true}}}}");
        let text = format!("configMapGenerator: [{plain}, {{name: hashed, literals: [A={version}]}}]");
        site.write(format!("{directory}/kustomization.yaml"), text)
    };
    build("earlier", "0").cmgen(&["sync", "earlier"]).succeeds();
    let watch = Watch::start(build(".", "1"));
    is_restored(&site, json!({"A": "1"}));

    let prune = ["sync", "later", "--prune", "--yes", "--keep=0", "--min-age=0s"];
    build("later", "2").cmgen(&prune).succeeds().stdout_has("2 deleted");
    watch.says("err", "not restoring ConfigMap superseded/app: a later sync has written it");
    watch.says("err", "it was deleted after a newer generation was deployed");
    site.replace("kustomization.yaml", "configMap", "# Only a comment is new.\nconfigMap");
    eventually("the watch has begun again", || site.read("err").matches("watching for changes").count() == 2);
    site.cmgen(&["diff", "later", "--live"]).succeeds();
    assert_eq!(site.names("configmaps").len(), 2);

    build(".", "33");
    is_restored(&site, json!({"A": "33"}));
}
