//! Source text, positions in it, and the diagnostics that point at them.
//!
//! Internal to cmgen: no stability is promised. Knows nothing of YAML's grammar; of Kubernetes it
//! knows only enough to keep a Secret's values out of a quoted line.

pub mod base64;
mod credentials;
mod diagnostic;
mod lines;
mod nearest;
mod redact;
mod render;
mod source;
mod span;
mod terminal;
pub mod words;

pub use credentials::hide_credentials;
pub use diagnostic::{Diagnostic, Label, Requirement, Result};
pub use nearest::nearest;
pub use render::{Colour, Level};
pub use source::{MAX_FILE_BYTES, Source, display_path};
pub use span::{Position, Span};
pub use terminal::printable;
