//! Says which apps and ApplicationSets a command could not build or follow.

use cmgen_gitops::GapKind;
use cmgen_source::words::counted;
use cmgen_workspace::LeftOut;

use crate::terminal;

/// Prints a line for each, except for the faults.
pub(crate) fn tell_each(left_out: &[LeftOut]) {
    for LeftOut { app, gap } in left_out.iter().filter(|it| it.gap.kind != GapKind::Fault) {
        let subject = app.as_ref().map(|id| format!("{id}: ")).unwrap_or_default();
        terminal::notice(&format!("skipped: {subject}{} ({})", gap.reason.message(), gap.reason.span()));
    }
}

/// Prints one line for all of them. A broken parent has an error of its own.
pub(crate) fn summarise(left_out: &[LeftOut]) {
    let count = left_out.iter().filter(|it| matches!(it.gap.kind, GapKind::Elsewhere | GapKind::Unsupported)).count();
    if count > 0 {
        terminal::notice(&format!("skipped {} of apps; run `cmgen list --apps` to see why", counted(count, "source")));
    }
}

/// Prints the errors that hide apps, and says whether there are any.
pub(crate) fn tell_faults(left_out: &[LeftOut]) -> bool {
    let faults = left_out.iter().filter(|it| it.gap.kind == GapKind::Fault);
    faults.inspect(|fault| terminal::error(&fault.gap.reason)).count() > 0
}
