//! Recognises the generations of a generator by their names, their content and their metadata.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cmgen_resource::{Kind, base64};
use cmgen_source::Span;
use cmgen_yaml::{Entry, Node};

use crate::desired::Desired;
use crate::managed_fields::{KUBECTL, Manager};
use crate::object::Object;
use crate::owners;

/// Why an object that has a generator's name and a hash is not taken for one of its generations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// It has a label or an annotation, such as Argo CD's, that names another owner.
    OwnerMark {
        name: &'static str,
        owner: String,
    },
    /// It lacks the label of this name, has it in excess, or has another value for it.
    Label(String),
    /// This field manager applies it, and another one applies the build.
    FieldManager(String),
    NoCommonKey,
    /// The hash in its name is not that of its content.
    Content,
}

/// Gives `None` if everything shows that `candidate` is another generation of `desired`.
///
/// `current` is the build's own generation in the cluster, whose marks show who deploys the build. `field_manager` is
/// the name under which the user says that the build is applied.
pub(crate) fn mismatch(
    desired: &Desired,
    current: Option<&Object>,
    candidate: &Object,
    field_manager: Option<&str>,
) -> Option<Mismatch> {
    let built = &desired.object;
    let marks = owners::added_marks(candidate, built);
    if let Some(mark) = marks.iter().find(|mark| !current.into_iter().flat_map(owners::marks).any(|own| own == **mark))
    {
        return Some(Mismatch::OwnerMark { name: mark.name, owner: mark.owner.into() });
    }
    let unmarked = candidate.labels().keys().filter(|name| marks.iter().all(|mark| mark.name != *name));
    let mut labels = built.labels().keys().chain(unmarked);
    if let Some(name) = labels.find(|name| built.labels().get(*name) != candidate.labels().get(*name)) {
        return Some(Mismatch::Label(name.clone()));
    }
    let ours: BTreeSet<_> = current.into_iter().flat_map(named_appliers).chain(field_manager).collect();
    let theirs: BTreeSet<_> = named_appliers(candidate).collect();
    if let Some(name) = theirs.first().filter(|_| !ours.is_empty() && ours.is_disjoint(&theirs)) {
        return Some(Mismatch::FieldManager((*name).into()));
    }
    if built.keys().is_disjoint(&candidate.keys()) {
        return Some(Mismatch::NoCommonKey);
    }
    (!is_named_for_content(desired.id.kind(), candidate)).then_some(Mismatch::Content)
}

/// Lists the managers that apply an object's keys. kubectl's usual name is left out, because everyone shares it.
fn named_appliers(object: &Object) -> impl Iterator<Item = &str> {
    let appliers = Manager::all(object).filter(|it| it.is_server_side_apply() && it.keys().next().is_some());
    appliers.map(Manager::name).filter(|name| *name != KUBECTL)
}

/// Creation times are whole seconds, so versions, which count up, settle a tie.
pub(crate) fn sort_newest_first(objects: &mut [Object]) {
    objects.sort_by_cached_key(|Object { metadata, .. }| {
        let version = metadata.resource_version.as_deref().and_then(|version| version.parse::<u128>().ok());
        Reverse((metadata.creation_timestamp.clone(), version))
    });
}

/// Whether the name's suffix is the hash of the content, which shows that a generator made it and no one changed it.
///
/// The hash covers two things that the server does not keep, so each way of writing them is tried:
/// whether base64 had line breaks, and whether an empty `data` was there.
fn is_named_for_content(kind: Kind, object: &Object) -> bool {
    let Some((_, suffix)) = cmgen_namer::split_hash_suffix(object.name()) else { return false };
    [(true, false), (true, true), (false, false), (false, true)].into_iter().any(|(breaks_lines, has_empty_data)| {
        let manifest = as_built(kind, object, breaks_lines, has_empty_data);
        cmgen_namer::content_hash(&manifest).is_ok_and(|hash| hash == suffix)
    })
}

fn as_built(kind: Kind, object: &Object, breaks_lines: bool, has_empty_data: bool) -> Node {
    let nowhere = &Span::default();
    let map = |values: &BTreeMap<String, String>, is_base64: bool| {
        let node = |text: &str| match (is_base64 && breaks_lines).then(|| base64::decode(text)).flatten() {
            Some(bytes) => Node::string(base64::encode_lines(&bytes), nowhere),
            None => Node::string(text, nowhere),
        };
        Node::map(values.iter().map(|(key, text)| Entry::new(key.as_str(), node(text))).collect(), nowhere)
    };
    let mut fields = vec![Entry::new("kind", Node::string(kind.as_str(), nowhere))];
    if has_empty_data || !object.data.is_empty() {
        fields.push(Entry::new("data", map(&object.data, kind == Kind::Secret)));
    }
    if !object.binary_data.is_empty() {
        fields.push(Entry::new("binaryData", map(&object.binary_data, true)));
    }
    if kind == Kind::Secret {
        fields.push(Entry::new("type", Node::string(object.secret_type(), nowhere)));
    }
    Node::map(fields, nowhere)
}
