//! What Flux's kustomize-controller does with a folder: it writes the kustomization, builds it, substitutes
//! variables, and adds labels.

mod archive;
pub(crate) mod envsubst;
mod kustomization;
mod source;
mod substitute;

use cmgen_kustomize::{Build, LoadRestrictor, Options, Reorder};
use cmgen_resource::StepKind;
use cmgen_source::{Diagnostic, Requirement, Result};
use cmgen_yaml::Node;

pub(crate) use self::archive::IGNORE_FILE;
pub(crate) use self::source::Sources;
pub(crate) use self::substitute::MAX_SUBSTITUTED_BYTES;
pub use self::substitute::is_substitution_disabled;
use crate::app::App;
use crate::build::Builders;
use crate::json::{entries, set_metadata};

pub(crate) fn build(app: &App, builders: &Builders, options: Options) -> Result<Build> {
    let Some(part) = app.parts.first() else { return Ok(Build::default()) };
    require_strings(&part.settings)?;
    let trace = options.trace;
    let options = Options {
        load_restrictor: LoadRestrictor::None,
        managed_by_label: false,
        helm: Default::default(),
        plugins: Default::default(),
        ..options
    };
    let (file, warning) = kustomization::edited(part)?;
    let reorder = file.fields.sort_options.is_none().then_some(Reorder::None);
    let mut build = builders
        .get(Options { reorder, ..options }, &part.files)
        .build_as(file)
        .map_err(|error| refusal_by_flux(&error).unwrap_or(error))?;
    build.warnings.extend(warning);
    build.edit(trace, |set| {
        if let Some(variables) = &app.variables {
            substitute::substitute(set, variables, part.settings.get("postBuild").unwrap_or(&part.settings).span())?;
        }
        set.begin(StepKind::Controller, app.span());
        set.edit_all(|object| {
            add_metadata(&mut object.root, app, &part.settings);
            Ok(())
        })
    })?;
    Ok(build)
}

/// The error that Flux has where a build asks for helm or a plugin. No flag of cmgen changes that.
pub fn refusal_by_flux(error: &Diagnostic) -> Option<Diagnostic> {
    matches!(error.requirement(), Some(Requirement::Helm | Requirement::Plugins)).then(|| {
        Diagnostic::new("Flux runs neither helm nor plugins when it builds a kustomization")
            .at(error.span())
            .help("use a HelmRelease, or commit the generated objects")
    })
}

/// The API server refuses a Kustomization that has anything else under `substitute`.
fn require_strings(spec: &Node) -> Result<()> {
    let mut variables = entries(spec, &["postBuild", "substitute"]).iter();
    let Some(entry) = variables.find(|entry| !entry.value.is_string() && !entry.value.is_null()) else { return Ok(()) };
    let help = match entry.value.span().text().contains("${") {
        true => "the parent's substitution removed the quotes; put quotes inside the value of the parent's variable",
        false => "put the value in quotes",
    };
    let message =
        format!("the variable `{}` is {}, but `substitute` accepts only strings", entry.name(), entry.value.describe());
    Err(Diagnostic::new(message).at(entry.value.span()).help(help))
}

fn add_metadata(root: &mut Node, app: &App, spec: &Node) {
    set_metadata(root, "labels", "kustomize.toolkit.fluxcd.io/name", Node::string(app.name.clone(), app.span()));
    let namespace = Node::string(app.namespace.clone(), app.span());
    set_metadata(root, "labels", "kustomize.toolkit.fluxcd.io/namespace", namespace);
    for field in ["labels", "annotations"] {
        for entry in entries(spec, &["commonMetadata", field]) {
            set_metadata(root, field, entry.name(), entry.value.clone());
        }
    }
}
