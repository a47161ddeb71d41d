//! Names that are Go regular expressions. Nearly all are literal apart from dots.

use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::Text;
use regex::Regex;

use crate::go_regex;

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

    /// Returns the only text that the pattern matches, if there is just one.
    pub(crate) fn literal(&self) -> Option<&str> {
        match self {
            Self::Dotted(text) if !text.contains('.') => Some(text),
            _ => None,
        }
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
    let compiled = go_regex::translate(&format!("{before}{pattern}{after}"))
        .and_then(|translated| Regex::new(&translated).map_err(|_| "it is too large, or nested too deeply"));
    compiled.map_err(|cause| {
        Diagnostic::new(format!("`{pattern}` is not a valid regular expression: {cause}")).help(
            "names here are regular expressions: write `.*` for any text, and `\\` before other special characters",
        )
    })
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
            (r"[\w-.]+", "my-app.v1", true),
            ("[a&&b]+", "a&b", true),
            (r"\w", "é", false),
            (r"a\b.", "aé", true),
            (r"\p{^Lu}\141\x62", "éab", true),
            ("a{02}", "a{02}", true),
            ("(?P<n>a)(?P<n>(?i)a)b", "aAb", true),
            ("(?P<n>a)(?P<n>(?i)a)b", "aAB", false),
        ] {
            assert_eq!(Pattern::new(pattern).unwrap().matches(name), expected, "{pattern} on {name}");
        }
        for invalid in ["*", "a**", "a{1001}", "(a{50}){50}", "(?x)a", r"\u0061", r"(a)\1", "[z-a]", r"\p{Emoji}", "(a"]
        {
            assert!(Pattern::new(invalid).is_err(), "{invalid}");
        }
    }
}
