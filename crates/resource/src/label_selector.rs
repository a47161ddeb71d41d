//! Kubernetes' selector syntax for labels: `app=web,tier notin (db),!canary`.

use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Text};

use crate::server;

#[derive(Clone, Debug, Default)]
pub(crate) struct LabelSelector(Vec<(Text, Test)>);

#[derive(Clone, Debug)]
enum Test {
    Present,
    Absent,
    In(Vec<Text>),
    NotIn(Vec<Text>),
    Above(i64),
    Below(i64),
}

impl LabelSelector {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut in_set = false;
        let terms = text.split(|c| {
            in_set = (in_set || c == '(') && c != ')';
            c == ',' && !in_set
        });
        let invalid = |term: &str| {
            Diagnostic::new(format!("`{}` is not a valid selector", term.trim()))
                .help("write `key=value`, `key!=value`, `key in (a,b)`, `key` or `!key`, as for `kubectl -l`")
        };
        terms.map(|term| parse_term(term.trim()).ok_or_else(|| invalid(term))).collect::<Result<_>>().map(Self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Lists each key that a match must have, with the values that it may have if those are given.
    pub(crate) fn required(&self) -> impl Iterator<Item = (&str, Option<&[Text]>)> {
        self.0.iter().filter_map(|(key, test)| match test {
            Test::In(values) => Some((key.as_str(), Some(&values[..]))),
            Test::Present | Test::Above(_) | Test::Below(_) => Some((key.as_str(), None)),
            Test::Absent | Test::NotIn(_) => None,
        })
    }

    pub(crate) fn matches(&self, labels: Option<&Node>) -> bool {
        self.0.iter().all(|(key, test)| {
            let value = labels.and_then(|labels| labels.get(key)).map(Node::text);
            let is_among = |values: &[Text]| value.is_some_and(|value| values.iter().any(|known| known == value));
            let number = || value.and_then(|value| value.parse::<i64>().ok());
            match test {
                Test::Present => value.is_some(),
                Test::Absent => value.is_none(),
                Test::In(values) => is_among(values),
                Test::NotIn(values) => !is_among(values),
                Test::Above(bound) => number().is_some_and(|number| number > *bound),
                Test::Below(bound) => number().is_some_and(|number| number < *bound),
            }
        })
    }
}

fn parse_term(term: &str) -> Option<(Text, Test)> {
    if let Some(key) = term.strip_prefix('!') {
        return Some((valid_key(key.trim_start())?, Test::Absent));
    }
    let key_length = term.find(|c: char| c.is_whitespace() || "=!<>(".contains(c)).unwrap_or(term.len());
    let (key, rest) = (valid_key(&term[..key_length])?, term[key_length..].trim_start());
    let one = |value: &str| Some(vec![valid_value(value.trim())?]);
    let set = |values: &str| -> Option<Vec<Text>> {
        values.trim().strip_prefix('(')?.strip_suffix(')')?.split(',').map(|value| valid_value(value.trim())).collect()
    };
    let operator = ["!=", "==", "=", "in", "notin", ">", "<"].into_iter().find(|operator| rest.starts_with(operator));
    let operand = &rest[operator.map_or(0, str::len)..];
    let test = match operator {
        None if rest.is_empty() => Test::Present,
        None => return None,
        Some("!=") => Test::NotIn(one(operand)?),
        Some("in") => Test::In(set(operand)?),
        Some("notin") => Test::NotIn(set(operand)?),
        Some(">") => Test::Above(valid_value(operand.trim())?.parse().ok()?),
        Some("<") => Test::Below(valid_value(operand.trim())?.parse().ok()?),
        Some(_) => Test::In(one(operand)?),
    };
    Some((key, test))
}

fn valid_value(value: &str) -> Option<Text> {
    server::is_label_value(value).then(|| value.into())
}

fn valid_key(key: &str) -> Option<Text> {
    server::is_label_key(key).then(|| key.into())
}

#[cfg(test)]
mod tests {
    use cmgen_source::Source;

    use super::*;

    #[test]
    fn selects_as_kubectl_does() {
        let labels = cmgen_yaml::parse_first(&Source::new("labels", "{app: web, a.io/n: 3}")).unwrap();
        for (selector, expected) in [
            ("app=web, a.io/n>2", true),
            ("app in (db, web),!tier", true),
            ("tier!=db", true),
            ("app notin (web)", false),
            ("tier", false),
        ] {
            assert_eq!(LabelSelector::parse(selector).unwrap().matches(labels.as_ref()), expected, "{selector}");
        }
        for invalid in ["app: web", "app=a b", "app in web", "app=web,"] {
            assert!(LabelSelector::parse(invalid).is_err(), "{invalid}");
        }
    }
}
