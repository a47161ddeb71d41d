//! One container of a workload, and the keys that it names but does not get.

use cmgen_yaml::Node;

use super::{Key, Readers};
use crate::Resource;

#[derive(Clone, Copy)]
pub struct Container<'a> {
    pub workload: &'a Resource,
    /// The spec of its Pod.
    pub spec: &'a Node,
    pub node: &'a Node,
}

/// A key that would be a variable or a file of a container, but never arrives there.
pub struct Unread<'a> {
    pub key: Key<'a>,
    /// The variable, or the path of the file.
    pub name: String,
    /// The name in the reference that asks for the key.
    pub reference: &'a Node,
    pub cause: Cause<'a>,
}

#[derive(Clone, Copy)]
pub enum Cause<'a> {
    /// The key is under `binaryData`, and so cannot be a variable.
    Binary,
    /// A later `envFrom` source, an `env` entry or a later source of a projected volume has the same name.
    Overridden {
        by: &'a Node,
        /// The value that the container gets, if the build has it.
        value: Option<&'a Node>,
    },
    /// Another volume is mounted over the file. Holds that mount's path.
    Covered(&'a Node),
}

impl<'a> Container<'a> {
    pub fn name(&self) -> &'a str {
        self.node.text_in(&["name"])
    }

    pub fn list(&self, field: &str) -> &'a [Node] {
        self.node.get(field).map_or(&[], Node::items)
    }
}

impl<'a> Readers<'a> {
    /// The variables first, then the files.
    pub fn unread(&'a self, container: &Container<'a>) -> Vec<Unread<'a>> {
        let mut unread = self.environment(container).unread();
        unread.extend(self.hidden_files(container));
        unread
    }
}
