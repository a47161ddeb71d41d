//! A finished build and its surroundings, as the rules that need all of it see them.

use std::cell::{Cell, OnceCell};

use cmgen_kustomize::Build;
use cmgen_resource::readers::Readers;
use cmgen_resource::{Provided, Reference, Resource, provided_by, references_in};
use cmgen_source::Span;
use cmgen_workspace::{Target, Workspace};
use foldhash::HashMap;

/// Each suggestion looks at every name in the build, so only the first few findings get one.
const MAX_SUGGESTIONS: usize = 50;

/// What the command line says of the rules.
#[derive(Default)]
pub struct CheckFlags {
    /// Whether what only cmgen can build is a finding.
    pub portable: bool,
    /// The ids of the rules that are not reported.
    pub allow: Vec<String>,
    /// Whether the findings from before the selection's changes are left out.
    pub new_only: bool,
}

pub(crate) struct Context<'a> {
    pub workspace: &'a Workspace,
    pub flags: &'a CheckFlags,
    pub target: &'a Target,
    pub build: &'a Build,
    pub readers: Readers<'a>,
    /// What each object provides, and what each refers to.
    pub provided: Vec<(&'a Resource, Provided<'a>)>,
    pub references: Vec<(&'a Resource, Reference<'a>)>,
    suggestions: Cell<usize>,
    /// The entries that deleted an object, by its kind and name, and by its name alone.
    deletions: OnceCell<HashMap<(&'a str, &'a str), &'a Span>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(workspace: &'a Workspace, flags: &'a CheckFlags, target: &'a Target, build: &'a Build) -> Self {
        let (suggestions, deletions) = Default::default();
        let (readers, provided, references) =
            (Readers::index(&build.resources), of_each(build, provided_by), of_each(build, references_in));
        Self { workspace, flags, target, build, readers, provided, references, suggestions, deletions }
    }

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

fn of_each<'a, T>(build: &'a Build, find: fn(&'a Resource) -> Vec<T>) -> Vec<(&'a Resource, T)> {
    build.resources.iter().flat_map(|object| find(object).into_iter().map(move |found| (object, found))).collect()
}
