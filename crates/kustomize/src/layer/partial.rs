//! How a partial build goes on without what it cannot have. In a plain build, each of these passes the error on.

use std::sync::Arc;

use cmgen_resource::{ResourceSet, Slot, StepKind};
use cmgen_source::{Diagnostic, Result, Span};

use super::Layer;
use crate::{Omission, Part};

impl Layer<'_> {
    pub(crate) fn is_partial(&self) -> bool {
        self.run.builder.options.partial
    }

    pub(crate) fn omit(&self, part: Part, diagnostic: Diagnostic) {
        self.run.ledger.borrow_mut().usage.omissions.push(Omission {
            part,
            diagnostic,
            listed_in: Arc::clone(&self.file),
        });
    }

    /// Gives `None` for a part that needs the network or a program, or whose file is missing.
    pub(crate) fn if_available<T>(&self, part: Part, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(error) if self.is_partial() && (error.requirement().is_some() || error.missing_path().is_some()) => {
                self.omit(part, error);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Like [`if_available`](Self::if_available), for a part that may change any of the objects.
    pub(crate) fn change_if_available(
        &self,
        part: Part,
        set: &mut ResourceSet,
        change: impl FnOnce(&mut ResourceSet) -> Result<()>,
    ) -> Result<()> {
        match self.if_available(part, change(set))? {
            Some(()) => Ok(()),
            None => mark_incomplete(&set.slots(), set),
        }
    }

    /// Leaves out a step that finds no object to work on, if that object may be in what was left out.
    pub(crate) fn skip_without_object(&self, error: Diagnostic) -> Result<()> {
        self.skip_if(self.may_lack_objects(), error)
    }

    /// Whether a full build may have more objects in this kustomization's reach.
    pub(crate) fn may_lack_objects(&self) -> bool {
        self.run.ledger.borrow().usage.omissions[self.first_omission..].iter().any(|it| it.part.may_add_objects())
    }

    /// Leaves out a step that failed, if `is_uncertain` says that it may not fail in a full build.
    pub(crate) fn skip_if(&self, is_uncertain: bool, error: Diagnostic) -> Result<()> {
        if !is_uncertain {
            return Err(error);
        }
        self.omit(Part::Step, error);
        Ok(())
    }

    pub(crate) fn omission_count(&self) -> usize {
        self.run.ledger.borrow().usage.omissions.len()
    }

    /// Runs `work`, and adds `entry` to the chain of its error and of all that it leaves out.
    pub(crate) fn within<T>(&self, entry: &Span, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = self.omission_count();
        let outcome = work();
        for omission in &mut self.run.ledger.borrow_mut().usage.omissions[start..] {
            omission.diagnostic = omission.diagnostic.clone().included_from(entry);
        }
        outcome.map_err(|error| error.included_from(entry))
    }
}

/// Records that a full build may have other content in these objects.
pub(crate) fn mark_incomplete(slots: &[Slot], set: &mut ResourceSet) -> Result<()> {
    set.begin(StepKind::Metadata, &Span::default());
    slots.iter().try_for_each(|&slot| {
        set.edit(slot, |object| {
            object.state.is_incomplete = true;
            Ok(())
        })
    })
}

pub(crate) fn is_incomplete(slot: Slot, set: &ResourceSet) -> bool {
    set.get(slot).is_some_and(|object| object.state.is_incomplete)
}
