//! Base64 as Go's `StdEncoding` has it, which kustomize, its YAML library and the API server all use.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};

const GO: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));

/// Encodes with padding and on one line, as the API server does.
pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    GO.encode(bytes)
}

/// Decodes as Go does: line breaks and spare bits are allowed, but spaces and missing padding are not.
pub fn decode(text: &str) -> Option<Vec<u8>> {
    GO.decode(text.replace(['\r', '\n'], "")).ok()
}

/// Counts the bytes that valid base64 stands for, without decoding it.
pub fn decoded_len(text: &str) -> usize {
    text.bytes().filter(|byte| !b"=\r\n".contains(byte)).count() * 3 / 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_go_decodes() {
        for (text, bytes) in [("", ""), ("YQ==", "a"), ("YR==", "a"), ("YW\r\nI=\n", "ab"), ("YQ=\n=", "a")] {
            assert_eq!(decode(text).as_deref(), Some(bytes.as_bytes()), "{text:?}");
            assert_eq!(decoded_len(text), bytes.len(), "{text:?}");
        }
        for text in ["YQ", "YQ=", "YQ== ", "Y Q==", "YQ==YQ==", "-_-_"] {
            assert_eq!(decode(text), None, "{text:?}");
        }
    }
}
