//! One kustomization at work: what it gathers, and in which order it generates and transforms.

mod generate;
mod include;
mod side_by_side;
mod transformers;

use std::path::Path;
use std::sync::Arc;

use cmgen_resource::ResourceSet;
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Spanned, Text};

use crate::Generation;
use crate::builder::Run;
use crate::config::{Kustomization, KustomizationFile};
use crate::loader::Loader;
use crate::origin::{Origin, Tracking};
use crate::tables::Tables;
use crate::transform::vars::Vars;

/// What a base hands to the kustomization that includes it.
#[derive(Clone, Default)]
pub(crate) struct Gathered {
    pub resources: ResourceSet,
    pub tables: Tables,
    pub vars: Vars,
    pub warnings: Vec<Diagnostic>,
    pub generations: Vec<Arc<Generation>>,
}

impl Gathered {
    pub(crate) fn new(trace: bool) -> Self {
        Self { resources: ResourceSet::new(trace), ..Self::default() }
    }

    fn append(&mut self, base: &Gathered) -> Result<()> {
        self.resources.append(&base.resources)?;
        self.tables.merge(&base.tables)?;
        self.warnings.extend(base.warnings.iter().cloned());
        self.generations.extend(base.generations.iter().cloned());
        self.vars.append(&base.vars)
    }
}

pub(crate) struct Layer<'a> {
    pub run: &'a Run<'a>,
    pub loader: Loader<'a>,
    pub file: Arc<KustomizationFile>,
    /// Where this folder is, seen from the top. `None` unless the build tracks origins.
    pub origin: Option<Origin>,
    pub parent: Option<&'a Layer<'a>>,
    /// What the parent had gathered, which a base cannot reach. It serves only to explain errors.
    out_of_reach: Option<&'a ResourceSet>,
    depth: usize,
}

impl<'a> Layer<'a> {
    pub(crate) fn top(run: &'a Run<'a>, target: &Path) -> Result<Self> {
        let loader = Loader::top(run, target)?;
        let file = Arc::new(KustomizationFile::load(&loader)?);
        run.ledger.borrow_mut().include(&file)?;
        let tracking = run.tracking.get_or_init(|| Tracking::asked_by(&file.fields));
        let origin = tracking.is_on().then(Origin::default);
        Ok(Self { run, loader, file, origin, parent: None, out_of_reach: None, depth: 0 })
    }

    pub(crate) fn fields(&self) -> &Kustomization {
        &self.file.fields
    }

    /// A base starts from nothing; a component is given what its parent has gathered.
    pub(crate) fn apply(&self, gathered: &mut Gathered) -> Result<()> {
        let fields = self.fields();
        self.run.schemas.offer(self)?;
        self.include_all_resources(gathered)?;
        gathered.tables.configure(self)?;
        self.run_generators(gathered)?;
        for entry in &fields.components {
            self.include_component(entry, gathered)?;
        }
        self.run_transformers(gathered)?;
        self.run_validators(gathered)?;
        fields.vars.iter().try_for_each(|var| gathered.vars.declare(var, &mut gathered.resources))
    }

    /// Reads a file that an entry names as one YAML document.
    pub(crate) fn read_document(&self, entry: &Spanned<Text>) -> Result<cmgen_yaml::Node> {
        let source = self.loader.read_text(entry).map_err(|error| error.at(entry.span()))?;
        let root = cmgen_yaml::parse_first(&source).map_err(|error| error.included_from(entry.span()))?;
        Ok(root.unwrap_or_else(|| cmgen_yaml::Node::null(&source.span(0..0))))
    }
}
