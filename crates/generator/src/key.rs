//! What the API server takes for a key of a ConfigMap or Secret.

const MAX_KEY_LENGTH: usize = 253;

pub(crate) fn is_key_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.')
}

pub fn is_valid_key(key: &str) -> bool {
    (1..=MAX_KEY_LENGTH).contains(&key.len())
        && key.chars().all(is_key_character)
        && key != "."
        && !key.starts_with("..")
}
