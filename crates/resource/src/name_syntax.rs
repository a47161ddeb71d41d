//! How names, labels and keys must be spelt.

pub const MAX_NAME_LENGTH: usize = 253;
pub const MAX_LABEL_LENGTH: usize = 63;

/// What the name of an object or a namespace must look like.
#[derive(Clone, Copy, Debug)]
pub struct NameRule {
    pub max_length: usize,
    pub allows_dots: bool,
}

impl NameRule {
    /// Most kinds, ConfigMaps and Secrets among them, are named by a DNS subdomain.
    pub const SUBDOMAIN: Self = Self { max_length: MAX_NAME_LENGTH, allows_dots: true };
    /// A namespace is named by one DNS label.
    pub const LABEL: Self = Self { max_length: MAX_LABEL_LENGTH, allows_dots: false };

    /// Says what is wrong with a name, or gives `None` if the server accepts it.
    pub fn fault(self, name: &str) -> Option<String> {
        let Self { max_length, allows_dots } = self;
        if !is_dns_name(name) || (name.contains('.') && !allows_dots) {
            let others = if allows_dots { "digits, `-` and `.`" } else { "digits and `-`" };
            return Some(format!(
                "it may contain only lower-case letters, {others}, and must start and end with a letter or digit"
            ));
        }
        let length = name.len();
        (length > max_length).then(|| {
            format!("it has {length} characters, including prefix, suffix and hash; the limit is {max_length}")
        })
    }
}

pub fn is_key_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.')
}

/// Whether a ConfigMap or Secret may have this key.
pub fn is_valid_key(key: &str) -> bool {
    (1..=MAX_NAME_LENGTH).contains(&key.len())
        && key.chars().all(is_key_character)
        && key != "."
        && !key.starts_with("..")
}

fn has_plain_ends(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric()) && text.ends_with(|c: char| c.is_ascii_alphanumeric())
}

/// Whether the text is lower-case words between dots. How long a name may be depends on its kind.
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

/// Unlike a label's key, an annotation's may have capitals in its prefix.
pub fn is_annotation_key(key: &str) -> bool {
    is_label_key(&key.to_ascii_lowercase())
}
