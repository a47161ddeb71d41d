//! The one form that built-in kinds, CustomResourceDefinitions and JSON Schemas are all read into.

use std::ops::{BitOr, Index, IndexMut, RangeInclusive};
use std::sync::{Arc, OnceLock};

use cmgen_yaml::{Node, Text, Typed, Value};
use regex::Regex;

use crate::format::Format;

/// Types name each other by index, because they can form circles.
pub(crate) struct Schema {
    types: Vec<Type>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(usize);

impl TypeId {
    /// Takes every value.
    pub(crate) const ANY: Self = Self(0);
}

impl Schema {
    pub(crate) fn new() -> Self {
        Self { types: vec![Type::of(JsonTypes::ALL)] }
    }

    pub(crate) fn add(&mut self, new: Type) -> TypeId {
        self.types.push(new);
        TypeId(self.types.len() - 1)
    }
}

impl Index<TypeId> for Schema {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id.0]
    }
}

impl IndexMut<TypeId> for Schema {
    fn index_mut(&mut self, id: TypeId) -> &mut Type {
        &mut self.types[id.0]
    }
}

/// As in JSON Schema, each part applies only to the values that it can be about.
#[derive(Clone)]
pub(crate) struct Type {
    pub accepts: JsonTypes,
    /// The strings that are allowed. Empty for any.
    pub values: Vec<Text>,
    pub format: Option<Format>,
    pub pattern: Option<Arc<Pattern>>,
    pub range: RangeInclusive<f64>,
    /// How many characters a string may have, or how many items a list.
    pub length: RangeInclusive<usize>,
    pub items: TypeId,
    /// The field whose value no two items may share.
    pub unique_field: Option<Text>,
    /// Sorted by name.
    pub fields: Vec<(Text, TypeId)>,
    /// The type of the keys that `fields` lacks. `None` if they are refused.
    pub other_fields: Option<TypeId>,
    pub key_format: Option<Format>,
    pub required: Vec<Text>,
}

impl Type {
    pub(crate) fn of(accepts: JsonTypes) -> Self {
        Self {
            accepts,
            values: Vec::new(),
            format: None,
            pattern: None,
            range: f64::NEG_INFINITY..=f64::INFINITY,
            length: 0..=usize::MAX,
            items: TypeId::ANY,
            unique_field: None,
            fields: Vec::new(),
            other_fields: Some(TypeId::ANY),
            key_format: None,
            required: Vec::new(),
        }
    }

    pub(crate) fn field(&self, name: &str) -> Option<TypeId> {
        self.position(name).ok().map(|index| self.fields[index].1)
    }

    pub(crate) fn set_field(&mut self, name: &str, id: TypeId) {
        match self.position(name) {
            Ok(index) => self.fields[index].1 = id,
            Err(index) => self.fields.insert(index, (name.into(), id)),
        }
    }

    pub(crate) fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|(name, _)| name.as_str())
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.fields.binary_search_by(|(field, _)| field.as_str().cmp(name))
    }
}

/// A regular expression in Go's syntax. Most are never needed, so it is compiled on first use.
pub(crate) struct Pattern {
    pub text: Text,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub(crate) fn new(text: &str) -> Self {
        Self { text: text.into(), compiled: OnceLock::new() }
    }

    /// A JSON Schema may use syntax that Go lacks. Such a pattern refuses nothing.
    pub(crate) fn refuses(&self, text: &str) -> bool {
        let compiled = self.compiled.get_or_init(|| cmgen_resource::compile_regex("", &self.text, "").ok());
        compiled.as_ref().is_some_and(|regex| !regex.is_match(text))
    }
}

/// A set of JSON's types. Null is in none, since the API server takes it for an absent field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JsonTypes(u8);

impl JsonTypes {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const BOOLEAN: Self = Self(1);
    pub(crate) const INTEGER: Self = Self(2);
    /// Includes the integers.
    pub(crate) const NUMBER: Self = Self(2 | 4);
    pub(crate) const STRING: Self = Self(8);
    pub(crate) const LIST: Self = Self(16);
    pub(crate) const MAP: Self = Self(32);
    pub(crate) const ALL: Self = Self(63);

    /// The type of a value as it is printed.
    pub(crate) fn of(node: &Node) -> Self {
        match node.value() {
            Value::Map(_) => Self::MAP,
            Value::List(_) => Self::LIST,
            Value::Scalar(_) => node.typed().map_or(Self::NONE, |typed| Self::of_scalar(&typed)),
        }
    }

    pub(crate) fn of_scalar(typed: &Typed<'_>) -> Self {
        match typed {
            Typed::Null => Self::NONE,
            Typed::Bool(_) => Self::BOOLEAN,
            Typed::Float(float) if float.fract() != 0.0 => Self::NUMBER,
            Typed::Int(_) | Typed::Float(_) => Self::INTEGER,
            Typed::Str(_) => Self::STRING,
        }
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// `an integer or a string`.
    pub(crate) fn describe(self) -> String {
        let number = if self.contains(Self::NUMBER) { "a number" } else { "an integer" };
        let names = [
            (Self::BOOLEAN, "a boolean"),
            (Self::INTEGER, number),
            (Self::STRING, "a string"),
            (Self::LIST, "a list"),
            (Self::MAP, "a map"),
        ];
        let names = names.into_iter().filter(|(one, _)| self.contains(*one)).map(|(_, name)| name);
        names.collect::<Vec<_>>().join(" or ")
    }
}

impl BitOr for JsonTypes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
