//! The command line. Only this crate prints or exits.

mod cli;
#[cfg(feature = "cluster")]
mod cluster;
mod commands;
mod flags;
mod left_out;
mod progress;
mod targets;
mod terminal;
mod words;

use std::process::ExitCode;

/// A build is mostly small allocations, which this allocator makes several times cheaper.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cmgen_external::clean_up_on_signals(true);
    cmgen_parallel::with_large_stack(cli::run)
}
