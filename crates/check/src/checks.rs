//! What a file of rules registers: the rules, and a function for each part of a build that they need to see.

use cmgen_kustomize::Generation;
use cmgen_kustomize::config::KustomizationFile;
use cmgen_resource::{AppliedStep, Resource};
use cmgen_yaml::Node;

use crate::context::Context;
use crate::finding::{Finding, Rule};
use crate::survey::{Summary, Survey};
use crate::tree::Trail;

pub(crate) type CheckPart<T> = fn(&T, &mut Vec<Finding>);
pub(crate) type CheckValue = fn(&Resource, &Node, &Trail<'_>, &mut Vec<Finding>);

pub(crate) struct Checks {
    pub rules: &'static [&'static Rule],
    /// These rules report that no object has something, so they are silent where a partial build may lack objects.
    pub need_all_objects: &'static [&'static Rule],
    /// These rules judge what a later step usually completes, so they are silent where such a step was left out.
    pub need_final_objects: &'static [&'static Rule],
    /// Sees each kustomization. Like the next two, it runs once for a base that many targets share.
    pub kustomization: Option<CheckPart<KustomizationFile>>,
    /// Sees what each generator entry made, before any merge.
    pub generation: Option<CheckPart<Generation>>,
    /// Sees what each patch, merge or other step did.
    pub step: Option<CheckPart<AppliedStep>>,
    /// Sees each object as it is printed.
    pub object: Option<CheckPart<Resource>>,
    /// Sees each value of each object, lists and maps too, except in a CustomResourceDefinition.
    pub value: Option<CheckValue>,
    /// Sees the whole build.
    pub build: Option<fn(&Context<'_>, &mut Vec<Finding>)>,
    /// Sees the whole build, and keeps what `all_targets` will need of it.
    pub summarise: Option<fn(&Context<'_>, &mut Summary, &mut Vec<Finding>)>,
    /// The second phase, which sees every target's summary and findings.
    pub all_targets: Option<fn(&mut Survey<'_>)>,
}

impl Checks {
    pub(crate) const NONE: Self = Self {
        rules: &[],
        need_all_objects: &[],
        need_final_objects: &[],
        kustomization: None,
        generation: None,
        step: None,
        object: None,
        value: None,
        build: None,
        summarise: None,
        all_targets: None,
    };
}
