//! Times cmgen beside the `kustomize` on `PATH`, on trees that it writes itself, and prints Markdown tables.

mod builds;
#[cfg(all(unix, feature = "cluster"))]
mod cluster;
mod corpus;
mod flux;
mod growth;
mod measure;
mod merges;
mod versus;
mod workloads;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Times cmgen beside kustomize. Example: cargo bench --bench speed -- versus/apps growth/check
#[derive(Parser)]
struct Options {
    /// Measure only the rows whose name contains one of these
    names: Vec<String>,
    /// The size of the workloads, in percent of the usual one
    #[arg(long, default_value_t = 100, value_name = "PERCENT")]
    size: usize,
    /// Also time this cmgen program beside the one under test
    #[arg(long, value_name = "PATH")]
    other_build: Option<PathBuf>,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn wants(&self, row: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|name| row.contains(name))
    }

    fn size_of(&self, workload: &workloads::Workload) -> usize {
        (workload.size * self.size).div_ceil(100)
    }
}

/// Prints each row as soon as it is measured, and its header only if there is one.
struct Table(Option<&'static str>);

impl Table {
    fn new(header: &'static str) -> Self {
        Self(Some(header))
    }

    fn row(&mut self, cells: &[String]) {
        if let Some(header) = self.0.take() {
            println!("\n| {header} |\n|{}", " --- |".repeat(cells.len()));
        }
        println!("| {} |", cells.join(" | "));
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    let result = versus::run(&options).and_then(|()| flux::run(&options)).and_then(|()| growth::run(&options));
    let result = result.and_then(|()| corpus::diff_one_file(&options)).and_then(|()| builds::run(&options));
    #[cfg(all(unix, feature = "cluster"))]
    let result = result.and_then(|()| cluster::run(&options));
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
