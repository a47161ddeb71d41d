//! `cmgen check`.

use std::process::ExitCode;

use clap::ValueEnum;
use cmgen_check::{self as check, CheckFlags, FixFlags, Fixed, Report, Skipped};
use cmgen_source::{Diagnostic, Level, Result, display_path};
use cmgen_workspace::{Query, Selection, Wanted};

use crate::flags::LoadFlags;
use crate::targets::{self, SelectionFlags};
use crate::{left_out, progress, terminal};

/// Build overlays and apps, and report the mistakes that a build lets through
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen check\n  cmgen check --staged\n  cmgen check overlays/production --min-severity hint"
)]
#[command(group = clap::ArgGroup::new("changes").args(["since", "staged"]).multiple(true))]
pub(crate) struct Args {
    /// Show findings of this severity and above
    #[arg(long, value_enum, value_name = "SEVERITY", default_value = "warning")]
    min_severity: Severity,

    /// Exit 1 for findings of this severity and above
    #[arg(long, value_enum, value_name = "SEVERITY", default_value = "warning")]
    fail_on: Severity,

    /// Exit 1 if an overlay, or a part of one, is skipped because it needs the network, helm or a plugin
    #[arg(long)]
    fail_on_skip: bool,

    /// With `--since` or `--staged`, report only the findings that the change brought
    #[arg(long, requires = "changes")]
    new_only: bool,

    /// Silence a rule; may repeat
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<String>,

    /// Also report what only cmgen can build, and Flux or `kubectl -k` cannot
    #[arg(long)]
    portable: bool,

    /// Make the edits that leave every build's bytes the same
    #[arg(long)]
    fix: bool,

    /// With `--fix`, also make the edits that change the output
    #[arg(long, requires = "fix")]
    unsafe_fixes: bool,

    /// How the findings are printed
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    load: LoadFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Severity {
    /// Often meant
    Hint,
    /// Very likely a mistake
    Warning,
    /// Apply fails, or data is lost
    Error,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For a person, with the source lines
    Text,
    /// One line for each finding, for an editor
    Concise,
    /// Annotations in GitHub Actions
    Github,
    /// GitLab's code quality report
    Gitlab,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// One JSON object
    Json,
}

impl From<Severity> for Level {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Hint => Self::Hint,
            Severity::Warning => Self::Warning,
            Severity::Error => Self::Error,
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let query = Query { wanted: Wanted::AsDeployed, writes: args.fix, ..args.selection.query() };
    let selection = targets::select(&query, &args.load.build_flags().traced().partial())?;
    if selection.targets.is_empty()
        && selection.left_out.is_empty()
        && !query.is_about_changes()
        && query.exclude.is_empty()
    {
        return Err(Diagnostic::new("there is no overlay to check")
            .help("name a folder that has a kustomization in or below it"));
    }
    let mut report = check_and_fix(args, &selection)?;

    let has_failed = |report: &Report| report.worst().is_some_and(|worst| worst >= args.fail_on.into());
    let fails = has_failed(&report);
    report.keep_from(args.min_severity.into());
    let format = match args.format {
        Format::Text => check::Format::Text(terminal::colour_for(&std::io::stdout())),
        Format::Concise => check::Format::Concise,
        Format::Github => check::Format::Github,
        Format::Gitlab => check::Format::Gitlab,
        Format::Sarif => check::Format::Sarif,
        Format::Json => check::Format::Json,
    };
    terminal::print(&report.render(format, &selection.workspace))?;
    report.skipped.iter().flat_map(Skipped::notices).for_each(|line| terminal::notice(&line));
    left_out::summarise(&selection.left_out);
    terminal::notice(&report.summary());
    if fails && !has_failed(&report) {
        terminal::notice("findings that `--min-severity` hides reach `--fail-on`");
    }
    Ok(ExitCode::from(u8::from(fails || (args.fail_on_skip && !report.skipped.is_empty()))))
}

fn check_and_fix(args: &Args, selection: &Selection) -> Result<Report> {
    let flags = CheckFlags { portable: args.portable, allow: args.allow.clone(), new_only: args.new_only };
    let fix_flags = FixFlags { min_severity: args.min_severity.into(), unsafe_fixes: args.unsafe_fixes };
    let mut fixed = Fixed::default();
    let report = progress::show(selection.workspace.progress(), || {
        if args.fix { check::fix(selection, &flags, fix_flags, &mut fixed) } else { check::check(selection, &flags) }
    });
    for (file, reason) in &fixed.refused {
        terminal::notice(&format!("did not fix {}: {reason}", display_path(file)));
    }
    for (file, count) in &fixed.made {
        terminal::notice(&format!("fixed {count} in {}", display_path(file)));
    }
    report
}
