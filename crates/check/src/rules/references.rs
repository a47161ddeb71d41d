//! References that still have the name that a ConfigMap or Secret had before its hash, prefix or suffix.

use cmgen_resource::{Id, Resource, StepKind};
use cmgen_source::{Diagnostic, Level, Span};
use cmgen_yaml::Node;
use foldhash::{HashMap, HashSet};

use crate::checks::Checks;
use crate::context::Context;
use crate::finding::{Includer, SpanKey};
use crate::tree::{Trail, field_path, final_name, first_title, key_above, set_scalars, walk};
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks = Checks {
    rules: &[&STALE_REFERENCE, &REFERENCE_ACROSS_NAMESPACES],
    need_final_objects: &[&REFERENCE_ACROSS_NAMESPACES],
    build: Some(check),
    ..Checks::NONE
};

static STALE_REFERENCE: Rule = Rule {
    id: "stale-reference",
    severity: Level::Warning,
    summary: "A field refers to a ConfigMap or Secret without its hash, prefix or suffix.",
    explanation: "kustomize updates only the reference fields that it knows. The fields of a custom resource, such as \
        a HelmRelease's `valuesFrom`, keep the old name until a `nameReference` entry under `configurations` lists \
        them; the finding shows that entry. A replacement copies a name before the hash is added, so its copy is also \
        out of date.\n\n\
        A name that the build never had is checked by `dangling-reference`.",
    fix: None,
};

static REFERENCE_ACROSS_NAMESPACES: Rule = Rule {
    id: "reference-across-namespaces",
    severity: Level::Warning,
    summary: "A reference does not get the hash suffix, because its ConfigMap or Secret is in another namespace.",
    explanation: "kustomize updates references to a renamed object only within one namespace, and it treats an object \
        without a namespace as being in `default`. This happens when a base sets `namespace` and an overlay adds a \
        generator without one. The Pod then waits for an object that is never created. It is not reported if the \
        object has a namespace of its own and is read there. It is also not reported in a Flux resource without a \
        namespace, because `targetNamespace` puts both objects in the same namespace.",
    fix: None,
};

/// The renamed ConfigMaps and Secrets of a build, by kind and earlier name.
struct Renamed<'a> {
    names: HashSet<&'a str>,
    anywhere: HashMap<(&'a str, &'a str), &'a Resource>,
    by_namespace: HashMap<(&'a str, &'a str, &'a str), &'a Resource>,
    /// By kind, name and namespace, as they are now.
    present: HashSet<(&'a str, &'a str, &'a str)>,
}

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let renamed = Renamed::index(context);
    if renamed.by_namespace.is_empty() {
        return;
    }
    let copies = copied_names(context);
    for object in context.build.resources.iter().filter(|object| object.kind() != "CustomResourceDefinition") {
        walk(&object.root, &mut |value, trail| {
            let is_own_name = key_above(trail, 0) == "name" && key_above(trail, 1) == "metadata";
            let is_label = ["labels", "matchLabels", "selector"].contains(&key_above(trail, 1));
            if value.is_scalar() && !value.holds_secret() && !is_own_name && !is_label {
                let field = Field { object, value, trail };
                findings.extend(field.stale_copy(&copies).or_else(|| field.stale_name(context, &renamed)));
            }
        });
    }
}

impl<'a> Renamed<'a> {
    fn index(context: &Context<'a>) -> Self {
        let (names, anywhere, by_namespace, present) = Default::default();
        let mut index = Self { names, anywhere, by_namespace, present };
        for object in holders(context) {
            let (kind, namespace) = (object.kind(), object.id().effective_namespace());
            index.present.insert((kind, object.name(), namespace));
            // A replacement and `patchesJson6902` rename without leaving an id.
            let earlier = object.history().iter().map(|outcome| outcome.root.text_in(&["metadata", "name"]));
            for name in earlier.filter(|name| *name != object.name()) {
                index.names.insert(name);
                index.by_namespace.insert((kind, name, namespace), object);
                if object.id().namespace.is_empty() || context.readers.of(object).next().is_none() {
                    index.anywhere.insert((kind, name), object);
                }
            }
        }
        index
    }
}

fn holders<'a>(context: &Context<'a>) -> impl Iterator<Item = &'a Resource> + use<'a> {
    let is_public = |object: &Resource| !object.root.get("metadata").is_some_and(Node::holds_secret);
    context.build.resources.iter().filter(move |object| object.holds_keys() && is_public(object))
}

