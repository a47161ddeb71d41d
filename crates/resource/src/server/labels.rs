//! The labels of any object, and the keys of its annotations.

use cmgen_yaml::Node;

use super::refusal::Refusal;
use crate::Resource;
use crate::name_syntax::{is_annotation_key, is_label_key, is_label_value};

pub fn label_refusals(object: &Resource) -> Vec<Refusal<'_>> {
    let mut refusals = Vec::new();
    for label in object.labels().into_iter().flat_map(Node::entries) {
        if !is_label_key(label.name()) {
            refusals.push(Refusal::InvalidLabelKey(label));
        }
        if !is_label_value(label.value.text_or_empty()) {
            refusals.push(Refusal::InvalidLabelValue(label));
        }
    }
    let annotations = object.annotations().into_iter().flat_map(Node::entries);
    refusals.extend(annotations.filter(|entry| !is_annotation_key(entry.name())).map(Refusal::InvalidAnnotationKey));
    refusals
}
