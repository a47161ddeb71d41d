//! Merges an overlay's file into inherited text.

use std::ops::Range;
use std::sync::Arc;

use cmgen_source::{Diagnostic, Result, Source, Span};
use cmgen_yaml::{Editor, Node, Spanned, Text, own_tag};
use foldhash::HashSet;

use crate::lines::{self, Section, dotenv, ini, properties};
use crate::path::{Rest, without};
use crate::syntax::{cannot_splice, refuse_lone_carriage_return};
use crate::{Format, deep_merge, json, settings, toml};

/// How an overlay's settings go into an inherited file.
#[derive(Clone, Debug)]
pub struct Merge {
    pub format: Format,
    /// The document to merge into, counted from 1.
    pub document: Option<Spanned<usize>>,
    pub list_keys: Vec<Text>,
    /// The paths of the settings to drop first.
    pub remove: Vec<Spanned<Text>>,
}

/// What to do if a setting to remove is not there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    Refuse,
    Ignore,
}

impl Merge {
    /// The merged text. It is read again, to prove that it holds what was asked for.
    pub fn apply(&self, base: &Arc<Source>, over: &Arc<Source>, missing: Missing) -> Result<String> {
        if self.format != Format::Json {
            [base, over].into_iter().try_for_each(refuse_lone_carriage_return)?;
        }
        match self.format {
            Format::Json => self.apply_to_document(base, json::read(base)?, over, missing),
            Format::Yaml => self.apply_to_document(base, cmgen_yaml::parse_stream(base)?, over, missing),
            Format::Toml => toml::rewrite(base, |root| self.merged(root, over, missing)),
            Format::Properties => self.apply_to_lines(base, over, properties::read, missing),
            Format::Ini => self.apply_to_lines(base, over, |source| Ok(vec![ini::read(source)?]), missing),
            Format::Dotenv => self.apply_to_lines(base, over, |source| Ok(vec![dotenv::read(source)?]), missing),
            Format::Xml => {
                Err(Diagnostic::new("XML cannot be merged").help("replace the whole file, or make it a template"))
            }
        }
    }

    /// The document of `base` that the merge is for, and the overlay's, if neither is empty.
    pub fn documents(&self, base: &Arc<Source>, over: &Arc<Source>) -> Result<Option<(Node, Node)>> {
        let documents = self.format.read(base)?;
        let position = self.position_among(documents.iter().map(Node::span))?;
        Ok(documents.into_iter().nth(position).zip(self.only_document(over)?))
    }

    fn only_document(&self, over: &Arc<Source>) -> Result<Option<Node>> {
        let mut documents = self.format.read(over)?.into_iter();
        match (documents.next(), documents.next()) {
            (only, None) => Ok(only),
            (_, Some(second)) => {
                Err(Diagnostic::new("the overlay's value has several documents, but may have only one")
                    .at(second.span())
                    .help("keep the settings for one document, and choose it with `document`"))
            }
        }
    }

