//! The committed files that come from the code. `UPDATE=1 cargo test --test integration generated` rewrites them.

use std::collections::BTreeSet;
use std::{env, fs};

use cmgen_kustomize::config::Kustomization;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::json;

use crate::support::{Project, diff, repository};

#[track_caller]
fn assert_fresh(path: &str, fresh: &str) {
    // A file that is written again unchanged would have cargo compile the program again.
    if env::var_os("UPDATE").is_some() && fs::read_to_string(repository(path)).ok().as_deref() != Some(fresh) {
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

fn rule_ids() -> BTreeSet<&'static str> {
    cmgen_check::all_rules().map(|rule| rule.id).collect()
}

#[test]
fn the_list_of_rule_pages_is_fresh() {
    let ids = rule_ids();
    let rows: String =
        ids.iter().map(|id| format!("    (\"{id}\", include_str!(\"../../../../docs/rules/{id}.md\")),\n")).collect();
    let list = format!(
        "//! Generated: run `UPDATE=1 cargo test --test integration generated`.

/// The id of each rule, and its page in the manual.
#[rustfmt::skip]
pub(super) const PAGES: &[(&str, &str)] = &[
{rows}];
"
    );
    assert_fresh("crates/cmgen/commands/rule/pages.rs", &list);
}

/// cmgen refuses unknown fields, and lets a list or a map be left blank.
fn read_as_cmgen_does(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".into(), false.into());
    }
    if let Some(kind) = schema.get_mut("type").filter(|kind| *kind == "array" || *kind == "object") {
        *kind = json!([kind, "null"]);
    }
}

fn schema_of<T: JsonSchema>(adjust: impl FnMut(&mut Schema) + Clone + Send + 'static) -> String {
    // Draft 7 is the newest that all common editors read.
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(adjust));
    serde_json::to_string_pretty(&settings.into_generator().into_root_schema_for::<T>()).unwrap() + "\n"
}

#[test]
fn the_schema_is_fresh() {
    assert_fresh("schema/kustomization.json", &schema_of::<Kustomization>(read_as_cmgen_does));
}

#[test]
fn the_schema_of_the_settings_is_fresh() {
    let with_rule_ids = |schema: &mut Schema| {
        read_as_cmgen_does(schema);
        if let Some(allow) = schema.get_mut("properties").and_then(|properties| properties.get_mut("allow")) {
            allow["items"] = json!({"$ref": "#/definitions/Rule"});
        }
        if let Some(definitions) = schema.get_mut("definitions") {
            definitions["Rule"] = json!({"enum": rule_ids()});
        }
    };
    assert_fresh("schema/cmgen.json", &schema_of::<cmgen_workspace::settings::Fields>(with_rule_ids));
}
