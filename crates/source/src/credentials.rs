//! Finds the passwords and tokens in URLs, so that no message shows them.

use std::ops::Range;

/// A query parameter whose name holds one of these grants access.
const SECRET_PARAMETERS: &[&str] = &["auth", "credential", "key", "pass", "secret", "sig", "token"];

/// Writes `***` for the credentials of every URL in `text`.
pub fn hide_credentials(text: &str) -> String {
    let mut hidden = String::with_capacity(text.len());
    let mut copied = 0;
    for credential in find(text) {
        hidden.extend([&text[copied..credential.start], "***"]);
        copied = credential.end;
    }
    hidden + &text[copied..]
}

/// The places of all credentials, in order and without overlap.
pub(crate) fn find(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut position = 0;
    while let Some(offset) = text[position..].find("://") {
        let is_ssh = text[..position + offset].ends_with("ssh");
        position += offset + "://".len();
        let url = text[position..].split(|c: char| c.is_whitespace() || matches!(c, '"' | '`')).next().unwrap_or("");
        let user_end = user_length(url).unwrap_or(0);
        // Over HTTP a lone user name is often a token; over SSH it is only a name.
        if user_end > 0 && (!is_ssh || url[..user_end].contains(':')) {
            found.push(position..position + user_end);
        }
        let mut end = position + user_end;
        for (index, part) in url[user_end..].split(['?', '&']).enumerate() {
            if let Some((name, value)) = part.split_once('=')
                && index > 0
                && SECRET_PARAMETERS.iter().any(|word| name.to_lowercase().contains(word))
            {
                found.push(end + name.len() + 1..end + name.len() + 1 + value.len());
            }
            end += part.len() + 1;
        }
        position += url.len();
    }
    found
}

/// The length of the `user:password` that starts a URL after its scheme.
fn user_length(url: &str) -> Option<usize> {
    let authority = url.split(['/', '?']).next()?;
    authority.rfind('@').or_else(|| {
        // What follows the colon is no port, so it is a password with a slash that was not escaped.
        let (_, port) = authority.rsplit_once(':')?;
        url.find('@').filter(|_| !port.bytes().all(|byte| byte.is_ascii_digit() || byte == b']'))
    })
}

#[cfg(test)]
mod tests {
    use super::hide_credentials;
    use crate::{Diagnostic, Source};

    #[test]
    fn hides_users_passwords_and_tokens() {
        for (text, hidden) in [
            ("'https://me:p@ss@h/a' or http://tok@h", "'https://***@h/a' or http://***@h"),
            ("https://me:a/b@h/a", "https://***@h/a"),
            ("ssh://me:pw@h/a", "ssh://***@h/a"),
            ("https://h/a?ref=v1&private_token=x&Signature=y", "https://h/a?ref=v1&private_token=***&Signature=***"),
        ] {
            assert_eq!(hide_credentials(text), hidden);
        }
        for text in ["ssh://git@h/a", "git@h:a/b", "https://h:8443/pkg@1/key=a", "file:///a@b", "://"] {
            assert_eq!(hide_credentials(text), text);
        }
    }

    #[test]
    fn a_diagnostic_shows_them_nowhere() {
        let url = "https://me:hunter2@h/a";
        let source = Source::new("k.yaml", format!("- {url}"));
        let shown = Diagnostic::new(url).context(url).note(url).help(url).at(&source.whole()).to_string();
        assert!(shown.contains("- https://<redacted>") && !shown.contains("hunter2"), "{shown}");
    }
}
