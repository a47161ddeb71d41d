//! Replaces deprecated fields with their successors.

use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Entry, Node};

use crate::Draft;
use crate::fields::{Fields, yes};

/// The fields of `helmChartInflationGenerator` that kustomize still reads, and their names in `helmCharts`.
const CHART_FIELDS: [(&str, &str); 7] = [
    ("chartName", "name"),
    ("chartVersion", "version"),
    ("chartRepoUrl", "repo"),
    ("values", "valuesFile"),
    ("valuesLocal", "valuesInline"),
    ("valuesMerge", "valuesMerge"),
    ("releaseName", "releaseName"),
];

impl Draft {
    /// Returns the old and the new name of each field that it replaced.
    pub fn fix(&mut self) -> Result<Vec<(&'static str, &'static str)>> {
        self.complete_type();
        self.reshape_strategic_merge_patches();
        self.reshape_common_labels()?;
        self.reshape_charts();
        let mut fixed = vec![
            ("bases", "resources"),
            ("imageTags", "images"),
            ("patchesJson6902", "patches"),
            ("patchesStrategicMerge", "patches"),
            ("commonLabels", "labels"),
            ("helmChartInflationGenerator", "helmCharts"),
        ];
        fixed.retain(|(old, new)| self.fold_field(old, new));
        if self.fold_env_files() {
            fixed.push(("env", "envs"));
        }
        Ok(fixed)
    }

    /// Moves the items of `old` to the end of `new`, and tells whether the file had `old`.
    pub(crate) fn fold_field(&mut self, old: &str, new: &str) -> bool {
        let is_present = self.root().field(old).is_some();
        if is_present {
            fold(self.root_mut(), old, new);
        }
        is_present
    }

    fn reshape_strategic_merge_patches(&mut self) {
        let entries = self.root().field_items("patchesStrategicMerge").iter().map(|patch| {
            let field = if self.folder.join(patch.text()).is_file() { "path" } else { "patch" };
            let key = Node::string(field, &Span::default());
            Node::map(vec![Entry { key, value: patch.clone() }], patch.span())
        });
        let entries: Vec<Node> = entries.collect();
        if !entries.is_empty() {
            *self.list_mut("patchesStrategicMerge") = entries;
        }
    }

    fn reshape_common_labels(&mut self) -> Result<()> {
        let Some(pairs) = self.root().field("commonLabels").filter(|pairs| !pairs.is_empty()).cloned() else {
            return Ok(());
        };
        for entry in pairs.entries() {
            if let Some(other) = self.fields.labels.iter().find_map(|labels| labels.pairs.get(entry.name())) {
                return Err(Diagnostic::new(format!("`{}` is in both `commonLabels` and `labels`", entry.name()))
                    .at(entry.key.span())
                    .related(other.span(), "also set here")
                    .help("remove one of them"));
            }
        }
        let mut entry = Node::null(&Span::default());
        *entry.field_mut("pairs") = pairs;
        entry.insert("includeSelectors", yes());
        self.list_mut("commonLabels").push(entry);
        Ok(())
    }

    fn reshape_charts(&mut self) {
        if self.root().field_items("helmChartInflationGenerator").is_empty() {
            return;
        }
        let mut globals = Node::null(&Span::default());
        for chart in self.list_mut("helmChartInflationGenerator") {
            for (old, new) in [("chartHome", "chartHome"), ("helmHome", "configHome")] {
                if !chart.field_text(old).is_empty() {
                    globals.set_text(new, chart.field_text(old));
                }
            }
            chart.map_mut().retain(|entry| CHART_FIELDS.iter().any(|(old, _)| old.eq_ignore_ascii_case(entry.name())));
            CHART_FIELDS.iter().for_each(|(old, new)| chart.rename_field(old, new));
        }
        if !globals.is_null() && self.root().field("helmGlobals").is_none_or(Node::is_null) {
            *self.root_mut().field_mut("helmGlobals") = globals;
        }
    }

    fn fold_env_files(&mut self) -> bool {
        let mut found = false;
        for field in ["configMapGenerator", "secretGenerator"] {
            for index in 0..self.root().field_items(field).len() {
                let Some(file) = self.root().field_items(field)[index].field("env").cloned() else { continue };
                let entry = &mut self.list_mut(field)[index];
                entry.field_mut("env").list_mut().extend(Some(file).filter(|file| !file.text_or_empty().is_empty()));
                fold(entry, "env", "envs");
                found = true;
            }
        }
        found
    }
}

fn fold(map: &mut Node, old: &str, new: &str) {
    if map.field_items(old).is_empty() {
        map.take_field(old);
    } else if map.field(new).is_none() {
        map.rename_field(old, new);
    } else if let Some(moved) = map.take_field(old) {
        map.field_mut(new).list_mut().extend_from_slice(moved.items());
    }
}
