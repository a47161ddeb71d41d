//! Reports what nothing includes.

use cmgen_source::{Diagnostic, Level, display_path};

use super::stray::{Intent, Shape, Stray};
use crate::survey::Survey;
use crate::{Finding, Rule};

pub(super) static NOT_INCLUDED: Rule = Rule {
    id: "not-included",
    severity: Level::Warning,
    summary: "Nothing includes a manifest, a patch or a directory, though its neighbours are included.",
    explanation: "kustomize builds only what is listed, so a new file has no effect until it is. No kustomization and \
        no Flux or Argo CD app of the repository names this one. List it, or delete it if it is no longer needed.\n\n\
        It is not reported below a name that starts with `.` or `_`, or that has a word such as `example`, `test` or \
        `archive`. With a sign that it is left out on purpose, it is a `left-out`. When `check` is given files or \
        changes, it looks only at those, and beside each changed kustomization.",
    fix: None,
};

pub(super) static LEFT_OUT: Rule = Rule {
    id: "left-out",
    severity: Level::Hint,
    summary: "Nothing includes a manifest, a patch or a directory, which seems to be meant.",
    explanation: "One of these shows it:\n\n\
        - A kustomization names it in a comment.\n\
        - Another file names it, such as a README, a script or a CI workflow.\n\
        - It holds only what people often apply themselves: a Job, a Pod, a Tekton run, a backup, a restore, a \
        Secret that is not encrypted, or an app that deploys the other apps.\n\
        - At least two others in its directory, or with its name, are not included either.",
    fix: None,
};

pub(super) fn report(survey: &mut Survey<'_>, strays: &[Stray]) {
    survey.without_target.extend(strays.iter().map(finding));
}

fn finding(stray: &Stray) -> Finding {
    let (what, field) = match stray.shape {
        Shape::Manifest => ("manifest", "resources"),
        Shape::Patch => ("patch", "patches"),
        Shape::Generator => ("generator", "generators"),
        Shape::Transformer => ("transformer", "transformers"),
        Shape::Directory => ("directory", "resources"),
    };
    let listed_in = stray.owner.as_deref().and_then(|owner| Some((owner, stray.path.strip_prefix(owner).ok()?)));
    let help = match listed_in {
        Some((owner, entry)) => {
            let entry = entry.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            let entry = if stray.shape == Shape::Patch { format!("path: {entry}") } else { entry };
            format!("add `- {entry}` to `{field}` of the kustomization in `{}`, or delete it", display_path(owner))
        }
        None => format!("list it under `{field}` of a kustomization, or delete it"),
    };
    let name = stray.path.file_name().unwrap_or_default().to_string_lossy();
    let diagnostic = Diagnostic::new(format!("nothing includes the {what} `{name}`")).at(&stray.at).help(help);
    let mut finding = NOT_INCLUDED.finding(diagnostic);
    match stray.intent {
        Some(Intent::CommentedOut) => finding.downgrade(&LEFT_OUT, "a kustomization names it in a comment"),
        Some(Intent::Mentioned) => finding.downgrade(&LEFT_OUT, "another file of the repository names it"),
        Some(Intent::AppliedManually) => finding.downgrade(&LEFT_OUT, "people often apply such objects themselves"),
        Some(Intent::Spare) => finding.downgrade(&LEFT_OUT, "several like it are not included either"),
        None => {}
    }
    finding
}
