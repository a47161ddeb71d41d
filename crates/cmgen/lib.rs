//! Builds a kustomize overlay from a Rust test, to the bytes that kustomize prints.
//!
//! ```
//! let manifests = cmgen::build("testdata/shop/overlays/production")?;
//!
//! assert!(manifests.text().contains("IMAP_PORT: \"993\""));
//! assert!(manifests.redacted().contains("DATABASE_PASSWORD: <redacted>"));
//! # Ok::<(), cmgen::Error>(())
//! ```
//!
//! Hand [`Manifests::redacted`] to a snapshot library, since it is safe to commit:
//!
//! ```
//! # let overlay = tempfile::tempdir().unwrap();
//! # let kustomization = "secretGenerator: [{name: database, literals: [PASSWORD=hunter2]}]";
//! # std::fs::write(overlay.path().join("kustomization.yaml"), kustomization).unwrap();
//! insta::assert_snapshot!(cmgen::build(&overlay)?.redacted(), @r"
//! apiVersion: v1
//! data:
//!   PASSWORD: <redacted>
//! kind: Secret
//! metadata:
//!   name: database-<hash>
//! type: Opaque
//! ");
//! # Ok::<(), cmgen::Error>(())
//! ```
//!
//! This is all of cmgen's stable Rust interface. The `cmgen-*` crates are internal.
#![warn(missing_docs)]

use std::fmt;
use std::path::Path;

use cmgen_compare::snapshot::Snapshot;
use cmgen_kustomize::{Builder, LoadRestrictor, OutputStyle};
use cmgen_source::Diagnostic;

/// Builds the overlay in `folder`, as `cmgen build` does without flags.
pub fn build(folder: impl AsRef<Path>) -> Result<Manifests, Error> {
    Options::new().build(folder)
}

/// The flags of `cmgen build` that an overlay may need.
///
/// ```
/// let options = cmgen::Options::new().allow_files_outside(true);
/// let manifests = options.build("testdata/shop/overlays/staging")?;
/// # Ok::<(), cmgen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options(cmgen_kustomize::Options);

impl Options {
    /// No flags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a kustomization may read files outside its folder, as under `--load-restrictor LoadRestrictionsNone`.
    pub fn allow_files_outside(mut self, allow: bool) -> Self {
        self.0.load_restrictor = if allow { LoadRestrictor::None } else { LoadRestrictor::RootOnly };
        self
    }

    /// Whether `helmCharts` are rendered with the `helm` on `PATH`, as under `--enable-helm`.
    pub fn enable_helm(mut self, enable: bool) -> Self {
        self.0.helm.enabled = enable;
        self
    }

    /// Builds the overlay in `folder`.
    pub fn build(&self, folder: impl AsRef<Path>) -> Result<Manifests, Error> {
        cmgen_parallel::with_large_stack(|| {
            let build = Builder::new(self.0.clone()).build_once(folder.as_ref()).map_err(Error)?;
            let text = build.text(OutputStyle::Kustomize).map_err(Error)?.into_owned();
            Ok(Manifests { text, snapshot: Snapshot::of(&build).map_err(Error)? })
        })
    }
}

/// What an overlay builds to. `Debug` shows only the redacted text.
pub struct Manifests {
    text: String,
    snapshot: Snapshot,
}

impl Manifests {
    /// What `cmgen build` prints, Secrets' values included.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text with `<redacted>` for each value that came from a Secret, and `<hash>` for each hash of one.
    pub fn redacted(&self) -> &str {
        self.snapshot.manifests()
    }
}

impl fmt::Debug for Manifests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Manifests").field(&self.redacted()).finish()
    }
}

/// Why an overlay does not build. It shows as the command's message does, with the file and line.
pub struct Error(Diagnostic);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// The same as `Display`, so that `unwrap` and `?` in a test print the message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
