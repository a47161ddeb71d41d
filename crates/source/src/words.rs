//! Small pieces of English that messages share.

/// `1 key`, `2 keys`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b, c and 4 more`.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    listed_up_to(4, names)
}

/// All names if there are at most `most`. Otherwise the last place goes to a count of the rest.
pub fn listed_up_to(most: usize, names: &[impl AsRef<str>]) -> String {
    let first = |count| names.iter().take(count).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match names {
        [] | [_] => first(1),
        [others @ .., last] if names.len() <= most => format!("{} and {}", first(others.len()), last.as_ref()),
        _ => format!("{} and {} more", first(most - 1), names.len() - (most - 1)),
    }
}

/// A sentence in lines of at most `width` characters, where its words allow.
pub fn wrapped(sentence: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}
