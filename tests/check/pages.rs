//! The manual's page for each rule, made from the rule and from what its example really prints.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs};

use cmgen_check::{FAMILIES, Rule, all_rules, severity_name};

use super::example::Example;
use super::{NONE, all_findings};
use crate::support::{Project, diff, repository};

const UPDATE: &str = "UPDATE";
const HEADER: &str = "<!-- Generated: run `UPDATE=1 cargo test check::pages`. -->\n\n";
const MARKS: [(char, &str); 3] =
    [('␍', "a carriage return"), ('␠', "a space"), ('␄', "the end of a file without a line break")];

#[test]
fn each_example_breaks_just_its_rule_until_it_is_mended() {
    for rule in all_rules() {
        let example = Example::of(rule);
        let found = all_findings(&example.with_mistake(), &example.flags());
        assert!(
            !found.is_empty() && found.iter().all(|it| it.starts_with(&format!("{} ", rule.id))),
            "{}: {found:?}",
            rule.id
        );
        assert_eq!(all_findings(&example.mended(), &example.flags()), NONE, "{}", rule.id);
    }
}

#[test]
fn the_pages_are_up_to_date() {
    let mut pages: BTreeMap<String, String> = all_rules().map(|rule| (format!("{}.md", rule.id), page(rule))).collect();
    assert_eq!(pages.len(), all_rules().count(), "two rules have one id");
    pages.insert("README.md".into(), index());
    let folder = repository("docs/rules");
    if env::var_os(UPDATE).is_some() {
        for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
            if !pages.contains_key(&*entry.file_name().to_string_lossy()) {
                fs::remove_file(entry.path()).unwrap();
            }
        }
        // The program includes the pages, so cargo compiles it again if one is written.
        for (name, text) in &pages {
            if fs::read_to_string(folder.join(name)).ok().as_ref() != Some(text) {
                fs::write(folder.join(name), text).unwrap();
            }
        }
    }
    for (name, text) in &pages {
        let stored = fs::read_to_string(folder.join(name)).unwrap_or_default();
        assert!(stored == *text, "set {UPDATE}=1 to update:\n{}", diff((name, &stored), ("generated", text)));
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), pages.len(), "a page has no rule; set {UPDATE}=1");
}

#[test]
fn the_command_prints_the_pages_and_their_list() {
    let project = Project::new();
    let page = fs::read_to_string(repository("docs/rules/env-quotes.md")).unwrap();
    project.cmgen(&["rule", "env-quotes"]).succeeds().stdout_is(page.strip_prefix(HEADER).unwrap());
    project.cmgen(&["rule", "env-quote"]).refuses().stderr_has("did you mean `env-quotes`?");
    let list = project.cmgen(&["rule"]).succeeds().stdout;
    assert!(all_rules().all(|rule| list.contains(&format!("  {} ", rule.id)) && list.contains(rule.summary)));
    let rules = |args: &[&str]| project.cmgen(args).json()["rules"].as_array().unwrap().clone();
    assert_eq!(rules(&["rule", "--format=json"]).len(), all_rules().count());
    assert_eq!(Vec::from_iter(rules(&["rule", "crlf", "--format=json"]).iter().map(|it| &it["id"])), ["crlf"]);
}

fn index() -> String {
    let mut text = format!("{HEADER}# Rules\n\nWhat [`cmgen check`](../check.md) reports.\n");
    for family in FAMILIES {
        write!(text, "\n## {}\n\n", family.title).unwrap();
        text.push_str("| rule | severity | fix | what it finds |\n| --- | --- | --- | --- |\n");
        for Rule { id, severity, summary, fix, .. } in family.rules() {
            let fix = fix.map_or("", |fix| if fix.starts_with("`--fix`") { "safe" } else { "unsafe" });
            writeln!(text, "| [`{id}`]({id}.md) | {} | {fix} | {summary} |", severity_name(*severity)).unwrap();
        }
    }
    text
}

fn page(rule: &Rule) -> String {
    let Rule { id, severity, summary, explanation, fix } = rule;
    let mut text =
        format!("{HEADER}# `{id}`\n\n{summary} Severity: {}.\n\n{explanation}\n\n", severity_name(*severity));
    fix.iter().for_each(|fix| write!(text, "{fix}\n\n").unwrap());

    let example = Example::of(rule);
    text.push_str("## Example\n\nThe diff shows the mistake and how to fix it.");
    for (mark, meaning) in MARKS.iter().filter(|(mark, _)| example.files.iter().any(|(_, lines)| lines.contains(*mark)))
    {
        write!(text, " `{mark}` represents {meaning}.").unwrap();
    }
    text.push_str("\n\n```diff\n");
    example.files.iter().for_each(|(path, lines)| writeln!(text, "--- {path}\n{lines}").unwrap());

    let mut args = [vec!["check"], example.flags()].concat();
    args.extend((severity_name(*severity) == "hint").then_some(["--min-severity", "hint"]).into_iter().flatten());
    let output = example.with_mistake().cmgen(&args).stdout;
    let output: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
    writeln!(text, "```\n\nBefore the fix, `cmgen {}` prints:\n\n```text\n{}\n```", args.join(" "), output.join("\n"))
        .unwrap();
    text
}
