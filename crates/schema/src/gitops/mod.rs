//! The custom resources of Flux and Argo CD, whose definitions most repositories that use them do not hold.

use std::sync::LazyLock;

use cmgen_resource::Gvk;
use cmgen_yaml::Node;

use crate::table::Table;
use crate::violation::{Violation, ViolationKind};
use crate::walk::Walk;

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::read(include_str!("flux_and_argocd.txt")));

/// Whether the table of Flux and Argo CD has this version of this kind.
pub fn is_gitops_kind(gvk: &Gvk) -> bool {
    TABLE.type_of(gvk).is_some()
}

/// Finds misspelt fields, misplaced fields and wrong types. Any other field may come from another release.
pub fn validate_gitops(object: &Node) -> Vec<Violation> {
    let gvk = Gvk::from_api_version(object.text_in(&["apiVersion"]), object.text_in(&["kind"]));
    let Some(id) = TABLE.type_of(&gvk) else { return Vec::new() };
    let mut walk = Walk::new(&TABLE.schema, None);
    walk.visit(object, id);
    let mut violations = walk.finish();
    violations.retain(|violation| violation.kind != ViolationKind::NotInSchema);
    violations
}
