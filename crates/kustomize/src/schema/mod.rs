//! What a build knows of types: which lists are merged by key, and which kinds have no namespace.

mod builtin;
mod comment;
mod openapi;

use std::cell::{OnceCell, RefCell};
use std::sync::LazyLock;

use cmgen_resource::{Gvk, Resource};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Spanned, Text};

use self::builtin::BuiltinField;
pub(crate) use self::comment::schema_beside;
use self::openapi::OpenApi;
use crate::ledger::Ledger;

const BUILTIN_VERSION: &str = "v1.21.2";

/// The first `openapi` field that a build meets decides for the rest of it.
#[derive(Default)]
pub(crate) struct Schemas(OnceCell<Option<CustomSchema>>);

pub(crate) struct CustomSchema {
    document: OpenApi,
    /// kustomize keeps its own schema too, if it had need of it before it met this one.
    keeps_builtin: bool,
}

/// The schema of one value.
#[derive(Clone, Copy)]
pub(crate) enum ValueSchema<'a> {
    Fields(&'static [(&'static str, BuiltinField)]),
    List(&'static [&'static str], &'static [(&'static str, BuiltinField)]),
    Custom(&'a CustomSchema, &'a Node),
}

impl Schemas {
    pub(crate) fn is_undecided(&self) -> bool {
        self.0.get().is_none()
    }

    fn custom(&self) -> Option<&CustomSchema> {
        self.0.get()?.as_ref()
    }

    /// Takes the document and the `version` that a kustomization's `openapi` names, unless an earlier one has decided.
    pub(crate) fn offer(&self, root: Option<Node>, version: Option<&Spanned<Text>>, ledger: &Ledger) -> Result<()> {
        if !self.is_undecided() {
            return Ok(());
        }
        let choice = match (root, version) {
            (Some(_), Some(version)) => {
                return Err(Diagnostic::new("`openapi` has both `path` and `version`")
                    .at(version.span())
                    .help("remove one of them"));
            }
            (Some(root), None) if !root.is_map() => {
                return Err(Diagnostic::new("this is not an OpenAPI document")
                    .at(root.span())
                    .help("it needs `definitions`"));
            }
            (Some(root), None) => {
                let keeps_builtin = ledger.usage.counts.builtin_schema_uses > 0;
                Some(CustomSchema { document: OpenApi::new(&root), keeps_builtin })
            }
            (None, Some(version)) if version.value == BUILTIN_VERSION => None,
            (None, Some(version)) if !version.is_empty() => {
                return Err(Diagnostic::new(format!("the OpenAPI version `{}` is not built in", version.value))
                    .at(version.span())
                    .help(format!("write `{BUILTIN_VERSION}`, or specify a schema with `path`")));
            }
            (None, _) => return Ok(()),
        };
        self.0.get_or_init(|| choice);
        Ok(())
    }

    /// Gives a newly read object the scope that a custom schema declares.
    pub(crate) fn classify(&self, resource: &mut Resource, ledger: &RefCell<Ledger>) {
        if builtin::of_type(resource.root.text_in(&["apiVersion"]), resource.kind()).is_some() {
            return;
        }
        ledger.borrow_mut().usage.counts.builtin_schema_uses += 1;
        if self.custom().is_some_and(|custom| custom.document.is_cluster_scoped(&resource.id().gvk)) {
            resource.set_cluster_scoped();
        }
    }

    /// The shape that a schema from a comment gives.
    pub(crate) fn of_comment<'a>(&'a self, schema: &'a Node) -> Option<ValueSchema<'a>> {
        static BUILTIN_ONLY: LazyLock<CustomSchema> =
            LazyLock::new(|| CustomSchema { document: OpenApi::default(), keeps_builtin: true });
        self.custom().unwrap_or(&BUILTIN_ONLY).shape(schema)
    }

    /// The shape of a map that names its own type.
    pub(crate) fn of_object(&self, object: &Node) -> Option<ValueSchema<'_>> {
        let (kind, api_version) = (object.get("kind")?.text(), object.get("apiVersion")?.text());
        let custom = self.custom().and_then(|custom| {
            Some(ValueSchema::Custom(custom, custom.document.of_type(&Gvk::from_api_version(api_version, kind))?))
        });
        let has_builtin = self.custom().is_none_or(|custom| custom.keeps_builtin);
        custom.or_else(|| builtin::of_type(api_version, kind).filter(|_| has_builtin).map(ValueSchema::Fields))
    }
}

impl CustomSchema {
    fn shape<'a>(&'a self, schema: &'a Node) -> Option<ValueSchema<'a>> {
        match self.document.resolve(schema) {
            Ok(schema) => Some(ValueSchema::Custom(self, schema)),
            Err(name) => builtin::of_definition(name).filter(|_| self.keeps_builtin).map(ValueSchema::Fields),
        }
    }
}

impl<'a> ValueSchema<'a> {
    pub(crate) fn field(self, name: &str) -> Option<Self> {
        match self {
            Self::Fields(fields) => Some(match fields.iter().find(|(field, _)| *field == name) {
                Some((_, BuiltinField::Map(fields))) => Self::Fields(fields),
                Some((_, BuiltinField::List(keys, item))) => Self::List(keys, item),
                None => Self::Fields(&[]),
            }),
            Self::List(..) => None,
            Self::Custom(custom, schema) => {
                let any_other = || schema.get("additionalProperties").filter(|schema| schema.is_map());
                custom.shape(schema.get_in(&["properties", name]).or_else(any_other)?)
            }
        }
    }

    pub(crate) fn item(self) -> Option<Self> {
        match self {
            Self::Fields(_) => None,
            Self::List(_, item) => Some(Self::Fields(item)),
            Self::Custom(custom, schema) => {
                custom.shape(schema.get("items").filter(|_| schema.text_in(&["type"]) == "array")?)
            }
        }
    }

    /// The keys that identify the items of a merged list. A list that is replaced has `None`.
    pub(crate) fn merge_keys(self) -> Option<Vec<&'a str>> {
        match self {
            Self::Fields(_) => None,
            Self::List(keys, _) => Some(keys.to_vec()),
            Self::Custom(_, schema) => {
                schema.text_in(&["x-kubernetes-patch-strategy"]).split(',').find(|strategy| *strategy == "merge")?;
                Some(match schema.get("x-kubernetes-list-map-keys") {
                    Some(keys) => keys.items().iter().map(Node::text).collect(),
                    None => schema.get("x-kubernetes-patch-merge-key").map(Node::text).into_iter().collect(),
                })
            }
        }
    }
}
