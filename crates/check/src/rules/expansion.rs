//! `$(NAME)` and `$$` in a container, where they do not give what they seem to.

use cmgen_resource::Resource;
use cmgen_resource::readers::{Container, Definition, Environment, Origin, variables_in};
use cmgen_resource::secrecy::quoted_key_name;
use cmgen_source::{Diagnostic, Level};
use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;

use super::literals::UNEXPANDED_VARIABLE;
use crate::checks::Checks;
use crate::context::Context;
use crate::slips::Spelling;
use crate::tree::first_title;
use crate::{Finding, Rule};

pub(super) static CHECKS: Checks =
    Checks { rules: &[&UNRESOLVED_VARIABLE, &COLLAPSED_DOLLAR], build: Some(check), ..Checks::NONE };

static UNRESOLVED_VARIABLE: Rule = Rule {
    id: "unresolved-variable",
    severity: Level::Warning,
    summary: "A container's `$(NAME)` is misspelled, or is defined only later in `env`.",
    explanation: "The kubelet does not expand such a reference, so the program gets the text `$(NAME)`. An `env` \
        entry sees only the entries above it. A strategic merge patch moves the entries that it lists to the top, so \
        it must also list the entries that they use.\n\n\
        A name that is not similar to any variable may come from a Service, a webhook or the shell. Such a name is \
        reported only as an `unexpanded-variable`, if at all.",
    fix: None,
};

static COLLAPSED_DOLLAR: Rule = Rule {
    id: "collapsed-dollar",
    severity: Level::Hint,
    summary: "`$$` in the value of an `env` entry reaches the program as one dollar sign.",
    explanation: "This changes passwords and their hashes. Write `$$$$` to get two. The escapes `$$(` and `$${` are \
        not reported.",
    fix: None,
};

fn check(context: &Context<'_>, findings: &mut Vec<Finding>) {
    let mut keys_with_references: HashMap<*const Resource, Vec<&Entry>> = HashMap::default();
    for container in context.readers.containers().iter().filter(|it| !it.workload.state.is_incomplete) {
        let environment = context.readers.environment(container);
        let mut scope = Scope { context, container, environment: &environment, findings };
        for entry in &environment.entries {
            match entry.origin {
                Origin::Literal(Some(value)) if value.text().contains('$') => scope.value(entry, value),
                Origin::KeyRef(key, _) if may_refer(key.entry) => scope.key(key.entry),
                _ => {}
            }
        }
        for word in container.list("command").iter().chain(container.list("args")) {
            scope.references(word, None);
        }
        for holder in environment.sources.iter().filter_map(|source| source.holder) {
            let find = || Resource::data_of(&holder.object.root).filter(|entry| may_refer(entry)).collect();
            keys_with_references.entry(holder.object).or_insert_with(find).iter().for_each(|entry| scope.key(entry));
        }
    }
}

/// A value of several lines is a script or a template, with a syntax of its own.
fn may_refer(entry: &Entry) -> bool {
    let text = entry.value.text();
    text.contains("$(") && !text.contains('\n') && !entry.value.holds_secret()
}

struct Scope<'a, 'b> {
    context: &'a Context<'b>,
    container: &'a Container<'a>,
    environment: &'a Environment<'a>,
    findings: &'a mut Vec<Finding>,
}

impl Scope<'_, '_> {
    fn is_defined(&self, name: &str) -> bool {
        self.environment.definitions(name).next().is_some()
    }

    fn value(&mut self, entry: &Definition<'_>, value: &Node) {
        self.references(value, Some(entry));
        if value.holds_secret() {
            return;
        }
        let diagnostic = |message: String, help: String| Diagnostic::new(message).at(value.span()).help(help);
        if has_double_dollar(value.text()) {
            let found = diagnostic("`$$` reaches the program as one `$`".into(), "write `$$$$` to get two".into());
            self.findings.push(COLLAPSED_DOLLAR.finding(found));
        }
        let shell_names = value.text().split('$').skip(1).map(|rest| rest.strip_prefix('{').unwrap_or(rest));
        let mut shell_names = shell_names.filter_map(|rest| rest.split(|c| !is_name_character(c)).next());
        if let Some(name) = shell_names.find(|name| self.environment.before(name, entry.position).is_some()) {
            let message = format!("the kubelet does not expand `${name}` or `${{{name}}}`");
            let found = diagnostic(message, format!("write `$({name})`, unless the program expands it"));
            self.findings.push(UNEXPANDED_VARIABLE.finding(found));
        }
    }

