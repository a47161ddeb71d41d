//! Patterns as Go's `path.Match` reads them, for Flux's trimming and Argo CD's git generator.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Chars;

pub(crate) struct Glob {
    tokens: Vec<Token>,
    slash: Slash,
}

/// Whether `*` and `?` match a `/`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slash {
    Matched,
    Separates,
}

enum Token {
    AnyText,
    AnyCharacter,
    Class { ranges: Vec<RangeInclusive<char>>, is_negated: bool },
    Literal(char),
}

impl Glob {
    /// `None` for a malformed pattern, which both controllers take to match nothing.
    pub(crate) fn new(pattern: &str, slash: Slash) -> Option<Self> {
        let (mut rest, mut tokens) = (pattern.chars().peekable(), Vec::new());
        while let Some(character) = rest.next() {
            tokens.push(match character {
                '*' => Token::AnyText,
                '?' => Token::AnyCharacter,
                '[' => class(&mut rest)?,
                '\\' => Token::Literal(rest.next()?),
                literal => Token::Literal(literal),
            });
        }
        Some(Self { tokens, slash })
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        self.matching_prefixes(text).last() == Some(&text.len())
    }

    /// The length of each prefix that matches, shortest first. All are found in one pass over the text.
    pub(crate) fn matching_prefixes(&self, text: &str) -> Vec<usize> {
        let end = self.tokens.len();
        let (mut reached, mut next) = (vec![false; end + 1], vec![false; end + 1]);
        reached[0] = true;
        self.skip_stars(&mut reached);
        let mut lengths = Vec::from_iter(reached[end].then_some(0));
        for (offset, character) in text.char_indices() {
            next.fill(false);
            for (index, token) in self.tokens.iter().enumerate() {
                if reached[index] && self.takes(token, character) {
                    next[index + usize::from(!matches!(token, Token::AnyText))] = true;
                }
            }
            if !next.contains(&true) {
                break;
            }
            self.skip_stars(&mut next);
            std::mem::swap(&mut reached, &mut next);
            lengths.extend(reached[end].then_some(offset + character.len_utf8()));
        }
        lengths
    }

    /// A `*` may match nothing, so whatever reaches it also reaches the token after it.
    fn skip_stars(&self, reached: &mut [bool]) {
        for (index, token) in self.tokens.iter().enumerate() {
            reached[index + 1] |= reached[index] && matches!(token, Token::AnyText);
        }
    }

    fn takes(&self, token: &Token, character: char) -> bool {
        match token {
            Token::AnyText | Token::AnyCharacter => character != '/' || self.slash == Slash::Matched,
            Token::Class { ranges, is_negated } => ranges.iter().any(|range| range.contains(&character)) != *is_negated,
            Token::Literal(literal) => *literal == character,
        }
    }
}

/// Reads what follows a `[`.
fn class(rest: &mut Peekable<Chars<'_>>) -> Option<Token> {
    let member = |rest: &mut Peekable<Chars<'_>>| match rest.next()? {
        '-' | ']' => None,
        '\\' => rest.next(),
        character => Some(character),
    };
    let is_negated = rest.next_if_eq(&'^').is_some();
    let mut ranges = Vec::new();
    while ranges.is_empty() || rest.next_if_eq(&']').is_none() {
        let low = member(rest)?;
        ranges.push(low..=if rest.next_if_eq(&'-').is_some() { member(rest)? } else { low });
    }
    Some(Token::Class { ranges, is_negated })
}

/// The folders at the start of a pattern or a template that stand for themselves.
pub(crate) fn literal_folders(pattern: &str) -> &str {
    match pattern.find(['*', '?', '[', '\\', '{', '$']) {
        Some(special) => pattern[..special].rsplit_once('/').map_or("", |(folders, _)| folders),
        None => pattern,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stays_within_a_folder_only_if_asked() {
        let matches = |pattern, slash, text| Glob::new(pattern, slash).unwrap().matches(text);
        assert!(matches("apps/*", Slash::Separates, "apps/web"));
        assert!(!matches("apps/*", Slash::Separates, "apps/web/base"));
        assert!(matches("apps/*.json", Slash::Matched, "apps/web/config.json"));
        assert!(matches("[^a-c]?\\*", Slash::Separates, "dé*"));
    }

    #[test]
    fn every_matching_prefix_is_found() {
        assert_eq!(Glob::new("*.", Slash::Matched).unwrap().matching_prefixes("a.b.c"), [2, 4]);
        assert!(["[", "[]", "[a-]", "a\\"].iter().all(|pattern| Glob::new(pattern, Slash::Matched).is_none()));
    }
}
