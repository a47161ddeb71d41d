//! The record of what each step of a build did. It is kept only when the build is asked to trace.
//!
//! Trees share all that a step left alone, so a record is a few pointers.

use std::sync::Arc;

use cmgen_source::Span;
use cmgen_yaml::{Entry, Node, Text};
use foldhash::HashMap;

use crate::{Id, KeyOrigins, Resource};

/// One entry of a kustomization, or one of the stages at the end of a build.
#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    /// The entry that asked for it.
    pub at: Span,
    /// The tree of that entry, if the step is a patch, an image or a replacement's target.
    pub entry: Option<Node>,
}

#[derive(Clone, Debug)]
pub enum StepKind {
    /// The object was read from a file, or made by helm or a function.
    Load,
    Generate,
    GeneratorMerge,
    GeneratorReplace,
    /// Holds the patch document.
    MergePatch(Node),
    /// Holds the list of operations.
    JsonPatch(Node),
    Namespace,
    Prefix,
    Suffix,
    Labels,
    Annotations,
    Replicas,
    Image,
    /// One target of a replacement. Holds the value that it copies.
    Replacement(Node),
    ValueAdd,
    Function,
    Hash,
    References,
    Vars,
    /// kustomize's own bookkeeping in annotations and labels is added or removed.
    Metadata,
    /// Flux substitutes variables in one object. Holds a map of those with a known value that the object uses.
    Substitution(Node),
    /// Flux or Argo CD adds its labels, annotations or namespace.
    Controller,
}

/// An object as a step left it.
#[derive(Clone, Debug)]
pub struct StepOutcome {
    pub step: Arc<Step>,
    pub root: Node,
}

/// A step and the objects that it selected, whether or not they changed.
#[derive(Clone, Debug)]
pub struct AppliedStep {
    pub step: Arc<Step>,
    pub changes: Vec<Change>,
}

/// What a step did to one of the objects that it selected.
#[derive(Clone, Debug)]
pub struct Change {
    /// The id that the object had before the step.
    pub id: Id,
    pub before: Node,
    /// `None` if the step deleted the object.
    pub after: Option<Node>,
    pub key_origins_before: KeyOrigins,
    pub key_origins_after: KeyOrigins,
}

/// A step that set or removed a key of a ConfigMap or Secret.
#[derive(Clone, Debug)]
pub struct KeyEvent {
    pub step: Arc<Step>,
    /// The key, placed where it first appeared, and the value, placed where it was set. `None` for a removal.
    pub entry: Option<Entry>,
}

impl Resource {
    /// Each key that the object ever had, with what set, overrode and removed it, oldest first.
    pub fn key_history(&self) -> HashMap<Text, Vec<KeyEvent>> {
        let mut history: HashMap<Text, Vec<KeyEvent>> = HashMap::default();
        let mut before: HashMap<&str, &Entry> = HashMap::default();
        for StepOutcome { step, root } in self.history() {
            let after: HashMap<&str, &Entry> = Resource::data_of(root).map(|entry| (entry.name(), entry)).collect();
            let is_unchanged = |entry: &Entry| {
                before.get(entry.name()).is_some_and(|old| {
                    old.value.span() == entry.value.span() && old.value.text_or_empty() == entry.value.text_or_empty()
                })
            };
            let set = after.iter().filter(|(_, entry)| !is_unchanged(entry)).map(|(key, entry)| (key, Some(*entry)));
            let removed = before.keys().filter(|key| !after.contains_key(*key)).map(|key| (key, None));
            let is_generator =
                matches!(step.kind, StepKind::Generate | StepKind::GeneratorMerge | StepKind::GeneratorReplace);
            for (_, entry) in self.state.shadowed.iter().filter(|(at, _)| is_generator && *at == step.at) {
                let event = KeyEvent { step: Arc::clone(step), entry: Some(entry.clone()) };
                history.entry(entry.name().into()).or_default().push(event);
            }
            for (key, entry) in set.chain(removed) {
                let event = KeyEvent { step: Arc::clone(step), entry: entry.cloned() };
                history.entry((*key).into()).or_default().push(event);
            }
            before = after;
        }
        history
    }
}
