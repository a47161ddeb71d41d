//! Flux Kustomizations that wait for each other, or deploy each other.

use cmgen_gitops::{App, Member, Reference};
use cmgen_resource::secrecy::text_of;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use crate::checks::Checks;
use crate::survey::Survey;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks { rules: &[&APP_CYCLE], all_targets: Some(check), ..Checks::NONE };

static APP_CYCLE: Rule = Rule {
    id: "app-cycle",
    severity: Level::Error,
    summary: "Flux Kustomizations wait for each other, or deploy each other.",
    explanation: "With a cycle in `dependsOn`, none of them ever becomes ready. Two that deploy each other can never \
        be removed, and each overwrites the other. Remove one dependency from the cycle. A Kustomization that deploys \
        only itself, as `flux-system` does, is normal.",
    fix: None,
};

/// This needs no build, so an app that fails is checked too.
fn check(survey: &mut Survey<'_>) {
    let mut cycles = Cycles::default();
    for checked in &mut survey.checked {
        let Some(app) = checked.target.flux_app() else { continue };
        checked.findings.extend(cycles.through(app));
        checked.findings.extend(app.deploys_ancestor.iter().map(|at| {
            let message = format!("`{}` deploys a Kustomization that deploys `{0}` in turn", app.name);
            APP_CYCLE.finding(Diagnostic::new(message).at(at).help("let only one of them deploy the other"))
        }));
    }
}

/// Finds cycles of `dependsOn`. What is known to lead to none is not followed again, so the search stays linear.
#[derive(Default)]
struct Cycles {
    without_cycle: HashSet<*const Member>,
}

impl Cycles {
    /// The first cycle that the app waits for. It is placed at its first name, so that each app gives the same finding.
    fn through(&mut self, app: &App) -> Option<Finding> {
        let own = Reference {
            kind: "Kustomization",
            namespace: &app.namespace,
            name: app.object.get_in(&["metadata", "name"])?,
            is_optional: false,
        };
        let start = app.home.find(&own)?;
        let mut path = vec![(start, start.dependencies(), own.name)];
        let mut on_path = HashMap::from_iter([(std::ptr::from_ref(start), 0)]);
        while let Some((member, rest, link)) = path.last_mut() {
            let Some(next) = rest.next() else {
                self.without_cycle.insert(*member);
                on_path.remove(&std::ptr::from_ref(*member));
                path.pop();
                continue;
            };
            *link = next.name;
            let Some(found) = app.home.find(&next).filter(|it| !self.without_cycle.contains(&std::ptr::from_ref(*it)))
            else {
                continue;
            };
            if let Some(first) = on_path.insert(found, path.len()) {
                let mut links: Vec<&Node> = path[first..].iter().map(|(_, _, link)| *link).collect();
                let least = (0..links.len()).min_by_key(|&index| links[index].text())?;
                links.rotate_left(least);
                let names = Vec::from_iter(links.iter().take(20).map(|link| text_of(link))).join(" → ");
                let message = format!("`dependsOn` creates a cycle: {names} → {}", text_of(links[0]));
                return Some(
                    APP_CYCLE
                        .finding(Diagnostic::new(message).at(links[0].span()).help("remove one of these dependencies")),
                );
            }
            path.push((found, found.dependencies(), next.name));
        }
        None
    }
}
