//! Time limits, as users write them.

use std::env;
use std::time::Duration;

use cmgen_source::{Diagnostic, Result};

const VARIABLE: &str = "CMGEN_TIMEOUT";
const DEFAULT: Duration = Duration::from_secs(300);

pub(crate) const HOW_TO_WAIT_LONGER: &str = "if it needs more time, set CMGEN_TIMEOUT, for example to `15m`";

/// How long one download, helm command or function may take.
pub(crate) fn limit() -> Result<Duration> {
    let Some(text) = env::var_os(VARIABLE).filter(|text| !text.is_empty()) else { return Ok(DEFAULT) };
    text.to_str().and_then(parse).ok_or_else(|| {
        Diagnostic::new(format!("{VARIABLE} is `{}`, which is not a duration", text.display()))
            .help("write a number of seconds, or numbers with units such as `1m30s`")
    })
}

/// Whole seconds, or Go's notation (`1m30s`, `1.5h`). Only a positive length counts.
pub(crate) fn parse(text: &str) -> Option<Duration> {
    let seconds = match text.parse::<u32>() {
        Ok(seconds) => seconds.into(),
        Err(_) => seconds_with_units(text.strip_prefix('+').unwrap_or(text))?,
    };
    (seconds > 0.0 && seconds <= u32::MAX.into()).then(|| Duration::from_secs_f64(seconds))
}

fn seconds_with_units(mut text: &str) -> Option<f64> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut seconds = 0.0;
    while !text.is_empty() {
        let (number, rest) = text.split_at(text.find(|c| !is_numeric(c))?);
        let (unit, rest) = rest.split_at(rest.find(is_numeric).unwrap_or(rest.len()));
        let scale = match unit {
            "h" => 3600.0,
            "m" => 60.0,
            "s" => 1.0,
            "ms" => 1e-3,
            "us" | "µs" | "μs" => 1e-6,
            "ns" => 1e-9,
            _ => return None,
        };
        seconds += number.parse::<f64>().ok()? * scale;
        text = rest;
    }
    Some(seconds)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn reads_seconds_and_units() {
        for (text, millis) in [("90", 90_000), ("1m30s", 90_000), ("1.5h", 5_400_000), ("250ms", 250)] {
            assert_eq!(parse(text).map(|time| time.as_millis()), Some(millis), "{text}");
        }
        for text in ["", "0", "0s", "-5", "-5s", "1.5", "5 s", "s", "1d", "99999999999999999999999h"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
