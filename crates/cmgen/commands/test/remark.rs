//! The message for a result that is not a plain pass. Every format uses it.

use std::path::Path;

use cmgen_compare::diff::Wording;
use cmgen_compare::testing::{Outcome, Tested};
use cmgen_source::{Colour, Diagnostic, display_path, printable};
use cmgen_workspace::TargetId;

pub(super) struct Remark {
    pub diagnostic: Diagnostic,
    /// How the build differs from the snapshot, in whole lines.
    pub differences: Option<String>,
}

impl Remark {
    pub(super) fn on(tested: &Tested, colour: Colour) -> Option<Self> {
        let (name, snapshot) = (title(tested), shown(&tested.snapshot));
        let diagnostic = match &tested.outcome {
            Outcome::Passed | Outcome::Untested | Outcome::Created | Outcome::Updated => return None,
            Outcome::ShowsMore => {
                Diagnostic::new(format!("{snapshot} contains text that may be secret, and that cmgen now hides"))
                    .help("run `cmgen test --update`; if the text that it removes was a secret, rotate that secret")
            }
            Outcome::Skipped(cause) => cause.clone().context(format!("skipped {name}")),
            Outcome::Broken(error) | Outcome::Unwritten(error) => error.clone().context(name.trim_end_matches(',')),
            Outcome::Missing => Diagnostic::new(format!("{name} has no snapshot")),
            Outcome::Orphaned => {
                let noun = if matches!(tested.target, TargetId::App(_)) { "app" } else { "overlay" };
                Diagnostic::new(format!("{snapshot} belongs to an {noun} that no longer exists"))
            }
            Outcome::Differs(_) | Outcome::Rearranged(_) => {
                Diagnostic::new(format!("{name} differs from its snapshot"))
            }
        };
        let differences = match &tested.outcome {
            Outcome::Differs(comparison) => Some(comparison.text(Wording::Revisions, colour)),
            Outcome::Rearranged(line) => Some(format!(
                "The objects are the same, but their order or formatting differs: see {snapshot}:{line}.\n"
            )),
            _ => None,
        };
        Some(Self { diagnostic, differences })
    }
}

/// The target's name, as the subject of a sentence.
pub(super) fn title(tested: &Tested) -> String {
    name(tested) + if tested.is_staged { ", as it is staged," } else { "" }
}

pub(super) fn name(tested: &Tested) -> String {
    shown(Path::new(&tested.target.name()))
}

pub(super) fn shown(path: &Path) -> String {
    printable(&display_path(path)).replace('\n', r"\n")
}
