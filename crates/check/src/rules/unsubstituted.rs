//! Flux variables that reach the cluster as they are written.

use cmgen_gitops::{App, Controller, Variables, expressions, is_substitution_disabled};
use cmgen_resource::{Resource, base64};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::Node;

use crate::checks::Checks;
use crate::context::Context;
use crate::tree::{Trail, first_title, key_above, walk};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks { rules: &[&UNSUBSTITUTED_VARIABLE], build: Some(check), ..Checks::NONE };

static UNSUBSTITUTED_VARIABLE: Rule = Rule {
    id: "unsubstituted-variable",
    severity: Level::Warning,
    summary: "A Flux variable is never substituted.",
    explanation: "Flux substitutes nothing, not even defaults, in a Kustomization that has no variables under \
        `postBuild`. A Kustomization does not inherit those of its parent. The rule then reports `${name:=default}`, \
        and `${name}` if the parent has that variable, in values of one line outside commands. Add `postBuild`.\n\n\
        Flux also does not look inside base64, so it misses the variables in a generated Secret. Write that Secret as \
        a manifest with `stringData`.",
    fix: None,
};

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let Some(app) = context.target.app().filter(|app| app.controller == Controller::Flux && !app.is_implied) else {
        return;
    };
    let inherited = context.target.parent().and_then(|parent| parent.variables.as_ref());
    for object in context.build.resources.iter().filter(|object| !is_substitution_disabled(object)) {
        match &app.variables {
            Some(variables) if object.is_secret() => findings.extend(hidden_in_base64(object, variables)),
            // The spec of a Kustomization may hold variables for that Kustomization's own substitution.
            None if Controller::of(object.id()).is_none() && object.kind() != "CustomResourceDefinition" => {
                walk(&object.root, &mut |value, trail| findings.extend(left_as_written(value, trail, app, inherited)));
            }
            _ => {}
        }
    }
}

fn left_as_written(value: &Node, trail: &Trail<'_>, app: &App, inherited: Option<&Variables>) -> Option<Finding> {
    let text = Some(value.text()).filter(|text| text.contains("${") && !text.trim_end().contains('\n'))?;
    if matches!(key_above(trail, 0), "command" | "args" | "script") || value.holds_secret() {
        return None;
    }
    let is_inherited = |name: &str| inherited.is_some_and(|variables| variables.get(name).is_some());
    let expression = expressions(text).into_iter().find(|it| it.operator == ":=" || is_inherited(it.name))?;
    let diagnostic =
        Diagnostic::new(format!("the variable `{}` reaches the cluster as it is written", expression.name))
            .at(&expression.span_in(value))
            .related(app.span(), "this Kustomization has no variables, so Flux substitutes nothing")
            .help("give the Kustomization `postBuild` with at least one variable");
    Some(UNSUBSTITUTED_VARIABLE.finding(diagnostic))
}

fn hidden_in_base64<'a>(secret: &'a Resource, variables: &'a Variables) -> impl Iterator<Item = Finding> {
    secret.root.get("data").into_iter().flat_map(Node::entries).filter_map(move |entry| {
        let text = String::from_utf8(base64::decode(entry.value.text())?).ok()?;
        let variable = expressions(&text).iter().find_map(|expression| variables.get(expression.name))?;
        let message =
            format!("base64 hides the variable `{}` from Flux, in {}", variable.name.text(), first_title(secret));
        let diagnostic = Diagnostic::new(message).at(entry.key.span()).at(secret.span());
        Some(
            UNSUBSTITUTED_VARIABLE
                .finding(diagnostic.help("write the Secret as a manifest, with this key under `stringData`")),
        )
    })
}
