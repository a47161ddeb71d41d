//! The entries of `patches`.

use cmgen_kustomize::config::given;
use cmgen_resource::Selector;
use cmgen_source::{Diagnostic, Result};

use crate::Draft;
use crate::fields::{Fields, string_fields};

/// An empty field is one that was not given.
pub struct PatchEntry<'a> {
    pub path: &'a str,
    pub patch: &'a str,
    pub target: Selector,
}

impl Draft {
    pub fn add_patch(&mut self, entry: &PatchEntry<'_>) -> Result<()> {
        if entry.path.is_empty() && entry.patch.is_empty() {
            return Err(Diagnostic::new("no patch was specified").help("pass `--path FILE` or `--patch TEXT`"));
        }
        if let Some(&index) = self.patches_equal_to(entry)?.first() {
            self.warnings
                .push(Diagnostic::new("this patch is already in `patches`").at(self.fields.patches[index].span()));
            return Ok(());
        }
        let mut node = string_fields([("path", entry.path), ("patch", entry.patch)]);
        let Selector { group, version, kind, name, namespace, annotation_selector, label_selector } = &entry.target;
        let target = [
            ("group", group),
            ("version", version),
            ("kind", kind),
            ("name", name),
            ("namespace", namespace),
            ("labelSelector", label_selector),
            ("annotationSelector", annotation_selector),
        ];
        if entry.target != Selector::default() {
            node.insert("target", string_fields(target.map(|(field, text)| (field, text.as_str()))));
        }
        self.list_mut("patches").push(node);
        Ok(())
    }

    pub fn remove_patch(&mut self, entry: &PatchEntry<'_>) -> Result<()> {
        let equal = self.patches_equal_to(entry)?;
        if self.remove_items("patches", |index, _| equal.contains(&index)) == 0 {
            let warning = Diagnostic::new("`patches` has no such entry");
            self.warnings.push(warning.help("specify the patch's path or text, and every field of its target"));
        }
        Ok(())
    }

    fn patches_equal_to(&self, entry: &PatchEntry<'_>) -> Result<Vec<usize>> {
        if !entry.path.is_empty() && !entry.patch.is_empty() {
            return Err(Diagnostic::new("a patch cannot be both a file and inline text")
                .help("pass `--path` or `--patch`, not both"));
        }
        let target = Some(&entry.target).filter(|target| **target != Selector::default());
        let patches = self.fields.patches.iter().zip(self.root().field_items("patches")).enumerate();
        let equal = patches.filter(|(_, (patch, node))| {
            given(&patch.path).map_or("", |path| path) == entry.path
                && given(&patch.patch).map_or("", |text| text) == entry.patch
                && patch.target.as_deref() == target
                && node.field("options").is_none_or(|options| options.is_null())
        });
        Ok(equal.map(|(index, _)| index).collect())
    }
}
