//! Runs a parsed Go template.

use serde_json::Value;

use super::functions::{self, is_true, printed, sorted};
use super::parse::{BlockKind, Item, Operand, Pipeline, Term};
use super::{Allowance, Failure, MissingKey};

pub(super) struct Run<'a, 'r> {
    pub parameters: &'r Value,
    pub missing_key: MissingKey,
    pub allowance: &'r Allowance,
    /// The innermost last.
    pub variables: Vec<(&'a str, Value)>,
    pub output: String,
}

impl<'a> Run<'a, '_> {
    pub(super) fn items(&mut self, items: &[Item<'a>], dot: &Value) -> Result<(), Failure> {
        let outer_variables = self.variables.len();
        for item in items {
            match item {
                Item::Text(text) => self.print(text)?,
                Item::Action(pipeline) => match self.pipeline(pipeline, dot)? {
                    value if !pipeline.variables.is_empty() => self.bind(pipeline, &[value])?,
                    Value::Null => self.print("<no value>")?,
                    value => self.print(&printed(&value))?,
                },
                Item::Block { kind, head, body, otherwise } => {
                    let outer_variables = self.variables.len();
                    match self.pipeline(head, dot)? {
                        value if is_true(&value) => self.block(*kind, head, value, body, dot)?,
                        _ => self.items(otherwise, dot)?,
                    }
                    self.variables.truncate(outer_variables);
                }
            }
        }
        self.variables.truncate(outer_variables);
        Ok(())
    }

    fn print(&mut self, text: &str) -> Result<(), Failure> {
        self.allowance.spend(text.len())?;
        self.output.push_str(text);
        Ok(())
    }

    fn block(
        &mut self,
        kind: BlockKind,
        head: &Pipeline<'a>,
        value: Value,
        body: &[Item<'a>],
        dot: &Value,
    ) -> Result<(), Failure> {
        let members: Vec<(Value, &Value)> = match (kind, &value) {
            (BlockKind::If | BlockKind::With, _) => {
                self.bind(head, std::slice::from_ref(&value))?;
                return self.items(body, if matches!(kind, BlockKind::If) { dot } else { &value });
            }
            (BlockKind::Range, Value::Array(items)) => (0..).map(Value::from).zip(items).collect(),
            (BlockKind::Range, Value::Object(map)) => sorted(map).map(|(key, it)| (key.as_str().into(), it)).collect(),
            (BlockKind::Range, _) => return Err(Failure::Unsupported("`range` over a single value".into())),
        };
        let outer_variables = self.variables.len();
        for (key, member) in members {
            self.bind(head, &[key, self.allowance.copy(member)?])?;
            self.items(body, member)?;
            self.variables.truncate(outer_variables);
        }
        Ok(())
    }

    /// Gives the last values to the variables of a pipeline.
    fn bind(&mut self, pipeline: &Pipeline<'a>, values: &[Value]) -> Result<(), Failure> {
        for (&name, value) in pipeline.variables.iter().rev().zip(values.iter().rev()) {
            match self.variables.iter_mut().rfind(|(known, _)| *known == name) {
                _ if pipeline.declares => self.variables.push((name, value.clone())),
                Some((_, old)) => *old = value.clone(),
                None => return Err(undefined(name)),
            }
        }
        Ok(())
    }

    fn pipeline(&self, pipeline: &Pipeline<'a>, dot: &Value) -> Result<Value, Failure> {
        let mut piped = None;
        for command in &pipeline.commands {
            piped = Some(match &command[..] {
                [Operand { term: Term::Function(name), .. }, operands @ ..] => self.call(name, operands, piped, dot)?,
                [operand] if piped.is_none() => self.operand(operand, dot)?,
                _ => return Err(Failure::Invalid("arguments are passed to something that is not a function".into())),
            });
        }
        Ok(piped.unwrap_or_default())
    }

    fn call(&self, name: &str, operands: &[Operand<'a>], piped: Option<Value>, dot: &Value) -> Result<Value, Failure> {
        let mut arguments = Vec::new();
        for argument in operands.iter().map(|operand| self.operand(operand, dot)).chain(piped.map(Ok)) {
            let argument = argument?;
            if matches!((name, is_true(&argument)), ("and", false) | ("or", true)) {
                return Ok(argument);
            }
            arguments.push(argument);
        }
        self.allowance.copy(&functions::call(name, &arguments, self.allowance)?)
    }

    fn operand(&self, Operand { term, fields }: &Operand<'a>, dot: &Value) -> Result<Value, Failure> {
        let made;
        let mut value = match term {
            Term::Dot => dot,
            Term::Constant(constant) => constant,
            Term::Variable("") => self.parameters,
            Term::Variable(name) => {
                &self.variables.iter().rfind(|(known, _)| known == name).ok_or_else(|| undefined(name))?.1
            }
            Term::Function(name) => {
                made = self.call(name, &[], None, dot)?;
                &made
            }
            Term::Nested(pipeline) => {
                made = self.pipeline(pipeline, dot)?;
                &made
            }
        };
        for field in fields {
            value = match value.get(field) {
                Some(found) => found,
                None if self.missing_key == MissingKey::Ignored && (value.is_object() || value.is_null()) => {
                    &Value::Null
                }
                None => {
                    return Err(Failure::Invalid(format!("the generator does not provide the parameter `{field}`")));
                }
            };
        }
        self.allowance.copy(value)
    }
}

fn undefined(name: &str) -> Failure {
    Failure::Invalid(format!("the variable `${name}` is not declared"))
}
