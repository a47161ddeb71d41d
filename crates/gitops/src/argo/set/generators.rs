//! The generators that need neither a cluster nor a forge: `list`, `git`, `matrix` and `merge`.

use cmgen_source::Source;
use cmgen_yaml::{Entry, Node};
use foldhash::HashMap;
use serde_json::Value;

use super::git;
use super::parameters::{Parameters, Row, flattened};
use crate::argo::template::{Renderer, Syntax};
use crate::gap::Gap;
use crate::json::{self, given, items};
use crate::repository::Repository;
use crate::urls::Urls;

/// How many rows one generator may give.
const MAX_ROWS: usize = 10_000;

pub(super) struct Generators<'a> {
    pub renderer: &'a Renderer,
    pub repository: &'a Repository,
    pub urls: &'a Urls,
}

/// The entry that says which kind a generator is.
fn body(generator: &Node) -> Option<&Entry> {
    generator.entries().iter().find(|entry| entry.name() != "selector")
}

/// Why a generator, or one inside it, cannot be run offline.
pub(super) fn unsupported(generator: &Node) -> Option<Gap> {
    let Some(body) = body(generator) else {
        return Some(Gap::unsupported("its generator is empty, for another controller to fill in", generator.span()));
    };
    match body.name() {
        "list" | "git" => None,
        "matrix" | "merge" => items(&body.value, &["generators"]).iter().find_map(unsupported),
        other => Some(Gap::unsupported(format!("the `{other}` generator cannot be run offline"), body.key.span())),
    }
}

impl Generators<'_> {
    /// `outer` is the row of the first generator of a matrix, which the second may use.
    pub(super) fn rows(&self, generator: &Node, outer: Option<&Row>) -> Result<Vec<Row>, Gap> {
        if let Some(gap) = unsupported(generator) {
            return Err(gap);
        }
        let Some(body) = body(generator) else { return Ok(Vec::new()) };
        let mut rows = match body.name() {
            "list" => self.list(&self.rendered(&body.value, outer)?)?,
            "git" => git::rows(&body.value, outer, self.renderer, self.repository, self.urls)?,
            "matrix" => self.matrix(&body.value, outer)?,
            _ => self.merge(&body.value, outer)?,
        };
        require_within_limit(rows.len(), generator)?;
        if let Some(selector) = generator.get("selector") {
            let selector = self.rendered(selector, outer)?;
            rows.retain(|row| row.is_selected_by(&selector));
        }
        Ok(rows)
    }

    fn rendered(&self, node: &Node, outer: Option<&Row>) -> Result<Node, Gap> {
        outer.map_or_else(|| Ok(node.clone()), |row| self.renderer.tree(node, &row.parameters.clone().into()))
    }

    fn list(&self, list: &Node) -> Result<Vec<Row>, Gap> {
        let text = given(list, &["elementsYaml"]).map(|text| Source::embedded(text.span(), text.text()));
        let further = text.map(|text| cmgen_yaml::parse_first(&text)).transpose()?.flatten();
        let row = |element: &Node| {
            let value = json::from_node(element)?;
            self.renderer.pay_for(&value, list)?;
            let Value::Object(parameters) = value else {
                return Err(Gap::fault("an element must be a map of parameters", element.span()));
            };
            let parameters = match self.renderer.syntax {
                Syntax::Go(_) => parameters,
                Syntax::Plain => strings_only(&parameters, element)?,
            };
            Ok(Row { parameters, files: Vec::new() })
        };
        items(list, &["elements"]).iter().chain(further.iter().flat_map(Node::items)).map(row).collect()
    }

    fn matrix(&self, matrix: &Node, outer: Option<&Row>) -> Result<Vec<Row>, Gap> {
        let [first, second] = items(matrix, &["generators"]) else {
            return Err(Gap::fault("a matrix needs exactly two generators", matrix.span())
                .help("for three, put a second matrix inside the first"));
        };
        let mut rows = Vec::new();
        for left in self.rows(first, outer)? {
            let context = outer.map_or_else(|| left.clone(), |outer| left.clone().overridden_by(outer));
            for right in self.rows(second, Some(&context))? {
                let differs =
                    |(name, value): &(&String, &Value)| right.parameters.get(*name).is_some_and(|it| it != *value);
                if let (Syntax::Plain, Some((name, _))) = (self.renderer.syntax, left.parameters.iter().find(differs)) {
                    return Err(Gap::fault(format!("both generators of the matrix set `{name}`"), matrix.span())
                        .help("rename one; for two git generators, set `pathParamPrefix`"));
                }
                self.renderer.pay_for(&left.parameters.clone().into(), matrix)?;
                rows.push(right.overridden_by(&left));
            }
            require_within_limit(rows.len(), matrix)?;
        }
        Ok(rows)
    }

    fn merge(&self, merge: &Node, outer: Option<&Row>) -> Result<Vec<Row>, Gap> {
        let (keys @ [_, ..], [first, others @ ..]) = (items(merge, &["mergeKeys"]), items(merge, &["generators"]))
        else {
            return Err(Gap::fault("a merge needs `mergeKeys` and `generators`", merge.span()));
        };
        let key_of =
            |row: &Row| Value::from_iter(keys.iter().map(|key| row.parameters.get(key.text()).cloned())).to_string();
        let keyed = |rows: &[Row], generator: &Node| {
            let by_key: HashMap<String, usize> = rows.iter().map(key_of).zip(0..).collect();
            let repeats =
                || Gap::fault("two parameter sets of this generator have the same `mergeKeys`", generator.span());
            Some(by_key).filter(|by_key| by_key.len() == rows.len()).ok_or_else(repeats)
        };
        let mut rows = self.rows(first, outer)?;
        let positions = keyed(&rows, first)?;
        for generator in others {
            let overrides = self.rows(generator, outer)?;
            for (key, index) in keyed(&overrides, generator)? {
                if let Some(&position) = positions.get(&key) {
                    rows[position] = std::mem::take(&mut rows[position]).overridden_by(&overrides[index]);
                }
            }
        }
        Ok(rows)
    }
}

fn require_within_limit(rows: usize, generator: &Node) -> Result<(), Gap> {
    if rows <= MAX_ROWS {
        return Ok(());
    }
    Err(Gap::fault(format!("this generator produces more than the limit of {MAX_ROWS} Applications"), generator.span())
        .help("split the ApplicationSet"))
}

/// Without `goTemplate`, an element holds strings and a map `values` of strings.
fn strings_only(parameters: &Parameters, element: &Node) -> Result<Parameters, Gap> {
    let values = parameters.get("values").and_then(Value::as_object);
    let own = parameters.iter().filter(|(name, _)| *name != "values" || values.is_none());
    match own.chain(values.into_iter().flatten()).find(|(_, value)| !value.is_string()) {
        None => Ok(flattened(parameters)),
        Some((name, _)) => Err(Gap::fault(
            format!("the parameter `{name}` is not a string"),
            element.get(name).unwrap_or(element).span(),
        )
        .help("put the value in quotes, or set `goTemplate: true`")),
    }
}
