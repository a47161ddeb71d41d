//! The offline schema check against a real API server: the source of its tables, and the judge of its findings.

mod api;
mod dry_run;
mod gitops_table;
mod mutation;
mod table;

use std::{env, fs};

use crate::support::{diff, repository};

/// Compares a derived table with its file, which `UPDATE=1` rewrites first.
fn assert_is_stored(file: &str, table: &str) {
    if env::var_os("UPDATE").is_some() {
        fs::write(repository(file), table).unwrap();
    }
    let stored = fs::read_to_string(repository(file)).unwrap();
    assert!(stored == table, "set UPDATE=1 to update:\n{}", diff((file, &stored), ("derived", table)));
}
