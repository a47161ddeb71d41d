//! The entry point, which builds one overlay or many.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cmgen_generator::{GeneratorArgs, Kind};
use cmgen_source::Result;
use cmgen_yaml::Spanned;
use foldhash::HashSet;

use crate::config::KustomizationFile;
use crate::gathered::Gathered;
use crate::layer::{Layer, hide_misplaced_value};
use crate::loader::Loader;
use crate::run::{BuilderState, Concurrency, Run};
use crate::{Build, Disk, FileSystem, Omission, Options, finish};

/// What no build has used for this many builds, or at most twice as many, is forgotten.
const BUILDS_REMEMBERED: usize = 64;

/// Builds overlays, from any number of threads. Bases that they have in common are built once.
pub struct Builder {
    state: BuilderState,
    builds: AtomicUsize,
}

impl Builder {
    pub fn new(options: Options) -> Self {
        Self::with_files(options, Arc::new(Disk))
    }

    pub fn with_files(options: Options, files: Arc<dyn FileSystem>) -> Self {
        Self { state: BuilderState::new(options, files), builds: AtomicUsize::new(0) }
    }

    /// Builds one of several overlays. Files are expected not to change meanwhile.
    pub fn build(&self, folder: &Path) -> Result<Build> {
        self.run_in_batch(folder, None)
    }

    /// Like [`build`](Self::build), with a kustomization that stands in for the one in its folder, if there is one.
    pub fn build_as(&self, file: KustomizationFile) -> Result<Build> {
        self.run_in_batch(&Arc::clone(&file.folder), Some(file))
    }

    fn run_in_batch(&self, folder: &Path, file: Option<KustomizationFile>) -> Result<Build> {
        if self.builds.fetch_add(1, Ordering::Relaxed).is_multiple_of(BUILDS_REMEMBERED) {
            self.state.forget_unused();
        }
        self.run(folder, file, Concurrency::Batch)
    }

    /// Builds an overlay, and keeps nothing for others.
    pub fn build_once(self, folder: &Path) -> Result<Build> {
        self.run(folder, None, Concurrency::Single)
    }

    /// Reads the sources of one generator as a build of `folder` would, to see whether it could.
    pub fn try_generator(&self, folder: &Path, kind: Kind, args: &Spanned<GeneratorArgs>) -> Result<()> {
        let run = Run::new(&self.state, Concurrency::Single);
        let sources = &Loader::top(&run, folder)?;
        let request = cmgen_generator::Request { kind, args, global: None, sources, allows_extensions: true };
        cmgen_generator::generate(&request, &mut Default::default(), &mut Vec::new())
            .map(drop)
            .map_err(|error| hide_misplaced_value(error, &request))
    }

    fn run(&self, folder: &Path, file: Option<KustomizationFile>, concurrency: Concurrency) -> Result<Build> {
        let run = Run::new(&self.state, concurrency);
        let top = Layer::top(&run, folder, file)?;
        let mut gathered = Gathered::new(self.state.options.trace);
        let outcome = top.apply(&mut gathered).and_then(|()| finish::finish(&top, gathered));
        let mut omissions = std::mem::take(&mut run.ledger.borrow_mut().usage.omissions);
        // A base that is included twice leaves the same entries out twice.
        let mut seen = HashSet::default();
        omissions.retain(|Omission { diagnostic, .. }| {
            let at = diagnostic.span().in_file();
            let detail = diagnostic.missing_path().is_none().then(|| diagnostic.message().to_owned());
            seen.insert((at.path().map(Path::to_owned), at.range(), detail))
        });
        // Any other error may follow from a missing file, so those come alone.
        let mut missing = omissions.extract_if(.., |omission| omission.is_missing_file()).map(|it| it.diagnostic);
        if let Some(first) = missing.next() {
            return Err(first.with_other_errors(missing));
        }
        drop(missing);
        outcome.map(|build| Build { omissions, ..build }.without_secrets_in_messages())
    }
}
