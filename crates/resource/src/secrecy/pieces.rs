//! Tells a key from a piece of a secret value that a malformed source has turned into one.

use crate::name_syntax::is_valid_key;

const QUOTES: [char; 2] = ['"', '\''];

/// The endings of the files that Secrets are made from.
const FILE_EXTENSIONS: &[&str] = &[
    "asc",
    "cer",
    "cert",
    "cfg",
    "conf",
    "crt",
    "der",
    "env",
    "gpg",
    "htpasswd",
    "ini",
    "j2",
    "jks",
    "json",
    "key",
    "keytab",
    "p12",
    "pem",
    "pfx",
    "properties",
    "pub",
    "secret",
    "sh",
    "toml",
    "txt",
    "xml",
    "yaml",
    "yml",
];

/// Whether someone meant this as a key, though the API server may refuse it. It may hold `${NAME}` for Flux to fill in.
pub(super) fn is_plausible_key(key: &str) -> bool {
    let key = key.strip_prefix("export ").unwrap_or(key).trim();
    is_valid_key(key) || (key.contains("${") && is_valid_key(&key.replace("${", "").replace('}', "")))
}

pub(super) fn is_variable(key: &str) -> bool {
    key.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
}

/// Whether the `=` of `KEY=VALUE` is likely part of a value: one in a URL, say, or the padding of base64.
pub fn is_malformed_pair(key: &str, value: &str) -> bool {
    let is_base64_before_one_sign = || {
        key.len() % 4 == 3
            && key.len() > 3
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !key.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    match value.trim_end() {
        _ if !is_plausible_key(key) => true,
        "" => is_base64_before_one_sign(),
        "\"" | "'" => true,
        value => value.starts_with('=') && !value.contains(char::is_alphanumeric),
    }
}

/// Whether a key of a Secret may be a piece of a value, where only its name and value are known, as in a cluster. A
/// line without `=` gives a key whose value is empty.
pub fn is_piece(key: &str, value: &[u8]) -> bool {
    let is_surely_a_name = is_variable(key) && key.contains('_');
    is_malformed_pair(key, &String::from_utf8_lossy(value)) || (value.is_empty() && !is_surely_a_name)
}

/// Follows the lines of a Secret's env file, in which kustomize takes each line of a long value for a key.
#[derive(Default)]
pub struct EnvLines {
    /// The offset at which the value ends that is still open.
    open_until: usize,
    /// The closing marks that the rest of the file is known to lack, so that none is sought twice.
    absent: Vec<&'static str>,
}

impl EnvLines {
    /// Takes the next line, which starts at the offset `start` of `text`, and tells whether its key must be hidden.
    pub fn is_piece(&mut self, text: &str, start: usize, line: &str) -> bool {
        if start < self.open_until {
            return true;
        }
        let (pair, end) = (line.split_once('='), start + line.len());
        let value = pair.map_or(line, |(_, value)| value).trim();
        let closing = match value.chars().next().filter(|quote| QUOTES.contains(quote) && !value[1..].contains(*quote))
        {
            Some('"') => Some("\""),
            Some(_) => Some("'"),
            None if value.contains("-----BEGIN") && !value.contains("-----END") => Some("-----END"),
            None => value.ends_with('\\').then_some("\n"),
        };
        if let Some(closing) = closing.filter(|closing| !self.absent.contains(closing)) {
            let next_line = text[end..].find('\n').map_or(text.len(), |at| end + at + 1);
            match text[next_line..].find(closing) {
                // A quote that follows `=` opens the value of another key.
                Some(at) if !text[..next_line + at].ends_with('=') || closes_line(&text[next_line + at + 1..]) => {
                    self.open_until = next_line + at + 1;
                }
                Some(_) => {}
                None => self.absent.push(closing),
            }
        }
        pair.map_or_else(|| is_piece(line, b""), |(key, value)| is_malformed_pair(key, value))
    }
}

fn closes_line(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t', '\r']).chars().next().is_none_or(|next| next == '\n')
}

/// The part of an entry of a Secret's `files` or `envs` that may be a value, where the entry names no file.
///
/// `KEY=VALUE` is often listed there in place of `literals`. A path is told by its ending, or by naming the key.
pub fn misplaced_value(entry: &str) -> Option<&str> {
    let (key, path) = entry.split_once(['=', ':']).filter(|(_, rest)| !rest.starts_with("//"))?;
    let name = path.rsplit('/').next().unwrap_or(path);
    let has_known_ending = name.rsplit_once('.').is_some_and(|(_, ending)| FILE_EXTENSIONS.contains(&ending));
    (!path.is_empty() && name != key && !has_known_ending).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown_keys(text: &str) -> Vec<&str> {
        let (mut lines, mut start, mut shown) = (EnvLines::default(), 0, Vec::new());
        for line in text.lines() {
            if !lines.is_piece(text, start, line) {
                shown.extend(line.split('=').next());
            }
            start += line.len() + 1;
        }
        shown
    }

    #[test]
    fn the_further_lines_of_a_value_are_pieces() {
        assert_eq!(shown_keys("A=\"x\nuser=y\nz==\"\nB=1"), ["A", "B"]);
        assert_eq!(shown_keys("A=-----BEGIN KEY-----\nab=cd\n-----END KEY-----\nB=1"), ["A", "B"]);
        assert_eq!(shown_keys("A=x\\\ny=z\nB=1"), ["A", "B"]);
        assert_eq!(shown_keys("A=x\nQUJDREU=\nQUJD\nQQ==\nURL: a://b?c=d\nEMPTY=\nDB_HOST"), ["A", "EMPTY", "DB_HOST"]);
    }

    #[test]
    fn a_quote_that_is_never_closed_hides_no_other_key() {
        assert_eq!(shown_keys("A=\"x\nB=1\nC=\"y\"\nD='z\nE=2"), ["A", "B", "C", "D", "E"]);
    }

    #[test]
    fn a_path_is_not_taken_for_a_value() {
        for entry in ["db.env", "tls.key=certs/server.pem", "token=private/token", "https://host/a"] {
            assert_eq!(misplaced_value(entry), None, "{entry}");
        }
        assert_eq!(misplaced_value("PW=a/b"), Some("a/b"));
    }
}
