//! `helmCharts`.

use cmgen_source::{Diagnostic, Requirement, Result};

use crate::layer::{Gathered, Layer};

pub(crate) fn generate(layer: &Layer<'_>, _: &mut Gathered) -> Result<()> {
    let fields = layer.fields();
    match fields.helm_charts.iter().chain(&fields.helm_chart_inflation_generator).next() {
        Some(chart) => {
            Err(Diagnostic::new("`helmCharts` is not supported").at(chart.span()).requiring(Requirement::Helm))
        }
        None => Ok(()),
    }
}
