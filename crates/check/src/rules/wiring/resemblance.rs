//! Finds the object of a build that an unanswered reference was meant for.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;

use cmgen_resource::{Provided, Reference, Resource};
use cmgen_source::Span;
use foldhash::HashSet;

use crate::context::Context;
use crate::slips::Spelling;
use crate::tree::{first_title, key_above, walk};

/// Each search looks at every object of the build, so there is a limit to them.
const MAX_SEARCHES: usize = 200;

/// Words that say only what kind of thing a name is for. People mix them up, and forget them.
const KIND_WORDS: [&str; 17] = [
    "cm",
    "conf",
    "config",
    "configmap",
    "configs",
    "credentials",
    "creds",
    "env",
    "secret",
    "secrets",
    "claim",
    "data",
    "pvc",
    "storage",
    "volume",
    "sa",
    "serviceaccount",
];

/// Why a reference is taken for a mistake, and not for one to an object that is made elsewhere.
#[derive(Clone)]
pub(super) struct Evidence {
    pub at: Span,
    pub label: String,
    pub help: String,
}

impl Evidence {
    pub(super) fn of_name(at: &Span, name: &str, label: impl Into<String>) -> Self {
        Self { at: at.clone(), label: label.into(), help: format!("did you mean `{name}`?") }
    }

    pub(super) fn of_namespace(at: &Span, namespace: &str, wanted: &str) -> Self {
        let label = format!("this one is in namespace `{namespace}`, where nothing reads it");
        Self { at: at.clone(), label, help: format!("move it to namespace `{wanted}`") }
    }
}

/// A namespace that is not written, or that is still a variable, may become any.
pub(super) fn may_be_same_namespace(one: &str, other: &str) -> bool {
    one == other || [one, other].iter().any(|namespace| namespace.is_empty() || namespace.contains(['$', '{']))
}

pub(super) struct Candidates<'a, 'b> {
    context: &'a Context<'b>,
    /// By kind, the names that ConfigMaps and Secrets have had before.
    earlier_names: HashSet<(&'a str, &'a str)>,
    /// Each kind, name and namespace that a reference asks for.
    asked_for: HashSet<(&'a str, &'a str, &'a str)>,
    /// The same without the namespaces.
    asked_for_anywhere: HashSet<(&'a str, &'a str)>,
    /// The texts of the build that may be references in fields that are not known as such.
    texts: OnceCell<HashSet<&'a str>>,
    searches: Cell<usize>,
}

impl<'a, 'b> Candidates<'a, 'b> {
    pub(super) fn of(context: &'a Context<'b>) -> Self {
        let holders = context.build.resources.iter().filter(|object| object.holds_keys());
        let earlier_names =
            holders.flat_map(|object| earlier_names(object).map(|name| (object.kind(), name))).collect();
        let references = context.references.iter().map(|(_, reference)| reference);
        let asked_for = references.clone().map(|it| (it.kind, it.name.text(), it.namespace)).collect();
        let asked_for_anywhere = references.map(|it| (it.kind, it.name.text())).collect();
        Self { context, earlier_names, asked_for, asked_for_anywhere, texts: OnceCell::new(), searches: Cell::new(0) }
    }

    /// Whether it is a `stale-reference`, or a `reference-across-namespaces`.
    pub(super) fn was_renamed(&self, reference: &Reference<'_>) -> bool {
        self.earlier_names.contains(&(reference.kind, reference.name.text()))
    }

    pub(super) fn evidence(&self, reference: &Reference<'_>) -> Option<Evidence> {
        if self.searches.replace(self.searches.get() + 1) >= MAX_SEARCHES {
            return None;
        }
        let of_kind = self.context.provided.iter().filter(|(_, it)| it.kind == reference.kind && !it.is_by_product);
        let mut public = of_kind.filter(|(object, _)| !object.root.get("metadata").is_some_and(|it| it.holds_secret()));
        public.find_map(|(object, provided)| self.compare(reference, object, provided))
    }

