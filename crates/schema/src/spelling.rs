//! Tells a typing mistake from a name that another version may have.

/// The candidate that `name` differs from only by case and a letter or two.
///
/// This is stricter than the suggestions of [`cmgen_source::nearest`], because it turns a warning into an error.
pub(crate) fn misspelling_of<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let nearest = cmgen_source::nearest(name, candidates)?;
    let limit = if name.len() > 6 { 2 } else { usize::from(name.len() > 2) };
    (strsim::osa_distance(&name.to_lowercase(), &nearest.to_lowercase()) <= limit).then_some(nearest)
}
