//! Literals whose quotes and spaces do not do what they seem to, and values that expect a shell.

use cmgen_kustomize::Generation;
use cmgen_resource::Resource;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Spanned, Style, Text};

use super::env_files::{ENV_WHITESPACE, LONE_QUOTE};
use crate::checks::Checks;
use crate::tree::by_key;
use crate::{Finding, Fix, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&LITERAL_CUT_AT_COMMENT, &UNEXPANDED_VARIABLE], generation: Some(check), ..Checks::NONE };

static LITERAL_CUT_AT_COMMENT: Rule = Rule {
    id: "literal-cut-at-comment",
    severity: Level::Error,
    summary: "A quoted literal is cut off at a `#`.",
    explanation: "YAML does not treat quotes after the `=` as quotes, so a `#` after a space starts a comment even \
        between them. Quote the whole entry. In a value without quotes, a `#` looks the same as a real comment, so it \
        is not reported.",
    fix: Some("`--unsafe-fixes` quotes the whole entry."),
};

pub(super) static UNEXPANDED_VARIABLE: Rule = Rule {
    id: "unexpanded-variable",
    severity: Level::Hint,
    summary: "A value refers to a variable in a way that is not expanded.",
    explanation: "The container gets the variable's name instead of its value. That is correct only if the program, a \
        shell or Flux expands it later.\n\n\
        - An env file or a literal refers to another key of its generator as `$KEY` or `${KEY}`.\n\
        - A key that becomes a variable refers to another variable as `$(NAME)`. The kubelet never expands a key.\n\
        - An `env` entry refers to an earlier variable as `$NAME` or `${NAME}`. The kubelet expands only `$(NAME)`.\n\
        - A container uses `$(NAME)`, but has no such variable.",
    fix: None,
};

fn check(generation: &Generation, findings: &mut Vec<Finding>) {
    let is_secret = generation.object.is_secret();
    findings.extend(generation.args.literals.iter().filter_map(|literal| mistake(literal, is_secret)));
    if !is_secret {
        unexpanded_variables(&generation.object, findings);
    }
}

fn unexpanded_variables(object: &Resource, findings: &mut Vec<Finding>) {
    let Some(data) = object.root.get("data") else { return };
    let mut keys = None;
    for (entry, _) in object.generated_keys().filter(|(_, origin)| !origin.is_whole_file()) {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mut names = entry
            .value
            .text()
            .split('$')
            .skip(1)
            .filter_map(|rest| rest.trim_start_matches('{').split(|c| !is_word(c)).next());
        if let Some(name) =
            names.find(|name| *name != entry.name() && keys.get_or_insert_with(|| by_key(data)).contains_key(name))
        {
            let diagnostic = Diagnostic::new(format!("`{name}` is not expanded in the value of `{}`", entry.name()))
                .at(entry.value.span())
                .help("write the actual value, unless something expands it later");
            findings.push(UNEXPANDED_VARIABLE.finding(diagnostic));
        }
    }
}

fn leading_space(literal: &Spanned<Text>, key: &str, value: &str, is_secret: bool) -> Option<Finding> {
    let spaces =
        Some(value.len() - value.trim_start_matches(' ').len()).filter(|&it| it > 0 && !value.contains('\n'))?;
    let at = literal.span();
    let start = at.range().start + at.text().find('=')? + 1;
    let written = at.source()?.span(start..start + spaces);
    let fix = Fix::changing_output(&written, "").filter(|_| !is_secret && written.text() == &value[..spaces]);
    let diagnostic =
        Diagnostic::new(format!("the value of `{}` starts with a space", key.trim())).at(at).help("remove it");
    Some(ENV_WHITESPACE.finding(diagnostic).with_fix(fix))
}

fn mistake(literal: &Spanned<Text>, is_secret: bool) -> Option<Finding> {
    let (key, value) = literal.split_once('=')?;
    let Some(quote) = value.chars().next().filter(|quote| matches!(quote, '"' | '\'')) else {
        return leading_space(literal, key, value, is_secret);
    };
    let diagnostic = |problem: &str| Diagnostic::new(format!("the value of `{key}` {problem}")).at(literal.span());
    if let Some(inner) = value[1..].strip_suffix(quote) {
        let diagnostic = || diagnostic("loses its first and last quote, but keeps the quotes between them");
        return inner.replace("\\\"", "").contains(quote).then(|| LONE_QUOTE.finding(diagnostic()));
    }
    if value[1..].contains(quote) {
        return None;
    }
    let Some(closing) = closing_quote_in_comment(literal, quote) else {
        let diagnostic =
            diagnostic("starts with a quote that is never closed").help("remove the quote, unless it is intentional");
        return Some(LONE_QUOTE.finding(diagnostic));
    };
    let whole = literal.span().source()?.span(literal.span().range().start..closing + 1);
    let fix = Fix::changing_output(&whole, format!("'{}'", whole.text().replace('\'', "''")));
    let diagnostic = diagnostic("is cut off at `#`, which starts a comment").help("put the whole entry in quotes");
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
