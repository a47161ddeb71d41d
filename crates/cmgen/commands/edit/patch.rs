//! The flags of `cmgen edit add patch` and `cmgen edit remove patch`.

use cmgen_edit::{PatchEntry, Selector};

#[derive(clap::Args)]
pub(super) struct Patch {
    /// The file that contains the patch
    #[arg(long)]
    path: Option<String>,

    /// The text of the patch
    #[arg(long, value_name = "TEXT")]
    patch: Option<String>,

    /// The target's API group
    #[arg(long)]
    group: Option<String>,

    /// The target's API version
    #[arg(long)]
    version: Option<String>,

    /// The target's kind
    #[arg(long)]
    kind: Option<String>,

    /// The target's name
    #[arg(long)]
    name: Option<String>,

    /// The target's namespace
    #[arg(long)]
    namespace: Option<String>,

    /// A label selector that the target must match
    #[arg(long, value_name = "SELECTOR")]
    label_selector: Option<String>,

    /// An annotation selector that the target must match
    #[arg(long, value_name = "SELECTOR")]
    annotation_selector: Option<String>,
}

impl Patch {
    pub(super) fn entry(&self) -> PatchEntry<'_> {
        let target = Selector {
            group: or_empty(&self.group).into(),
            version: or_empty(&self.version).into(),
            kind: or_empty(&self.kind).into(),
            name: or_empty(&self.name).into(),
            namespace: or_empty(&self.namespace).into(),
            label_selector: or_empty(&self.label_selector).into(),
            annotation_selector: or_empty(&self.annotation_selector).into(),
        };
        PatchEntry { path: or_empty(&self.path), patch: or_empty(&self.patch), target }
    }
}

fn or_empty(flag: &Option<String>) -> &str {
    flag.as_deref().unwrap_or_default()
}
