//! `options.rollout`: what an object's readers are to be told when its content changes.

use cmgen_resource::Rollout;
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Reading, Spanned, Text};

/// The object's rollout once `option` has been applied to the inherited one.
pub(crate) fn after(option: &Node, inherited: Option<&Rollout>) -> Result<Rollout> {
    let mut workloads = inherited.map(|inherited| inherited.workloads.clone()).unwrap_or_default();
    if option.is_list() {
        let named: Vec<Spanned<Text>> = cmgen_yaml::from_node(option, Reading::Kustomization)?;
        let is_valid =
            |text: &str| text.split_once('/').is_some_and(|(kind, name)| !kind.is_empty() && !name.is_empty());
        if let Some(odd) = named.iter().find(|workload| !is_valid(workload)) {
            return Err(Diagnostic::new("an entry of `rollout` must be `KIND/NAME`")
                .at(odd.span())
                .help("write it like `Deployment/orders`"));
        }
        if named.is_empty() {
            workloads.clear();
        }
        workloads.extend(named);
    } else if !cmgen_yaml::from_node::<bool>(option, Reading::Kustomization).map_err(|_| not_an_option(option))? {
        return Ok(Rollout { at: option.span().clone(), is_on: false, workloads: Vec::new() });
    }
    Ok(Rollout { at: option.span().clone(), is_on: true, workloads })
}

fn not_an_option(option: &Node) -> Diagnostic {
    Diagnostic::new("`rollout` must be `true`, `false` or a list of workloads")
        .at(option.span())
        .help("write `rollout: true`, or `rollout: [Deployment/orders]`")
}
