//! cmgen alone, at a size and at ten times that size.

use crate::measure::{Cost, cmgen, median, once};
use crate::merges::MERGES;
use crate::workloads::{FLUX, GROWING_OVERLAYS, OVERLAY, OVERLAYS, SINGLE_OVERLAYS, Workload};
use crate::{Options, Result, Table};

struct Job {
    name: &'static str,
    /// Runs once, before the clock starts.
    prepare: Option<&'static [&'static str]>,
    args: &'static [&'static str],
}

const BUILD: Job = Job { name: "build", prepare: None, args: &["build", OVERLAY] };
const BUILD_ALL: Job = Job { name: "build", prepare: None, args: &["build", "--all", "-o", "out"] };
const BUILD_APPS: Job = Job { name: "build", prepare: None, args: &["build", "--all", "--apps", "-o", "out"] };
const LIST: Job = Job { name: "list", prepare: None, args: &["list"] };
/// Beside [`LIST`], this shows what the search for apps costs a repository that has none.
const LIST_APPS: Job = Job { name: "list-apps", prepare: None, args: &["list", "--apps"] };
const PRESERVE: Job = Job { name: "preserve", prepare: None, args: &["build", OVERLAY, "--style", "preserve"] };
const CHECK: Job = Job { name: "check", prepare: None, args: &["check", "."] };
const TEST: Job = Job { name: "test", prepare: Some(&["test", "--update", "."]), args: &["test", "."] };

pub(crate) fn run(options: &Options) -> Result {
    let mut table = Table::new("workload | size | time | at 10 × size | factor | memory | at 10 × size | factor");
    let single = SINGLE_OVERLAYS
        .iter()
        .chain(&GROWING_OVERLAYS)
        .flat_map(|workload| [BUILD, PRESERVE, CHECK, TEST].map(|job| (workload, job)));
    let merges = MERGES.iter().flat_map(|workload| [BUILD, CHECK].map(|job| (workload, job)));
    let overlays = [BUILD_ALL, CHECK, TEST, LIST, LIST_APPS].map(|job| (&OVERLAYS, job));
    let apps = [BUILD_APPS, CHECK].map(|job| (&FLUX, job));
    for (workload, job) in single.chain(merges).chain(overlays).chain(apps) {
        let (name, size) = (format!("growth/{}/{}", job.name, workload.name), options.size_of(workload));
        if options.wants(&name) {
            let (small, large) = (cost(workload, size, &job)?, cost(workload, 10 * size, &job)?);
            table.row(&[
                name,
                size.to_string(),
                small.time_cell(),
                large.time_cell(),
                format!("{:.1}", large.time.div_duration_f64(small.time)),
                small.memory_cell(),
                large.memory_cell(),
                format!("{:.1}", large.peak_bytes as f64 / small.peak_bytes as f64),
            ]);
        }
    }
    Ok(())
}

fn cost(workload: &Workload, size: usize, job: &Job) -> Result<Cost> {
    let tree = workload.write(size)?;
    if let Some(args) = job.prepare {
        once(&mut cmgen(tree.path(), args), &[0])?;
    }
    // `check` has done all its work also when it finds something, such as a ConfigMap past the cluster's size limit.
    let statuses: &[i32] = if job.name == CHECK.name { &[0, 1] } else { &[0] };
    median(|| once(&mut cmgen(tree.path(), job.args), statuses))
}
