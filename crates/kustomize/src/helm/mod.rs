//! `helmCharts`, and its older and its built-in spelling. A kustomization's charts are rendered side by side.

mod location;
mod values;

use std::path::Path;

use cmgen_external::Release;
use cmgen_generator::Behavior;
use cmgen_resource::Resource;
use cmgen_source::{Diagnostic, Requirement, Result, Source};
use cmgen_yaml::{Spanned, Text, parse_documents};

use self::location::ChartLocation;
use crate::config::{Chart, HelmGlobals, given, read_builtin};
use crate::gathered::Gathered;
use crate::layer::Layer;
use crate::origin::Origin;
use crate::{Options, Part, clean_path};

pub(crate) const GENERATOR: &str = "HelmChartInflationGenerator";

pub(crate) fn generate(layer: &Layer<'_>, gathered: &mut Gathered) -> Result<()> {
    let (mut charts, globals) = layer.fields().charts()?;
    if charts.is_empty() {
        return Ok(());
    }
    for chart in charts.iter_mut().filter(|chart| chart.namespace.is_empty()) {
        chart.value.namespace = nearest_namespace(layer);
    }
    inflate(layer, &charts, &globals, layer.builtin_origin(GENERATOR).as_ref(), gathered)
}

/// The name that takes the place of a path in the spans of a chart's output.
pub(crate) fn output_name(chart: &Chart) -> String {
    format!("<chart {}>", chart.name)
}

/// Runs a built-in configuration, which inherits no namespace.
pub(crate) fn generate_configured(
    layer: &Layer<'_>,
    config: &Resource,
    origin: Option<&Origin>,
    gathered: &mut Gathered,
) -> Result<()> {
    inflate(layer, &[read_builtin(config)?], &read_builtin(config)?, origin, gathered)
}

fn nearest_namespace(layer: &Layer<'_>) -> Text {
    if given(&layer.fields().namespace).is_none() {
        layer.run.ledger.borrow_mut().usage.counts.context_uses += 1;
    }
    let mut layers = std::iter::successors(Some(layer), |layer| layer.parent);
    layers
        .find_map(|layer| given(&layer.fields().namespace))
        .map(|namespace| namespace.value.clone())
        .unwrap_or_default()
}

fn inflate(
    layer: &Layer<'_>,
    charts: &[Spanned<Chart>],
    globals: &HelmGlobals,
    origin: Option<&Origin>,
    gathered: &mut Gathered,
) -> Result<()> {
    let (helm, options) = (&layer.run.builder.helm, &layer.run.builder.options);
    let mut config_home = Some(Path::new(&globals.config_home)).filter(|_| !globals.config_home.is_empty());
    if layer.loader.is_remote() && config_home.take().is_some() {
        let warning =
            Diagnostic::new("`configHome` is ignored in a remote base, which may read only its own repository");
        gathered.warnings.push(warning.at(charts[0].span()));
    }

    let mut located = Vec::new();
    for chart in charts {
        match layer.if_available(Part::Chart, check(chart, options))? {
            Some(()) => located.push((chart, ChartLocation::of(layer, chart, globals).map_err(about(chart))?)),
            None => note_missing_values(layer, chart, globals),
        }
    }
    let pulls = cmgen_parallel::map_waiting(&located, |(chart, location)| location.pull(helm, chart, config_home));
    let mut ready = Vec::new();
    for ((chart, location), pull) in located.iter().zip(pulls) {
        let values = pull.and_then(|()| values::files(layer, chart, location, &mut gathered.warnings));
        match layer.if_available(Part::Chart, values.map_err(about(chart)))? {
            Some(values) => ready.push((chart, location, values)),
            None => note_missing_values(layer, chart, globals),
        }
    }
    let outputs = cmgen_parallel::map_waiting(&ready, |(chart, location, values)| {
        helm.template(&release(chart, location, values, options), config_home)
    });

    for ((chart, ..), output) in ready.iter().zip(outputs) {
        let output = output.map_err(about(chart))?;
        absorb(layer, chart, &output, origin, gathered).map_err(|error| error.included_from(chart.span()))?;
    }
    Ok(())
}

/// Looks for the values files of a chart that is left out. Those among the charts may come with a pull.
fn note_missing_values(layer: &Layer<'_>, chart: &Chart, globals: &HelmGlobals) {
    let home = clean_path(Path::new(globals.home()));
    for entry in chart.additional_values_files.iter().chain([&chart.values_file]) {
        let may_be_pulled = !chart.repo.is_empty() && clean_path(Path::new(entry.as_str())).starts_with(&home);
        if let Some(error) = layer.loader.absence_of(entry).filter(|_| !may_be_pulled) {
            layer.omit(Part::Chart, error.context(format!("chart `{}`", chart.name)).at(entry.span()));
        }
    }
}

fn check(chart: &Spanned<Chart>, options: &Options) -> Result<()> {
    if chart.name.is_empty() {
        return Err(Diagnostic::new("a chart needs a `name`").at(chart.span()));
    }
    values::ValuesMerge::of(chart)?;
    if options.helm.enabled || options.plugins.enabled {
        return Ok(());
    }
    Err(Diagnostic::new(format!("the chart `{}` needs helm, which is not enabled", chart.name))
        .at(chart.span())
        .help("pass `--enable-helm`")
        .requiring(Requirement::Helm))
}

fn about(chart: &Spanned<Chart>) -> impl Fn(Diagnostic) -> Diagnostic {
    |error| error.context(format!("chart `{}`", chart.name)).at(chart.span())
}

/// A chart's own fields win over the flags.
fn release<'a>(
    chart: &'a Chart,
    location: &'a ChartLocation,
    values: &'a [Vec<u8>],
    options: &'a Options,
) -> Release<'a> {
    let flags = &options.helm;
    Release {
        chart: &location.on_disk,
        name: &chart.release_name,
        name_template: &chart.name_template,
        namespace: &chart.namespace,
        values,
        api_versions: if chart.api_versions.is_empty() { &flags.api_versions } else { &chart.api_versions },
        kube_version: if chart.kube_version.is_empty() { &flags.kube_version } else { &chart.kube_version },
        include_crds: chart.include_crds,
        skip_tests: chart.skip_tests,
        skip_hooks: chart.skip_hooks,
        debug: chart.debug || flags.debug,
        devel: chart.devel,
    }
}

fn absorb(
    layer: &Layer<'_>,
    chart: &Spanned<Chart>,
    output: &[u8],
    origin: Option<&Origin>,
    gathered: &mut Gathered,
) -> Result<()> {
    layer.run.ledger.borrow_mut().read(output.len())?;
    let source = Source::decode(output_name(chart), output)?;
    for mut object in layer.objects(parse_documents(&source)?)? {
        object.state.from_helm = true;
        layer.absorb(object, &Behavior::Create, origin, (chart.span(), chart.span()), gathered)?;
    }
    Ok(())
}
