//! `namespace` moves objects, and the subjects of role bindings, to one namespace.

use std::cell::RefCell;
use std::sync::LazyLock;

use cmgen_resource::{Create, FieldSpec, Gvk, Resource, ResourceSet, StepKind, overwrite, replace_items};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Spanned, Tag, Text};

use super::rows_for;
use crate::ledger::Ledger;

static OWN_NAMESPACE: LazyLock<FieldSpec> =
    LazyLock::new(|| FieldSpec::new(Gvk::default(), "metadata/namespace", true));
static SUBJECT_NAMESPACE: LazyLock<FieldSpec> = LazyLock::new(|| FieldSpec::new(Gvk::default(), "namespace", true));

pub(crate) struct Namespace<'a> {
    pub ledger: &'a RefCell<Ledger>,
    pub name: &'a Spanned<Text>,
    pub rows: &'a [FieldSpec],
    /// Whether to leave fields that have a value.
    pub unset_only: bool,
    pub subjects: Subjects,
}

/// Which subjects of a role binding move to the namespace.
#[derive(Clone, Copy)]
pub(crate) enum Subjects {
    NamedDefault,
    ServiceAccounts,
    None,
}

impl Subjects {
    pub(crate) fn from_word(word: Spanned<Text>) -> Result<Self> {
        match word.as_str() {
            "" | "defaultOnly" => Ok(Self::NamedDefault),
            "allServiceAccounts" => Ok(Self::ServiceAccounts),
            "none" => Ok(Self::None),
            other => Err(Diagnostic::new(format!("`setRoleBindingSubjects` cannot be `{other}`"))
                .at(word.span())
                .help("write `defaultOnly`, `allServiceAccounts` or `none`")),
        }
    }

    fn include(self, subject: &Node) -> bool {
        match self {
            Self::NamedDefault => subject.text_in(&["name"]) == "default",
            Self::ServiceAccounts => subject.text_in(&["kind"]) == "ServiceAccount",
            Self::None => false,
        }
    }
}

impl<'a> Namespace<'a> {
    pub(crate) fn new(ledger: &'a RefCell<Ledger>, name: &'a Spanned<Text>, rows: &'a [FieldSpec]) -> Self {
        Self { ledger, name, rows, unset_only: false, subjects: Subjects::NamedDefault }
    }

    pub(crate) fn apply(&self, set: &mut ResourceSet) -> Result<()> {
        set.begin(StepKind::Namespace, self.name.span());
        for slot in set.slots() {
            set.edit(slot, |resource| {
                if resource.state.from_helm {
                    return Ok(());
                }
                resource.remember_id();
                self.move_object(resource)
            })?;
            set.require_unique(slot)
                .map_err(|error| error.related(self.name.span(), "both objects get this namespace"))?;
        }
        Ok(())
    }

    pub(super) fn move_object(&self, resource: &mut Resource) -> Result<()> {
        let gvk = resource.id().gvk.clone();
        let is_binding = |kind: &str| matches!(kind, "RoleBinding" | "ClusterRoleBinding");
        if !resource.id().cluster_scoped {
            self.set(&OWN_NAMESPACE, &mut resource.root)?;
        }
        if is_binding(&gvk.kind) {
            self.move_subjects(&mut resource.root)?;
        }
        let is_settled = |row: &&FieldSpec| match &*row.path {
            "metadata/namespace" => true,
            "metadata/name" => !gvk.group.is_empty() || gvk.version != "v1",
            "subjects/namespace" => is_binding(&row.gvk.kind),
            _ => false,
        };
        rows_for(self.rows, &gvk).filter(|row| !is_settled(row)).try_for_each(|row| self.set(row, &mut resource.root))
    }

    fn move_subjects(&self, binding: &mut Node) -> Result<()> {
        let Some(subjects) = binding.get("subjects").filter(|_| !matches!(self.subjects, Subjects::None)) else {
            return Ok(());
        };
        let stray = subjects.items().iter().find(|subject| !subject.is_map() && !subject.is_null());
        if let Some(stray) = stray.or((!subjects.is_list() && !subjects.is_null()).then_some(subjects)) {
            return Err(Diagnostic::new("`subjects` must be a list of maps").at(stray.span()));
        }
        let moved = replace_items(subjects, |subject| {
            if !self.subjects.include(subject) {
                return Ok(None);
            }
            let mut moved = subject.clone();
            self.set(&SUBJECT_NAMESPACE, &mut moved)?;
            Ok(Some(moved))
        })?;
        if let Some(moved) = moved {
            binding.insert("subjects", moved);
        }
        Ok(())
    }

    fn set(&self, row: &FieldSpec, root: &mut Node) -> Result<()> {
        row.update(root, Create::Scalar, |old| {
            self.ledger.borrow_mut().spread_name(self.name).map_err(|error| error.at(self.name.span()))?;
            let is_kept = self.unset_only && !old.text_or_empty().is_empty();
            (!is_kept).then(|| overwrite(old, self.name.as_str(), Tag::Str)).transpose()
        })
    }
}