    fn position_among<'a>(&self, mut documents: impl ExactSizeIterator<Item = &'a Span>) -> Result<usize> {
        let count = documents.len();
        match &self.document {
            None => documents.nth(1).map_or(Ok(0), |second| {
                Err(Diagnostic::new(format!("the inherited value has {count} documents"))
                    .related(second, "the second starts here")
                    .help("choose the one to merge into with `document`; the first is `document: 1`"))
            }),
            Some(number) if (1..=count.max(1)).contains(&number.value) => Ok(number.value - 1),
            Some(number) => Err(Diagnostic::new(format!("the inherited value has no document {}", number.value))
                .at(number.span())
                .help(format!("it has {count}; documents are counted from 1, and empty ones are not counted"))),
        }
    }

    fn without_removed(&self, root: &Node, missing: Missing) -> Result<Node> {
        let paths: Vec<Rest<'_>> = self.remove.iter().map(|path| path.as_str()).enumerate().collect();
        let mut found = HashSet::default();
        let kept = without(root, &paths, &mut |number, _, _| _ = found.insert(number));
        let absent = self.remove.iter().enumerate().find(|(number, _)| !found.contains(number));
        let Some((_, path)) = absent.filter(|_| missing == Missing::Refuse) else { return Ok(kept) };
        let is_secret = root.span().source().is_some_and(|source| source.is_secret());
        let known = if is_secret { Vec::new() } else { settings(root) };
        Err(Diagnostic::new(format!("there is no setting `{}` to remove", path.value))
            .at(path.span())
            .help("delete it from `remove`")
            .suggest(path, known.iter().map(|setting| setting.path.as_str())))
    }

    fn merged(&self, root: &Node, over: &Arc<Source>, missing: Missing) -> Result<Node> {
        let kept = self.without_removed(root, missing)?;
        if self.format == Format::Toml {
            self.position_among([root.span()].into_iter())?;
        }
        let Some(over) = self.only_document(over)?.filter(|over| !over.is_null()) else { return Ok(kept) };
        if self.format == Format::Yaml {
            refuse_tagged_collections(&over)?;
        }
        deep_merge(Some(&kept), &over, &self.list_keys)
    }

    fn apply_to_document(
        &self,
        base: &Arc<Source>,
        documents: Vec<(Range<usize>, Node)>,
        over: &Arc<Source>,
        missing: Missing,
    ) -> Result<String> {
        let text = base.text();
        let position = self.position_among(documents.iter().map(|(_, root)| root.span()))?;
        let range = documents.into_iter().nth(position).map_or(0..text.len(), |(range, _)| range);
        let document = Source::embedded(&base.span(range.clone()), &text[range.clone()]);
        if base.is_secret() {
            document.mark_secret();
        }
        let mut editor = match self.format {
            Format::Json => Editor::open_with(&document, |source| json::read(source).map(first_root))?.in_json(),
            _ => Editor::open_with(&document, |source| cmgen_yaml::parse_stream(source).map(first_root))?,
        };
        *editor.root_mut() = self.merged(editor.root(), over, missing)?;
        Ok([&text[..range.start], &editor.finish()?, &text[range.end..]].concat())
    }

    fn apply_to_lines(
        &self,
        base: &Arc<Source>,
        over: &Arc<Source>,
        read: fn(&Arc<Source>) -> Result<Vec<Vec<Section>>>,
        missing: Missing,
    ) -> Result<String> {
        self.only_document(over)?;
        let (mut documents, over) = (read(base)?, read(over)?.swap_remove(0));
        let trees: Vec<Node> = documents.iter().map(|sections| lines::tree(sections, base)).collect();
        let position = self.position_among(trees.iter().map(Node::span))?;
        let kept = self.without_removed(&trees[position], missing)?;
        let (text, wanted) = lines::merge(base.text(), &documents.swap_remove(position), &kept, &over)?;
        let result = read(&Source::new(base.path(), text.as_str())).map_err(|_| cannot_splice(base))?;
        // A document that lost all its settings is no longer counted.
        let is_right = wanted.is_empty() || result.get(position).is_some_and(|found| lines::values(found) == wanted);
        if is_right { Ok(text) } else { Err(cannot_splice(base)) }
    }
}

fn first_root(documents: Vec<(Range<usize>, Node)>) -> Node {
    documents.into_iter().next().map_or_else(|| Node::null(&Span::default()), |(_, root)| root)
}

/// A plain value takes its tag along, but the tree has no place for that of a list or a map.
fn refuse_tagged_collections(node: &Node) -> Result<()> {
    if !node.is_scalar() && own_tag(node).is_some() {
        return Err(Diagnostic::new("a list or map with a custom tag cannot be merged")
            .at(node.span())
            .help("set it in the inherited file, or replace the whole file"));
    }
    node.items().iter().chain(node.entries().iter().map(|entry| &entry.value)).try_for_each(refuse_tagged_collections)
}
