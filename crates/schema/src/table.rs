//! Reads a table of kinds, which a test derives from an OpenAPI document or from CustomResourceDefinitions.
//!
//! A line is `kind APIVERSION KIND TYPE`, or a type's name and then its fields, each `name:TYPE`. A `!` after the name
//! marks a required field. A type is a name, a list `[TYPE]`, a map `{TYPE}`, or a choice of strings `(a|b)`.

use cmgen_resource::Gvk;
use foldhash::HashMap;

use crate::format::Format;
use crate::model::{JsonTypes, Schema, Type, TypeId};

pub(crate) struct Table {
    pub schema: Schema,
    /// The key is how the type is written in the table.
    types: HashMap<&'static str, TypeId>,
    kinds: Vec<Kind>,
}

pub(crate) struct Kind {
    pub group: &'static str,
    pub version: &'static str,
    pub name: &'static str,
    id: TypeId,
}

impl Table {
    pub(crate) fn read(text: &'static str) -> Self {
        let mut table = Self { schema: Schema::new(), types: HashMap::default(), kinds: Vec::new() };
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut words = line.split(' ');
            match words.next().unwrap_or_default() {
                "kind" => table.add_kind(std::array::from_fn(|_| words.next().unwrap_or_default())),
                name => table.add_fields(name, words),
            }
        }
        table.kinds.sort_by_key(|kind| kind.name);
        table
    }

    fn add_kind(&mut self, [api_version, name, written]: [&'static str; 3]) {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let id = self.intern(written);
        self.kinds.push(Kind { group, version, name, id });
    }

    fn add_fields(&mut self, type_name: &'static str, fields: impl Iterator<Item = &'static str>) {
        let id = self.intern(type_name);
        for (marked, written) in fields.filter_map(|field| field.split_once(':')) {
            let (name, field) = (marked.trim_end_matches('!'), self.intern(written));
            self.schema[id].fields.push((name.into(), field));
            self.schema[id].required.extend((name != marked).then(|| name.into()));
        }
    }

    fn intern(&mut self, written: &'static str) -> TypeId {
        if let Some(id) = self.types.get(written) {
            return *id;
        }
        let inner = written.get(1..written.len() - 1).unwrap_or_default();
        let string = || Type::of(JsonTypes::STRING);
        let new = match written {
            "any" => return TypeId::ANY,
            "bool" => Type::of(JsonTypes::BOOLEAN),
            "int32" => Type { range: i32::MIN.into()..=i32::MAX.into(), ..Type::of(JsonTypes::INTEGER) },
            "int64" => Type::of(JsonTypes::INTEGER),
            "string" => string(),
            "int-or-string" => Type::of(JsonTypes::INTEGER | JsonTypes::STRING),
            "quantity" => Type { format: Some(Format::Quantity), ..Type::of(JsonTypes::NUMBER | JsonTypes::STRING) },
            "time" => Type { format: Some(Format::Time), ..string() },
            _ if written.starts_with('[') => Type { items: self.intern(inner), ..Type::of(JsonTypes::LIST) },
            _ if written.starts_with('{') => {
                Type { other_fields: Some(self.intern(inner)), ..Type::of(JsonTypes::MAP) }
            }
            _ if written.starts_with('(') => Type { values: inner.split('|').map(Into::into).collect(), ..string() },
            _ => Type { other_fields: None, ..Type::of(JsonTypes::MAP) },
        };
        let id = self.schema.add(new);
        self.types.insert(written, id);
        id
    }

    /// Panics on an unknown name. The names come from this crate's own lists, so every test finds such a mistake.
    pub(crate) fn named(&self, name: &str) -> TypeId {
        *self.types.get(name).unwrap_or_else(|| panic!("the table has no type {name}"))
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.iter()
    }

    /// The versions of a kind, in any group.
    pub(crate) fn kinds_named(&self, name: &str) -> &[Kind] {
        let from = &self.kinds[self.kinds.partition_point(|kind| kind.name < name)..];
        &from[..from.partition_point(|kind| kind.name == name)]
    }

    pub(crate) fn type_of(&self, gvk: &Gvk) -> Option<TypeId> {
        let mut kinds = self.kinds_named(&gvk.kind).iter();
        kinds.find(|kind| kind.group == gvk.group && kind.version == gvk.version).map(|kind| kind.id)
    }
}

impl Kind {
    pub(crate) fn api_version(&self) -> String {
        Gvk::new(self.group, self.version, self.name).api_version()
    }
}
