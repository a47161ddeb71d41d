//! The values files that helm is given for a chart.

use cmgen_generator::{File, Sources};
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Entry, Node, Spanned, Style, Tag, Value};

use super::location::ChartLocation;
use crate::config::Chart;
use crate::layer::Layer;
use crate::transform::merge;
use crate::{Disk, FileSystem};

/// Which side wins where `valuesInline` and the values file meet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValuesMerge {
    Inline,
    File,
    OnlyInline,
}

impl ValuesMerge {
    pub(super) fn of(chart: &Chart) -> Result<Self> {
        match chart.values_merge.as_str() {
            "" | "override" => Ok(Self::Inline),
            "merge" => Ok(Self::File),
            "replace" => Ok(Self::OnlyInline),
            other => Err(Diagnostic::new(format!("`valuesMerge` cannot be `{other}`"))
                .at(chart.values_merge.span())
                .help("write `override`, `merge` or `replace`")
                .suggest(other, ["override", "merge", "replace"])),
        }
    }
}

/// The text of each file, weakest first.
pub(super) fn files(
    layer: &Layer<'_>,
    chart: &Spanned<Chart>,
    location: &ChartLocation,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Vec<u8>>> {
    let read = |entry: &str, at: &Span| {
        let file = match location.relocated(entry) {
            Some(path) => (Disk.read(&path).map(|bytes| File { path: entry.into(), bytes }))
                .map_err(|error| Diagnostic::new(format!("cannot read `{entry}`: {error}"))),
            None => layer.loader.read(entry),
        };
        file.map_err(|error| error.at(at))
    };
    let main = || match chart.values_file.as_str() {
        "" => read(&format!("{}/values.yaml", location.entry), chart.span()),
        entry => read(entry, chart.values_file.span()),
    };
    let mut files = vec![match &chart.values_inline {
        Some(inline) if !inline.is_map() => {
            return Err(
                Diagnostic::new(format!("the values must be a map, not {}", inline.describe())).at(inline.span())
            );
        }
        Some(inline) if !inline.is_empty() => combine(layer, inline, ValuesMerge::of(chart)?, main, warnings)?,
        _ => main()?.bytes,
    }];
    for entry in &chart.additional_values_files {
        files.push(read(entry, entry.span())?.bytes);
    }
    Ok(files)
}

fn combine(
    layer: &Layer<'_>,
    inline: &Node,
    values_merge: ValuesMerge,
    file: impl Fn() -> Result<File>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<u8>> {
    let mut inline = inline.as_yaml11()?.through_json()?;
    let merged = if values_merge == ValuesMerge::OnlyInline {
        Some(inline)
    } else {
        let mut from_file = parse(file()?)?;
        drop_aliases(&mut from_file, Some(&mut inline), warnings);
        let (weaker, stronger) =
            if values_merge == ValuesMerge::Inline { (from_file, inline) } else { (inline, from_file) };
        merge::trees(&weaker, &stronger, &layer.run.schemas)?
    };
    let mut text = String::new();
    if let Some(mut values) = merged {
        keep_own_types(&mut values);
        cmgen_yaml::write_canonical(&values, &mut text)?;
    }
    Ok(text.into_bytes())
}

fn parse(file: File) -> Result<Node> {
    let source = Source::decode(file.path, &file.bytes)?;
    cmgen_yaml::parse_first(&source)?.ok_or_else(|| {
        Diagnostic::new("`valuesInline` cannot be merged into an empty file")
            .at(&source.span(0..0))
            .help("write `{}` in the file, or set `valuesMerge: replace`")
    })
}

/// kustomize's merge loses each `key: *alias`, with the inline value for that key, and each `<<: *alias`.
///
/// The tree has aliases expanded, so they are told by the text after their key.
fn drop_aliases(map: &mut Node, mut inline: Option<&mut Node>, warnings: &mut Vec<Diagnostic>) {
    let span = map.span().clone();
    let (Some(source), Some(entries)) = (span.source(), map.entries_mut()) else { return };
    let is_alias = |after_key: &str| after_key.trim_start_matches([':', ' ', '\t', '\r', '\n']).starts_with('*');
    let merges_alias = || source.text()[span.range()].split("<<").skip(1).any(is_alias);
    entries.retain_mut(|Entry { key, value }| {
        let is_merged_in = !span.range().contains(&key.span().range().start);
        let is_own_alias = !is_merged_in && is_alias(&source.text()[key.span().range().end..]);
        if is_own_alias {
            inline.as_mut().and_then(|inline| inline.remove(key.text()));
        } else if !is_merged_in {
            drop_aliases(value, inline.as_mut().and_then(|inline| inline.get_mut(key.text())), warnings);
        }
        let is_lost = is_own_alias || (is_merged_in && merges_alias());
        if is_lost {
            let message =
                format!("`{}` comes from an alias, so it is lost in the merge with `valuesInline`", key.text());
            let warning = Diagnostic::new(message).at(if is_own_alias { key.span() } else { &span });
            warnings.push(warning.help("kustomize loses it too; move the inline values to `additionalValuesFiles`"));
        }
        !is_lost
    });
}

/// A merged value takes the quotes of the one it replaces. In an object that changes its type; here it must not.
fn keep_own_types(node: &mut Node) {
    node.set_flow(false);
    match node.value_mut() {
        Value::Scalar(scalar) if scalar.tag == Tag::Str => scalar.style = Style::DoubleQuoted,
        Value::Scalar(scalar) => scalar.style = Style::Plain,
        Value::List(items) => items.iter_mut().for_each(keep_own_types),
        Value::Map(entries) => entries.iter_mut().for_each(|entry| keep_own_types(&mut entry.value)),
    }
}
