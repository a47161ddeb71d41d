//! `cmgen rule`.

mod pages;

use std::fmt::Write;
use std::process::ExitCode;

use cmgen_check::{FAMILIES, Family, Rule, all_rules, rule_named, severity_name};
use cmgen_source::{Diagnostic, Result};
use serde_json::{Value, json};

use self::pages::PAGES;
use crate::flags::Format;
use crate::terminal;

/// Explain a rule of `cmgen check`, or list all rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cmgen rule\n  cmgen rule env-quotes")]
pub(crate) struct Args {
    /// The rule's id, which a finding shows in brackets [default: list all rules]
    #[arg(value_name = "ID")]
    id: Option<String>,

    /// The output format
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let chosen = args.id.as_deref().map(rule_named).transpose()?;
    terminal::print(&match (args.format, chosen) {
        (Format::Text, Some(rule)) => page(rule)?.replace("\r\n", "\n"),
        (Format::Text, None) => list(),
        (Format::Json, _) => format!("{:#}\n", json(chosen)),
    })?;
    Ok(ExitCode::SUCCESS)
}

/// A page starts with a comment for those who edit the manual.
fn page(rule: &Rule) -> Result<&'static str> {
    let page = PAGES.iter().find(|(name, _)| *name == rule.id).and_then(|(_, text)| text.split_once("-->"));
    page.map(|(_, text)| text.trim_start())
        .ok_or_else(|| Diagnostic::new(format!("this cmgen was compiled without the documentation of `{}`", rule.id)))
}

fn list() -> String {
    let width = all_rules().map(|rule| rule.id.len()).max().unwrap_or(0);
    let mut text = String::new();
    for family in FAMILIES {
        let _ = writeln!(text, "{}", family.title);
        for Rule { id, severity, summary, .. } in family.rules() {
            let _ = writeln!(text, "  {id:width$}  {:7}  {summary}", severity_name(*severity));
        }
        text.push('\n');
    }
    text + "`cmgen rule ID` explains one rule, with an example.\n"
}

fn json(chosen: Option<&Rule>) -> Value {
    let of_family = |family: &'static Family| {
        let rules = family.rules().filter(move |rule| chosen.is_none_or(|chosen| chosen.id == rule.id));
        rules.map(|Rule { id, severity, summary, explanation, fix }| {
            json!({
                "id": id,
                "family": family.title,
                "severity": severity_name(*severity),
                "summary": summary,
                "explanation": explanation,
                "fix": fix,
            })
        })
    };
    json!({ "rules": FAMILIES.iter().flat_map(of_family).collect::<Value>() })
}
