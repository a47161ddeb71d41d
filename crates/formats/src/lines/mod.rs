//! The formats that assign text to one key on each line. A document is a list of sections.

pub(crate) mod dotenv;
pub(crate) mod ini;
mod merge;
pub(crate) mod properties;
mod section;

pub(crate) use self::merge::{merge, values};
pub(crate) use self::section::{Section, tree, trees};
