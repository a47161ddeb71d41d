//! The entry point, and what builds share with each other.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cmgen_external::{Fetcher, Helm};
use cmgen_generator::{GeneratorArgs, Kind};
use cmgen_source::Result;
use cmgen_yaml::{Node, Spanned};

use crate::cache::Cache;
use crate::config::KustomizationFile;
use crate::layer::{Gathered, Layer};
use crate::ledger::{Ledger, Usage};
use crate::loader::Loader;
use crate::origin::Tracking;
use crate::schema::Schemas;
use crate::{Build, Disk, FileSystem, Options, finish};

/// What no build has used for this many builds, or at most twice as many, is forgotten.
const BUILDS_REMEMBERED: usize = 64;

/// Builds overlays, from any number of threads. Bases that they have in common are built once.
pub struct Builder {
    pub(crate) options: Options,
    pub(crate) files: Arc<dyn FileSystem>,
    pub(crate) fetcher: Fetcher,
    pub(crate) helm: Helm,
    pub(crate) bases: Cache<(Gathered, Usage)>,
    pub(crate) components: Cache<KustomizationFile>,
    /// The files of components, which are applied anew for each overlay.
    pub(crate) documents: Cache<Vec<Node>>,
    builds: AtomicUsize,
}

/// The state of one build.
pub(crate) struct Run<'a> {
    pub builder: &'a Builder,
    pub company: Company,
    /// Once work in a thread has had to be done again, the rest of the build goes in order.
    pub has_redone_work: Cell<bool>,
    pub ledger: RefCell<Ledger>,
    pub schemas: Schemas,
    /// Set by the top kustomization.
    pub tracking: OnceCell<Tracking>,
}

/// What else goes on beside a run. That decides which bases are kept for others, and who may use threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    /// A base is kept only once it is seen to repeat.
    Alone,
    /// Other overlays are built too, so every base is kept.
    OneOfMany,
    /// Builds one entry for the layer at this depth of another run. The bases below that entry are kept.
    Helping(usize),
}

impl Builder {
    pub fn new(options: Options) -> Self {
        Self::with_files(options, Arc::new(Disk))
    }

    pub fn with_files(options: Options, files: Arc<dyn FileSystem>) -> Self {
        let fetcher = Fetcher::new(options.offline);
        let helm = Helm::new(options.helm.command.as_deref().unwrap_or("helm".as_ref()), options.offline);
        Self {
            options,
            files,
            fetcher,
            helm,
            bases: Cache::default(),
            components: Cache::default(),
            documents: Cache::default(),
            builds: AtomicUsize::new(0),
        }
    }

    /// Builds one of several overlays. Files are expected not to change meanwhile.
    pub fn build(&self, folder: &Path) -> Result<Build> {
        if self.builds.fetch_add(1, Ordering::Relaxed).is_multiple_of(BUILDS_REMEMBERED) {
            self.bases.age();
            self.components.age();
            self.documents.age();
        }
        self.run(folder, Company::OneOfMany)
    }

    /// Builds an overlay, and keeps nothing for others.
    pub fn build_once(self, folder: &Path) -> Result<Build> {
        self.run(folder, Company::Alone)
    }

    /// Reads the sources of one generator as a build of `folder` would, to see whether it could.
    pub fn try_generator(&self, folder: &Path, kind: Kind, args: &Spanned<GeneratorArgs>) -> Result<()> {
        let run = self.start(Company::Alone);
        let sources = &Loader::top(&run, folder)?;
        let request = cmgen_generator::Request { kind, args, global: None, sources, allows_extensions: true };
        cmgen_generator::generate(&request, &mut Default::default(), &mut Vec::new()).map(drop)
    }

    pub(crate) fn start(&self, company: Company) -> Run<'_> {
        let (has_redone_work, ledger, schemas, tracking) = Default::default();
        Run { builder: self, company, has_redone_work, ledger, schemas, tracking }
    }

    fn run(&self, folder: &Path, company: Company) -> Result<Build> {
        let run = self.start(company);
        let top = Layer::top(&run, folder)?;
        let mut gathered = Gathered::new(self.options.trace);
        top.apply(&mut gathered)?;
        finish::finish(&top, gathered)
    }
}
