//! `templates` and `templateValues`: a generator's own templates, and the inherited ones rendered again.

use std::sync::Arc;

use cmgen_formats::{Missing, deep_merge};
use cmgen_resource::{KeyOrigin, KeySource, RenderedKey, Resource, Templated, source_of_value};
use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Node, Spanned, Text};
use foldhash::HashMap;

use super::file_edits::text_after;
use super::jinja::Values;
use crate::pair::{Content, Pair};
use crate::sources::file_name;
use crate::{GeneratorArgs, Kind, Sources, split_file_source};

/// The values and templates that an object has once a generator has run.
pub(crate) struct Templates {
    kind: Kind,
    values: Node,
    /// Whether the generator has templates or values of its own. Otherwise it only edits what others rendered.
    renders: bool,
    inherited: Vec<RenderedKey>,
    own: Vec<RenderedKey>,
}

impl Templates {
    /// `None` if the generator has no use for templates. `target` is what it merges into.
    pub(crate) fn new(args: &Spanned<GeneratorArgs>, kind: Kind, target: Option<&Resource>) -> Result<Option<Self>> {
        let inherited = target.and_then(|target| target.state.templated.as_deref());
        let renders = !args.templates.is_empty() || args.template_values.is_some();
        if !renders && (inherited.is_none() || (args.merge_values.is_empty() && args.append.is_empty())) {
            return Ok(None);
        }
        if let Some(values) = args.template_values.as_ref().filter(|values| !values.is_map()) {
            return Err(
                Diagnostic::new(format!("`templateValues` must be a map, not {}", values.describe())).at(values.span())
            );
        }
        let values = match (inherited, &args.template_values) {
            (Some(inherited), Some(own)) => deep_merge(Some(&inherited.values), own, &[])?,
            (Some(inherited), None) => inherited.values.clone(),
            (None, own) => own.clone().unwrap_or_else(|| Node::map(Vec::new(), args.span())),
        };
        let current: HashMap<&str, &Node> = target
            .iter()
            .flat_map(|target| Resource::data_of(&target.root))
            .map(|entry| (entry.name(), &entry.value))
            .collect();
        let is_untouched = |key: &&RenderedKey| {
            current
                .get(key.name.text())
                .is_some_and(|now| now.span() == key.value.span() && now.text() == key.value.text())
        };
        let inherited = inherited.iter().flat_map(|inherited| &inherited.keys).filter(is_untouched).cloned().collect();
        Ok(Some(Self { kind, values, renders, inherited, own: Vec::new() }))
    }

    /// Renders the inherited templates that `is_needed` wants with the merged values, and forgets the others.
    pub(crate) fn render_inherited(&mut self, is_needed: impl Fn(&str) -> bool) -> Result<Vec<Pair>> {
        let values = Values::new(&self.values);
        self.inherited.retain(|key| is_needed(key.name.text()));
        let render = |key: &mut RenderedKey| {
            let pair = rendered_again(&values, key)?;
            key.value = pair.clone().into_entry(self.kind).0.value;
            Ok(pair)
        };
        let pairs: Result<_> = self.inherited.iter_mut().filter(|_| self.renders).map(render).collect();
        pairs.map_err(|error: Diagnostic| {
            error.note("an inherited template is rendered again with the merged `templateValues`")
        })
    }

    pub(crate) fn render_own(&mut self, entries: &[Spanned<Text>], sources: &dyn Sources) -> Result<Vec<Pair>> {
        let values = Values::new(&self.values);
        let mut render = |entry: &Spanned<Text>| {
            let (key, path) = split_file_source(entry)?;
            let file = sources.read(path)?;
            let template = Source::decode(file.path, &file.bytes)?;
            if self.kind == Kind::Secret {
                template.mark_secret();
            }
            let name = file_name(path);
            let name = Node::string(key.or_else(|| name.strip_suffix(".j2")).unwrap_or(name), entry.span());
            let pair = rendered_pair(&values, name.clone(), &template)?;
            let value = pair.clone().into_entry(self.kind).0.value;
            self.own.push(RenderedKey { name, template: Some(template), edits: Vec::new(), value });
            Ok(pair)
        };
        entries
            .iter()
            .map(|entry| render(entry).map_err(|error: Diagnostic| error.included_from(entry.span())))
            .collect()
    }

    /// Notes what this generator's `mergeValues` and `append` did, so that it can be done again.
    pub(crate) fn record_edits(&mut self, pairs: &[Pair]) {
        for pair in pairs.iter().filter(|pair| pair.origin.is_merged()) {
            let name = pair.key.text();
            let was_template = self.own.extract_if(.., |key| key.name.text() == name).count() > 0;
            let edits = pair.origin.edits.iter().cloned();
            let value = pair.clone().into_entry(self.kind).0.value;
            match self.inherited.iter_mut().find(|key| key.name.text() == name) {
                Some(key) => {
                    // A key that was rendered again has had its earlier edits made again, so the pair has them all.
                    key.edits.retain(|_| !self.renders);
                    key.edits.extend(edits);
                    key.value = value;
                }
                None if was_template => {
                    self.own.push(RenderedKey {
                        name: pair.key.clone(),
                        template: None,
                        edits: edits.collect(),
                        value,
                    });
                }
                None => {}
            }
        }
    }

    pub(crate) fn into_state(self) -> Arc<Templated> {
        Arc::new(Templated { values: self.values, keys: [self.inherited, self.own].concat() })
    }
}

/// Renders each template that has a part in the key's text, and makes the edits again.
fn rendered_again(values: &Values<'_>, key: &mut RenderedKey) -> Result<Pair> {
    let holds_secret = key.edits.iter().any(|edit| edit.own.is_secret());
    let render = |template: &Arc<Source>| -> Result<_> {
        Ok(source_of_value(&values.render(template)?, &template.whole(), holds_secret))
    };
    let (mut text, mut written) = (None, Span::default());
    if let Some(template) = &key.template {
        (text, written) = (Some(values.render(template)?), template.whole());
    }
    for edit in &mut key.edits {
        if let Some(text) = &text {
            edit.inherited = source_of_value(text, &written, holds_secret);
        }
        if let Some(template) = &edit.template {
            edit.own = render(template)?;
            written = template.whole();
        }
        // With other values, a template may no longer have a setting that an overlay removes.
        text = Some(text_after(edit, Missing::Ignore).map_err(|error: Diagnostic| error.included_from(&edit.entry))?);
    }
    let origin =
        KeyOrigin { edits: key.edits.clone(), ..KeyOrigin::new(KeySource::Template, key.name.span(), written) };
    Ok(Pair { holds_secret, ..Pair::text(key.name.clone(), &text.unwrap_or_default(), origin) })
}

/// The key of a template has the span of the entry that named it.
fn rendered_pair(values: &Values<'_>, key: Node, template: &Arc<Source>) -> Result<Pair> {
    let origin = KeyOrigin::new(KeySource::Template, key.span(), template.whole());
    Ok(Pair::new(key, Content::Text(values.render(template)?.into()), origin))
}
