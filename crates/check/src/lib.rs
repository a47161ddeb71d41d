//! Mistakes that a build lets through: the rules, their findings over many overlays, and the fixes.
//!
//! Internal to cmgen: no stability is promised. Returns findings and text, and never prints.

mod allow;
mod checker;
mod finding;
mod fix;
mod format;
mod report;
mod rules;
mod tree;

pub use checker::{Checked, Checker, secret_files};
pub use finding::{Finding, Fix, Rule, severity_name};
pub use fix::{Edited, Rewrite, rewrites};
pub use format::Format;
pub use report::{Report, Reported, Scope};
pub use rules::{Commit, Discovery, RULES, rule_named};
