//! Values by path, with a quick answer to what lies below a folder.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use crate::case::Case;

pub(crate) struct PathIndex<T> {
    /// Sorted by the paths' bytes, which compare several times faster than their components.
    entries: Vec<(PathBuf, T)>,
    case: Case,
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

impl<T> PathIndex<T> {
    /// The paths are clean. Values of one path keep their order. If case is ignored, the paths are kept in lower case.
    pub(crate) fn new(mut entries: Vec<(PathBuf, T)>, case: Case) -> Self {
        if case == Case::Insensitive {
            entries.iter_mut().for_each(|(path, _)| *path = case.fold(path).into_owned());
        }
        entries.sort_by(|(one, _), (other, _)| bytes(one).cmp(bytes(other)));
        Self { entries, case }
    }

    pub(crate) fn all(&self) -> &[(PathBuf, T)] {
        &self.entries
    }

    pub(crate) fn at<'a>(&'a self, path: &Path) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let path = self.case.fold(path);
        self.run(bytes(&path), |found| found == bytes(&path)).iter().map(|(_, value)| value)
    }

    /// What is in the folder, at any depth.
    pub(crate) fn below(&self, folder: &Path) -> &[(PathBuf, T)] {
        let (folder, separator) = (&*self.case.fold(folder), MAIN_SEPARATOR_STR.as_bytes());
        let prefix = [bytes(folder).strip_suffix(separator).unwrap_or(bytes(folder)), separator].concat();
        self.run(&prefix, |found| found.starts_with(&prefix))
    }

    /// The entries from `first` on, for as long as they belong.
    fn run(&self, first: &[u8], belongs: impl Fn(&[u8]) -> bool) -> &[(PathBuf, T)] {
        let rest = &self.entries[self.entries.partition_point(|(path, _)| bytes(path) < first)..];
        &rest[..rest.iter().take_while(|(path, _)| belongs(bytes(path))).count()]
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_does_not_hold_its_namesakes() {
        let paths = ["/a/b", "/a-b/c", "/a", "/a.yaml", "/a/b", "/a0"];
        let index = PathIndex::new(paths.into_iter().map(PathBuf::from).zip(0..).collect(), Case::Sensitive);
        assert_eq!(Vec::from_iter(index.below(Path::new("/a")).iter().map(|(_, number)| *number)), [0, 4]);
        assert_eq!(Vec::from_iter(index.at(Path::new("/a")).copied()), [2]);
        assert_eq!(index.below(Path::new("/")).len(), paths.len());
    }
}
