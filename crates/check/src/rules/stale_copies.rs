//! Copies that a replacement made before an overlay changed their source.

use cmgen_resource::secrecy::quoted_key_name;
use cmgen_resource::{AppliedStep, Change, DATA_FIELDS, Resource, Step, StepKind};
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;

use crate::checks::Checks;
use crate::context::Context;
use crate::finding::SpanKey;
use crate::tree::{first_title, set_scalars, setting, walk};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks { rules: &[&STALE_COPY], build: Some(check), ..Checks::NONE };

static STALE_COPY: Rule = Rule {
    id: "stale-copy",
    severity: Level::Warning,
    summary: "A key is changed after a replacement has copied it, so the copy keeps the old value.",
    explanation: "A replacement runs once, in its own kustomization. It does not run again when an overlay merges or \
        patches its source. Repeat the replacement in the overlay. To write it only once, put it in a file and list \
        that file under `replacements` in each overlay.",
    fix: None,
};

struct Replaced<'a> {
    step: &'a Step,
    value: &'a Node,
    /// The source's key as the last step that changed it left it, and whether only a part of it was copied.
    change: Option<(&'a Entry, bool)>,
}

#[derive(Default)]
struct Copies<'a> {
    all: Vec<Replaced<'a>>,
    /// Indexes into `all`, by where the source's current value is written.
    by_source: HashMap<SpanKey, Vec<usize>>,
    /// For each target field, the last copy into each of its parts.
    by_target: HashMap<SpanKey, HashMap<&'a str, usize>>,
}

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let mut copies = Copies::default();
    for applied in &context.build.steps {
        if !copies.all.is_empty() && !matches!(applied.step.kind, StepKind::Vars) {
            applied.changes.iter().for_each(|change| copies.follow_sources(change));
        }
        if let StepKind::Replacement(value) = &applied.step.kind {
            copies.add(applied, value);
        }
    }
    if !copies.all.iter().any(|copy| copy.stale_source().is_some()) {
        return;
    }
    for object in context.build.resources.iter().filter(|object| !object.state.is_incomplete) {
        walk(&object.root, &mut |field, _| {
            let parts = field.is_scalar().then(|| copies.by_target.get(&SpanKey::of(field.span()))).flatten();
            let kept = parts.into_iter().flat_map(HashMap::values).map(|&index| &copies.all[index]);
            findings.extend(kept.filter_map(|copy| copy.finding(object, field)));
        });
    }
}

impl<'a> Copies<'a> {
    fn add(&mut self, applied: &'a AppliedStep, value: &'a Node) {
        let (step, index) = (&*applied.step, self.all.len());
        self.all.push(Replaced { step, value, change: None });
        self.by_source.entry(SpanKey::of(value.span())).or_default().push(index);
        let options = step.entry.as_ref().and_then(|target| setting(target, "options"));
        let part = options.and_then(|options| setting(&options.value, "index")).map_or("0", |it| it.value.text());
        for (before, after) in applied.changes.iter().filter_map(|it| Some((&it.before, it.after.as_ref()?))) {
            set_scalars(Some(before), after, "", &mut |_, _, field| {
                self.by_target.entry(SpanKey::of(field.span())).or_default().insert(part, index);
            });
        }
    }

    fn follow_sources(&mut self, Change { id, before, after, .. }: &'a Change) {
        let Some(after) = after.as_ref().filter(|_| matches!(&*id.gvk.kind, "ConfigMap" | "Secret")) else { return };
        let is_kept = |field| before.get(field).is_none_or(|old| after.get(field).is_some_and(|new| new.is_same(old)));
        if DATA_FIELDS.into_iter().all(is_kept) {
            return;
        }
        let now: HashMap<&str, &Entry> = Resource::data_of(after).map(|entry| (entry.name(), entry)).collect();
        for (old, &new) in Resource::data_of(before).filter_map(|old| Some((old, now.get(old.name())?))) {
            if old.value.text() == new.value.text() && old.value.span() == new.value.span() {
                continue;
            }
            let Some(copies) = self.by_source.remove(&SpanKey::of(old.value.span())) else { continue };
            for &index in &copies {
                let copy = &mut self.all[index];
                let is_part = copy.change.map_or(copy.value.text() != old.value.text(), |(_, is_part)| is_part);
                copy.change = Some((new, is_part));
            }
            self.by_source.entry(SpanKey::of(new.value.span())).or_default().extend(copies);
        }
    }
}

impl Replaced<'_> {
    fn stale_source(&self) -> Option<&Entry> {
        let ((source, is_part), copied) = (self.change?, self.value.text());
        let still_fits = if is_part { source.value.text().contains(copied) } else { source.value.text() == copied };
        (!still_fits && !copied.is_empty()).then_some(source)
    }

    fn finding(&self, target: &Resource, field: &Node) -> Option<Finding> {
        let source = self.stale_source().filter(|_| field.text().contains(self.value.text()))?;
        let message = format!("{} keeps the old value of {}", first_title(target), quoted_key_name(source));
        let diagnostic = Diagnostic::new(message)
            .at(source.value.span())
            .related(&self.step.at, "this replacement copied it before the change")
            .help("repeat the replacement in the kustomization that changes the key");
        Some(STALE_COPY.finding(diagnostic))
    }
}
