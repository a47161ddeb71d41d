//! The results as JUnit XML, with one test case for each target.

use cmgen_compare::testing::{Outcome, Tested};
use cmgen_source::{Colour, Level, printable};

use super::remark::{Remark, name, shown};
use super::report::status;

pub(super) fn render(results: &[Tested], fail_on_skip: bool) -> String {
    let elements = Vec::from_iter(results.iter().map(|tested| element(tested, fail_on_skip)));
    let count = |name| elements.iter().filter(|&&element| element == Some(name)).count();
    let (tests, failures, errors, skipped) = (results.len(), count("failure"), count("error"), count("skipped"));
    let totals = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#);
    let cases: String = results.iter().zip(&elements).map(|(tested, element)| test_case(tested, *element)).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="cmgen" {totals}>
  <testsuite name="cmgen test" {totals} skipped="{skipped}">
{cases}  </testsuite>
</testsuites>
"#
    )
}

/// The element that tells a result from a pass. It agrees with the exit status.
fn element(tested: &Tested, fail_on_skip: bool) -> Option<&'static str> {
    match &tested.outcome {
        Outcome::Broken(_) | Outcome::Unwritten(_) => Some("error"),
        _ if super::exit_status(tested, fail_on_skip) != 0 => Some("failure"),
        Outcome::Skipped(_) | Outcome::Untested => Some("skipped"),
        _ => None,
    }
}

fn test_case(tested: &Tested, element: Option<&str>) -> String {
    let (name, file) = (attribute(&name(tested)), attribute(&shown(&tested.snapshot)));
    let start = format!(r#"    <testcase classname="cmgen" name="{name}" file="{file}""#);
    let Some(element) = element else { return start + "/>\n" };
    let remark = Remark::on(tested, Colour::Off)
        .or_else(|| Some(Remark { diagnostic: tested.omissions.first()?.diagnostic.clone(), differences: None }));
    let message = remark.as_ref().map_or(status(&tested.outcome), |remark| remark.diagnostic.message());
    let level = if element == "skipped" { Level::Warning } else { Level::Error };
    // GitLab shows only an element's text, and other readers its message first.
    let details = remark.as_ref().map(|Remark { diagnostic, differences }| {
        differences.clone().unwrap_or_else(|| diagnostic.render(level, None, Colour::Off))
    });
    let (message, details) = (attribute(message), text(&details.unwrap_or_default()));
    format!("{start}>\n      <{element} message=\"{message}\">{details}</{element}>\n    </testcase>\n")
}

/// XML can hold neither most control characters nor these two, even as references.
fn text(text: &str) -> String {
    let allowed = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(allowed).into_owned()
}

/// A reader would turn a bare line break or tab into a space.
fn attribute(value: &str) -> String {
    text(value).replace('\n', "&#10;").replace('\t', "&#9;")
}