/// Each field to which a replacement copied the name of an object that later got a hash, with its target entry.
fn copied_names<'a>(context: &Context<'a>) -> HashMap<SpanKey, (&'a Span, &'a Resource)> {
    let hashed = holders(context).filter(|object| object.state.needs_hash);
    let hashed: HashMap<SpanKey, &Resource> = hashed.map(|object| (SpanKey::of(object.span()), object)).collect();
    let mut copies = HashMap::default();
    for applied in &context.build.steps {
        let StepKind::Replacement(value) = &applied.step.kind else { continue };
        let Some(&source) = hashed.get(&SpanKey::of(value.span())) else { continue };
        for (before, after) in applied.changes.iter().filter_map(|it| Some((&it.before, it.after.as_ref()?))) {
            set_scalars(Some(before), after, "", &mut |_, _, new| {
                copies.insert(SpanKey::of(new.span()), (&applied.step.at, source));
            });
        }
    }
    copies
}

struct Field<'a> {
    object: &'a Resource,
    value: &'a Node,
    trail: &'a Trail<'a>,
}

impl Field<'_> {
    fn describe(&self) -> String {
        format!("`{}` of {}", field_path(self.trail), first_title(self.object))
    }

    fn stale_copy(&self, copies: &HashMap<SpanKey, (&Span, &Resource)>) -> Option<Finding> {
        let &(entry, source) = (!copies.is_empty()).then(|| copies.get(&SpanKey::of(self.value.span()))).flatten()?;
        let text = self.value.text();
        let hash = source.name().rsplit('-').next()?;
        if text.contains(hash) || !source.ids().any(|id| text.contains(id.name)) {
            return None;
        }
        let help = match text.contains(source.unhashed_name()) {
            true => "list the field in a `nameReference` entry under `configurations`, or disable the hash suffix",
            false => {
                "list the field in a `nameReference` entry under `configurations`; the prefix or suffix is missing too"
            }
        };
        let diagnostic =
            Diagnostic::new(format!("this replacement copies the name of {} without its hash", first_title(source)))
                .at(entry)
                .related(self.value.span(), format!("to {}", self.describe()))
                .note("the hash is added after all replacements")
                .help(help);
        Some(STALE_REFERENCE.finding(diagnostic))
    }

    fn stale_name(&self, context: &Context<'_>, renamed: &Renamed<'_>) -> Option<Finding> {
        // Also `--flag=name` and `namespace/name`.
        let (flag, reference) = self.value.text().split_once('=').unwrap_or(("", self.value.text()));
        let (prefix, name) = reference.split_once('/').unwrap_or(("", reference));
        let own_namespace = self.object.id().effective_namespace();
        let kind = renamed.names.contains(name).then(|| self.kind_meant(flag)).flatten()?;
        // Only a `name` looks at the fields beside it, or a map of many keys would take quadratic time.
        let sibling =
            if key_above(self.trail, 0) == "name" { self.trail.last()?.0.text_in(&["namespace"]) } else { "" };
        let namespace = [prefix, sibling].into_iter().find(|it| !it.is_empty()).unwrap_or(own_namespace);

        let near = renamed.by_namespace.get(&(kind, name, namespace));
        let target = *near.or_else(|| renamed.anywhere.get(&(kind, name)).filter(|_| namespace == own_namespace))?;
        if renamed.present.contains(&(kind, name, namespace)) {
            return None;
        }
        let diagnostic = |message: String| Diagnostic::new(message).at(self.value.span()).at(self.object.span());
        // Such an object needs Flux's `targetNamespace`, which moves both before references are updated.
        let is_placed_later = self.is_in_flux_object() && self.object.id().namespace.is_empty();
        let is_beside = target.id().effective_namespace() == namespace || self.object.id().cluster_scoped;
        if is_placed_later && !is_beside && self.is_known_reference(context, kind) {
            return None;
        }
        if is_beside || is_placed_later {
            let message = format!(
                "{} refers to `{name}`, but that {kind} is now named `{}`",
                self.describe(),
                final_name(target)
            );
            let diagnostic = diagnostic(message).related(target.span(), "defined here");
            return Some(self.with_cure(diagnostic, context, target, name));
        }
        let place = |id: &Id| match id.namespace.as_str() {
            "" => "without a namespace".to_owned(),
            namespace => format!("in namespace `{namespace}`"),
        };
        let (reader, here) = (first_title(self.object), place(self.object.id()));
        let diagnostic = diagnostic(format!("{reader}, {here}, cannot find the {kind} `{name}`"))
            .related(
                target.span(),
                format!("this one is {}, and is now named `{}`", place(target.id()), final_name(target)),
            )
            .help("put both in one namespace, with `namespace` on the generator or in the overlay");
        Some(REFERENCE_ACROSS_NAMESPACES.finding(diagnostic))
    }

    /// The kind that the field refers to, judged by the words around it. `None` if it is not a reference.
    fn kind_meant(&self, flag: &str) -> Option<&'static str> {
        let (map, key) = (self.trail.last()?.0, key_above(self.trail, 0));
        let words = match (key, if key == "name" { map.text_in(&["kind"]) } else { "" }) {
            _ if !flag.is_empty() => flag,
            ("name", "") => key_above(self.trail, 1),
            ("name", kind) => return ["ConfigMap", "Secret"].into_iter().find(|known| *known == kind),
            ("value", _) => map.text_in(&["name"]),
            _ => key,
        };
        let words = words.to_ascii_lowercase().replace(['-', '_'], "");
        let is_other_field = ["key", "path", "namespace"].iter().any(|word| words.ends_with(word));
        match () {
            () if is_other_field || words.contains("secretstore") => None,
            () if words.contains("configmap") => Some("ConfigMap"),
            () if ["secret", "certificateref", "credentialname"].iter().any(|word| words.contains(word)) => {
                Some("Secret")
            }
            () => None,
        }
    }

    fn is_in_flux_object(&self) -> bool {
        self.object.id().gvk.group.ends_with(".fluxcd.io")
    }

    /// As a `nameReference` entry gives it.
    fn path(&self) -> String {
        Vec::from_iter(self.trail.iter().map(|(_, entry)| entry.name().replace('/', r"\/"))).join("/")
    }

    fn is_known_reference(&self, context: &Context<'_>, kind: &str) -> bool {
        let (path, gvk) = (self.path(), &self.object.id().gvk);
        let mut rules = context.build.reference_rules().iter();
        rules.any(|rule| *rule.field.path == path && rule.field.gvk.admits(gvk) && rule.target.kind == kind)
    }

    fn with_cure(&self, diagnostic: Diagnostic, context: &Context<'_>, target: &Resource, name: &str) -> Finding {
        let found = |help: &str| STALE_REFERENCE.finding(diagnostic.help(help));
        let new_name = Some(target.unhashed_name()).filter(|new_name| *new_name != name);
        if name != self.value.text() {
            return found(&cure_inside_text(new_name, target.state.needs_hash));
        }
        if self.is_known_reference(context, target.kind()) {
            return found(&match new_name {
                Some(new_name) => format!(
                    "write `{new_name}`, because kustomize does not update references after this kind of rename"
                ),
                None => "kustomize updates this field, but the name was set too late or matches several objects".into(),
            });
        }
        if self.trail.iter().rev().skip(2).take(2).map(|(_, entry)| entry.name()).eq(["valueFrom", "envFrom"]) {
            return found("move this entry from `envFrom` to `env`, where `valueFrom` belongs");
        }
        let (kind, reader, path) = (target.kind(), self.object.kind(), self.path());
        let entry = format!("nameReference:\n- kind: {kind}\n  fieldSpecs:\n  - kind: {reader}\n    path: {path}");
        // Flux applies a bare folder as it stands, and sets the namespace itself.
        let is_bare = context.build.kustomizations.len() == 1
            && [self.object, target].iter().all(|object| object.id().namespace.is_empty());
        let includer = if is_bare && !self.is_in_flux_object() { Includer::IsAwaited } else { Includer::CouldCure };
        Finding {
            includer,
            ..found(&format!("put this in a file, and list the file under `configurations`:\n{entry}"))
        }
    }
}

/// kustomize never updates a name inside a longer text. `new_name` is what a prefix, a suffix or a patch made of it.
fn cure_inside_text(new_name: Option<&str>, is_hashed: bool) -> String {
    let without_hash = is_hashed.then(|| "set `options: {disableNameSuffixHash: true}` on the generator".to_owned());
    let rewritten =
        new_name.map(|name| format!("patch this text to use `{name}` in the overlay that renames the object"));
    let steps: Vec<_> = without_hash.into_iter().chain(rewritten).collect();
    format!("kustomize cannot update a name inside a longer text; {}", steps.join(", and "))
}
