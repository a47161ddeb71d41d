//! The keys whose change cannot matter to a container, because it never gets them.

use cmgen_resource::Id;
use cmgen_resource::readers::{Readers, Reading};
use cmgen_yaml::Node;
use foldhash::HashMap;

/// The variables and paths that a key fails to reach, by workload, container, reference and key.
pub(super) struct UnreadKeys<'a>(HashMap<(&'a Id, &'a str, *const Node, &'a str), Vec<String>>);

impl<'a> UnreadKeys<'a> {
    pub(super) fn of(readers: &'a Readers<'a>) -> Self {
        let mut index = Self(HashMap::default());
        for container in readers.containers() {
            for unread in readers.unread(container) {
                let reference = std::ptr::from_ref(unread.reference);
                let key = (container.workload.id(), container.name(), reference, unread.key.entry.name());
                index.0.entry(key).or_default().push(unread.name);
            }
        }
        index
    }

    /// `mount` is the path of the mount, and empty for a variable.
    pub(super) fn has(&self, reading: &Reading<'_>, container: &str, key: &str, mount: &str) -> bool {
        let names = self.0.get(&(reading.workload.id(), container, std::ptr::from_ref(reading.name), key));
        names.is_some_and(|names| names.iter().any(|name| name.starts_with(mount)))
    }
}
