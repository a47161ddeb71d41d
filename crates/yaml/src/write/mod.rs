//! From trees to text. Each writer appends one document, and on an error leaves part of it.

mod canonical;
mod json;
mod output;
mod restyled;

pub use canonical::write_canonical;
pub use json::{write_json, write_json_indented};
pub use restyled::write_restyled;
