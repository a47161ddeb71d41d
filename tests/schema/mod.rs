//! The offline schema check against a real API server: the source of its table, and the judge of its findings.

mod api;
mod dry_run;
mod mutation;
mod table;
