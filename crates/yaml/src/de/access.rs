//! Hands the items of a list and the entries of a map to serde.

use cmgen_source::Diagnostic;
use serde::de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, SeqAccess};

use super::error::Error;
use super::{NodeDeserializer, Reading, Relation};
use crate::convert::yaml11_name;
use crate::{Entry, Node, Text, keys};

pub(super) struct Items<'a> {
    list: NodeDeserializer<'a>,
    rest: std::slice::Iter<'a, Node>,
}

impl<'a> Items<'a> {
    pub(super) fn new(list: NodeDeserializer<'a>) -> Self {
        Self { list, rest: list.node.items().iter() }
    }
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        let Some(node) = self.rest.next() else { return Ok(None) };
        let item = NodeDeserializer { node, relation: Relation::Item(self.list.key()), ..self.list };
        item.with_span(seed.deserialize(item)).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

pub(super) struct Entries<'a> {
    reading: Reading,
    rest: std::vec::IntoIter<(Text, &'a Entry)>,
    current: Option<&'a Entry>,
}

impl<'a> Entries<'a> {
    /// `fields` are those of a struct; a map takes any key.
    pub(super) fn new(map: NodeDeserializer<'a>, fields: Option<&'static [&'static str]>) -> Result<Self, Error> {
        let named = match fields {
            Some(fields) => match_fields(map, fields)?,
            None => {
                let name = |entry: &'a Entry| Ok((yaml11_name(&entry.key)?, entry));
                map.node.entries().iter().map(name).collect::<Result<_, Diagnostic>>()?
            }
        };
        Ok(Self { reading: map.reading, rest: named.into_iter(), current: None })
    }
}

fn match_fields<'a>(
    map: NodeDeserializer<'a>,
    fields: &'static [&'static str],
) -> Result<Vec<(Text, &'a Entry)>, Error> {
    let mut matched: Vec<(Text, &Entry)> = Vec::new();
    for entry in map.node.entries() {
        let name = keys::name_of(&entry.key)?;
        let exact = fields.iter().find(|field| **field == name);
        let Some(field) = exact.or_else(|| fields.iter().find(|field| field.eq_ignore_ascii_case(name))) else {
            if map.reading == Reading::Lenient {
                continue;
            }
            return Err(map.unknown_field(&entry.key, fields));
        };
        match matched.iter_mut().find(|(taken, _)| taken == field) {
            // Go sorts the keys on the way to JSON, so of two spellings the greater is the last.
            Some((_, earlier)) if earlier.name() <= name => *earlier = entry,
            Some(_) => {}
            None => matched.push((Text::const_new(field), entry)),
        }
    }
    matched.retain(|(_, entry)| !entry.value.is_null());
    Ok(matched)
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Error> {
        let Some((name, entry)) = self.rest.next() else { return Ok(None) };
        self.current = Some(entry);
        seed.deserialize(name.as_str().into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let entry = self.current.take().ok_or_else(|| Error::custom("a value was read before its key"))?;
        let field =
            NodeDeserializer { node: &entry.value, reading: self.reading, relation: Relation::Field(&entry.key) };
        field.with_span(seed.deserialize(field))
    }
}
