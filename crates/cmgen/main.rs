//! The command line. Only this crate prints or exits.

#[cfg(target_os = "linux")]
mod allocator;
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
#[cfg(not(target_os = "linux"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: allocator::LateHugePages = allocator::LateHugePages;

fn main() -> ExitCode {
    cmgen_external::clean_up_on_signals(true);
    if cfg!(panic = "abort") {
        cmgen_external::clean_up_on_panic();
    }
    cmgen_parallel::with_large_stack(cli::run)
}
