//! Writes into a file itself, for one that a rename cannot replace without loss.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

/// The file grows first, so that a full disk stops the write while the old content is still whole.
pub(super) fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = fs::OpenOptions::new().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = content.split_at(content.len().min(old_length as usize));
    if let Err(error) = file.write_all(tail) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(content.len() as u64)
}

/// Gives `new` the old file's owner. That fails for another user's file, and a rename would also part hard links.
#[cfg(unix)]
pub(super) fn can_be_replaced(old: &Metadata, new: &File) -> bool {
    let has_same_owner = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1 && (has_same_owner || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(unix)]
pub(super) fn is_hard_link(file: &Metadata, other: &Path) -> bool {
    file.nlink() > 1 && fs::metadata(other).is_ok_and(|other| (other.dev(), other.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
pub(super) fn can_be_replaced(_: &Metadata, _: &File) -> bool {
    true
}

#[cfg(not(unix))]
pub(super) fn is_hard_link(_: &Metadata, _: &Path) -> bool {
    false
}
