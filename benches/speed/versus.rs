//! cmgen beside kustomize, on the same tree. A row counts only if both print the same bytes.

use std::fs::{self, File};
use std::path::Path;
use std::thread;
use std::time::Instant;

use crate::measure::{Cost, cmgen, command, median, once, require_same_bytes};
use crate::workloads::{self, OVERLAYS, SINGLE_OVERLAYS, site};
use crate::{Options, Result, Table, corpus};

pub(crate) fn run(options: &Options) -> Result {
    let mut table = Table::new("workload | size | cmgen | kustomize | times as fast | cmgen's memory | kustomize's");
    let mut row = |name: &str, size: usize, (ours, theirs): (Cost, Cost)| {
        let ratio = format!("{:.0}", theirs.time.div_duration_f64(ours.time));
        let (times, memory) = ([ours, theirs].map(Cost::time_cell), [ours, theirs].map(Cost::memory_cell));
        table.row(&[&[name.to_owned(), size.to_string()][..], &times, &[ratio], &memory].concat());
    };
    for workload in SINGLE_OVERLAYS.iter().chain([&OVERLAYS]) {
        let (name, size) = (format!("versus/{}", workload.name), options.size_of(workload));
        if options.wants(&name) {
            let (tree, out) = (workload.write(size)?, tempfile::tempdir()?);
            let costs = match workload.name == OVERLAYS.name {
                true => all_overlays(tree.path(), out.path(), size)?,
                false => one_overlay(tree.path(), out.path())?,
            };
            row(&name, size, costs);
        }
    }
    if options.wants(corpus::NAME)
        && let Some((size, costs)) = corpus::check_one_file(options)?
    {
        row(corpus::NAME, size, costs);
    }
    Ok(())
}

fn one_overlay(tree: &Path, out: &Path) -> Result<(Cost, Cost)> {
    let args = ["build", workloads::OVERLAY];
    let (ours, theirs) = (out.join("cmgen.yaml"), out.join("kustomize.yaml"));
    let costs = (
        median(|| once(cmgen(tree, &args).stdout(File::create(&ours)?), &[0]))?,
        median(|| once(command("kustomize", tree, &args).stdout(File::create(&theirs)?), &[0]))?,
    );
    require_same_bytes(&ours, &theirs)?;
    Ok(costs)
}

/// `build --all` against two kustomize processes at a time. The memory is that of one of them.
fn all_overlays(tree: &Path, out: &Path, sites: usize) -> Result<(Cost, Cost)> {
    let built = out.join("cmgen");
    let ours = median(|| {
        if built.exists() {
            fs::remove_dir_all(&built)?;
        }
        once(cmgen(tree, &["build", "--all", "-o"]).arg(&built), &[0])
    })?;

    let theirs_for = |index: usize| out.join(format!("{index}.yaml"));
    let every_other = |first: usize| {
        let build = |cost: Cost, index| -> Result<Cost> {
            let mut kustomize = command("kustomize", tree, &["build", &site(index)]);
            Ok(cost.then(once(kustomize.stdout(File::create(theirs_for(index))?), &[0])?))
        };
        (first..sites).step_by(2).try_fold(Cost::default(), build).map_err(|error| error.to_string())
    };
    let start = Instant::now();
    let (even, odd) = thread::scope(|scope| {
        let odd = scope.spawn(|| every_other(1));
        (every_other(0), odd.join().expect("the thread does not panic"))
    });
    let theirs = Cost { time: start.elapsed(), ..even?.then(odd?) };

    for index in 0..sites {
        require_same_bytes(&built.join(site(index)).join("manifests.yaml"), &theirs_for(index))?;
    }
    Ok((ours, theirs))
}
