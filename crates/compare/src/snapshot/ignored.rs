//! `ignoreFields`: the fields that `test` does not compare.
//!
//! A snapshot has a placeholder for each of them. The stored snapshot gets the placeholders too when it is read, so
//! it still passes if it was written before the setting.

mod images;
mod placeholders;

use std::sync::Arc;

use cmgen_resource::DATA_FIELDS;
use cmgen_source::{Diagnostic, Result};
use cmgen_workspace::settings::{IgnoredField, Preset};
use cmgen_yaml::{Node, Value};

use self::placeholders::{IGNORED, Search};
use crate::diff::{SecretHashes, stem};
use crate::field_path::{Cursor, FieldPath, matches};

/// Objects are paired by these fields, so they cannot be ignored.
const IDENTITY: [&[&str]; 4] = [&["apiVersion"], &["kind"], &["metadata", "name"], &["metadata", "namespace"]];

/// The entries of `ignoreFields` that apply to one target.
#[derive(Default)]
pub(crate) struct IgnoredFields(Vec<Entry>);

struct Entry {
    setting: Arc<IgnoredField>,
    path: Option<FieldPath>,
}

impl IgnoredFields {
    pub(crate) fn new<'a>(settings: impl Iterator<Item = &'a Arc<IgnoredField>>) -> Result<Self> {
        let entry = |setting: &Arc<IgnoredField>| {
            let path = setting.path.as_ref().map(|path| parse(path).map_err(|error| error.at(path.span())));
            Ok(Entry { setting: Arc::clone(setting), path: path.transpose()? })
        };
        settings.map(entry).collect::<Result<_>>().map(Self)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts placeholders in the place of the ignored values, and of each hash suffix that depends on one.
    pub(super) fn mask(&self, roots: &mut [Node]) {
        let mut changed = Vec::new();
        for root in roots.iter_mut() {
            let entries = || self.0.iter().filter(|entry| entry.applies_to(root));
            let cursor = Cursor::new(entries().filter_map(|entry| entry.path.as_ref()));
            let image_tags = entries().any(|entry| entry.setting.preset == Some(Preset::ImageTags));
            let masked = Search { image_tags }.masked(root, &cursor);
            if DATA_FIELDS.iter().any(|field| is_changed(root.get(field), masked.get(field))) {
                changed.push(root.clone());
            }
            *root = masked;
        }
        hide_hashes(roots, &changed);
    }
}

impl Entry {
    fn applies_to(&self, root: &Node) -> bool {
        let IgnoredField { kind, name, namespace, .. } = &*self.setting;
        let fits = |pattern: &Option<String>, text: &str| pattern.as_ref().is_none_or(|it| matches(it, text));
        let own_name = name_of(root);
        fits(kind, root.text_in(&["kind"]))
            && (fits(name, own_name) || fits(name, stem(own_name)))
            && fits(namespace, root.text_in(&["metadata", "namespace"]))
    }
}

fn parse(text: &str) -> Result<FieldPath> {
    let path = FieldPath::parse(text)?;
    for keys in IDENTITY {
        let mut cursor = Cursor::new([&path]);
        for key in keys {
            cursor = cursor.enter_key(key);
            if cursor.is_at_end() {
                return Err(Diagnostic::new(format!(
                    "`{}` cannot be ignored, because it identifies the object",
                    keys.join(".")
                ))
                .help("write a longer path, such as `metadata.annotations`"));
            }
        }
    }
    Ok(path)
}

/// A masked object without its ignored fields. It then makes no difference whether such a field is set at all.
pub(super) fn without_placeholders(node: &Node) -> Node {
    fn kept(node: &Node) -> Option<Node> {
        let rest = without_placeholders(node);
        let was_emptied = !node.is_scalar() && rest.is_empty() && !node.is_empty();
        (!was_emptied && node.text() != IGNORED).then_some(rest)
    }
    match node.value() {
        Value::Scalar(_) => node.clone(),
        Value::List(items) => node.with_value(Value::List(items.iter().filter_map(kept).collect())),
        Value::Map(entries) => {
            let entry =
                |it: &cmgen_yaml::Entry| Some(cmgen_yaml::Entry { key: it.key.clone(), value: kept(&it.value)? });
            node.with_value(Value::Map(entries.iter().filter_map(entry).collect()))
        }
    }
}

/// The objects with no hash suffix in any name, and in an order that no hash has a part in. A hash tells nothing that
/// the object's keys do not, but an ignored key changes it even on a side that does not have that key.
pub(super) fn without_hashes(roots: &[Node]) -> Vec<Node> {
    let mut hidden = roots.to_vec();
    hide_hashes(&mut hidden, roots);
    let group = |root: &Node| [root.text_in(&["kind"]), root.text_in(&["metadata", "namespace"])].map(str::to_owned);
    for run in hidden.chunk_by_mut(|one, other| group(one) == group(other)) {
        if run.iter().any(|root| stem(name_of(root)) != name_of(root)) {
            run.sort_by(|one, other| name_of(one).cmp(name_of(other)));
        }
    }
    hidden
}

/// Hides the hash suffixes of the `named` objects wherever they appear.
fn hide_hashes(roots: &mut [Node], named: &[Node]) {
    fn hide(node: &mut Node, hashes: &SecretHashes<'_>) {
        match node.value_mut() {
            Value::Scalar(scalar) => scalar.text = hashes.mask(&scalar.text).into(),
            Value::List(items) => items.iter_mut().for_each(|item| hide(item, hashes)),
            Value::Map(entries) => entries.iter_mut().for_each(|entry| hide(&mut entry.value, hashes)),
        }
    }
    if !named.is_empty() {
        let hashes = SecretHashes::in_names(named.iter().map(name_of));
        roots.iter_mut().for_each(|root| hide(root, &hashes));
    }
}

fn is_changed(before: Option<&Node>, after: Option<&Node>) -> bool {
    before.zip(after).is_some_and(|(before, after)| !before.is_same(after))
}

fn name_of(root: &Node) -> &str {
    root.text_in(&["metadata", "name"])
}
