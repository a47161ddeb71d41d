//! Bytes that an editor or a checkout put into a file, and that are copied into its value.

use cmgen_kustomize::Generation;
use cmgen_resource::{KeySource, Resource, base64};
use cmgen_source::{Diagnostic, Level};

use crate::checks::Checks;
use crate::{Finding, Fix, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&CRLF_IN_SCRIPT, &CRLF, &NEWLINE_IN_SECRET, &TRAILING_WHITESPACE],
    generation: Some(check),
    object: Some(in_written_secret),
    ..Checks::NONE
};

static CRLF_IN_SCRIPT: Rule = Rule {
    id: "crlf-in-script",
    severity: Level::Warning,
    summary: "A script has CRLF line endings.",
    explanation: "In a Linux container the carriage return becomes part of the interpreter's name and of each \
        command. Save the file with LF line endings, and set `eol=lf` for it in `.gitattributes`.",
    fix: Some("`--unsafe-fixes` changes the line endings to LF."),
};

static CRLF: Rule = Rule {
    id: "crlf",
    severity: Level::Hint,
    summary: "A file has CRLF line endings.",
    explanation: "They are copied into the value and its hash. If git converts line endings on checkout, the object's \
        name depends on the machine that builds it.",
    fix: None,
};

static NEWLINE_IN_SECRET: Rule = Rule {
    id: "newline-in-secret",
    severity: Level::Warning,
    summary: "A Secret's value is a single word that ends with a line break.",
    explanation: "Editors and `echo` add a line break at the end, which becomes part of the password or token. Write \
        the file with `printf %s`. Values that look like a configuration file are not reported.",
    fix: None,
};

static TRAILING_WHITESPACE: Rule = Rule {
    id: "trailing-whitespace",
    severity: Level::Hint,
    summary: "A file has whitespace that is hard to see and changes how its value is printed or read.",
    explanation: "One space at the end of a line makes kustomize print the whole file as one escaped string, which is \
        hard to review. The data itself does not change. The rule also reports a ConfigMap file that is a single word \
        with a final line break, because the line break is part of the value.",
    fix: None,
};

fn check(Generation { object, .. }: &Generation, findings: &mut Vec<Finding>) {
    for (entry, origin) in object.generated_keys().filter(|(_, origin)| origin.is_whole_file() && !origin.is_merged()) {
        let Some(file) = origin.file() else { continue };
        let (key, text) = (entry.name(), file.text());
        let diagnostic = |at: usize, length: usize, message: String, help: &str| {
            Diagnostic::new(message).at(&file.span(at..at + length)).related(&origin.entry, "listed here").help(help)
        };
        let line_end = text.trim_end_matches(['\r', '\n']).len();
        let is_word = is_word_and_line_break(key, text);
        let ends_in_break = || {
            diagnostic(
                line_end,
                0,
                format!("the value of `{key}` ends with a line break"),
                "write the file with `printf %s`",
            )
        };
        // Rendering turns the CRLF of a template into LF.
        let first_crlf =
            text.find('\r').filter(|&at| origin.source == KeySource::File && text[at..].starts_with("\r\n"));
        if is_word && object.is_secret() {
            findings.push(NEWLINE_IN_SECRET.finding(ends_in_break()));
        } else if let Some(at) = first_crlf {
            let help = "save it with LF, and set `eol=lf` for it in `.gitattributes`";
            findings.push(if text.starts_with("#!") || key.ends_with(".sh") {
                let diagnostic = diagnostic(at, 0, format!("the script `{key}` has CRLF line endings"), help);
                CRLF_IN_SCRIPT
                    .finding(diagnostic)
                    .with_fix(Fix::changing_output(&file.whole(), text.replace("\r\n", "\n")))
            } else {
                CRLF.finding(diagnostic(at, 0, format!("`{key}` has CRLF line endings, which affect its hash"), help))
            });
        } else if is_word {
            findings.push(TRAILING_WHITESPACE.finding(ends_in_break()));
        } else if let Some(at) = trailing_space(text).filter(|_| !object.is_secret()) {
            let message = format!("this space makes all of `{key}` print as one escaped line");
            findings.push(TRAILING_WHITESPACE.finding(diagnostic(
                at,
                1,
                message,
                "remove the space; this changes the hash",
            )));
        }
    }
}

/// The first space at a line's end, unless the text would be escaped anyway.
fn trailing_space(text: &str) -> Option<usize> {
    let at_end = || (text.ends_with(' ') && text.contains('\n')).then(|| text.len() - 1);
    memchr::memmem::find(text.as_bytes(), b" \n").or_else(at_end).filter(|_| !text.contains('\t'))
}

fn is_word_and_line_break(key: &str, text: &str) -> bool {
    const CONFIGURATION: [&str; 9] =
        [".conf", ".env", ".ini", ".json", ".properties", ".toml", ".yaml", ".yml", "htpasswd"];
    let word = text.trim_end_matches(['\r', '\n']);
    let is_word = !word.is_empty() && !word.contains(char::is_whitespace) && !word.starts_with(['{', '[', '<']);
    is_word && word.len() < text.len() && key != "auth" && !CONFIGURATION.iter().any(|end| key.ends_with(end))
}

/// The same mistake in base64 that was made with `echo`.
fn in_written_secret(object: &Resource, findings: &mut Vec<Finding>) {
    let data = object.root.get("data").filter(|_| object.is_secret()).map_or(&[][..], |data| data.entries());
    for entry in data.iter().filter(|entry| entry.value.span().text().trim_matches(['"', '\'']) == entry.value.text()) {
        let text = base64::decode(entry.value.text()).and_then(|bytes| String::from_utf8(bytes).ok());
        if text.is_some_and(|text| is_word_and_line_break(entry.name(), &text)) {
            let diagnostic = Diagnostic::new(format!("the value of `{}` ends with a line break", entry.name()))
                .at(entry.value.span())
                .help("encode it with `printf %s`, not `echo`");
            findings.push(NEWLINE_IN_SECRET.finding(diagnostic));
        }
    }
}
