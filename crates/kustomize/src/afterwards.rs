//! What a GitOps controller does with finished builds: it reads plain manifests, joins builds, and edits the objects.

use cmgen_resource::{Resource, ResourceSet, StepKind};
use cmgen_source::{Result, Span};

use crate::Build;

impl Build {
    /// Objects that no kustomization handles, so that two of them may have one id. `at` asked for them.
    pub fn of_objects(objects: Vec<Resource>, trace: bool, at: &Span) -> Result<Self> {
        let mut build = Self::default();
        for object in objects {
            let mut alone = ResourceSet::new(trace);
            alone.begin(StepKind::Load, at);
            alone.push(object)?;
            let (resources, steps) = alone.into_parts();
            build.resources.extend(resources);
            build.steps.extend(steps);
        }
        build.validated(None)
    }

    /// Adds the objects of another build, and its record. The tables are those of the first build that has any.
    pub fn append(&mut self, other: Self) {
        if self.kustomizations.is_empty() {
            self.tables = other.tables;
        }
        self.resources.extend(other.resources);
        self.local_config.extend(other.local_config);
        self.warnings.extend(other.warnings);
        self.omissions.extend(other.omissions);
        self.steps.extend(other.steps);
        self.generations.extend(other.generations);
        self.kustomizations.extend(other.kustomizations);
        self.files_read.extend(other.files_read);
        self.bytes_read += other.bytes_read;
        self.written = None;
    }

    /// Runs further steps over the objects. They must leave each one fit to be printed.
    pub fn edit(&mut self, trace: bool, steps: impl FnOnce(&mut ResourceSet) -> Result<()>) -> Result<()> {
        let mut set = ResourceSet::unindexed(std::mem::take(&mut self.resources), trace);
        steps(&mut set)?;
        let (resources, steps) = set.into_parts();
        (self.resources, self.written) = (resources, None);
        self.steps.extend(steps);
        Ok(())
    }
}
