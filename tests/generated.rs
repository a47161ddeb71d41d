//! The committed files that come from the code. `UPDATE=1 cargo test --test integration generated` rewrites them.

use std::{env, fs};

use cmgen_kustomize::config::Kustomization;
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::json;

use crate::support::{Project, diff, repository};

#[track_caller]
fn assert_fresh(path: &str, fresh: &str) {
    if env::var_os("UPDATE").is_some() {
        fs::write(repository(path), fresh).unwrap();
    }
    let committed = fs::read_to_string(repository(path)).unwrap();
    assert!(
        committed == fresh,
        "{}\n{path} is stale: run `UPDATE=1 cargo test --test integration generated`",
        diff((path, &committed), ("the code", fresh))
    );
}

#[test]
fn completions_are_fresh() {
    for (shell, file) in
        [("bash", "cmgen.bash"), ("fish", "cmgen.fish"), ("powershell", "cmgen.ps1"), ("zsh", "_cmgen")]
    {
        assert_fresh(&format!("completions/{file}"), &Project::new().cmgen(&["completion", shell]).succeeds().stdout);
    }
}

/// A kustomization refuses unknown fields, and lets a list or a map be left blank.
fn read_as_a_kustomization(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".into(), false.into());
    }
    if let Some(kind) = schema.get_mut("type").filter(|kind| *kind == "array" || *kind == "object") {
        *kind = json!([kind, "null"]);
    }
}

#[test]
fn the_schema_is_fresh() {
    // Draft 7 is the newest that all common editors read.
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(read_as_a_kustomization));
    let schema = settings.into_generator().into_root_schema_for::<Kustomization>();
    assert_fresh("schema/kustomization.json", &(serde_json::to_string_pretty(&schema).unwrap() + "\n"));
}
