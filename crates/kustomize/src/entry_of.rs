//! Which entry brought in text that is in no local file.

use cmgen_external::RepoUrl;
use cmgen_source::{Span, hide_credentials};

use crate::config::Kustomization;
use crate::helm::output_name;
use crate::output::Build;

impl Build {
    /// The entry of a local kustomization that names the chart, remote base or download in which a span lies.
    pub fn entry_of(&self, span: &Span) -> Option<Span> {
        let name = span.path().filter(|path| !path.is_absolute())?.to_str()?;
        let local = || self.kustomizations.iter().filter(|file| file.source.path().is_absolute()).map(|it| &it.fields);
        local().find_map(|fields| chart_entry(fields, name)).or_else(|| {
            let entries = local().flat_map(|fields| fields.all_resources().chain(&fields.components));
            let fits = entries.filter_map(|entry| Some((closeness(entry, name)?, entry.span())));
            fits.max_by_key(|(closeness, _)| *closeness).map(|(_, entry)| entry.clone())
        })
    }
}

fn chart_entry(fields: &Kustomization, name: &str) -> Option<Span> {
    let (charts, _) = fields.charts().ok()?;
    charts.iter().find(|chart| output_name(chart) == name).map(|chart| chart.span().clone())
}

/// How much of a remote file's name an entry spells out. `None` if the entry is for another repository.
fn closeness(entry: &str, name: &str) -> Option<usize> {
    if hide_credentials(entry) == name {
        return Some(name.len());
    }
    let url = RepoUrl::parse(entry)?;
    let within = name.strip_prefix(&hide_credentials(&url.repository))?.strip_prefix("//")?;
    Some(within.bytes().zip(url.path.bytes()).take_while(|(one, other)| one == other).count())
}
