//! A *stray* is a manifest, a patch or a directory that nothing includes.

use std::path::PathBuf;

use cmgen_source::Span;

use super::links::Definition;

pub(super) struct Stray {
    /// A file, or a directory with a kustomization.
    pub path: PathBuf,
    pub at: Span,
    pub shape: Shape,
    /// The directory of the kustomization that would be expected to list it.
    pub owner: Option<PathBuf>,
    pub intent: Option<Intent>,
    pub definitions: Vec<Definition>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Manifest,
    Patch,
    /// The configuration of a generator plugin, such as ksops.
    Generator,
    /// The configuration of any other plugin.
    Transformer,
    Directory,
}

/// A sign that a stray is left out on purpose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    CommentedOut,
    /// Another file names it, such as a README or a script.
    Mentioned,
    /// It holds what people run or fill in themselves.
    AppliedManually,
    /// A tool wrote it, for people to use if they like.
    Scaffolded,
    /// An included file beside it defines the same object.
    Alternative,
    /// It is one of several in its directory, or of several with its name.
    Spare,
}

impl Stray {
    /// Whether its objects may reach the cluster in another way than through kustomize.
    pub(super) fn may_be_applied(&self) -> bool {
        matches!(self.intent, Some(Intent::Mentioned | Intent::AppliedManually))
    }
}
