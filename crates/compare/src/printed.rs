//! Values as a build prints them, whatever their spelling, order of keys and style.

use std::borrow::Cow;
use std::collections::BTreeMap;

use cmgen_resource::DATA_FIELDS;
use cmgen_resource::secrecy::{REDACTED, is_hidden_key};
use cmgen_yaml::{Entry, Node, Typed, Value};
use serde_json::Value as Json;

use crate::shown::Shown;

pub(crate) type Fields<'a> = BTreeMap<&'a str, Printed<'a>>;

#[derive(PartialEq)]
pub(crate) enum Printed<'a> {
    Scalar(Atom<'a>, Secrecy),
    List(Vec<Printed<'a>>),
    Map(Fields<'a>),
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Atom<'a> {
    Null,
    Bool(bool),
    /// In digits, so that `1.0` and `1` are one number.
    Number(String),
    Text(Cow<'a, str>),
    Bytes(Vec<u8>),
}

/// Whether a value came from a Secret. It has no part in equality.
pub(crate) struct Secrecy(bool);

impl PartialEq for Secrecy {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<'a> Printed<'a> {
    pub(crate) fn of(node: &'a Node, in_flow: bool) -> Self {
        match node.value() {
            Value::Map(_) => Self::Map(fields_of(node, in_flow, |_| true)),
            Value::List(items) => {
                Self::List(items.iter().map(|item| Self::of(item, in_flow || node.is_flow())).collect())
            }
            Value::Scalar(scalar) => {
                let atom = match node.typed_in(in_flow) {
                    Ok(Typed::Null) => Atom::Null,
                    Ok(Typed::Bool(flag)) => Atom::Bool(flag),
                    Ok(Typed::Int(int)) => Atom::Number(int.to_string()),
                    // Adding zero takes the sign off a negative zero.
                    Ok(Typed::Float(float)) => Atom::Number((float + 0.0).to_string()),
                    Ok(Typed::Str(text)) => Atom::Text(text),
                    Err(_) => Atom::Text(node.text().into()),
                };
                Self::Scalar(atom, Secrecy(scalar.secret))
            }
        }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Scalar(Atom::Text(text), _) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn get(&self, field: &str) -> Option<&Self> {
        match self {
            Self::Map(fields) => fields.get(field),
            _ => None,
        }
    }

    pub(crate) fn holds_secret(&self) -> bool {
        match self {
            Self::Scalar(_, secrecy) => secrecy.0,
            Self::List(items) => items.iter().any(Self::holds_secret),
            Self::Map(fields) => fields.values().any(Self::holds_secret),
        }
    }

    /// `mask` may change each text that is shown.
    pub(crate) fn shown(&self, mask: &dyn Fn(&str) -> String) -> Shown {
        match self {
            Self::Scalar(_, Secrecy(true)) => Shown::Secret,
            Self::Scalar(Atom::Bytes(bytes), _) => Shown::Binary(bytes.len()),
            _ => Shown::Plain(self.json(mask)),
        }
    }

    fn json(&self, mask: &dyn Fn(&str) -> String) -> Json {
        match self {
            Self::Scalar(_, Secrecy(true)) => REDACTED.into(),
            Self::Scalar(Atom::Null | Atom::Bytes(_), _) => Json::Null,
            Self::Scalar(Atom::Bool(flag), _) => Json::Bool(*flag),
            Self::Scalar(Atom::Number(digits), _) => digits.parse().map_or(Json::Null, Json::Number),
            Self::Scalar(Atom::Text(text), _) => mask(text).into(),
            Self::List(items) => items.iter().map(|item| item.json(mask)).collect(),
            Self::Map(fields) => fields.iter().map(|(name, value)| (*name, value.json(mask))).collect(),
        }
    }
}

pub(crate) fn fields_of(map: &Node, in_flow: bool, keep: impl Fn(&Entry) -> bool) -> Fields<'_> {
    let (mut fields, mut hidden) = (Fields::new(), Vec::new());
    for entry in map.entries().iter().filter(|entry| keep(entry)) {
        let value = Printed::of(&entry.value, in_flow || map.is_flow());
        if is_hidden_key(entry) {
            hidden.push(value);
        } else {
            fields.insert(entry.name(), value);
        }
    }
    // The fields whose names are hidden share one name.
    match hidden.len() {
        0 => {}
        1 => fields.extend(hidden.pop().map(|only| (REDACTED, only))),
        _ => fields.extend([(REDACTED, Printed::List(hidden))]),
    }
    fields
}

/// The keys of a ConfigMap or Secret with their values as the cluster holds them: a Secret's are all bytes.
pub(crate) fn keys_of(root: &Node) -> impl Iterator<Item = (&Entry, Printed<'_>)> {
    let is_secret = root.text_in(&["kind"]) == "Secret";
    let maps = DATA_FIELDS.into_iter().filter_map(|field| Some((field, root.get(field)?)));
    maps.flat_map(move |(field, map)| {
        let is_encoded = field == "binaryData" || (is_secret && field == "data");
        map.entries().iter().map(move |entry| {
            let value = Printed::of(&entry.value, root.is_flow() || map.is_flow());
            let bytes = match value.as_text() {
                Some(text) if is_encoded => cmgen_resource::base64::decode(text),
                text => text.filter(|_| is_secret).map(Vec::from),
            };
            let secrecy = Secrecy(is_secret || value.holds_secret());
            match (bytes, value) {
                (Some(bytes), _) => (entry, Printed::Scalar(Atom::Bytes(bytes), secrecy)),
                (None, Printed::Scalar(atom, _)) => (entry, Printed::Scalar(atom, secrecy)),
                (None, other) => (entry, other),
            }
        })
    })
}
