//! cmgen beside another build of cmgen, such as the `dist` one or that of the last release.

use std::path::Path;
use std::process::Command;

use crate::measure::{Cost, cmgen, command, medians, once};
use crate::workloads::{OVERLAY, OVERLAYS, SINGLE_OVERLAYS};
use crate::{Options, Result, Table, corpus};

pub(crate) fn run(options: &Options) -> Result {
    let Some(other) = &options.other_build else { return Ok(()) };
    let other = other.canonicalize()?;
    let mut table = Table::new("workload | this build | the other | this ÷ the other");
    let mut row = |name: &str, tree: &Path, args: &[&str]| -> Result {
        let run = |mut command: Command| once(&mut command, &[0, 1]);
        let [this, other]: [Cost; 2] = medians(|| Ok([run(cmgen(tree, args))?, run(command(&other, tree, args))?]))?;
        let ratio = format!("{:.2}", this.time.div_duration_f64(other.time));
        table.row(&[name.to_owned(), this.time_cell(), other.time_cell(), ratio]);
        Ok(())
    };
    for workload in SINGLE_OVERLAYS.iter().filter(|it| options.wants(&format!("builds/{}", it.name))) {
        row(workload.name, workload.write(options.size_of(workload))?.path(), &["build", OVERLAY])?;
    }
    if options.wants("builds/overlays") {
        row(OVERLAYS.name, OVERLAYS.write(options.size_of(&OVERLAYS))?.path(), &["build", "--all", "-o", "out"])?;
    }
    if options.wants("builds/check")
        && let Some(repository) = corpus::Repository::copy()?
    {
        row("check-one-file", repository.root(), &["check", "--offline", &repository.file.to_string_lossy()])?;
        row("check-all", repository.root(), &["check", "--offline"])?;
    }
    Ok(())
}
