//! Names that are Go regular expressions. Nearly all are literal apart from dots.

use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::Text;
use regex::Regex;

/// A pattern for a whole name.
#[derive(Clone, Debug)]
pub enum Pattern {
    Any,
    /// The pattern is literal text, in which a dot stands for any one character.
    Dotted(Text),
    Regex(Box<Regex>),
}

impl Pattern {
    /// An empty pattern matches everything.
    pub fn new(pattern: &str) -> Result<Self> {
        match Self::dotted(pattern) {
            _ if pattern.is_empty() => Ok(Self::Any),
            Some(dotted) => Ok(dotted),
            None => Ok(Self::Regex(Box::new(compile_regex("^(?:", pattern, ")$")?))),
        }
    }

    /// The pattern, if it needs no regular expression engine.
    pub fn dotted(pattern: &str) -> Option<Self> {
        let is_operator = |c| matches!(c, '\\' | '+' | '*' | '?' | '(' | ')' | '|' | '[' | '{' | '^' | '$');
        (!pattern.contains(is_operator)).then(|| Self::Dotted(pattern.into()))
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Dotted(pattern) => {
                let mut text = text.chars();
                pattern.chars().all(|wanted| text.next().is_some_and(|c| c == wanted || (wanted == '.' && c != '\n')))
                    && text.next().is_none()
            }
            Self::Regex(regex) => regex.is_match(text),
        }
    }
}

/// Compiles a user's pattern in Go's syntax, between two fixed parts.
pub fn compile_regex(before: &str, pattern: &str, after: &str) -> Result<Regex> {
    Regex::new(&format!("{before}{}{after}", from_go(pattern))).map_err(|error| {
        let error = error.to_string();
        let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
        Diagnostic::new(format!("`{pattern}` is not a valid regular expression: {cause}"))
            .help("names here are regular expressions: write `.*` for any text, and `\\` before other signs")
    })
}

/// Escapes what Go reads as literal text and the regex crate as syntax.
fn from_go(pattern: &str) -> String {
    let mut translated = String::new();
    let mut rest = pattern;
    let mut class_start = None;
    while let Some(c) = rest.chars().next() {
        let mut after = &rest[c.len_utf8()..];
        match c {
            '\\' if after.starts_with('Q') => {
                let (quoted, tail) = after[1..].split_once(r"\E").unwrap_or((&after[1..], ""));
                translated += &regex::escape(quoted);
                after = tail;
            }
            '\\' if after.starts_with(['<', '>']) => {}
            '\\' => {
                let braced = after.starts_with(['p', 'P', 'x']) && after[1..].starts_with('{');
                let one_character = after.chars().next().map_or(0, char::len_utf8);
                let length = after.find('}').filter(|_| braced).map_or(one_character, |end| end + 1);
                translated += &rest[..=length];
                after = &after[length..];
            }
            '[' if class_start.is_some() && after.starts_with(':') && after.contains(":]") => {
                let length = after.find(":]").map_or(0, |end| end + 2);
                translated += &rest[..=length];
                after = &after[length..];
            }
            '[' | '&' | '~' if class_start.is_some() => translated.extend(['\\', c]),
            '{' if !starts_with_count(after) => translated.push_str(r"\{"),
            _ => {
                if c == '[' {
                    class_start = Some(after.strip_prefix('^').unwrap_or(after).len());
                } else if c == ']' && class_start != Some(rest.len()) {
                    class_start = None;
                }
                translated.push(c);
            }
        }
        rest = after;
    }
    translated
}

/// Whether the text after a `{` is `2}`, `2,}` or `2,5}`.
fn starts_with_count(text: &str) -> bool {
    let skip_digits = |text: &str| text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let (least, rest) = text.split_at(skip_digits(text));
    let rest = rest.strip_prefix(',').map_or(rest, |most| &most[skip_digits(most)..]);
    !least.is_empty() && rest.starts_with('}')
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn patterns_match_whole_names_as_in_go() {
        for (pattern, name, expected) in [
            ("a.c", "abc", true),
            ("a.c", "abcd", false),
            ("a|b", "ab", false),
            ("app-{{name}}", "app-{{name}}", true),
            ("a{2}", "aa", true),
            (r"\Qa+b\E.*", "a+bc", true),
            ("[[a]+", "[a", true),
            ("[[:digit:]x]+", "1x", true),
            (r"\<a", "<a", true),
        ] {
            assert_eq!(Pattern::new(pattern).unwrap().matches(name), expected, "{pattern} on {name}");
        }
        assert!(Pattern::new("*").is_err());
    }
}
