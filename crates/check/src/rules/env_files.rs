//! Env files that were written for a shell or for dotenv. kustomize takes each line literally.

use std::sync::Arc;

use cmgen_kustomize::Generation;
use cmgen_resource::KeySource;
use cmgen_resource::server::is_valid_key;
use cmgen_source::{Diagnostic, Level, Source, Span};

use crate::checks::Checks;
use crate::{Finding, Fix, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&ENV_QUOTES, &ENV_COMMENT, &ENV_WHITESPACE, &ENV_INCOMPLETE_LINE, &ENV_MULTI_LINE, &LONE_QUOTE],
    generation: Some(check),
    ..Checks::NONE
};

static ENV_QUOTES: Rule = Rule {
    id: "env-quotes",
    severity: Level::Warning,
    summary: "The quotes around a value in an env file become part of it.",
    explanation: "kustomize removes the outer quotes of a literal, but not those in an env file, so the container \
        sees them. Remove them, or list the file under `dotenvs`.",
    fix: Some("`--unsafe-fixes` removes the quotes, unless there are escapes between them."),
};

static ENV_COMMENT: Rule = Rule {
    id: "env-comment",
    severity: Level::Warning,
    summary: "A comment after a value in an env file becomes part of it.",
    explanation: "Only a line that starts with `#` is a comment. A `#` without a space on both sides, as in a URL or \
        a colour, is not reported.",
    fix: Some("`--unsafe-fixes` moves the comment to a line of its own."),
};

pub(super) static ENV_WHITESPACE: Rule = Rule {
    id: "env-whitespace",
    severity: Level::Warning,
    summary: "A value in an env file starts or ends with a space, or the value of a literal starts with a space.",
    explanation: "The space reaches the container, where it is hard to see and breaks comparisons, numbers and URLs.",
    fix: Some("`--unsafe-fixes` removes the spaces."),
};

static ENV_INCOMPLETE_LINE: Rule = Rule {
    id: "env-incomplete-line",
    severity: Level::Warning,
    summary: "A line of an env file has no `=`, or nothing before it.",
    explanation: "A line without `=` sets an empty value. Unlike in Docker, the value is not read from the \
        environment. A line without a key is skipped. `KEY=` is treated as intentional, and is not reported.",
    fix: Some("`--fix` adds the missing `=`, and turns a line without a key into a comment."),
};

static ENV_MULTI_LINE: Rule = Rule {
    id: "env-multi-line",
    severity: Level::Error,
    summary: "A value in an env file continues over several lines.",
    explanation: "Quotes and backslashes do not join lines in an env file. The value ends with its first line, and \
        each further line becomes a key. Put the value into a file under `files`, or list the env file under \
        `dotenvs`.",
    fix: None,
};

pub(super) static LONE_QUOTE: Rule = Rule {
    id: "lone-quote",
    severity: Level::Hint,
    summary: "A value contains an unmatched quote.",
    explanation: "A quote that opens a value and is never closed stays in the value. A literal such as `\"a\" or \
        \"b\"` loses its first and last quote, and keeps the two inside.",
    fix: None,
};

fn check(generation: &Generation, findings: &mut Vec<Finding>) {
    let origins = generation.object.generated_keys().map(|(_, origin)| origin);
    let mut files: Vec<_> = origins.filter(|it| it.source == KeySource::EnvFile).filter_map(|it| it.file()).collect();
    files.dedup_by(|one, other| Arc::ptr_eq(one, other));
    for file in files {
        check_file(file, findings);
    }
}

/// A line that is neither blank nor a comment, without its indentation.
struct Line<'a> {
    file: &'a Arc<Source>,
    start: usize,
    text: &'a str,
}

fn check_file(file: &Arc<Source>, findings: &mut Vec<Finding>) {
    let mut end = 0;
    let lines = file.text().split_inclusive('\n').map(|line| {
        end += line.len();
        let text = line.trim_start();
        Line { file, start: end - text.len(), text: text.trim_end_matches(['\r', '\n']) }
    });
    let lines: Vec<Line<'_>> = lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).collect();
    let mut rest = &lines[..];
    while let Some((line, later)) = rest.split_first() {
        let continued = line.continuation(later);
        match later[..continued].last() {
            Some(last) => findings.push(line.multi_line(last, continued)),
            None => findings.extend(line.mistake()),
        }
        rest = &later[continued..];
    }
}

