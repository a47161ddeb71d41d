//! `sync --watch`.

use std::fs::File;
use std::process::Child;

use serde_json::{Value, json};

use super::server::Server;
use super::site::{Site, eventually};
use crate::support::CMGEN;

/// A running `cmgen sync --watch`, which writes to the files `out` and `err`.
struct Watch<'a> {
    site: &'a Site,
    child: Child,
}

impl<'a> Watch<'a> {
    fn start(site: &'a Site) -> Self {
        let [out, err] = ["out", "err"].map(|name| File::create(site.path(name)).unwrap());
        let child = site.command(CMGEN).args(["sync", ".", "--watch"]).stdout(out).stderr(err).spawn().unwrap();
        let watch = Self { site, child };
        watch.says("err", "watching for changes");
        watch
    }

    #[track_caller]
    fn says(&self, stream: &str, part: &str) {
        eventually(&format!("cmgen says {part:?}"), || self.site.read(stream).contains(part));
    }

    #[track_caller]
    fn restores(&self, data: Value) {
        eventually("the data is restored", || self.site.get("configmap/app")["data"] == data);
    }

    fn stops_cleanly_on(mut self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.child.id());
        self.site.run(self.site.command("sh").args(["-c", &kill])).succeeds();
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn an_edit_and_a_deletion_are_undone_from_the_one_build() {
    let site = Site::new("watched");
    let watch = Watch::start(site.literals("A=1"));
    site.literals("A=changed-after-the-build");
    site.edit("configmap/app", json!({"data": {"A": "2", "EXTRA": "x"}}));
    watch.restores(json!({"A": "1"}));
    watch.says("out", "  ~ A (was \"2\")\n  - EXTRA (was \"x\")\n");
    site.kubectl("delete configmap app --wait=false").succeeds();
    watch.restores(json!({"A": "1"}));
    watch.stops_cleanly_on("INT");
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn it_backs_off_from_another_writer_and_still_has_the_last_word() {
    let site = Site::new("contested");
    let watch = Watch::start(site.literals("A=1"));
    eventually("cmgen backs off", || {
        site.edit("configmap/app", json!({"data": {"A": "2"}}));
        site.read("err").contains("ConfigMap contested/app keeps being changed")
    });
    site.edit("configmap/app", json!({"data": {"A": "3"}}));
    watch.restores(json!({"A": "1"}));
    watch.stops_cleanly_on("TERM");
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn a_refusal_is_told_once_and_does_not_end_the_watch() {
    let site = Site::new("refusing");
    let watch = Watch::start(site.literals("A=1"));
    site.edit("configmap/app", json!({"immutable": true, "data": {"A": "2"}}));
    watch.says("err", "is immutable");
    site.edit("configmap/app", json!({"metadata": {"labels": {"a": "b"}}}));
    site.kubectl("delete configmap app --wait=false").succeeds();
    watch.restores(json!({"A": "1"}));
    assert_eq!(site.read("err").matches("is immutable").count(), 1);
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kubectl"]
fn it_outlives_a_restart_of_the_server() {
    let mut server = Server::start();
    let site = Site::on(&server, "restarted");
    let watch = Watch::start(site.literals("A=1"));
    server.crash();
    watch.says("err", "cannot reach the cluster");
    server.resume();
    site.kubectl("delete configmap app --wait=false").succeeds();
    watch.restores(json!({"A": "1"}));
    watch.says("err", "watching again");
    site.edit("configmap/app", json!({"data": {"EXTRA": "x"}}));
    watch.restores(json!({"A": "1"}));
    watch.stops_cleanly_on("TERM");
}
