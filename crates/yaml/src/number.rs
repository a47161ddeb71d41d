//! Floating-point numbers as Go spells them.

use compact_str::format_compact;

use crate::Text;

/// As go-yaml prints a float: the shortest digits, with an exponent outside 1e-4 to 1e6.
pub(crate) fn yaml_float(float: f64) -> Text {
    match exponent_form(float) {
        (_, -4..6) => format_compact!("{float}"),
        (digits, exponent) => format_compact!("{digits}e{exponent:+03}"),
    }
}

/// As encoding/json prints a float: with an exponent outside 1e-6 to 1e21.
pub(crate) fn json_float(float: f64) -> Text {
    match exponent_form(float) {
        (_, -6..21) => format_compact!("{float}"),
        (digits, exponent) => format_compact!("{digits}e{exponent:+}"),
    }
}

/// The integer that a float is read back as after it was printed as JSON, if any.
pub(crate) fn whole(float: f64) -> Option<i128> {
    let integer = json_float(float).parse().ok()?;
    (i128::from(i64::MIN)..=i128::from(u64::MAX)).contains(&integer).then_some(integer)
}

/// How a float appears in kustomize's output, where it has been through JSON.
pub(crate) fn printed_float(float: f64) -> Text {
    whole(float).map_or_else(|| yaml_float(float), |integer| format_compact!("{integer}"))
}

fn exponent_form(float: f64) -> (Text, i32) {
    let text = format_compact!("{float:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.into(), exponent.parse().unwrap_or(0))
}

/// As sigs.k8s.io/yaml turns a float into a string: with only the digits of an `f32`.
pub(crate) fn short_float(float: f64) -> Text {
    yaml_float(format_compact!("{:e}", float as f32).parse().unwrap_or(float))
}
