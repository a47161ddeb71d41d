//! What the API server accepts as a name, a label, a key and a size. A build enforces none of it.

pub const MAX_NAME_LENGTH: usize = 253;
pub const MAX_LABEL_LENGTH: usize = 63;
/// For the values of a ConfigMap or Secret together.
pub const MAX_DATA_BYTES: usize = 1 << 20;
/// For an object's annotations together, keys included.
pub const MAX_ANNOTATION_BYTES: usize = 256 << 10;

pub fn is_key_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.')
}

/// For a key of a ConfigMap or Secret.
pub fn is_valid_key(key: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&key.len())
        && key.chars().all(is_key_character)
        && key != "."
        && !key.starts_with("..")
}

fn has_plain_ends(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric()) && text.ends_with(|c: char| c.is_ascii_alphanumeric())
}

/// Lower-case words between dots. How long a name may be depends on its kind.
pub fn is_dns_name(text: &str) -> bool {
    text.split('.')
        .all(|word| has_plain_ends(word) && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')))
}

pub fn is_label_value(text: &str) -> bool {
    text.is_empty() || (text.len() <= MAX_LABEL_LENGTH && has_plain_ends(text) && text.chars().all(is_key_character))
}

pub fn is_label_key(key: &str) -> bool {
    let (prefix, name) = key.split_once('/').map_or((None, key), |(prefix, name)| (Some(prefix), name));
    prefix.is_none_or(|prefix| prefix.len() <= MAX_NAME_LENGTH && is_dns_name(prefix))
        && !name.is_empty()
        && is_label_value(name)
}

/// Unlike a label's key, it may have capitals in its prefix.
pub fn is_annotation_key(key: &str) -> bool {
    is_label_key(&key.to_ascii_lowercase())
}
