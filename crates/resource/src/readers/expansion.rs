//! The `$(NAME)` syntax that the kubelet reads in `env` values, `command`, `args` and `subPathExpr`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// `$$`, which becomes one dollar sign.
    Escape,
    /// `$(NAME)`, which stays as it is unless the variable is defined by then.
    Variable(&'a str),
}

pub fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    // Looking for the bracket once keeps a text with many unclosed references linear.
    let after_last_bracket = rest.len() - rest.rfind(')').unwrap_or(0);
    std::iter::from_fn(move || {
        let opened = rest.strip_prefix("$(").filter(|_| rest.len() > after_last_bracket);
        let (piece, after) = if let Some(after) = rest.strip_prefix("$$") {
            (Piece::Escape, after)
        } else if let Some((name, after)) = opened.and_then(|inside| inside.split_once(')')) {
            (Piece::Variable(name), after)
        } else {
            let first = rest.chars().next()?.len_utf8();
            let (text, after) = rest.split_at(rest[first..].find('$').map_or(rest.len(), |at| at + first));
            (Piece::Text(text), after)
        };
        rest = after;
        Some(piece)
    })
}

/// The names that a text refers to.
pub fn variables_in(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| match piece {
        Piece::Variable(name) => Some(name),
        Piece::Text(_) | Piece::Escape => None,
    })
}