    fn compare(&self, reference: &Reference<'_>, object: &Resource, provided: &Provided<'_>) -> Option<Evidence> {
        let wanted = reference.name.text();
        if !may_be_same_namespace(provided.namespace, reference.namespace) {
            let is_misplaced =
                provided.name == wanted && !self.asked_for.contains(&(provided.kind, wanted, provided.namespace));
            return is_misplaced.then(|| Evidence::of_namespace(provided.at, provided.namespace, reference.namespace));
        }
        // A reference follows the object's prefix and hash, so it should have the name as it was first written.
        let written = if object.kind() == provided.kind { object.first_id().name } else { &provided.name };
        let is_unread = || {
            !self.asked_for_anywhere.contains(&(provided.kind, &*provided.name))
                && !self.texts().contains(&*provided.name)
        };
        if object.ids().any(|id| id.name == wanted) && is_unread() {
            let label = format!("{} is applied as {} `{}`", first_title(object), provided.kind, provided.name);
            return Some(Evidence::of_name(provided.at, &provided.name, label));
        }
        let (own, meant) = (Spelling::of(wanted), Spelling::of(written));
        if own.is_slip_for(&meant) {
            return Some(Evidence::of_name(provided.at, written, "this one has almost the same name"));
        }
        let file_name = provided.at.path().and_then(|path| path.file_name()?.to_str()?.split('.').next());
        // Many Secrets and accounts are made elsewhere, under names that start like those of the repository.
        // So are the dashboards that charts publish.
        let is_dashboard = wanted.contains("dashboard");
        let extra_words = usize::from(matches!(provided.kind, "ConfigMap" | "PersistentVolumeClaim") && !is_dashboard);
        let is_alike = has_same_subject(&own, &meant, extra_words) || file_name == Some(wanted);
        (is_alike && is_unread()).then(|| Evidence::of_name(provided.at, written, "nothing reads this one"))
    }

    fn texts(&self) -> &HashSet<&'a str> {
        self.texts.get_or_init(|| {
            let definitions = self.context.provided.iter().map(|(_, it)| it.at);
            let known = definitions.chain(self.context.references.iter().map(|(_, it)| it.name.span()));
            let known: HashSet<_> = known.map(std::ptr::from_ref).collect();
            let mut texts = HashSet::default();
            for object in self.context.build.resources.iter().filter(|it| it.kind() != "CustomResourceDefinition") {
                walk(&object.root, &mut |value, trail| {
                    let may_refer = || (0..3).any(|steps| may_name_an_object(key_above(trail, steps)));
                    let text = value.text();
                    if value.is_scalar() && !known.contains(&std::ptr::from_ref(value.span())) && may_refer() {
                        texts.extend(text.rsplit(['=', '/']).next());
                    }
                });
            }
            texts
        })
    }
}

/// A replacement and `patchesJson6902` rename without leaving an id, so this goes by the history.
fn earlier_names(object: &Resource) -> impl Iterator<Item = &str> {
    let names = object.history().iter().map(|outcome| outcome.root.text_in(&["metadata", "name"]));
    names.filter(|name| *name != object.name())
}

fn may_name_an_object(field: &str) -> bool {
    let parts = ["ecret", "onfig", "laim", "ccount", "redential", "Ref", "From"];
    // With these fields, an ExternalSecret names something in a store outside the cluster.
    let is_remote = matches!(field, "dataFrom" | "remoteRef");
    matches!(field, "args" | "command" | "value") || (!is_remote && parts.iter().any(|part| field.contains(part)))
}

/// Whether two names have the same words, apart from words such as `config` and from `extra_words` others.
fn has_same_subject(one: &Spelling, other: &Spelling, extra_words: usize) -> bool {
    let subject = |name| BTreeSet::from_iter(Spelling::words(name).filter(|word| !KIND_WORDS.contains(word)));
    let (ones, others) = (subject(one), subject(other));
    !ones.is_empty() && !others.is_empty() && ones.symmetric_difference(&others).count() <= extra_words
}
