//! Kubernetes' own kinds, and the parts of an object that are alike for all kinds.

mod access;
mod api_version;
mod constraints;
mod names;
mod pod;
mod relations;
mod service;
mod workload;

use std::sync::LazyLock;

use cmgen_resource::Gvk;
use cmgen_yaml::Node;
use foldhash::HashMap;

use self::relations::Relation;
use crate::model::{JsonTypes, Type, TypeId};
use crate::table::Table;
use crate::violation::Violation;
use crate::walk::Walk;

/// The release that the table was made from.
pub const KUBERNETES_VERSION: &str = "1.34";

/// It is read on first use, so that a plain build pays nothing for it.
static BUILTIN: LazyLock<Builtin> = LazyLock::new(Builtin::read);

struct Builtin {
    table: Table,
    relations: HashMap<TypeId, Vec<&'static Relation>>,
    /// The type of an object whose kind is not in the table. It knows only `metadata`.
    any_object: TypeId,
}

impl Builtin {
    fn read() -> Self {
        let mut table = Table::read(include_str!("kubernetes.txt"));
        constraints::add_to(&mut table);
        let mut any_object = Type::of(JsonTypes::MAP);
        any_object.set_field("metadata", table.named("ObjectMeta"));
        Self { any_object: table.schema.add(any_object), relations: relations::by_type(&table), table }
    }
}

/// Whether the table has this version of this kind.
pub fn is_builtin(gvk: &Gvk) -> bool {
    BUILTIN.table.type_of(gvk).is_some()
}

/// Whether this API group is or was Kubernetes' own.
pub fn is_builtin_group(group: &str) -> bool {
    group == "extensions" || BUILTIN.table.kinds().any(|kind| kind.group == group)
}

/// Checks all of a built-in object, and the `apiVersion` and `metadata` of any other.
pub fn validate(object: &Node) -> Vec<Violation> {
    let Builtin { table, any_object, .. } = &*BUILTIN;
    let gvk = Gvk::from_api_version(object.text_in(&["apiVersion"]), object.text_in(&["kind"]));
    let known = table.type_of(&gvk);
    let mut walk = Walk::new(&table.schema, Some(check_relations));
    if known.is_none()
        && let Some(violation) = api_version::check(object, &gvk, table)
    {
        walk.report_below(object, violation);
    }
    names::check(object, &gvk).for_each(|violation| walk.report_below(object, violation));
    walk.visit(object, known.unwrap_or(*any_object));
    walk.finish()
}

fn check_relations(id: TypeId, map: &Node, walk: &mut Walk<'_>) {
    for relation in BUILTIN.relations.get(&id).into_iter().flatten() {
        relation.check(id, map, walk);
    }
}
