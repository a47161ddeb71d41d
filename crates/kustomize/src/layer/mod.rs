//! One kustomization in a build, with what its generators and transformers need: its files, and its place among the others.

mod absorb;
mod partial;
mod read;

use std::path::Path;
use std::sync::Arc;

use cmgen_resource::{ResourceSet, StepKind, string_value};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Node, Text};

pub(crate) use self::absorb::hide_misplaced_value;
pub(crate) use self::partial::{is_incomplete, mark_incomplete};
use crate::config::{Kustomization, KustomizationFile};
use crate::ledger::MAX_LAYERS;
use crate::loader::Loader;
use crate::origin::{BuildMetadata, Origin, TRANSFORMATIONS};
use crate::run::Run;

pub(crate) struct Layer<'a> {
    pub run: &'a Run<'a>,
    pub loader: Loader<'a>,
    pub file: Arc<KustomizationFile>,
    /// Where this folder is, seen from the top. It is `None` unless the build tracks origins.
    pub origin: Option<Origin>,
    pub parent: Option<&'a Layer<'a>>,
    /// What the parent had gathered, which a base cannot reach. It serves only to explain errors.
    out_of_reach: Option<&'a ResourceSet>,
    /// How many kustomizations stand above this one.
    pub depth: usize,
    /// Where the omissions start that concern the objects in reach. A component shares those of its parent.
    first_omission: usize,
}

impl<'a> Layer<'a> {
    /// `given` stands in for the folder's own kustomization.
    pub(crate) fn top(run: &'a Run<'a>, target: &Path, given: Option<KustomizationFile>) -> Result<Self> {
        let loader = Loader::top(run, target)?;
        let file = Arc::new(match given {
            Some(file) => KustomizationFile::find(&loader).map(|_| file)?,
            None => KustomizationFile::load(&loader)?,
        });
        run.ledger.borrow_mut().include(&file)?;
        let build_metadata = run.build_metadata.get_or_init(|| BuildMetadata::asked_by(&file.fields));
        let origin = build_metadata.is_on().then(Origin::default);
        Ok(Self { run, loader, file, origin, parent: None, out_of_reach: None, depth: 0, first_omission: 0 })
    }

    pub(crate) fn fields(&self) -> &Kustomization {
        &self.file.fields
    }

    /// The layer for a base or a component that `entry` names.
    pub(crate) fn child(
        &'a self,
        entry: &str,
        loader: Loader<'a>,
        file: Arc<KustomizationFile>,
        out_of_reach: Option<&'a ResourceSet>,
    ) -> Result<Layer<'a>> {
        if self.depth == MAX_LAYERS {
            return Err(Diagnostic::new(format!(
                "bases and components are nested deeper than the limit of {MAX_LAYERS}"
            )));
        }
        self.run.ledger.borrow_mut().include(&file)?;
        let origin = self.origin.as_ref().map(|origin| origin.join(entry));
        let first_omission = if file.fields.is_component() { self.first_omission } else { self.omission_count() };
        Ok(Layer {
            run: self.run,
            loader,
            file,
            origin,
            parent: Some(self),
            out_of_reach,
            depth: self.depth + 1,
            first_omission,
        })
    }

    /// Starts at the same kustomization in another run, which builds one of its entries in a thread.
    pub(crate) fn for_worker(run: &'a Run<'a>, file: &Arc<KustomizationFile>, depth: usize) -> Self {
        let loader = Loader::new(run, file.folder.to_path_buf(), None);
        Self {
            run,
            loader,
            file: Arc::clone(file),
            origin: None,
            parent: None,
            out_of_reach: None,
            depth,
            first_omission: 0,
        }
    }

    /// The origin of what a plain field of this kustomization does, by the name of its built-in.
    pub(crate) fn builtin_origin(&self, kind: &str) -> Option<Origin> {
        let folder = self.origin.as_ref()?;
        Some(Origin {
            path: Text::default(),
            configured_in: folder.join(self.file.name).path,
            configured_by: ["builtin".into(), kind.into(), Text::default(), Text::default()],
            ..folder.clone()
        })
    }

    /// Records that a transformer ran, on every object. One without an origin must be its work.
    pub(crate) fn note_transformer(&self, origin: Option<&Origin>, set: &mut ResourceSet) -> Result<()> {
        let Some(origin) = origin else { return Ok(()) };
        let lists_transformers =
            self.run.build_metadata.get().is_some_and(|build_metadata| build_metadata.transformers);
        let item = origin.as_list_item()?;
        set.begin(StepKind::Metadata, &Span::default());
        set.edit_all(|resource| {
            resource.rebuild_annotations();
            if !Origin::is_on(resource) {
                origin.annotate(resource)?;
            } else if lists_transformers {
                let list = format!("{}{item}", resource.annotation(TRANSFORMATIONS).map_or("", Node::text));
                resource.set_annotation(TRANSFORMATIONS, string_value(list, &Span::default()));
            }
            Ok(())
        })
    }
}
