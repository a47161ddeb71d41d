//! A comparison for programs. The fields are promised: see docs/reviewing.md.

use cmgen_kustomize::Omission;
use cmgen_source::display_path;
use serde_json::{Value, json};

use super::groups::{Member, sections};
use super::settings::{self, SettingDifference};
use super::{Comparison, Difference, Failure, ObjectDifference, Report, Wording};

impl Report {
    pub fn json(&self) -> Value {
        let overlays = self.noteworthy().map(|overlay| {
            let mut fields = overlay.outcome.as_ref().unwrap_or(&Comparison::default()).json(self.wording);
            fields["path"] = overlay.app_folder.as_ref().unwrap_or(&overlay.path).as_str().into();
            if overlay.app_folder.is_some() {
                fields["app"] = overlay.path.as_str().into();
            }
            fields["change"] = self.wording.word(overlay.change).into();
            fields["error"] = overlay.outcome.as_ref().err().map(failure).into();
            fields
        });
        let partial = self.overlays.iter().filter(|overlay| !overlay.omissions.is_empty());
        let skipped = partial.map(
            |it| json!({ "overlay": it.path, "leftOut": it.omissions.iter().map(Omission::json).collect::<Value>() }),
        );
        json!({
            "summary": self.counts(),
            "overlays": overlays.collect::<Value>(),
            "groups": self.groups(),
            "skipped": skipped.collect::<Value>(),
        })
    }

    /// The objects that change in the same way, by their positions in `overlays` and `objects`.
    fn groups(&self) -> Value {
        let groups = sections(&self.compared(), self.wording).into_iter().flat_map(|section| section.groups);
        let position = |member: &Member<'_>| json!({ "overlay": member.overlay, "object": member.object });
        groups.filter(|it| it.members.len() > 1).map(|it| it.members.iter().map(position).collect::<Value>()).collect()
    }
}

impl Comparison {
    /// An object with `objects`, `references`, `deleted`, `refused`, `restarts` and `notRestarted`.
    pub fn json(&self, wording: Wording) -> Value {
        json!({
            "objects": self.objects.iter().map(|it| object(it, wording)).collect::<Value>(),
            "references": self.followers,
            "deleted": self.deleted,
            "refused": self.refused,
            "restarts": self.restarts,
            "notRestarted": self.not_restarted,
        })
    }
}

fn object(difference: &ObjectDifference, wording: Wording) -> Value {
    let mut fields = json!(difference.object);
    fields["change"] = wording.word(difference.change).into();
    fields["was"] = json!(difference.was);
    fields["keys"] = difference.keys.iter().map(|it| key(it, wording)).collect();
    fields["fields"] = difference.fields.iter().map(|it| value(it, "path", wording)).collect();
    fields
}

fn key(difference: &Difference, wording: Wording) -> Value {
    let setting = |SettingDifference { document, difference }| {
        let mut fields = value(&difference, "path", wording);
        fields["document"] = document.into();
        fields
    };
    let mut fields = value(difference, "key", wording);
    let settings = settings::of(difference);
    if !settings.is_empty() {
        fields["settings"] = settings.into_iter().map(setting).collect();
    }
    fields
}

fn value(difference: &Difference, name: &str, wording: Wording) -> Value {
    let mut fields = json!({ name: difference.name, "change": wording.word(difference.change) });
    for (side, value) in [("old", &difference.old), ("new", &difference.new)] {
        if let Some(value) = value {
            value.put_in(&mut fields, side);
        }
    }
    fields
}

fn failure(failure: &Failure) -> Value {
    let diagnostic = failure.diagnostic();
    json!({
        "side": failure.side(),
        "message": diagnostic.message(),
        "file": diagnostic.span().path().map(display_path),
        "line": diagnostic.span().line(),
    })
}
