//! `sync` and `diff --live` beside `kubectl … -k --server-side`, against an API server on 127.0.0.1.

#[allow(dead_code)]
#[path = "../../tests/cluster/server.rs"]
mod server;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::measure::{Cost, cmgen, command, median, once};
use crate::{Options, Result, Table};
use server::Server;

const NAME: &str = "cluster";
const CONFIG_MAPS: usize = 500;
const KEYS: usize = 10;

/// Each first run needs an empty namespace.
const FIRST_RUNS: usize = 3;

/// Few enough that the watch does not take them for a fight.
const HAND_EDITS: usize = 5;

pub(crate) fn run(options: &Options) -> Result {
    if !options.wants(NAME) {
        return Ok(());
    }
    if let Some(program) = Server::missing_program() {
        eprintln!("{NAME} is left out: it needs {program}");
        return Ok(());
    }
    let (folder, size) = (tempfile::tempdir()?, (CONFIG_MAPS * options.size).div_ceil(100));
    let (tree, server) = (Tree(folder.path()), Server::start());
    fs::write(tree.0.join("kubeconfig"), server.kubeconfig("default"))?;
    fs::write(tree.0.join("kustomization.yaml"), kustomization(size))?;

    let mut table = Table::new("workload | size | cmgen | kubectl | times as fast | cmgen's memory | kubectl's");
    let mut row = |name: &str, ours: Cost, theirs: Cost| {
        let ratio = format!("{:.1}", theirs.time.div_duration_f64(ours.time));
        let (times, memory) = ([ours, theirs].map(Cost::time_cell), [ours, theirs].map(Cost::memory_cell));
        table.row(&[&[format!("{NAME}/{name}"), size.to_string()][..], &times, &[ratio], &memory].concat());
    };
    let sync = |namespace: &str| once(&mut tree.cmgen(namespace, &["sync", "."]), &[0]);
    let diff = |namespace: &str| once(&mut tree.cmgen(namespace, &["diff", ".", "--live"]), &[0]);
    let kubectl = |verb, namespace: &str| once(&mut tree.kubectl(namespace, &[verb, "-k", ".", "--server-side"]), &[0]);

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for run in 0..FIRST_RUNS {
        theirs.push(kubectl("apply", &tree.new_namespace(format!("kubectl-{run}"))?)?);
        ours.push(sync(&tree.new_namespace(format!("cmgen-{run}"))?)?);
    }
    // Each must find that the other has written just what it would have.
    diff("kubectl-0")?;
    once(&mut tree.kubectl("cmgen-0", &["diff", "-k", ".", "--server-side"]), &[0])?;
    row("first-sync", middle(ours), middle(theirs));
    row("sync-no-change", median(|| sync("cmgen-0"))?, median(|| kubectl("apply", "kubectl-0"))?);
    row("diff-no-change", median(|| diff("cmgen-0"))?, median(|| kubectl("diff", "kubectl-0"))?);

    let time = slowest_repair(tree, "cmgen-0")?;
    let cells = [format!("{NAME}/watch"), size.to_string(), Cost { time, ..Cost::default() }.time_cell()];
    Table::new("workload | size | from starting `kubectl patch` until it is undone, at worst").row(&cells);
    Ok(())
}

/// A folder with the kustomization and the kubeconfig.
#[derive(Clone, Copy)]
struct Tree<'a>(&'a Path);

impl Tree<'_> {
    fn cmgen(self, namespace: &str, args: &[&str]) -> Command {
        self.aim(cmgen(self.0, args), namespace)
    }

    fn kubectl(self, namespace: &str, args: &[&str]) -> Command {
        self.aim(command("kubectl", self.0, args), namespace)
    }

    fn aim(self, mut command: Command, namespace: &str) -> Command {
        command.args(["--kubeconfig", "kubeconfig", "--namespace", namespace]).env("HOME", self.0);
        command
    }

    fn new_namespace(self, name: String) -> Result<String> {
        once(&mut self.kubectl("default", &["create", "namespace", &name]), &[0])?;
        Ok(name)
    }
}

fn kustomization(config_maps: usize) -> String {
    let generator = |index| {
        let literals: Vec<_> = (0..KEYS).map(|key| format!("KEY_{key}=value-{index}-{key}")).collect();
        format!("- {{name: app{index}, literals: [{}]}}\n", literals.join(", "))
    };
    format!("configMapGenerator:\n{}", (0..config_maps).map(generator).collect::<String>())
}

fn middle(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by_key(|cost| cost.time);
    costs[costs.len() / 2]
}

/// cmgen prints a removed key once the server has taken the write.
fn slowest_repair(tree: Tree<'_>, namespace: &str) -> Result<Duration> {
    let names = tree.kubectl(namespace, &["get", "configmaps", "-o", "name"]).stdout(Stdio::piped()).output()?.stdout;
    let names = String::from_utf8(names)?;
    let target = names.lines().next().ok_or("the cluster has no ConfigMap")?;
    let patch = ["patch", target, "--type=merge", "-p", r#"{"data": {"BY_HAND": "1"}}"#];

    let (output, writer) = std::io::pipe()?;
    let mut watch =
        tree.cmgen(namespace, &["sync", ".", "--watch"]).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    let mut lines = BufReader::new(output).lines().map_while(std::io::Result::ok);
    let mut wait_for = |part: &str| lines.find(|line| line.contains(part)).ok_or("the watch has ended");
    let slowest = wait_for("watching").map_err(Into::into).and_then(|_| {
        (0..HAND_EDITS).try_fold(Duration::ZERO, |slowest, _| {
            let start = Instant::now();
            once(&mut tree.kubectl(namespace, &patch), &[0])?;
            wait_for("- BY_HAND")?;
            Ok(slowest.max(start.elapsed()))
        })
    });
    watch.kill().and_then(|()| watch.wait())?;
    slowest
}
