//! `rollout`: a checksum in the Pod template restarts the readers of an object whose name stays the same.

use std::collections::BTreeMap;

use cmgen_resource::readers::{Readers, pod_specs};
use cmgen_resource::{Resource, ResourceSet, Rollout, Slot, StepKind, replace_entries, replace_items, string_value};
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Node, Spanned, Text};
use foldhash::HashMap;

use crate::content_hash;

/// The prefix of the annotations.
pub const CHECKSUM_PREFIX: &str = "checksum/";

/// What Kubernetes allows for the part of an annotation's name after the slash.
const MAX_NAME_BYTES: usize = 63;

/// A workload's checksums, by annotation. A ConfigMap and a Secret of one name share theirs.
type Checksums = BTreeMap<String, Vec<Node>>;

/// `may_lack_objects` says that a workload which `rollout` names may be in a part that was not built.
pub fn add_checksums(set: &mut ResourceSet, may_lack_objects: bool, warnings: &mut Vec<Diagnostic>) -> Result<()> {
    let Some(first) = set.iter().find_map(|(_, object)| object.state.rollout.clone()) else { return Ok(()) };
    let by_workload = checksums(set, may_lack_objects)?;
    set.begin(StepKind::Metadata, &first.at);
    for (slot, checksums) in by_workload {
        set.edit(slot, |workload| {
            let specs: Vec<*const Node> = pod_specs(workload).into_iter().map(std::ptr::from_ref).collect();
            match replace_entries(&workload.root, |entry| annotate(&entry.value, &specs, &checksums))? {
                Some(root) => workload.root = root,
                None => warnings.push(
                    Diagnostic::new(format!("`rollout` cannot restart {}, which has no Pod template", workload.id()))
                        .at(checksums.values().flatten().next().map_or(&first.at, Node::span))
                        .related(workload.span(), "defined here"),
                ),
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn checksums(set: &ResourceSet, may_lack_objects: bool) -> Result<BTreeMap<Slot, Checksums>> {
    let readers = Readers::index(set.iter().map(|(_, object)| object));
    let slots: HashMap<*const Resource, Slot> = set.iter().map(|(slot, it)| (std::ptr::from_ref(it), slot)).collect();
    let mut by_workload: BTreeMap<Slot, Checksums> = BTreeMap::new();
    for (_, object) in set.iter() {
        let Some(Rollout { at, is_on: true, workloads }) = object.state.rollout.as_deref() else { continue };
        let mut restarted: Vec<Slot> = readers.of(object).map(|it| slots[&std::ptr::from_ref(it.workload)]).collect();
        for named in workloads {
            let found = find(set, named, object);
            if found.is_empty() && !may_lack_objects {
                return Err(no_workload(set, named));
            }
            restarted.extend(found);
        }
        restarted.sort_unstable();
        restarted.dedup();
        let mut checksum = string_value(content_hash(&object.root)?, at);
        // A short password can be worked out from its hash.
        if object.is_secret() || object.root.holds_secret() {
            checksum.mark_secret();
        }
        for slot in restarted {
            by_workload.entry(slot).or_default().entry(annotation_name(object)).or_default().push(checksum.clone());
        }
    }
    Ok(by_workload)
}

/// The workloads that have had this kind and name: those in the object's namespace, or else all.
fn find(set: &ResourceSet, named: &str, object: &Resource) -> Vec<Slot> {
    let (kind, name) = named.split_once('/').unwrap_or_default();
    let is_named = |it: &Resource| it.kind().eq_ignore_ascii_case(kind) && it.ids().any(|id| id.name == name);
    let all: Vec<_> = set.named(name).filter(|(_, it)| is_named(it)).collect();
    let is_near = |it: &Resource| it.id().effective_namespace() == object.id().effective_namespace();
    let has_near = all.iter().any(|(_, it)| is_near(it));
    all.into_iter().filter(|(_, it)| !has_near || is_near(it)).map(|(slot, _)| slot).collect()
}

fn no_workload(set: &ResourceSet, named: &Spanned<Text>) -> Diagnostic {
    let workloads = set.iter().filter(|(_, object)| !pod_specs(object).is_empty());
    let known: Vec<String> = workloads.map(|(_, it)| format!("{}/{}", it.kind(), it.first_id().name)).collect();
    Diagnostic::new(format!("`rollout` lists `{}`, which is not in this build", named.value))
        .at(named.span())
        .help("remove it; to clear an inherited list, write `rollout: []` in the overlay")
        .suggest(named, known.iter().map(String::as_str))
}

fn annotation_name(object: &Resource) -> String {
    let name = object.unhashed_name();
    [CHECKSUM_PREFIX, name[..name.floor_char_boundary(MAX_NAME_BYTES)].trim_end_matches(['-', '.'])].concat()
}

/// The tree with the checksums beside each Pod spec. `None` if it has no Pod template.
fn annotate(node: &Node, specs: &[*const Node], checksums: &Checksums) -> Result<Option<Node>> {
    if node.is_list() {
        return replace_items(node, |item| annotate(item, specs, checksums));
    }
    if !node.get("spec").is_some_and(|spec| specs.contains(&std::ptr::from_ref(spec))) {
        return replace_entries(node, |entry| annotate(&entry.value, specs, checksums));
    }
    let map_at = |parent: &Node, key| {
        parent.get(key).filter(|map| map.is_map()).cloned().unwrap_or_else(|| Node::map(Vec::new(), &Span::default()))
    };
    let (mut template, mut metadata) = (node.clone(), map_at(node, "metadata"));
    let mut annotations = map_at(&metadata, "annotations");
    for (name, parts) in checksums {
        let mut value = string_value(parts.iter().map(Node::text).collect::<Vec<_>>().join("-"), parts[0].span());
        if parts.iter().any(Node::holds_secret) {
            value.mark_secret();
        }
        annotations.insert(name, value);
    }
    metadata.insert("annotations", annotations);
    template.insert("metadata", metadata);
    Ok(Some(template))
}
