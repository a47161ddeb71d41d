//! An explanation for programs. The fields are promised: see docs/reviewing.md.

use cmgen_source::{Span, display_path};
use serde_json::{Value, json};

use super::history::{Event, Naming};
use super::uses::{Use, Way};
use super::{Explanation, Key, Object};
use crate::shown::{ObjectName, Shown};

impl Explanation {
    pub fn json(&self) -> Value {
        json!({ "objects": self.objects.iter().map(object).collect::<Value>() })
    }
}

fn object(object: &Object) -> Value {
    let mut fields = json!(object.name);
    fields["names"] = object.names.iter().map(naming).collect();
    fields["keys"] = object.keys.iter().map(|it| key(it, object)).collect();
    fields["missedBy"] = object.missed_by.iter().map(|it| reading(it, &it.workload)).collect();
    fields["reads"] = object.reads.iter().map(|it| reading(it, &it.target)).collect();
    fields
}

fn naming(naming: &Naming) -> Value {
    placed(json!({ "name": naming.name.name, "namespace": naming.name.namespace, "step": naming.step }), &naming.at)
}

fn key(key: &Key, object: &Object) -> Value {
    let fields = json!({
        "key": key.name,
        "present": key.value.is_some(),
        "history": key.history.iter().map(event).collect::<Value>(),
        "readers": object.readers_of(key).iter().map(|it| reading(it, &it.workload)).collect::<Value>(),
    });
    valued(fields, key.value.as_ref())
}

fn event(event: &Event) -> Value {
    let from = event.from.source().map(|_| placed(json!({}), &event.from));
    let fields = json!({ "step": event.step, "removed": event.value.is_none(), "from": from });
    valued(placed(fields, &event.at), event.value.as_ref())
}

fn reading(reading: &Use, other: &ObjectName) -> Value {
    let mut fields = placed(json!(other), &reading.at);
    fields["how"] = json!(match reading.way {
        Way::Env => "env",
        Way::EnvFrom => "envFrom",
        Way::Volume => "volume",
        Way::SubPath => "subPath",
        Way::Driver => "volumeCredentials",
        Way::ImagePull => "imagePullSecrets",
    });
    fields["container"] = json!(reading.container);
    fields["as"] = json!(Some(&reading.name).filter(|name| !name.is_empty()));
    fields["optional"] = reading.optional.into();
    fields
}

fn placed(mut fields: Value, at: &Span) -> Value {
    fields["file"] = json!(at.path().map(display_path));
    fields["line"] = at.line().into();
    fields
}

fn valued(mut fields: Value, value: Option<&Shown>) -> Value {
    value.into_iter().for_each(|value| value.put_in(&mut fields, "value"));
    fields
}