impl Line<'_> {
    fn span(&self, from: usize, to: usize) -> Span {
        self.file.span(self.start + from..self.start + to)
    }

    fn value(&self) -> &str {
        self.text.split_once('=').map_or("", |(_, value)| value)
    }

    /// "the value of `KEY`". In a Secret's file, what is no plain key may be a piece of a value.
    fn subject(&self) -> String {
        let key = self.text.split('=').next().unwrap_or_default().trim_start_matches("export ").trim();
        let is_doubtful = !is_valid_key(key) || self.value().trim_matches('=').is_empty();
        if self.file.is_secret() && is_doubtful { "this value".into() } else { format!("the value of `{key}`") }
    }

    fn open_quote(&self) -> Option<char> {
        let value = self.value().trim_start();
        value.chars().next().filter(|&quote| matches!(quote, '"' | '\'') && !value[1..].contains(quote))
    }

    /// How many of the later lines were meant as part of this value.
    fn continuation(&self, later: &[Self]) -> usize {
        let is_pair = |line: &Self| line.text.split_once('=').is_some_and(|(key, _)| is_valid_key(key));
        match self.open_quote() {
            Some(quote) => {
                let closing = later.iter().position(|line| line.text.replace("\\\"", "").contains(quote));
                let closes = |line: &Self| {
                    line.text.trim_end().ends_with(quote) && line.text.replace("\\\"", "").matches(quote).count() == 1
                };
                closing.filter(|&index| closes(&later[index])).map_or(0, |index| index + 1)
            }
            None if self.text.ends_with('\\') => later.iter().take_while(|line| !is_pair(line)).count(),
            None => 0,
        }
    }

    fn multi_line(&self, last: &Self, count: usize) -> Finding {
        let rest = if count == 1 {
            "the next line becomes a key".into()
        } else {
            format!("the next {count} lines become keys")
        };
        let diagnostic = Diagnostic::new(format!("{} ends with this line, and {rest}", self.subject()))
            .at(&self.span(0, self.text.len()))
            .related(&last.span(0, last.text.len()), "it was probably meant to end here")
            .help("put the value into a file under `files`, or list this file under `dotenvs`");
        ENV_MULTI_LINE.finding(diagnostic)
    }

    fn mistake(&self) -> Option<Finding> {
        let (subject, end) = (|| self.subject(), self.text.len());
        let found = |rule: &'static Rule, at: &Span, message: String, help: &str, fix: Option<Fix>| {
            Some(rule.finding(Diagnostic::new(message).at(at).help(help)).with_fix(fix))
        };
        let Some((key, value)) = self.text.split_once('=') else {
            let fix = Fix::keeping_output(&self.span(end, end), "=").filter(|_| is_valid_key(self.text));
            let message = format!("this line has no `=`, so {} is empty", subject());
            return found(
                &ENV_INCOMPLETE_LINE,
                &self.span(0, end),
                message,
                "write `KEY=VALUE`; the environment is not read",
                fix,
            );
        };
        if key.is_empty() {
            let (message, fix) =
                ("this line has no key, and is skipped".into(), Fix::keeping_output(&self.span(0, 0), "# "));
            return found(&ENV_INCOMPLETE_LINE, &self.span(0, end), message, "write `KEY=VALUE`", fix);
        }
        let at = self.span(end - value.len(), end);
        let bare = value.trim();
        let quoted = ['"', '\''].into_iter().find_map(|quote| {
            let inner = bare.strip_prefix(quote)?.strip_suffix(quote)?;
            (!inner.replace("\\\"", "").contains(quote)).then_some(inner)
        });
        if let Some(inner) = quoted {
            let fix = Fix::changing_output(&at, inner)
                .filter(|_| !inner.contains('\\') && inner.trim() == inner && comment_in(inner).is_none());
            let help = "remove them, or list the file under `dotenvs`";
            found(&ENV_QUOTES, &at, format!("the quotes are part of {}", subject()), help, fix)
        } else if let Some(hash) = comment_in(value) {
            let comment = self.span(end - value.len() + hash, end);
            let line_break = if self.file.text()[self.start + end..].starts_with('\r') { "\r\n" } else { "\n" };
            let end_of_value = self.span(end - value.len() + value[..hash].trim_end().len(), end);
            let fix = Fix::changing_output(&self.span(0, 0), format!("{}{line_break}", comment.text()));
            let fix = fix.and_then(|fix| fix.and(&end_of_value, ""));
            found(
                &ENV_COMMENT,
                &comment,
                format!("this comment is part of {}", subject()),
                "move the comment to its own line",
                fix,
            )
        } else if bare != value {
            let side = if value.ends_with(char::is_whitespace) { "ends" } else { "starts" };
            let fix = Fix::changing_output(&at, bare);
            found(&ENV_WHITESPACE, &at, format!("{} {side} with a space", subject()), "remove it", fix)
        } else {
            self.open_quote()?;
            found(
                &LONE_QUOTE,
                &at,
                format!("{} starts with a quote that is never closed", subject()),
                "remove the quote, unless it is intentional",
                None,
            )
        }
    }
}

/// Where a `#` with a space on each side stands, outside the quotes that the value may start with.
fn comment_in(value: &str) -> Option<usize> {
    let quote = value.chars().next().filter(|quote| matches!(quote, '"' | '\''));
    let from = quote.and_then(|quote| value[1..].find(quote)).map_or(0, |at| at + 2);
    let is_comment = |&at: &usize| {
        let follows_quotes = from > 0 && value[from..at].trim().is_empty();
        value[..at].ends_with([' ', '\t']) && (follows_quotes || value[at..].trim_start_matches('#').starts_with(' '))
    };
    value[from..].match_indices('#').map(|(at, _)| from + at).take(MAX_HASHES).find(is_comment)
}

/// A line with more is data, not a value and a comment.
const MAX_HASHES: usize = 20;
