//! Keys that an object asks for, and that their ConfigMap or Secret does not give it.

use std::cell::OnceCell;

use cmgen_resource::readers::{How, Reading};
use cmgen_resource::secrecy::{is_hidden_key, quoted_key_name};
use cmgen_resource::{Id, Provided, Resource};
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::{Entry, Node};
use foldhash::{HashMap, HashSet};

use crate::checks::Checks;
use crate::context::Context;
use crate::tree::{first_title, has_placeholder};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks { rules: &[&MISSING_KEY], build: Some(check), ..Checks::NONE };

pub(super) static MISSING_KEY: Rule = Rule {
    id: "missing-key",
    severity: Level::Warning,
    summary: "An object reads a key that its ConfigMap or Secret does not have.",
    explanation: "The Pod does not start, or, with `subPath`, gets an empty directory instead of the file. The keys \
        of a SealedSecret, an ExternalSecret and a Certificate are also checked, even if another app of the cluster \
        defines it. A key under `binaryData` counts as missing for a variable, because the kubelet never reads it \
        into one; a generator puts a file there if it is not UTF-8.\n\n\
        It is not reported for a reference that is `optional`, or for an object whose keys a controller adds.",
    fix: None,
};

/// A request for one key.
struct Wanted<'a> {
    reader: &'a Resource,
    /// The kind, the effective namespace and the name of the object that should have it.
    address: (&'a str, &'a str, &'a str),
    key: &'a Node,
}

/// An object that gives a ConfigMap or Secret its keys.
struct Source<'a> {
    object: &'a Resource,
    provided: &'a Provided<'a>,
    keys: OnceCell<HashSet<&'a str>>,
}

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    context.readers.all().iter().for_each(|reading| binary_variables(context, reading, findings));
    let wanted = wanted_keys(context);
    if wanted.is_empty() {
        return;
    }
    let mut sources: HashMap<_, Vec<Source<'_>>> = HashMap::default();
    for (object, provided) in &context.provided {
        let address = (provided.kind, object.id().effective_namespace(), &*provided.name);
        sources.entry(address).or_default().push(Source { object, provided, keys: OnceCell::new() });
    }
    for Wanted { reader, address, key } in wanted {
        let (name, sources) =
            (key.text().trim_start_matches("./"), sources.get(&address).map_or(&[][..], Vec::as_slice));
        if sources.iter().all(|source| source.lacks(name)) && !has_placeholder(name) && !key.holds_secret() {
            findings.extend(sources.first().map(|source| source.finding(context, reader, key)));
        }
    }
}

fn wanted_keys<'a>(context: &'a Context<'_>) -> Vec<Wanted<'a>> {
    let mut wanted = Vec::new();
    for reading in context.readers.all().iter().filter(|reading| !reading.optional) {
        let address = (reading.kind.as_str(), reading.workload.id().effective_namespace(), reading.name.text());
        wanted.extend(keys_of_volume(reading).into_iter().map(|key| Wanted { reader: reading.workload, address, key }));
    }
    for (reader, reference) in context.references.iter().filter(|(_, reference)| !reference.optional) {
        let address = (reference.kind, Id::or_default(reference.namespace), reference.name.text());
        wanted.extend(reference.key.map(|key| Wanted { reader, address, key }));
    }
    wanted.retain(|wanted| !wanted.reader.state.is_incomplete);
    wanted
}

fn keys_of_volume<'a>(reading: &Reading<'a>) -> Vec<&'a Node> {
    match &reading.how {
        How::Volume { items, mounts, projected: false, .. } if items.is_empty() => {
            mounts.iter().filter(|mount| !mount.is_expression).filter_map(|mount| mount.sub_path).collect()
        }
        How::Volume { .. } => reading.named_keys(),
        _ => Vec::new(),
    }
}

impl Source<'_> {
    fn lacks(&self, key: &str) -> bool {
        let known = self.provided.keys.as_ref().filter(|_| !self.object.state.is_incomplete);
        known.is_some_and(|keys| !self.keys.get_or_init(|| keys.iter().copied().collect()).contains(key))
    }

    fn finding(&self, context: &Context<'_>, reader: &Resource, key: &Node) -> Finding {
        let hidden: HashSet<_> =
            Resource::data_of(&self.object.root).filter(|it| is_hidden_key(it)).map(Entry::name).collect();
        let printable = self.provided.keys.iter().flatten().copied().filter(|key| !hidden.contains(key));
        let (source, meant) = (first_title(self.object), context.nearest(key.text(), printable));
        MISSING_KEY.finding(lacking(&first_title(reader), key, (&source, self.object.span()), meant))
    }
}

/// `source` is the title and the place of the object that lacks the key, and `meant` is its nearest key.
pub(super) fn lacking(reader: &str, key: &Node, (source, at): (&str, &Span), meant: Option<&str>) -> Diagnostic {
    let help = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "add the key, or make the reference `optional: true`".into(),
    };
    let message = format!("{reader} reads the key `{}`, which {source} lacks", key.text());
    Diagnostic::new(message).at(key.span()).related(at, "defined here").help(help)
}

fn binary_variables(context: &Context<'_>, reading: &Reading<'_>, findings: &mut Vec<Finding>) {
    let Some(holder) = context.readers.holder(reading.workload, reading.kind, reading.name.text()) else { return };
    // A source may also be mounted, so only a key that is named like a variable is meant to be one.
    let is_variable = |name: &str| !name.contains(|c: char| c.is_ascii_lowercase() || c == '.');
    for key in holder.binary_keys() {
        let at = match &reading.how {
            How::Env { key: named, .. } if named.text() == key.entry.name() => named.span(),
            How::EnvFrom { .. } if is_variable(key.entry.name()) => reading.name.span(),
            _ => continue,
        };
        let (name, reader) = (quoted_key_name(key.entry), first_title(reading.workload));
        let diagnostic = Diagnostic::new(format!("{reader} cannot read {name} into a variable, because it is binary"))
            .at(at)
            .related(key.entry.key.span(), "this key is under `binaryData`")
            .help("save the value as UTF-8, or mount the key as a file");
        findings.push(MISSING_KEY.finding(diagnostic).about(name));
    }
}
