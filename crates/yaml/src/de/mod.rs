//! Typed values from the tree, read as Go reads YAML 1.1 by way of JSON.

mod access;
mod error;
mod handover;
mod spanned;

use cmgen_source::Result;
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use self::access::{Entries, Items};
use self::error::Error;
pub use self::spanned::Spanned;
use crate::{Node, Typed, Value, number};

/// How forgiving a reading is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Unknown fields are errors, and so is a number or a boolean where a string belongs.
    Kustomization,
    /// Unknown fields are errors. Numbers and booleans become strings where those belong.
    Strict,
    /// Unknown fields are ignored. Numbers and booleans become strings where those belong.
    Lenient,
}

/// Field names ignore case, the last of two wins, and a null field counts as absent.
pub fn from_node<T: DeserializeOwned>(node: &Node, reading: Reading) -> Result<T> {
    let deserializer = NodeDeserializer { node, reading, relation: Relation::Document };
    T::deserialize(deserializer).map_err(|error| crate::blame_pasting(error.0.at(node.span())))
}

#[derive(Clone, Copy)]
struct NodeDeserializer<'a> {
    node: &'a Node,
    reading: Reading,
    relation: Relation<'a>,
}

/// What a node is to its parent, for messages. Each holds the nearest key.
#[derive(Clone, Copy)]
enum Relation<'a> {
    Document,
    Field(&'a Node),
    Item(Option<&'a Node>),
}

impl NodeDeserializer<'_> {
    fn with_span<T>(self, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|error| Error(error.0.at(self.node.span())))
    }

    fn typed(&self) -> Result<Option<Typed<'_>>, Error> {
        Ok(self.node.is_scalar().then(|| self.node.typed_as_yaml11()).transpose()?)
    }

    fn string(&self) -> Result<String, Error> {
        let converts = self.reading != Reading::Kustomization;
        match self.typed()? {
            Some(Typed::Str(text)) => Ok(text.into_owned()),
            Some(Typed::Null) => Ok(String::new()),
            Some(Typed::Bool(boolean)) if converts => Ok(boolean.to_string()),
            Some(Typed::Int(int)) if converts => Ok(int.to_string()),
            Some(Typed::Float(float)) if converts => Ok(number::short_float(float).into()),
            _ => Err(self.not_a_string()),
        }
    }

    fn map<'de, V: Visitor<'de>>(self, fields: Option<&'static [&'static str]>, visitor: V) -> Result<V::Value, Error> {
        if !self.node.is_map() && !self.node.is_null() {
            return Err(self.not_a_map());
        }
        self.with_span(visitor.visit_map(Entries::new(self, fields)?))
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.deserialize_i64(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.node.value() {
            Value::Map(_) => self.deserialize_map(visitor),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Scalar(_) => self.with_span(match self.node.typed_as_yaml11()? {
                Typed::Null => visitor.visit_unit(),
                Typed::Bool(boolean) => visitor.visit_bool(boolean),
                Typed::Int(int) => match i64::try_from(int) {
                    Ok(int) => visitor.visit_i64(int),
                    Err(_) => visitor.visit_u64(int as u64),
                },
                Typed::Float(float) => visitor.visit_f64(float),
                Typed::Str(text) => visitor.visit_str(&text),
            }),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.typed()? {
            Some(Typed::Bool(boolean)) => visitor.visit_bool(boolean),
            Some(Typed::Null) => visitor.visit_bool(false),
            _ => Err(self.not_unquoted("`true` or `false`")),
        }
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let int = match self.typed()? {
            Some(Typed::Int(int)) => Some(int),
            Some(Typed::Float(float)) => number::whole(float),
            Some(Typed::Null) => Some(0),
            _ => None,
        };
        let int = int.and_then(|int| i64::try_from(int).ok());
        self.with_span(visitor.visit_i64(int.ok_or_else(|| self.not_unquoted("a whole number"))?))
    }

    integers!(deserialize_i8 deserialize_i16 deserialize_i32);
    integers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.with_span(visitor.visit_string(self.string()?))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        self.with_span(match name {
            handover::WANTS_NODE => handover::give(self, visitor),
            _ => visitor.visit_newtype_struct(self),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !self.node.is_list() && !self.node.is_null() {
            return Err(self.not_a_list());
        }
        self.with_span(visitor.visit_seq(Items::new(self)))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.map(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.map(Some(fields), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let word = self.string()?;
        let variant = IntoDeserializer::<Error>::into_deserializer(word.as_str());
        visitor.visit_enum(variant).map_err(|_| self.not_one_of(variants, &word))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any!(f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier);
}
