//! Reads the server's record of which field manager has set which field.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ManagedFieldsEntry;
use serde_json::Value;

use crate::object::Object;

/// The server records cmgen's writes under this name.
pub(crate) const CMGEN: &str = "cmgen";
/// `kubectl apply --server-side` uses this name, unless it is given another.
pub(crate) const KUBECTL: &str = "kubectl";

/// One entry of `metadata.managedFields`.
#[derive(Clone, Copy)]
pub(crate) struct Manager<'a>(pub(crate) &'a ManagedFieldsEntry);

impl<'a> Manager<'a> {
    pub(crate) fn all(object: &'a Object) -> impl Iterator<Item = Self> {
        object.metadata.managed_fields.iter().flatten().map(Self)
    }

    pub(crate) fn name(self) -> &'a str {
        self.0.manager.as_deref().unwrap_or_default()
    }

    pub(crate) fn is_server_side_apply(self) -> bool {
        self.0.operation.as_deref() == Some("Apply")
    }

    /// Whether it is `kubectl apply`, of either kind, under its usual name.
    pub(crate) fn is_kubectl_apply(self) -> bool {
        self.name() == if self.is_server_side_apply() { KUBECTL } else { "kubectl-client-side-apply" }
    }

    /// Lists the keys that it owns.
    pub(crate) fn keys(self) -> impl Iterator<Item = &'a str> {
        let maps = ["f:data", "f:binaryData", "f:stringData"].map(|field| self.fields()[field].as_object());
        maps.into_iter().flatten().flatten().filter_map(|(name, _)| name.strip_prefix("f:"))
    }

    /// Whether it owns the label or the annotation of this name.
    pub(crate) fn owns_metadata(self, name: &str) -> bool {
        let (metadata, field) = (&self.fields()["f:metadata"], format!("f:{name}"));
        metadata["f:labels"].get(&field).or(metadata["f:annotations"].get(&field)).is_some()
    }

    fn fields(self) -> &'a Value {
        self.0.fields_v1.as_ref().map_or(&Value::Null, |fields| &fields.0)
    }
}
