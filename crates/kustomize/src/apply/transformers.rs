//! Runs a kustomization's transformers, in kustomize's order.

use cmgen_resource::{Resource, ResourceSet, StepKind};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::Node;

use crate::config::given;
use crate::gathered::Gathered;
use crate::layer::{Layer, mark_incomplete};
use crate::origin::Origin;
use crate::tables::Table;
use crate::transform::affix::Affix;
use crate::transform::namespace::Namespace;
use crate::transform::{affix, images, labels, patch, replacement, replicas};
use crate::{Part, builtin, plugin};

/// The one label that a validator may add.
const VALIDATED_BY: &str = "validated-by";

impl Layer<'_> {
    pub(super) fn run_transformers(&self, gathered: &mut Gathered) -> Result<()> {
        let fields = self.fields();
        let Gathered { resources: set, tables, warnings, .. } = gathered;
        let ran = |kind: &str, set: &mut ResourceSet| self.note_transformer(self.builtin_origin(kind).as_ref(), set);

        if !fields.patches_strategic_merge.is_empty() {
            patch::apply_merge_list(self, &fields.patches_strategic_merge, set)?;
            ran("PatchStrategicMergeTransformer", set)?;
        }
        for entry in &fields.patches {
            patch::apply(self, entry, set)?;
            ran("PatchTransformer", set)?;
        }
        if let Some(namespace) = given(&fields.namespace) {
            Namespace::new(&self.run.ledger, namespace, tables.rows(Table::Namespace)).apply(set)?;
            ran("NamespaceTransformer", set)?;
        }
        if let Some(prefix) = given(&fields.name_prefix) {
            affix::apply(self, Affix::Prefix, prefix, tables.rows(Table::NamePrefix), set)?;
            ran("PrefixTransformer", set)?;
        }
        if let Some(suffix) = given(&fields.name_suffix) {
            affix::apply(self, Affix::Suffix, suffix, tables.rows(Table::NameSuffix), set)?;
            ran("SuffixTransformer", set)?;
        }
        for entry in &fields.labels {
            labels::apply(self, StepKind::Labels, &entry.pairs, &tables.rows_for_labels(entry)?, entry.span(), set)?;
            ran("LabelTransformer", set)?;
        }
        let common_labels = fields.common_labels.as_ref().filter(|pairs| !pairs.is_empty());
        if let Some(pairs) = common_labels {
            labels::apply(self, StepKind::Labels, pairs, tables.rows(Table::CommonLabels), pairs.span(), set)?;
        }
        if common_labels.is_some() || !fields.labels.is_empty() {
            ran("LabelTransformer", set)?;
        }
        if let Some(pairs) = fields.common_annotations.as_ref().filter(|pairs| !pairs.is_empty()) {
            labels::apply(
                self,
                StepKind::Annotations,
                pairs,
                tables.rows(Table::CommonAnnotations),
                pairs.span(),
                set,
            )?;
            ran("AnnotationsTransformer", set)?;
        }
        for entry in &fields.patches_json6902 {
            patch::apply_json6902(self, entry, set)?;
            ran("PatchJson6902Transformer", set)?;
        }
        for entry in &fields.replicas {
            replicas::apply(self, entry, tables.rows(Table::Replicas), set)?;
            ran("ReplicaCountTransformer", set)?;
        }
        if fields.all_images().next().is_some() {
            images::apply(self, fields.all_images(), tables.rows(Table::Images), set)?;
            fields.all_images().try_for_each(|_| ran("ImageTagTransformer", set))?;
        }
        if !fields.replacements.is_empty() {
            replacement::apply(self, &fields.replacements, set)?;
            ran("ReplacementTransformer", set)?;
        }

        let omissions = self.omission_count();
        let configs = self.plugin_configs(&fields.transformers, Part::Transformer)?;
        if self.omission_count() > omissions {
            mark_incomplete(&set.slots(), set)?;
        }
        for config in configs {
            self.change_if_available(Part::Transformer, set, |set| self.transform(&config, set, warnings))?;
            self.note_transformer(Origin::of_plugin(&config)?.as_ref(), set)?;
        }
        Ok(())
    }

    fn transform(&self, config: &Resource, set: &mut ResourceSet, warnings: &mut Vec<Diagnostic>) -> Result<()> {
        let outcome = match builtin::is_builtin(config) {
            true => builtin::transform(self, config, set),
            false => plugin::transform(self, config, set, warnings),
        };
        outcome.map_err(|error| error.at(config.span()))
    }

    pub(super) fn run_validators(&self, gathered: &mut Gathered) -> Result<()> {
        for config in self.plugin_configs(&self.fields().validators, Part::Validator)? {
            let before = contents(&gathered.resources, false)?;
            self.if_available(
                Part::Validator,
                self.transform(&config, &mut gathered.resources, &mut gathered.warnings),
            )?;
            if contents(&gathered.resources, true)? != before {
                return Err(Diagnostic::new(format!("the validator {} changed the objects", config.id()))
                    .at(config.span())
                    .help(format!(
                        "a validator may only add the label `{VALIDATED_BY}`; list it under `transformers`"
                    )));
            }
        }
        Ok(())
    }
}

/// The objects as text, in an order that does not depend on the set's.
fn contents(set: &ResourceSet, without_mark: bool) -> Result<Vec<String>> {
    let mut contents = Vec::new();
    for (_, resource) in set.iter() {
        let mut resource = resource.clone();
        let labels = resource.root.get_mut("metadata").and_then(|metadata| metadata.get_mut("labels"));
        if labels.filter(|_| without_mark).and_then(|labels: &mut Node| labels.remove(VALIDATED_BY)).is_some() {
            resource.stringify_metadata("labels");
        }
        resource.expose_state();
        resource.stringify_metadata("annotations");
        let mut json = String::new();
        cmgen_yaml::write_json(&resource.root, &mut json)?;
        contents.push(json);
    }
    contents.sort_unstable();
    Ok(contents)
}
