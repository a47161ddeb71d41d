//! Whether a disk tells upper from lower case in names. Those of macOS and Windows usually do not.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    Sensitive,
    Insensitive,
}

impl Case {
    /// The same path for all spellings that lead to one file.
    pub(crate) fn fold(self, path: &Path) -> Cow<'_, Path> {
        match (self, path.to_str()) {
            (Self::Insensitive, Some(text)) => {
                Cow::Owned(text.chars().flat_map(char::to_lowercase).collect::<String>().into())
            }
            _ => Cow::Borrowed(path),
        }
    }
}

/// The path with its last name in another case, if that name has a letter.
pub(crate) fn in_other_case(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?;
    let other = [name.to_ascii_uppercase(), name.to_ascii_lowercase()].into_iter().find(|other| other != name)?;
    Some(path.with_file_name(other))
}
