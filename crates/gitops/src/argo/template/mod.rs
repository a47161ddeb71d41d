//! The two template syntaxes of an ApplicationSet: plain `{{name}}`, and Go's.

mod functions;
mod parse;
mod run;

use std::cell::Cell;

use cmgen_yaml::{Entry, MAX_DEPTH, Node};
use serde_json::Value;

pub(crate) use self::functions::{normalized, printed};
use self::run::Run;
use crate::gap::Gap;

/// How deep blocks and brackets may nest in a template.
const MAX_NESTING: usize = 50;

/// What the templates of one ApplicationSet may read and make, in all.
const MAX_TEMPLATE_BYTES: usize = 128 << 20;

/// What each value and each step counts for, beside its text.
const BYTES_PER_VALUE: usize = 32;

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Plain,
    Go(MissingKey),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MissingKey {
    Ignored,
    Refused,
}

#[derive(Debug, PartialEq, Eq)]
enum Failure {
    /// Argo CD fails too, or a limit is passed.
    Invalid(String),
    /// Holds what the template uses that cmgen does not have.
    Unsupported(String),
}

/// The bytes that are left of [`MAX_TEMPLATE_BYTES`].
struct Allowance(Cell<usize>);

impl Allowance {
    fn spend(&self, bytes: usize) -> Result<(), Failure> {
        let left = self.0.get().checked_sub(bytes.saturating_add(BYTES_PER_VALUE));
        let limit = || format!("it handles more than the limit of {} MiB", MAX_TEMPLATE_BYTES >> 20);
        left.map(|left| self.0.set(left)).ok_or_else(|| Failure::Invalid(limit()))
    }

    fn copy(&self, value: &Value) -> Result<Value, Failure> {
        self.spend_on(value, 0).map(|()| value.clone())
    }

    fn spend_on(&self, value: &Value, depth: usize) -> Result<(), Failure> {
        if depth > MAX_DEPTH {
            return Err(Failure::Invalid(format!("a value is nested deeper than the limit of {MAX_DEPTH} levels")));
        }
        self.spend(value.as_str().map_or(0, str::len))?;
        let mut entries = value.as_object().into_iter().flatten();
        entries.try_for_each(|(key, member)| self.spend(key.len()).and_then(|()| self.spend_on(member, depth + 1)))?;
        value.as_array().into_iter().flatten().try_for_each(|item| self.spend_on(item, depth + 1))
    }
}

pub(crate) struct Renderer {
    pub syntax: Syntax,
    allowance: Allowance,
}

impl Renderer {
    pub(crate) fn new(syntax: Syntax) -> Self {
        Self { syntax, allowance: Allowance(Cell::new(MAX_TEMPLATE_BYTES)) }
    }

    /// Renders each string and each key by itself. They keep their place in the template.
    pub(crate) fn tree(&self, node: &Node, parameters: &Value) -> Result<Node, Gap> {
        let entry = |Entry { key, value }: &Entry| {
            Ok(Entry { key: self.tree(key, parameters)?, value: self.tree(value, parameters)? })
        };
        Ok(match node.value() {
            cmgen_yaml::Value::Scalar(scalar) if scalar.text.contains("{{") => {
                let text = self.text(&scalar.text, parameters).map_err(|failure| gap(failure, node))?;
                let mut rendered = Node::string(text, node.span());
                if scalar.secret {
                    rendered.mark_secret();
                }
                rendered
            }
            cmgen_yaml::Value::Scalar(_) => node.clone(),
            cmgen_yaml::Value::List(items) => {
                Node::list(items.iter().map(|it| self.tree(it, parameters)).collect::<Result<_, _>>()?, node.span())
            }
            cmgen_yaml::Value::Map(entries) => {
                Node::map(entries.iter().map(entry).collect::<Result<_, Gap>>()?, node.span())
            }
        })
    }

    /// Counts a row of parameters that a generator makes against the same limit.
    pub(crate) fn pay_for(&self, parameters: &Value, generator: &Node) -> Result<(), Gap> {
        self.allowance.spend_on(parameters, 0).map_err(|failure| gap(failure, generator))
    }

