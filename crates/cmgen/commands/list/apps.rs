//! What `cmgen list --apps` prints.

use std::process::ExitCode;

use cmgen_gitops::{App, Gap, GapKind};
use cmgen_resource::secrecy::text_of;
use cmgen_source::{Result, display_path, printable};
use cmgen_workspace::{Selection, Target};
use serde_json::{Value, json};

use crate::flags::Format;
use crate::{left_out, terminal};

pub(super) fn run(selection: &Selection, format: Format) -> Result<ExitCode> {
    let gaps = selection.left_out.iter().filter(|it| it.app.is_none()).map(|it| &it.gap);
    match format {
        Format::Text => {
            terminal::print(
                &selection.targets.iter().map(|it| format!("{}\n", printable(&it.name()))).collect::<String>(),
            )?;
            left_out::tell_each(&selection.left_out);
        }
        Format::Json => {
            let apps: Value = selection.targets.iter().filter_map(|it| Some(app(it.app()?, it))).collect();
            terminal::print(&format!("{:#}\n", json!({"apps": apps, "leftOut": gaps.map(gap).collect::<Value>()})))?;
        }
    }
    Ok(ExitCode::from(u8::from(left_out::tell_faults(&selection.left_out))))
}

fn app(app: &App, target: &Target) -> Value {
    json!({
        "id": app.id,
        "controller": app.controller.word(),
        "cluster": app.cluster,
        "namespace": app.namespace,
        "name": app.name,
        "path": app.folder().map(display_path),
        "file": app.span().path().map(display_path),
        "line": app.span().line(),
        "sourcePath": app.path().map(text_of),
        "root": display_path(&app.root),
        "parent": target.parent().map(|parent| &parent.id),
        "buildable": !app.parts.is_empty(),
        "leftOut": app.gaps.iter().map(gap).collect::<Value>(),
    })
}

fn gap(Gap { kind, reason, .. }: &Gap) -> Value {
    let cause = match kind {
        GapKind::Elsewhere => "elsewhere",
        GapKind::Unsupported => "unsupported",
        GapKind::BrokenParent | GapKind::Fault => "error",
    };
    let at = reason.span();
    json!({"cause": cause, "reason": reason.message(), "file": at.path().map(display_path), "line": at.line()})
}
