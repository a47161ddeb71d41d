//! Env files: `KEY=VALUE` lines, taken literally.

use cmgen_resource::secrecy::EnvLines;
use cmgen_resource::{KeyOrigin, KeySource};
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::Node;

use crate::pair::Pair;
use crate::{File, Kind};

/// kustomize stops reading, without a word, at the first line of this length.
const KUSTOMIZE_LINE_LIMIT: usize = 64 * 1024;

pub(crate) fn read(
    file: &File,
    entry: &Span,
    kind: Kind,
    pairs: &mut Vec<Pair>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<()> {
    let source = Source::decode(&file.path, &file.bytes)?;
    if kind == Kind::Secret {
        source.mark_secret();
    }
    if let Some(encoding) = source.bom().filter(|encoding| *encoding != "UTF-8") {
        source.mark_secret();
        return Err(Diagnostic::new(format!("this env file is {encoding}, but must be UTF-8"))
            .at(&source.span(0..0))
            .help("save it as UTF-8; in PowerShell, write it with `-Encoding utf8`"));
    }

    let text = source.text();
    if let Some(at) = lone_carriage_return(text) {
        warnings.push(
            Diagnostic::new("the lines of this env file end in CR without LF, so they are read as one line")
                .at(&source.span(at..at))
                .help("save it with LF or CRLF line endings"),
        );
    }

    let mut line_start = 0;
    let mut has_warned = false;
    let mut secret_lines = (kind == Kind::Secret).then(EnvLines::default);
    for line_end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let line = &text[line_start..line_end];
        let content = line.trim_start();
        let start = line_end - content.len();
        line_start = line_end + 1;
        if line.len() >= KUSTOMIZE_LINE_LIMIT && !std::mem::replace(&mut has_warned, true) {
            warnings.push(
                Diagnostic::new(
                    "kustomize ignores this line, which is 64 KiB or longer, and all lines after it; cmgen reads them",
                )
                .at(&source.span(start..start))
                .help("to get the same output from both tools, list the long value under `files`"),
            );
        }
        let content = content.strip_suffix('\r').unwrap_or(content);
        let (key, value) = match content.bytes().position(|byte| byte == b'=') {
            Some(sign) => (&content[..sign], &content[sign + 1..]),
            None => (content, ""),
        };
        if key.is_empty() || key.starts_with('#') {
            continue;
        }
        let end = start + content.len();
        let mut key = Node::string(key, &source.span(start..start + key.len()));
        if secret_lines.as_mut().is_some_and(|lines| lines.is_piece(text, start, content)) {
            key.mark_secret();
        }
        let origin = KeyOrigin::new(KeySource::EnvFile, entry, source.span(end - value.len()..end));
        pairs.push(Pair::text(key, value, origin));
    }
    Ok(())
}

/// Where the first line ends, if the text has several and they all end in a carriage return alone.
fn lone_carriage_return(text: &str) -> Option<usize> {
    (!text.contains('\n')).then(|| text.trim_end().find('\r'))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_taken_literally() {
        let text = "\u{feff}A=1\r\n\n  # no\n\tB = 'x' # y\n=orphan\nC\nD==";
        let mut pairs = Vec::new();
        read(
            &File { path: "a.env".into(), bytes: text.into() },
            &Span::default(),
            Kind::ConfigMap,
            &mut pairs,
            &mut Vec::new(),
        )
        .unwrap();
        let found: Vec<_> =
            pairs.iter().map(|pair| (pair.key.text(), pair.origin.value.text(), pair.key.span().line())).collect();
        assert_eq!(found, [("A", "1", Some(1)), ("B ", " 'x' # y", Some(4)), ("C", "", Some(6)), ("D", "=", Some(7))]);
    }

    #[test]
    fn only_a_file_of_lone_carriage_returns_is_warned_of() {
        for (text, count) in [("A=1\rB=2\r", 1), ("# a\rB=2", 1), ("A=1\r", 0), ("A=1\r2\nB=2\r\n", 0)] {
            let mut warnings = Vec::new();
            read(
                &File { path: "a.env".into(), bytes: text.into() },
                &Span::default(),
                Kind::Secret,
                &mut Vec::new(),
                &mut warnings,
            )
            .unwrap();
            assert_eq!(warnings.len(), count, "{text:?}");
        }
    }
}
