//! Literals whose quotes do not do what they seem to.

use cmgen_kustomize::Generation;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Spanned, Style, Text};

use crate::check::{Finding, Fix, Rule};

pub(super) static LITERAL_CUT_AT_COMMENT: Rule = Rule {
    id: "literal-cut-at-comment",
    severity: Level::Error,
    summary: "A quoted literal is cut at a `#`.",
    explanation: "Quotes after the `=` mean nothing to YAML, so a `#` after a space starts a comment inside them. \
        Quote the whole entry. Without quotes, a `#` cannot be told from a real comment and is let pass.",
    fix: Some("`--unsafe-fixes` quotes the whole entry."),
};

pub(super) static LONE_QUOTE: Rule = Rule {
    id: "lone-quote",
    severity: Level::Hint,
    summary: "A value keeps a quote that has no partner.",
    explanation: "A quote that opens a value and is never closed stays in it. A literal such as `\"a\" or \"b\"` \
        loses its first and last quote, and keeps the two inside.",
    fix: None,
};

pub(super) fn check(generation: &Generation, findings: &mut Vec<Finding>) {
    let is_secret = generation.object.is_secret();
    findings.extend(generation.args.literals.iter().filter_map(|literal| mistake(literal, is_secret)));
}

fn mistake(literal: &Spanned<Text>, is_secret: bool) -> Option<Finding> {
    let (key, value) = literal.split_once('=')?;
    let quote = value.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let diagnostic = |problem: &str| Diagnostic::new(format!("the value of `{key}` {problem}")).at(literal.span());
    if let Some(inner) = value[1..].strip_suffix(quote) {
        let diagnostic = || diagnostic("loses its first and last quote, and keeps those between");
        return inner.replace("\\\"", "").contains(quote).then(|| LONE_QUOTE.finding(diagnostic()));
    }
    if value[1..].contains(quote) {
        return None;
    }
    let Some(closing) = closing_quote_in_comment(literal, quote) else {
        let diagnostic = diagnostic("starts with a quote that is never closed").help("remove it, unless it is meant");
        return Some(LONE_QUOTE.finding(diagnostic));
    };
    let whole = literal.span().source()?.span(literal.span().range().start..closing + 1);
    let fix = Fix::changing_output(&whole, format!("'{}'", whole.text().replace('\'', "''")));
    let diagnostic = diagnostic("is cut at `#`, which starts a comment").help("put the whole entry in quotes");
    Some(
        LITERAL_CUT_AT_COMMENT.finding(diagnostic).with_fix(fix.filter(|_| !is_secret && !whole.text().contains('\n'))),
    )
}

fn closing_quote_in_comment(literal: &Spanned<Text>, quote: char) -> Option<usize> {
    literal.node.as_scalar().filter(|scalar| scalar.written == Style::Plain)?;
    let end = literal.span().range().end;
    let after = &literal.span().source()?.text()[end..];
    let comment = after.trim_start_matches([' ', '\t']).starts_with('#').then(|| after.lines().next())??;
    comment.find(quote).map(|at| end + at)
}
