//! What the flags of `build` decide.

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub load_restrictor: LoadRestrictor,
    /// `None` if the flag was not given.
    pub reorder: Option<Reorder>,
    pub managed_by_label: bool,
    /// Whether to record what each step did, for `check` and `explain`.
    pub trace: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LoadRestrictor {
    /// A file must be in or below its kustomization's folder.
    #[default]
    RootOnly,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reorder {
    Legacy,
    None,
}
