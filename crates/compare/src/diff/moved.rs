//! Values that the old side has in clear and the new side keeps in a Secret.

use std::cell::OnceCell;

use cmgen_resource::Resource;
use cmgen_resource::secrecy::{SecretTexts, is_hidden_key};
use cmgen_yaml::Node;
use foldhash::HashSet;

use super::Pair;

/// Nothing is searched until a difference is to be shown.
pub(super) struct MovedSecrets<'a> {
    /// The objects of the new side, with their secret values in clear.
    new: Vec<&'a Node>,
    pairs: &'a [Pair<'a>],
    values: OnceCell<SecretTexts>,
    keys: OnceCell<[HashSet<&'a str>; 2]>,
}

impl<'a> MovedSecrets<'a> {
    pub(super) fn new(pairs: &'a [Pair<'a>], new: Vec<&'a Node>) -> Self {
        Self { new, pairs, values: OnceCell::new(), keys: OnceCell::new() }
    }

    /// Whether a text of the old side holds a value that is secret now.
    pub(super) fn are_in(&self, text: &str) -> bool {
        self.values().occur_in(text)
    }

    /// Whether a Secret has this key now. That tells of a move also where the value is short, new or encrypted.
    pub(super) fn have_key(&self, key: &str) -> bool {
        self.keys()[0].contains(key)
    }

    /// Whether a key of an old Secret is a piece of a value. A plain word is taken for a name.
    pub(super) fn have_piece(&self, key: &str) -> bool {
        let is_word = key.bytes().all(|byte| !byte.is_ascii_digit() && !byte.is_ascii_uppercase())
            || key.bytes().all(|byte| !byte.is_ascii_lowercase());
        self.keys()[1].contains(key) || (!is_word && self.values().have_piece(key))
    }

    /// To hide a word that stands in clear anyway, or in the name of an image, would only give it away.
    fn values(&self) -> &SecretTexts {
        self.values.get_or_init(|| {
            let mut names = Vec::new();
            self.pairs.iter().filter_map(|pair| pair.0).for_each(|old| gather_names(&old.root, &mut names));
            let new = || self.new.iter().copied();
            SecretTexts::of(new()).without_public(new().chain(names))
        })
    }

    /// The keys of the new Secrets, and the hidden ones among them.
    fn keys(&self) -> &[HashSet<&'a str>; 2] {
        self.keys.get_or_init(|| {
            let secrets = self.new.iter().filter(|root| root.text_in(&["kind"]) == "Secret");
            let entries = || secrets.clone().flat_map(|root| Resource::data_of(root));
            [
                entries().map(|it| it.name()).collect(),
                entries().filter(|it| is_hidden_key(it)).map(|it| it.name()).collect(),
            ]
        })
    }
}

fn gather_names<'a>(node: &'a Node, names: &mut Vec<&'a Node>) {
    names.extend([node.get("image"), node.get_in(&["metadata", "name"])].into_iter().flatten());
    let children = node.entries().iter().filter(|entry| entry.name() != "data").map(|entry| &entry.value);
    children.chain(node.items()).filter(|child| !child.is_scalar()).for_each(|child| gather_names(child, names));
}
