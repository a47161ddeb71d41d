//! An explanation for programs. The fields are promised: see docs/reviewing.md.

use cmgen_source::{Diagnostic, Result, Span, display_path};
use serde_json::{Value, json};

use super::containers::{Container, Setting};
use super::fields::FieldHistory;
use super::history::{Event, Naming};
use super::settings::SettingHistory;
use super::uses::{Reason, Use, Way};
use super::{Explanation, Key, Object};
use crate::shown::{ObjectName, Shown};

/// JSON lists every reader again under each key, so its size is the product of the two.
const MAX_READINGS: usize = 200_000;

impl Explanation {
    pub fn json(&self) -> Result<Value> {
        if self.objects.iter().map(|object| object.keys.len() * object.readers.len()).sum::<usize>() > MAX_READINGS {
            let message = format!("the JSON would exceed the limit of {MAX_READINGS} pairs of a key and a reader");
            return Err(Diagnostic::new(message).help("specify one object and one key, or use `--format text`"));
        }
        let mut whole = json!({ "objects": self.objects.iter().map(object).collect::<Value>() });
        self.strike_secrets(&mut whole);
        Ok(whole)
    }

    fn strike_secrets(&self, value: &mut Value) {
        match value {
            _ if self.secrets.is_empty() => {}
            Value::String(text) => *text = self.secrets.strike(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.strike_secrets(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.strike_secrets(field)),
            _ => {}
        }
    }
}

fn object(object: &Object) -> Value {
    let mut fields = json!(object.name);
    fields["names"] = object.names.iter().map(naming).collect();
    fields["keys"] = object.keys.iter().map(|it| key(it, object)).collect();
    fields["missedBy"] = object.missed_by.iter().map(|it| reading(it, &it.workload)).collect();
    fields["reads"] = object.reads.iter().map(|it| reading(it, &it.target)).collect();
    fields["containers"] = object.containers.iter().map(container).collect();
    if !object.fields.is_empty() {
        fields["fields"] = object.fields.iter().map(field).collect();
    }
    fields
}

fn field(FieldHistory { path, value, history }: &FieldHistory) -> Value {
    let history: Value = history.iter().map(event).collect();
    valued(json!({ "path": path, "present": value.is_some(), "history": history }), value.as_ref())
}

fn container(container: &Container) -> Value {
    let variables = container.variables.iter().map(|variable| {
        let overrides: Value = variable.overrides.iter().map(|earlier| set_by(json!({}), earlier)).collect();
        let fields = json!({ "name": variable.name, "overrides": overrides });
        valued(set_by(fields, &variable.setting), variable.value.as_ref())
    });
    let files = container.files.iter().map(|file| {
        let hidden_by = file.hidden_by.as_ref().map(|at| placed(json!({}), at));
        set_by(json!({ "path": file.path, "hiddenBy": hidden_by }), &file.setting)
    });
    let unknown =
        container.unknown.iter().map(|source| read_as(json!(source.object), source.way, &source.name, &source.at));
    json!({
        "name": container.name,
        "variables": variables.collect::<Value>(),
        "files": files.collect::<Value>(),
        "unknownSources": unknown.collect::<Value>(),
    })
}

fn set_by(mut fields: Value, setting: &Setting) -> Value {
    fields["how"] = how(setting.way).into();
    fields["object"] = json!(setting.key.as_ref().map(|(object, _)| object));
    fields["key"] = json!(setting.key.as_ref().map(|(_, key)| key));
    placed(fields, &setting.at)
}

fn naming(naming: &Naming) -> Value {
    placed(json!({ "name": naming.name.name, "namespace": naming.name.namespace, "step": naming.step }), &naming.at)
}

fn key(key: &Key, object: &Object) -> Value {
    let mut fields = json!({
        "key": key.name,
        "present": key.value.is_some(),
        "history": key.history.iter().map(event).collect::<Value>(),
        "readers": key.readers_with(&object.readers).iter().map(|it| reading(it, &it.workload)).collect::<Value>(),
        "unreadBy": key.unread_by.iter().map(|(reader, reason)| unread(reader, reason)).collect::<Value>(),
    });
    if !key.settings.is_empty() {
        fields["settings"] = key.settings.iter().map(setting).collect();
    }
    valued(fields, key.value.as_ref())
}

fn setting(SettingHistory { path, document, value, history }: &SettingHistory) -> Value {
    let history: Value = history.iter().map(event).collect();
    valued(
        json!({ "path": path, "document": document, "present": value.is_some(), "history": history }),
        value.as_ref(),
    )
}

fn event(event: &Event) -> Value {
    let from = event.from.source().map(|_| placed(json!({}), &event.from));
    let fields = json!({ "step": event.step, "removed": event.value.is_none(), "from": from });
    valued(placed(fields, &event.at), event.value.as_ref())
}

fn unread(reader: &Use, reason: &Reason) -> Value {
    let mut fields = reading(reader, &reader.workload);
    fields["overriddenAt"] = match reason {
        Reason::Binary => Value::Null,
        Reason::Overridden(at) => placed(json!({}), at),
    };
    fields
}

fn reading(reading: &Use, other: &ObjectName) -> Value {
    let mut fields = read_as(json!(other), reading.way, &reading.name, &reading.at);
    fields["container"] = json!(reading.container);
    fields["optional"] = reading.optional.into();
    fields
}

fn read_as(mut fields: Value, way: Way, name: &str, at: &Span) -> Value {
    fields["how"] = how(way).into();
    fields["as"] = json!(Some(name).filter(|name| !name.is_empty()));
    placed(fields, at)
}

fn how(way: Way) -> &'static str {
    match way {
        Way::Env => "env",
        Way::EnvFrom => "envFrom",
        Way::Volume => "volume",
        Way::SubPath => "subPath",
        Way::HelmValues => "valuesFrom",
        Way::Driver => "volumeCredentials",
        Way::ImagePull => "imagePullSecrets",
    }
}

fn placed(mut fields: Value, at: &Span) -> Value {
    fields["file"] = json!(at.path().map(display_path));
    fields["line"] = at.line().into();
    fields
}

fn valued(mut fields: Value, value: Option<&Shown>) -> Value {
    if let Some(value) = value {
        value.put_in(&mut fields, "value");
    }
    fields
}
