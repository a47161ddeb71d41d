//! `resources` and `components`: files, bases, and the sharing of bases that were built before.

use std::sync::Arc;

use cmgen_resource::{Resource, ResourceSet, StepKind};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Spanned, Text};

use crate::Part;
use crate::config::KustomizationFile;
use crate::gathered::Gathered;
use crate::layer::Layer;
use crate::ledger::Usage;
use crate::loader::{Included, Loader, is_url_of_file};
use crate::run::Concurrency;

impl Layer<'_> {
    pub(crate) fn include_resources(&self, entry: &Spanned<Text>, gathered: &mut Gathered) -> Result<()> {
        let included = self.within(entry.span(), || match self.loader.find(entry)? {
            Included::File(file) => {
                match self.documents_of(file, false).and_then(|documents| self.objects(documents)) {
                    Ok(objects) => self.include_objects(entry, objects, &mut gathered.resources),
                    Err(error) => self.include_base(entry, self.loader.clone_instead(entry, error)?, gathered),
                }
            }
            Included::Folder(loader) => self.include_base(entry, loader, gathered),
        });
        self.if_available(if is_url_of_file(entry) { Part::Resources } else { Part::Base }, included).map(drop)
    }

    fn include_objects(&self, entry: &Spanned<Text>, objects: Vec<Resource>, set: &mut ResourceSet) -> Result<()> {
        let origin = self.origin.as_ref().map(|origin| origin.join(entry));
        set.begin(StepKind::Load, entry.span());
        for mut resource in objects {
            if let Some(origin) = &origin {
                origin.annotate(&mut resource)?;
            }
            set.push(resource)?;
        }
        Ok(())
    }

    /// Whether a base is the same here as in any other build.
    pub(super) fn is_standard(&self) -> bool {
        self.origin.is_none() && self.run.schemas.is_undecided()
    }

    /// Whether what was built elsewhere holds here. Where it would make a cycle, building it again gives the error.
    pub(super) fn can_take(&self, usage: &Usage) -> bool {
        self.is_standard() && usage.included.iter().all(|file| self.loader.visited_below(&file.folder).is_none())
    }

    pub(super) fn take(&self, built: &Gathered, usage: &Usage, gathered: &mut Gathered) -> Result<()> {
        let mut ledger = self.run.ledger.borrow_mut();
        if usage.included.first().is_some_and(|base| ledger.has_included(&base.folder)) {
            ledger.include_again(&built.resources)?;
        }
        ledger.repeat(usage)?;
        drop(ledger);
        self.append(built, gathered)
    }

    /// Two objects may clash only because the step that renames one was left out. The rest of the base is then left out too.
    fn append(&self, base: &Gathered, gathered: &mut Gathered) -> Result<()> {
        gathered.append(base).map_err(|error| {
            let omissions = &self.run.ledger.borrow().usage.omissions;
            let is_uncertain = base.resources.iter().any(|(_, object)| object.state.is_incomplete);
            let cause = omissions.iter().rfind(|omission| is_uncertain && omission.part.may_change_objects());
            cause.map_or(error, |omission| omission.diagnostic.clone())
        })
    }

    fn include_base(&self, entry: &str, loader: Loader<'_>, gathered: &mut Gathered) -> Result<()> {
        let run = self.run;
        if let Some(built) = run.builder.bases.get(loader.root()).filter(|built| self.can_take(&built.1)) {
            return self.take(&built.0, &built.1, gathered);
        }

        let is_repeat = run.ledger.borrow().has_included(loader.root());
        let may_repeat = match run.concurrency {
            Concurrency::Single => is_repeat,
            Concurrency::Batch => true,
            Concurrency::Worker { depth } => self.depth > depth,
        };
        let checkpoint = run.ledger.borrow().checkpoint();
        let file = Arc::new(KustomizationFile::load(&loader)?);
        if file.fields.is_component() {
            return Err(Diagnostic::new(format!("`{entry}` is a Component")).help("list it under `components`"));
        }
        let mut base = Gathered::new(run.builder.options.trace);
        self.child(entry, loader, Arc::clone(&file), Some(&gathered.resources))?.apply(&mut base)?;

        let usage = (may_repeat && self.is_standard()).then(|| run.ledger.borrow().since(checkpoint));
        if is_repeat {
            run.ledger.borrow_mut().include_again(&base.resources)?;
        }
        self.append(&base, gathered)?;
        if let Some(usage) = usage.filter(|usage| usage.counts.context_uses == 0) {
            run.builder.bases.insert(&file.folder, Arc::new((base, usage)));
        }
        Ok(())
    }

    pub(super) fn include_component(&self, entry: &Spanned<Text>, gathered: &mut Gathered) -> Result<()> {
        let included = self.within(entry.span(), || {
            let loader = self.loader.folder(entry)?;
            let file = self.run.builder.components.get_or_make(loader.root(), || KustomizationFile::load(&loader))?;
            if !file.fields.is_component() {
                return Err(Diagnostic::new(format!("`{}` is not a Component", entry.value))
                    .help("give its kustomization `kind: Component`, or list it under `resources`"));
            }
            self.child(entry, loader, file, None)?.apply(gathered)?;
            gathered.tables.settle()
        });
        self.change_if_available(Part::Component, &mut gathered.resources, |_| included)
    }

    /// The objects that the entries of `generators`, `transformers` or `validators` hold or lead to. Those that cannot
    /// be had are left out as `part`.
    pub(super) fn plugin_configs(&self, entries: &[Spanned<Text>], part: Part) -> Result<Vec<Resource>> {
        let mut configs = Gathered::default();
        let mut paths = Vec::new();
        for entry in entries {
            let Some(inline) = self.inline_objects(entry)? else {
                paths.push(entry);
                continue;
            };
            for mut config in inline {
                if let Some(origin) = &self.origin {
                    origin.join(self.file.name).annotate(&mut config)?;
                }
                configs.resources.push(config)?;
            }
        }
        let start = self.omission_count();
        paths.into_iter().try_for_each(|entry| self.include_resources(entry, &mut configs))?;
        self.run.ledger.borrow_mut().usage.omissions[start..].iter_mut().for_each(|omission| omission.part = part);
        Ok(configs.resources.into_parts().0)
    }
}
