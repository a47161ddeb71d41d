//! Runs the rules over one build, and remembers what they said of the bases that builds share.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use cmgen_kustomize::config::KustomizationFile;
use cmgen_kustomize::{Build, Generation, OutputStyle};
use cmgen_resource::readers::Readers;
use cmgen_resource::{AppliedStep, Resource};
use cmgen_source::{Diagnostic, Result, Span};
use foldhash::HashMap;

use super::finding::{Finding, Place};
use super::{Commit, rules};

/// Each suggestion looks at every name in the build, so only the first few findings get one.
const MAX_SUGGESTIONS: usize = 50;

/// Checks builds that were traced, from any number of threads.
#[derive(Default)]
pub struct Checker {
    portable: bool,
    commit: Commit,
    kustomizations: Memo<KustomizationFile>,
    generations: Memo<Generation>,
    steps: Memo<AppliedStep>,
}

/// What is left of an overlay once it is checked.
#[derive(Default)]
pub struct Checked {
    pub(crate) folder: PathBuf,
    pub(crate) findings: Vec<Finding>,
    /// The shared entries that did something here.
    pub(crate) effective: Vec<Place>,
    /// The files that a Secret's generator read.
    pub(crate) secret_files: Vec<PathBuf>,
    /// Why it could not be built here, though it may be sound.
    pub(crate) skipped: Option<Diagnostic>,
    pub(crate) is_built: bool,
}

/// A finished build, as the rules that need all of it see it.
pub(crate) struct Context<'a> {
    pub build: &'a Build,
    pub readers: Readers<'a>,
    suggestions: Cell<usize>,
    /// The entries that deleted an object, by its kind and name, and by its name alone.
    deletions: OnceCell<HashMap<(&'a str, &'a str), &'a Span>>,
}

impl Checker {
    /// With `portable`, what only cmgen can build is a finding.
    pub fn new(portable: bool, commit: Commit) -> Self {
        Self { portable, commit, ..Self::default() }
    }

    pub fn check(&self, folder: &Path, build: Result<&Build, &Diagnostic>) -> Checked {
        let mut checked = Checked { folder: folder.to_owned(), ..Checked::default() };
        let rendered = build.map_err(Clone::clone).and_then(|build| Ok((build, build.render(OutputStyle::Kustomize)?)));
        match rendered {
            Ok((build, rendered)) => self.run_rules(build, &rendered.warnings, &mut checked),
            Err(error) if error.requirement().is_some() => {
                checked.skipped = Some(error);
            }
            Err(error) => checked.findings.push(rules::build_failed(error, folder)),
        }
        checked
    }

    fn run_rules(&self, build: &Build, late_warnings: &[Diagnostic], checked: &mut Checked) {
        checked.is_built = true;
        let findings = &mut checked.findings;
        self.kustomizations.check(&build.kustomizations, rules::check_kustomization, findings);
        self.generations.check(&build.generations, rules::check_generation, findings);
        self.steps.check(&build.steps, rules::check_step, findings);
        build.resources.iter().for_each(|object| rules::check_object(object, findings));
        if self.portable {
            build.kustomizations.iter().for_each(|file| rules::check_portability(file, findings));
        }
        rules::check_commit(build, &self.commit, findings);
        let (suggestions, deletions) = Default::default();
        let context = Context { build, readers: Readers::index(&build.resources), suggestions, deletions };
        rules::check_build(&context, late_warnings, checked);
        checked.secret_files.extend(secret_files(build).map(Path::to_owned));
    }
}

/// The files that a traced build's Secrets are generated from.
pub fn secret_files(build: &Build) -> impl Iterator<Item = &Path> {
    let secrets = build.generations.iter().map(|generation| &generation.object).filter(|object| object.is_secret());
    let files = secrets.flat_map(Resource::generated_keys).filter_map(|(_, origin)| origin.file());
    let mut last = None;
    files.map(|file| file.path()).filter(move |path| last.replace(*path) != Some(path))
}

impl Context<'_> {
    /// The entry that deleted an object. An empty `kind` stands for any.
    pub(crate) fn deletion_of<'s>(&'s self, kind: &'s str, name: &'s str) -> Option<&'s Span> {
        let index = || {
            let mut index = HashMap::default();
            for applied in &self.build.steps {
                for id in applied.changes.iter().filter(|change| change.after.is_none()).map(|change| &change.id) {
                    index.extend([id.gvk.kind.as_str(), ""].map(|kind| ((kind, id.name.as_str()), &applied.step.at)));
                }
            }
            index
        };
        let index: &HashMap<(&str, &str), &Span> = self.deletions.get_or_init(index);
        index.get(&(kind, name)).copied()
    }

    /// The candidate that was probably meant.
    pub(crate) fn nearest<'n>(&self, name: &str, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
        self.may_search().then(|| cmgen_source::nearest(name, candidates)).flatten()
    }

    /// Counts one search through the whole build, and says whether it is allowed.
    pub(crate) fn may_search(&self) -> bool {
        self.suggestions.replace(self.suggestions.get() + 1) < MAX_SUGGESTIONS
    }
}

/// The findings for each shared part of a build, by its address. Holding the part keeps that unique.
struct Memo<T>(Mutex<HashMap<usize, Known<T>>>);

type Known<T> = (Arc<T>, Vec<Finding>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Memo<T> {
    fn check(&self, parts: &[Arc<T>], rules: fn(&T, &mut Vec<Finding>), findings: &mut Vec<Finding>) {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for part in parts {
            if Arc::strong_count(part) == 1 {
                rules(part, findings);
                continue;
            }
            let address = Arc::as_ptr(part).addr();
            if let Some((_, found)) = known().get(&address) {
                findings.extend_from_slice(found);
                continue;
            }
            let start = findings.len();
            rules(part, findings);
            known().insert(address, (Arc::clone(part), findings[start..].to_vec()));
        }
    }
}
