//! An `apiVersion` and `kind` that no cluster serves. One that an older or newer cluster may serve is accepted.

use cmgen_resource::Gvk;
use cmgen_yaml::Node;

use super::is_builtin_group;
use crate::placeholder::has_placeholder;
use crate::spelling::misspelling_of;
use crate::table::Table;
use crate::violation::{Violation, ViolationKind, shown};

/// For an object whose `apiVersion` and `kind` are not in the table.
pub(super) fn check(object: &Node, gvk: &Gvk, table: &Table) -> Option<Violation> {
    let is_filled_in_later = || has_placeholder(object.text_in(&["apiVersion"])) || has_placeholder(&gvk.kind);
    fault(object, gvk, table).filter(|_| !is_filled_in_later())
}

fn fault(object: &Node, gvk: &Gvk, table: &Table) -> Option<Violation> {
    let builtin = table.kinds_named(&gvk.kind).iter().max_by_key(|kind| (kind.group == gvk.group, kind.version));
    let help = || match builtin {
        Some(kind) => format!("write `apiVersion: {}`", kind.api_version()),
        None => "write the group and the version, such as `apiVersion: example.com/v1`".into(),
    };
    let violation = |node, problem: String, help| Some(Violation::new(ViolationKind::ApiVersion, node, problem, help));
    let Some(written) = object.get("apiVersion").filter(|written| !written.text_or_empty().is_empty()) else {
        let misspelt = object.entries().iter().find(|entry| misspelling_of(entry.name(), ["apiVersion"]).is_some());
        let at = misspelt.map_or(object, |entry| &entry.key);
        return violation(object, "has no `apiVersion`".into(), help()).map(|violation| violation.at(at));
    };
    let is_never_served = match builtin {
        _ if gvk.group.is_empty() && gvk.version.contains('.') => true,
        Some(kind) if kind.group == gvk.group => !is_version(&gvk.version) || gvk.group.is_empty(),
        // Many kinds began in `extensions`, but it never had a stable version.
        Some(_) if is_builtin_group(&gvk.group) => !gvk.version.contains("alpha") && !gvk.version.contains("beta"),
        // A custom resource's group has a dot.
        Some(kind) => !gvk.group.contains('.') || strsim::osa_distance(&gvk.group, kind.group) == 1,
        None => false,
    };
    if is_never_served {
        return violation(written, format!("is {}, which has no {}", shown(written), gvk.kind), help());
    }
    let siblings = table.kinds().filter(|kind| kind.group == gvk.group && builtin.is_none()).map(|kind| kind.name);
    let (kind, meant) = (object.get("kind")?, misspelling_of(&gvk.kind, siblings)?);
    violation(kind, format!("is not a kind of {}", shown(written)), format!("did you mean `{meant}`?"))
}

/// `v1`, `v2beta1` and the like.
fn is_version(text: &str) -> bool {
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    text.strip_prefix('v').is_some_and(|rest| match rest.split_once("alpha").or(rest.split_once("beta")) {
        Some((major, minor)) => is_number(major) && is_number(minor),
        None => is_number(rest),
    })
}