    fn key(&mut self, entry: &Entry) {
        if let Some(name) = variables_in(entry.value.text()).find(|name| self.is_defined(name)) {
            let diagnostic =
                Diagnostic::new(format!("`$({name})` is not expanded in the key {}", quoted_key_name(entry)))
                    .at(entry.value.span())
                    .note("the kubelet expands only what is written in the container itself")
                    .help("move this variable to the container's `env`, or write the actual value");
            self.findings.push(UNEXPANDED_VARIABLE.finding(diagnostic));
        }
    }

    /// `entry` is the one that `text` is the value of. A command or an argument has none, and sees every variable.
    fn references(&mut self, text: &Node, entry: Option<&Definition<'_>>) {
        let position = entry.map_or(usize::MAX, |entry| entry.position);
        for name in variables_in(text.text()).filter(|name| !text.holds_secret() && may_be_variable(name)) {
            if self.environment.before(name, position).is_some() {
                continue;
            }
            let workload = first_title(self.container.workload);
            let diagnostic = Diagnostic::new(format!("`$({name})` is not expanded in {workload}")).at(text.span());
            let found = match self.environment.definitions(name).next() {
                Some(later) if later.position > position => Some(defined_later(diagnostic, text, &later)),
                _ => self.undefined(diagnostic, name),
            };
            self.findings.extend(found.map(|finding| finding.about(name)));
        }
    }

    fn undefined(&self, diagnostic: Diagnostic, name: &str) -> Option<Finding> {
        let may_be_service_link = name.ends_with("_PORT") || name.contains("_PORT_") || name.contains("_SERVICE_HOST");
        if may_be_service_link || !self.environment.is_complete() || !self.context.may_search() {
            return None;
        }
        let is_public = |known: &&String| {
            let key = self.environment.definitions(known).next_back().and_then(|definition| definition.key());
            key.is_none_or(|key| quoted_key_name(key.entry).starts_with('`'))
        };
        let spelling = Spelling::of(name);
        Some(
            match self
                .environment
                .names()
                .iter()
                .filter(|known| spelling.is_slip_for(&Spelling::of(known)))
                .find(is_public)
            {
                Some(meant) => UNRESOLVED_VARIABLE.finding(diagnostic.help(format!("did you mean `$({meant})`?"))),
                None => UNEXPANDED_VARIABLE
                    .finding(diagnostic.help("define it in `env`, unless something else fills it in")),
            },
        )
    }
}

fn defined_later(diagnostic: Diagnostic, text: &Node, later: &Definition<'_>) -> Finding {
    let name = later.at.text();
    let diagnostic = diagnostic.related(later.at.span(), "it is defined later in `env`");
    UNRESOLVED_VARIABLE.finding(if text.span().path() == later.at.span().path() {
        diagnostic.help(format!("move the entry for `{name}` above this one"))
    } else {
        diagnostic
            .note("a patch moves the entries that it lists to the top")
            .help(format!("write `- name: {name}` in the patch, above the entry that uses it"))
    })
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A shell's `$(hostname)` and Tekton's `$(params.name)` are not meant for the kubelet.
fn may_be_variable(name: &str) -> bool {
    name.chars().all(is_name_character) && name.contains(|c: char| c.is_ascii_uppercase())
}

/// A longer run of dollar signs shows that the author knows of the escape.
fn has_double_dollar(text: &str) -> bool {
    text.match_indices("$$").any(|(at, _)| !text[..at].ends_with('$') && !text[at + 2..].starts_with(['$', '(', '{']))
}
