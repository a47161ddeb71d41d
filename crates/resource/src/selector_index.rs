//! Finds objects by kind, namespace, label or annotation, for builds that have many selectors without a name.

use cmgen_yaml::Node;

use crate::label_selector::LabelSelector;
use crate::name_index::Postings;
use crate::{Matcher, Resource, Slot};

/// Filing all objects costs about as much as this many searches through them, so fewer go without the index.
const SEARCHES_WITHOUT_INDEX: usize = 16;

/// It only narrows a search: callers test what it returns.
#[derive(Clone, Default)]
pub(crate) struct SelectorIndex {
    postings: Postings,
    searches: usize,
    /// How many changes the set had had when the index was last brought up to date.
    pub(crate) changes_seen: Option<usize>,
}

#[derive(Clone, Copy, Hash)]
enum Field<'a> {
    Kind,
    Namespace,
    Label(&'a str),
    Annotation(&'a str),
}

impl SelectorIndex {
    /// Counts a search, and tells whether the index pays by now.
    pub(crate) fn is_worth_using(&mut self) -> bool {
        self.searches += 1;
        self.searches > SEARCHES_WITHOUT_INDEX
    }

    pub(crate) fn insert(&mut self, object: &Resource, slot: Slot) {
        for id in object.ids() {
            self.postings.insert((Field::Kind, id.kind), slot);
            self.postings.insert((Field::Namespace, id.namespace), slot);
        }
        self.postings.insert((Field::Namespace, object.id().namespace.as_str()), slot);
        let [labels, annotations] =
            [object.labels(), object.annotations()].map(|map| map.map_or(&[][..], Node::entries));
        let labels = labels.iter().map(|entry| (Field::Label(entry.name()), entry));
        for (field, entry) in labels.chain(annotations.iter().map(|entry| (Field::Annotation(entry.name()), entry))) {
            self.postings.insert(field, slot);
            self.postings.insert((field, entry.value.text()), slot);
        }
    }

    /// Returns the slots that may match, in order, or `None` if no part of the selector can be looked up.
    pub(crate) fn candidates(&self, matcher: &Matcher) -> Option<Vec<Slot>> {
        let by_id = [(Field::Kind, &matcher.kind), (Field::Namespace, &matcher.namespace)]
            .into_iter()
            .filter_map(|(field, pattern)| Some(vec![self.postings.get((field, pattern.literal()?))]));
        let by_label = self.with_terms(&matcher.labels, Field::Label);
        let by_annotation = self.with_terms(&matcher.annotations, Field::Annotation);
        let lists = by_id.chain(by_label).chain(by_annotation);
        let mut slots = lists.min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>())?.concat();
        slots.sort_unstable();
        slots.dedup();
        Some(slots)
    }

    /// For each term that needs a key, returns the lists of which an object must be in one.
    fn with_terms<'a>(
        &'a self,
        selector: &'a LabelSelector,
        field: fn(&'a str) -> Field<'a>,
    ) -> impl Iterator<Item = Vec<&'a [Slot]>> {
        selector.required().map(move |(key, values)| match values {
            Some(values) => values.iter().map(|value| self.postings.get((field(key), value.as_str()))).collect(),
            None => vec![self.postings.get(field(key))],
        })
    }
}
