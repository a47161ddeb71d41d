//! Template values whose text would change if a tool read the kustomization as data and wrote it again.

use cmgen_kustomize::Generation;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Node, Style};

use super::quoting::printed;
use crate::checks::Checks;
use crate::tree::walk;
use crate::{Finding, Fix, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&UNQUOTED_TEMPLATE_VALUE], generation: Some(check), ..Checks::NONE };

static UNQUOTED_TEMPLATE_VALUE: Rule = Rule {
    id: "unquoted-template-value",
    severity: Level::Warning,
    summary: "An unquoted value under `templateValues` changes if Argo CD rewrites the kustomization.",
    explanation: "cmgen gives a template each value as you wrote it. But for an Application with `patches`, Argo CD \
        first reads the kustomization as YAML 1.1 and writes it again. That turns `1.10` into `1.1`, `0644` into \
        `420` and `yes` into `true`, so the cluster gets a different file from the one that `cmgen build` shows you. \
        A value in quotes stays as it is.",
    fix: Some(
        "`--fix` puts the value in quotes. It skips a Secret's values, and words such as `no` and `off`, which are \
        false in a condition only without quotes.",
    ),
};

fn check(generation: &Generation, findings: &mut Vec<Finding>) {
    let Some(values) = &generation.args.template_values else { return };
    walk(values, &mut |value, _| {
        let Some(rewritten) = rewritten(value).filter(|rewritten| rewritten != value.text()) else { return };
        let is_secret = generation.object.is_secret() || value.holds_secret();
        let change = if is_secret { "this value".into() } else { format!("`{}` to `{rewritten}`", value.text()) };
        let is_false = rewritten == "false" && !is_secret;
        let help = if is_false { "put it in quotes if it is text, or write `false`" } else { "put it in quotes" };
        let diagnostic = Diagnostic::new(format!("Argo CD changes {change} if it rewrites this file")).at(value.span());
        let can_quote = !is_secret && !is_false && value.span().text() == value.text();
        let fix = Fix::keeping_output(value.span(), format!("\"{}\"", value.text())).filter(|_| can_quote);
        findings.push(UNQUOTED_TEMPLATE_VALUE.finding(diagnostic.help(help)).with_fix(fix));
    });
}

/// The text of an unquoted number or word after the rewrite, in which every number is a float for a while.
fn rewritten(value: &Node) -> Option<String> {
    value.as_scalar().filter(|scalar| scalar.written == Style::Plain && !scalar.explicit_tag && !value.is_null())?;
    printed(&value.as_yaml11().ok()?.through_json().ok()?)
}
