//! What a build remembers about an object, beside its content.
//!
//! kustomize keeps this in annotations, where patches, replacements and functions can see and destroy
//! it. For those, [`Resource::expose_state`] writes it there and [`Resource::absorb_state`] reads it back.

use std::sync::Arc;

use cmgen_source::{Source, Span};
use cmgen_yaml::{Entry, Node, Spanned, Text};

use crate::{FieldSpec, FileEdit, KeyOrigins, Resource, string_value};

pub const INTERNAL_PREFIX: &str = "internal.config.kubernetes.io/";

#[derive(Clone, Debug, Default)]
pub struct State {
    /// The ids that references and patches may still use, oldest first.
    pub earlier: Vec<EarlierId>,
    pub prefixes: Vec<Text>,
    pub suffixes: Vec<Text>,
    /// Whether the name is to get a hash suffix. In a finished build: whether it has one.
    pub needs_hash: bool,
    /// Whether a generator made the object.
    pub generated: bool,
    /// Whether helm made the object, which the `namespace` field then leaves alone.
    pub from_helm: bool,
    /// Whether a patch has had the option of this name. Only a copy of the annotations shows that.
    pub allow_name_change: bool,
    pub allow_kind_change: bool,
    /// Whether a partial build left out a step that may change the object.
    pub is_incomplete: bool,
    /// Whether a partial build read the object from a file that a full build decrypts.
    pub is_encrypted: bool,
    /// The variables of Flux or Argo CD that stay as they are written, because their values are not known.
    pub unknown_variables: Vec<(Text, Span)>,
    /// The vars that take their value from this object.
    pub vars: Vec<Text>,
    pub shared_values: Vec<SharedValue>,
    /// Values that a later dotenv file of the same generator overrode, each with that generator's entry.
    pub shadowed: Vec<(Span, Entry)>,
    /// Where generators took the keys from, if the build traces.
    pub key_origins: KeyOrigins,
    pub templated: Option<Arc<Templated>>,
    pub rollout: Option<Arc<Rollout>>,
}

/// The request to restart an object's readers when its content changes.
#[derive(Debug)]
pub struct Rollout {
    pub at: Span,
    /// An overlay can switch it off again.
    pub is_on: bool,
    /// Further workloads to restart, each as `KIND/NAME`.
    pub workloads: Vec<Spanned<Text>>,
}

/// What an overlay needs to render an object's templates again.
#[derive(Debug)]
pub struct Templated {
    pub values: Node,
    pub keys: Vec<RenderedKey>,
}

#[derive(Clone, Debug)]
pub struct RenderedKey {
    pub name: Node,
    /// `None` if the text starts as a plain value, and only an edit has a template.
    pub template: Option<Arc<Source>>,
    /// What `mergeValues` and `append` have done to it since, oldest first.
    pub edits: Vec<FileEdit>,
    /// As it was rendered. Once the object holds another value, the template has no more say.
    pub value: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EarlierId {
    pub kind: Text,
    pub name: Text,
    /// This is the effective namespace, so it is never empty.
    pub namespace: Text,
}

/// A label or annotation that one transformer added in several places of an object.
///
/// kustomize holds it only once, so a later change in one place shows in all of them.
#[derive(Clone, Debug)]
pub struct SharedValue {
    pub key: Text,
    pub value: Node,
    /// The rows that lead to the maps in which it may stand.
    pub places: Arc<[FieldSpec]>,
}

impl State {
    /// Whether kustomize would have any of this in the object's annotations.
    pub fn is_visible(&self) -> bool {
        self.generated || self.needs_hash || self.from_helm || !self.earlier.is_empty()
    }
}

impl Resource {
    /// Writes the state into the annotations, as kustomize has it.
    pub fn expose_state(&mut self) {
        let state = &self.state;
        let list = |parts: &[Text]| parts.join(",");
        let earlier = |part: fn(&EarlierId) -> &str| state.earlier.iter().map(part).collect::<Vec<_>>().join(",");
        let flag = |is_set: bool, value: &str| if is_set { value.to_owned() } else { String::new() };
        let annotations = [
            ("generatorBehavior", flag(state.generated, "unspecified")),
            ("needsHashSuffix", flag(state.needs_hash, "enabled")),
            ("helm-generated", flag(state.from_helm, "true")),
            ("allowNameChange", flag(state.allow_name_change, "enabled")),
            ("allowKindChange", flag(state.allow_kind_change, "enabled")),
            ("previousNames", earlier(|id| &id.name)),
            ("previousNamespaces", earlier(|id| &id.namespace)),
            ("previousKinds", earlier(|id| &id.kind)),
            ("prefixes", list(&state.prefixes)),
            ("suffixes", list(&state.suffixes)),
        ];
        for (name, value) in annotations.into_iter().filter(|(_, value)| !value.is_empty()) {
            self.set_annotation(&format!("{INTERNAL_PREFIX}{name}"), string_value(value, &Span::default()));
        }
    }

    /// Takes the state out of the annotations. What is not there any more is forgotten.
    pub fn absorb_state(&mut self) {
        let mut take = |name: &str| self.remove_annotation(&format!("{INTERNAL_PREFIX}{name}"));
        let mut list = |name: &str| -> Vec<Text> {
            take(name).map(|value| value.text().split(',').map(Text::from).collect()).unwrap_or_default()
        };
        let earlier = list("previousKinds").into_iter().zip(list("previousNames")).zip(list("previousNamespaces"));
        self.state = State {
            earlier: earlier.map(|((kind, name), namespace)| EarlierId { kind, name, namespace }).collect(),
            prefixes: list("prefixes"),
            suffixes: list("suffixes"),
            generated: !list("generatorBehavior").is_empty(),
            needs_hash: list("needsHashSuffix") == ["enabled"],
            from_helm: list("helm-generated") == ["true"],
            allow_name_change: list("allowNameChange") == ["enabled"],
            allow_kind_change: list("allowKindChange") == ["enabled"],
            ..std::mem::take(&mut self.state)
        };
    }
}
