//! `cmgen build --all`.

use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;

use cmgen_kustomize::{Build, Options, OutputStyle};
use cmgen_source::{Diagnostic, Result};

use crate::flags::LoadFlags;
use crate::selection::{Filter, Overlay, Query, real};
use crate::{atomic, parallel, terminal};

const FILE_NAME: &str = "manifests.yaml";

pub(super) struct Request<'a> {
    pub root: &'a Path,
    pub output: &'a Path,
    pub exclude: &'a [String],
    pub style: OutputStyle,
    pub strict: bool,
    pub load: &'a LoadFlags,
    /// What a single build would be given. The settings add to it.
    pub options: Options,
}

pub(super) fn run(request: &Request<'_>) -> Result<ExitCode> {
    let overlays = overlays(request)?;
    let root = real(request.root)?;
    let outcomes = parallel::build_each(&overlays, |overlay, build| {
        let path = overlay.folder.strip_prefix(&root).unwrap_or(&overlay.folder);
        let build = build?;
        if request.strict {
            super::check::refuse_errors(&overlay.folder, &build)?;
        }
        write(build, request.style, &request.output.join(path).join(FILE_NAME))
    });

    let mut warned = HashSet::new();
    let mut failed = 0;
    for (overlay, outcome) in overlays.iter().zip(outcomes) {
        match outcome {
            Ok(warnings) => warnings.iter().filter(|it| warned.insert(it.to_string())).for_each(terminal::warning),
            Err(error) => {
                terminal::error(&error.context(overlay.name()));
                failed += 1;
            }
        }
    }
    match (failed, overlays.len()) {
        (0, _) => Ok(ExitCode::SUCCESS),
        (_, 1) => Ok(ExitCode::FAILURE),
        (_, total) => {
            Err(Diagnostic::new(format!("{failed} of {total} overlays failed; their files were not changed")))
        }
    }
}

fn overlays(request: &Request<'_>) -> Result<Vec<Overlay>> {
    let filter = Filter { exclude: request.exclude.to_vec(), ..Filter::default() };
    let query = Query { folders: vec![request.root.to_owned()], filter, ..Query::default() };
    let mut overlays = query.select(request.load)?.overlays;
    if overlays.is_empty() {
        return Err(Diagnostic::new(format!("there is no overlay in or below `{}`", request.root.display()))
            .help("`cmgen list --include-bases` names every kustomization that is neither ignored nor excluded"));
    }
    for Overlay { options, .. } in &mut overlays {
        *options =
            Options { load_restrictor: options.load_restrictor, helm: options.helm.clone(), ..request.options.clone() };
    }
    Ok(overlays)
}

/// Returns the warnings.
fn write(build: Build, style: OutputStyle, file: &Path) -> Result<Vec<Diagnostic>> {
    let rendered = build.render(style)?;
    atomic::write_with_folders(file, rendered.text.as_bytes())?;
    Ok([build.warnings, rendered.warnings].concat())
}
