//! Base64 in the `data` of a Secret and the `binaryData` of a ConfigMap.

pub use cmgen_source::base64::{decode, decoded_len, encode};
use cmgen_yaml::Text;

const LINE_LENGTH: usize = 70;

/// Encodes as kustomize's generators do: in lines that each end in a newline, unless it is shorter than one line.
pub fn encode_lines(bytes: &[u8]) -> Text {
    let encoded = encode(bytes);
    if encoded.len() < LINE_LENGTH {
        return encoded.into();
    }
    let mut lines = Text::with_capacity(encoded.len() + encoded.len() / LINE_LENGTH + 1);
    for start in (0..encoded.len()).step_by(LINE_LENGTH) {
        lines.push_str(&encoded[start..encoded.len().min(start + LINE_LENGTH)]);
        lines.push('\n');
    }
    lines
}