    fn text(&self, template: &str, parameters: &Value) -> Result<String, Failure> {
        self.allowance.spend(template.len())?;
        let Syntax::Go(missing_key) = self.syntax else { return self.plain(template, parameters) };
        let (variables, output) = Default::default();
        let mut run = Run { parameters, missing_key, allowance: &self.allowance, variables, output };
        run.items(&parse::parse(template)?, parameters)?;
        Ok(run.output)
    }

    /// A tag that names no parameter stays as it is.
    fn plain(&self, template: &str, parameters: &Value) -> Result<String, Failure> {
        let (mut result, mut rest) = (String::new(), template);
        while let Some((before, (tag, after))) =
            rest.split_once("{{").and_then(|(before, after)| Some((before, after.split_once("}}")?)))
        {
            let whole_tag = &rest[before.len()..rest.len() - after.len()];
            let value = parameters.get(tag.trim()).and_then(Value::as_str).unwrap_or(whole_tag);
            self.allowance.spend(value.len())?;
            result.extend([before, value]);
            rest = after;
        }
        Ok(result + rest)
    }
}

fn gap(failure: Failure, at: &Node) -> Gap {
    match failure {
        Failure::Invalid(cause) => Gap::fault(format!("this ApplicationSet cannot be rendered: {cause}"), at.span()),
        Failure::Unsupported(what) => {
            Gap::unsupported(format!("the template uses {what}, which cmgen does not support"), at.span())
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn go(template: &str) -> Result<String, Failure> {
        let parameters = json!({
            "name": "Web_Shop", "count": 3, "on": true, "labels": {"b": "2", "a": "1"},
            "path": {"path": "apps/web/prod", "segments": ["apps", "web", "prod"]},
        });
        Renderer::new(Syntax::Go(MissingKey::Ignored)).text(template, &parameters)
    }

    #[test]
    fn go_templates_render() {
        for (template, expected) in [
            ("{{ .name | normalize }}-{{index .path.segments 1}} {{.none}}", "web-shop-web <no value>"),
            ("a {{- if and .on (gt .count 2) -}} b {{- else if .none }}c{{ else }}d{{ end }}", "ab"),
            ("{{ range $key, $value := .labels }}{{ $key }}={{ . }}{{ $.count }},{{ end }}", "a=13,b=23,"),
            ("{{ with .none }}x{{ else }}{{ .none.deeper | default \"d\" | quote }}{{ end }}", "\"d\""),
            ("{{ $n := last .path.segments }}{{ if .on }}{{ $n = upper $n }}{{ end }}{{/* c */}}{{ $n }}", "PROD"),
            ("{{ (split `/` .path.path)._1 }} {{ printf \"%s-%d\" (base .path.path) 7}}", "web prod-7"),
            ("{{ dig \"labels\" \"c\" \"none\" . }}{{ .labels | toYaml | nindent 1 }}", "none\n a: \"1\"\n b: \"2\""),
            ("{{ slugify 9 \"feat/my.long_name\" }} {{ trunc 3 .name }}", "feat-my Web"),
        ] {
            assert_eq!(go(template).as_deref(), Ok(expected), "{template}");
        }
    }

    #[test]
    fn a_malformed_template_is_told_from_an_unsupported_one() {
        for template in ["{{ .name", "{{ if .on }}", "{{ end }}", "{{ }}", "{{ $x }}", "{{ .name.first }}"] {
            assert!(matches!(go(template), Err(Failure::Invalid(_))), "{template}");
        }
        assert_eq!(go("{{ now }}"), Err(Failure::Unsupported("`now` with these arguments".into())));
    }

    #[test]
    fn a_template_cannot_grow_or_nest_without_end() {
        let doubling = format!("{{{{ $x := .name }}}}{}", "{{ $x = print $x $x }}".repeat(40));
        for template in [doubling, "{{ indent 99999999999 .name }}".into(), format!("{{{{{}", "(".repeat(9999))] {
            assert!(matches!(go(&template), Err(Failure::Invalid(cause)) if cause.contains("the limit of")));
        }
    }

    #[test]
    fn plain_templates_keep_unknown_tags() {
        let rendered = Renderer::new(Syntax::Plain).text("{{ path[0] }}/{{none}}/{{", &json!({"path[0]": "apps"}));
        assert_eq!(rendered.as_deref(), Ok("apps/{{none}}/{{"));
    }
}
