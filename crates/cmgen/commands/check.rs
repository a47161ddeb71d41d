//! `cmgen check`, and what `build --strict` takes from it.

mod earlier;
mod fix;

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use cmgen_check::{self as check, Checker, Commit, Report, Scope, rule_named};
use cmgen_kustomize::Build;
use cmgen_source::{Diagnostic, Level, Result, display_path};
use cmgen_workspace::graph::Graph;
use cmgen_workspace::settings::Settings;

use self::earlier::Earlier;
use crate::flags::LoadFlags;
use crate::selection::{Selection, SelectionFlags, real};
use crate::{parallel, terminal};

/// Build overlays, and report the mistakes that a build lets through
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen check\n  cmgen check --staged\n  cmgen check overlays/production --min-severity hint"
)]
pub(crate) struct Args {
    /// Show findings of this severity and above
    #[arg(long, value_enum, value_name = "SEVERITY", default_value = "warning")]
    min_severity: Severity,

    /// Exit 1 for findings of this severity and above
    #[arg(long, value_enum, value_name = "SEVERITY", default_value = "warning")]
    fail_on: Severity,

    /// Exit 1 if an overlay is skipped because it needs the network, helm or a plugin
    #[arg(long)]
    fail_on_skip: bool,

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
    /// Annotations in GitHub Actions
    Github,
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

/// The chosen overlays, and what is known of their surroundings.
struct Run<'a> {
    args: &'a Args,
    selection: &'a Selection,
    /// The whole repository's. Most runs never need it.
    graph: &'a LazyCell<Graph, Box<dyn FnOnce() -> Graph>>,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    args.allow.iter().try_for_each(|id| rule_named(id).map(drop))?;
    let selection = args.select()?;
    let root = selection.settings.root.clone();
    let run = Run { args, selection: &selection, graph: &LazyCell::new(Box::new(move || Graph::scan(&root))) };
    let mut report = run.report()?;
    if args.fix {
        report = fix::mend(&run, report)?;
    }

    let has_failed = |report: &Report| report.worst().is_some_and(|worst| worst >= args.fail_on.into());
    let fails = has_failed(&report);
    report.keep_from(args.min_severity.into());
    terminal::print(&report.render(match args.format {
        Format::Text => check::Format::Text(terminal::colour_for(&std::io::stdout())),
        Format::Github => check::Format::Github(&selection.settings.root),
        Format::Sarif => check::Format::Sarif(&selection.settings.root),
        Format::Json => check::Format::Json,
    }))?;
    for (folder, reason) in &report.skipped {
        terminal::notice(&format!("skipped {}: {}", display_path(folder), reason.message()));
    }
    terminal::notice(&report.summary());
    if fails && !has_failed(&report) {
        terminal::notice("findings that `--min-severity` hides reach `--fail-on`");
    }
    Ok(ExitCode::from(u8::from(fails || (args.fail_on_skip && !report.skipped.is_empty()))))
}

impl Args {
    fn select(&self) -> Result<Selection> {
        let mut selection = self.selection.select(&self.load)?;
        refuse_unknown_rules(&selection.settings)?;
        let SelectionFlags { paths, filter } = &self.selection;
        let is_narrowed =
            selection.repository.is_some() || !filter.exclude.is_empty() || paths.iter().any(|path| !path.is_dir());
        if selection.overlays.is_empty() && !is_narrowed {
            return Err(Diagnostic::new("there is no overlay to check")
                .help("name a folder that has a kustomization in or below it"));
        }
        selection.overlays.iter_mut().for_each(|overlay| overlay.options.trace = true);
        Ok(selection)
    }
}

fn refuse_unknown_rules(settings: &Settings) -> Result<()> {
    settings.allowed_rules().try_for_each(|id| rule_named(id).map(drop).map_err(|error| error.at(id.span())))
}

impl Run<'_> {
    fn report(&self) -> Result<Report> {
        let Self { args, selection, .. } = *self;
        let checker = Checker::new(args.portable, self.commit()?);
        let checked =
            parallel::build_each(&selection.overlays, |overlay, build| checker.check(&overlay.folder, build.as_ref()));
        let is_allowed =
            |id: &str, path: &Path| args.allow.iter().any(|it| it == id) || selection.settings.allows(id, path);
        let earlier = Earlier::new(selection);
        let scope = Scope {
            root: &selection.settings.root,
            is_allowed: &is_allowed,
            users_of: &|file| self.users_of(file),
            discovery_of: &|folder| selection.overlay(folder)?.discovery.as_ref(),
            built_before: &|folder| selection.overlay(folder).is_some_and(|overlay| earlier.builds(overlay)),
        };
        Ok(Report::new(checked, &scope))
    }

    fn commit(&self) -> Result<Commit> {
        let is_asked = self.args.selection.filter.staged && !self.selection.overlays.is_empty();
        let Some(repository) = self.selection.repository.as_ref().filter(|_| is_asked) else {
            return Ok(Commit::default());
        };
        Ok(Commit { staged: repository.staged()?, untracked: repository.untracked()?.into_iter().collect() })
    }

    /// Of a file outside the root there may be users that no scan finds.
    fn users_of(&self, file: &Path) -> Option<Vec<PathBuf>> {
        file.starts_with(&self.selection.settings.root).then(|| {
            let affected = self.graph.affected_by(&[file.to_owned()]);
            let users =
                self.graph.kustomizations().filter(|it| affected.contains(&*it.folder) && self.graph.is_overlay(it));
            users.map(|overlay| overlay.folder.clone()).collect()
        })
    }
}

/// Fails if a traced build has what `check` calls an error: with the first, and a line for each other.
pub(crate) fn refuse_errors(folder: &Path, build: &Build) -> Result<()> {
    let folder = real(folder)?;
    let settings = Settings::root_above(&folder).map(Settings::load).transpose()?;
    let is_allowed = |id: &str, path: &Path| settings.as_ref().is_some_and(|settings| settings.allows(id, path));
    let checked = Checker::default().check(&folder, Ok(build));
    let scope = Scope {
        root: &folder,
        is_allowed: &is_allowed,
        users_of: &|_| None,
        discovery_of: &|_| None,
        built_before: &|_| false,
    };
    let mut report = Report::new(vec![checked], &scope);
    report.keep_from(Level::Error);
    let mut findings = report.findings.iter().map(|reported| &reported.finding);
    let Some(first) = findings.next() else { return Ok(()) };
    let error = first.diagnostic.clone().note(format!("`--strict` refuses what breaks the rule `{}`", first.rule.id));
    Err(findings.fold(error, |error, other| {
        error.note(format!("also {}: {} [{}]", other.diagnostic.span(), other.diagnostic.message(), other.rule.id))
    }))
}
