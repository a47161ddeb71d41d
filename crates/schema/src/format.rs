//! The forms that Kubernetes demands of strings.

use std::net::IpAddr;

use cmgen_resource::server::{self, NameRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    AbsolutePath,
    AnnotationKey,
    Cidr,
    DataKey,
    DnsLabel,
    DnsName,
    /// Not a string: the number under `mode` or `defaultMode`.
    FileMode,
    Host,
    LabelKey,
    LabelValue,
    Percentage,
    PodField,
    PortName,
    Quantity,
    RelativePath,
    ResourceName,
    Schedule,
    Time,
    VariableName,
}

impl Format {
    pub(crate) fn accepts(self, text: &str) -> bool {
        match self {
            Self::AbsolutePath => text.starts_with('/'),
            Self::AnnotationKey => server::is_annotation_key(text),
            Self::Cidr => is_cidr(text),
            Self::DataKey => server::is_valid_key(text),
            Self::DnsLabel => NameRule::LABEL.fault(text).is_none(),
            Self::DnsName => NameRule::SUBDOMAIN.fault(text).is_none(),
            Self::FileMode => false,
            Self::Host => Self::DnsName.accepts(text.strip_prefix("*.").unwrap_or(text)),
            Self::LabelKey => server::is_label_key(text),
            Self::LabelValue => server::is_label_value(text),
            Self::Percentage => text.strip_suffix('%').is_some_and(is_digits),
            Self::PodField => is_pod_field(text),
            Self::PortName => is_port_name(text),
            Self::Quantity => quantity(text).is_some(),
            Self::RelativePath => !text.starts_with('/') && text.split('/').all(|part| part != ".."),
            Self::ResourceName => is_resource_name(text),
            Self::Schedule => is_schedule(text),
            Self::Time => is_time(text),
            Self::VariableName => text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'='),
        }
    }

    /// What such a string is called, and how to write one.
    pub(crate) fn describe(self) -> (&'static str, &'static str) {
        const LABEL: &str =
            "it may have at most 63 letters, digits, `-`, `_` and `.`, and must start and end with a letter or digit";
        match self {
            Self::AbsolutePath => ("an absolute path", "start it with `/`"),
            Self::AnnotationKey => ("a valid key for an annotation", LABEL),
            Self::Cidr => ("an address range", "write an address and a prefix length, such as `10.0.0.1/32`"),
            Self::DataKey => {
                ("a key that a ConfigMap or Secret can have", "it may have letters, digits, `-`, `_` and `.`")
            }
            Self::DnsLabel => (
                "a valid name",
                "it may have at most 63 lower-case letters, digits and `-`, and must start and end with a letter or \
                 digit",
            ),
            Self::DnsName => (
                "a valid name",
                "it may have at most 253 lower-case letters, digits, `-` and `.`, and must start and end with a \
                 letter or digit",
            ),
            Self::FileMode => ("a file mode", "write it in octal with a leading zero, such as `0644`"),
            Self::Host => ("a host name", "write it in lower case, without a scheme, a port or a path"),
            Self::LabelKey => ("a valid key for a label", LABEL),
            Self::LabelValue => ("a valid value for a label", LABEL),
            Self::Percentage => ("a percentage", "write a percentage such as `25%`, or a number without quotes"),
            Self::PodField => (
                "a field that a Pod can read",
                "write a path such as `metadata.name`, `metadata.labels['app']`, `spec.nodeName` or `status.podIP`",
            ),
            Self::PortName => (
                "a valid name for a port",
                "a port name may have at most 15 lower-case letters, digits and `-`; write a port number without \
                 quotes",
            ),
            Self::Quantity => (
                "a quantity",
                "write a number, and then one of `m`, `k`, `M`, `G`, `T`, `Ki`, `Mi`, `Gi` and `Ti`, or no unit",
            ),
            Self::RelativePath => ("a path within the volume", "write it without a leading `/`, and without `..`"),
            Self::ResourceName => (
                "a resource of a container",
                "write `cpu`, `memory`, `ephemeral-storage`, `hugepages-SIZE`, or a name with a domain and `/`",
            ),
            Self::Schedule => ("a cron schedule", "write minute, hour, day, month and weekday, such as `30 2 * * *`"),
            Self::Time => ("a time", "write a time such as `2025-01-31T12:00:00Z`, or remove the field"),
            Self::VariableName => {
                ("a valid name for a variable", "it may contain any printable ASCII character except `=`")
            }
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a quantity such as `500m`, `1.5Gi` or `1e3`.
pub fn quantity(text: &str) -> Option<f64> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let unit = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let power = |units: &[&str]| units.iter().position(|known| *known == unit).map(|index| index as i32);
    let factor = power(&["n", "u", "m", "", "k", "M", "G", "T", "P", "E"])
        .map(|index| 1000_f64.powi(index - 3))
        .or_else(|| power(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]).map(|index| 1024_f64.powi(index + 1)))
        .or_else(|| Some(10_f64.powi(unit.strip_prefix(['e', 'E'])?.parse().ok()?)))?;
    Some(text[..text.len() - unit.len()].parse::<f64>().ok()? * factor)
}

fn is_cidr(text: &str) -> bool {
    let Some((address, length)) = text.split_once('/') else { return false };
    let bits = address.parse().map(|address: IpAddr| if address.is_ipv4() { 32 } else { 128 });
    bits.is_ok_and(|bits| length.parse().is_ok_and(|length: u8| length <= bits))
}

fn is_pod_field(text: &str) -> bool {
    match text.split_once('.') {
        Some(("metadata", field)) => match field.strip_suffix("']").and_then(|field| field.split_once("['")) {
            Some((map, _)) => matches!(map, "labels" | "annotations"),
            None => matches!(field, "name" | "namespace" | "uid" | "labels" | "annotations"),
        },
        Some(("spec", field)) => matches!(field, "nodeName" | "host" | "serviceAccountName"),
        Some(("status", field)) => matches!(field, "hostIP" | "hostIPs" | "podIP" | "podIPs"),
        _ => false,
    }
}

fn is_port_name(text: &str) -> bool {
    text.len() <= 15 && Format::DnsLabel.accepts(text) && !text.contains("--") && text.contains(char::is_alphabetic)
}

fn is_resource_name(text: &str) -> bool {
    matches!(text, "cpu" | "memory" | "ephemeral-storage")
        || ((text.starts_with("hugepages-") || text.contains('/')) && server::is_label_key(text))
}

/// Names of months and days are not looked at.
fn is_schedule(text: &str) -> bool {
    const LIMITS: [(u32, u32); 5] = [(0, 59), (0, 23), (1, 31), (1, 12), (0, 6)];
    let fits = |(field, (least, most)): (&str, (u32, u32))| {
        let is_bound = |bound: &str| match bound.parse::<u32>() {
            Ok(number) => (least..=most).contains(&number),
            Err(_) => matches!(bound, "*" | "?") || (most <= 12 && bound.len() == 3),
        };
        field.split(',').all(|part| {
            let (range, step) = part.split_once('/').unwrap_or((part, "1"));
            is_digits(step) && range.split('-').all(is_bound)
        })
    };
    // Older clusters take a time zone before the schedule.
    let fields = text.split_whitespace().filter(|field| !field.contains("TZ="));
    text.contains('@') || (fields.clone().count() == LIMITS.len() && fields.zip(LIMITS).all(fits))
}

fn is_time(text: &str) -> bool {
    const SHAPE: &str = "0000-00-00T00:00:00";
    let fits = |(shape, byte): (u8, u8)| if shape == b'0' { byte.is_ascii_digit() } else { byte == shape };
    text.len() > SHAPE.len() && SHAPE.bytes().zip(text.bytes()).all(fits)
}

#[cfg(test)]
mod tests {
    use super::{Format, quantity};

    #[test]
    fn a_quantity_has_a_number_and_a_known_unit() {
        for (text, value) in [("500m", 0.5), ("1.5Ki", 1536.0), ("1e3", 1000.0), ("+.5k", 500.0), ("2E", 2e18)] {
            assert_eq!(quantity(text), Some(value), "{text}");
        }
        for text in ["25TiB", "32i", "1K", "1gi", "1 Gi", "", "1.2.3", "1e"] {
            assert_eq!(quantity(text), None, "{text}");
        }
    }

    #[test]
    fn formats_accept_what_the_api_server_does() {
        for (format, sound, unsound) in [
            (Format::Schedule, "*/5 0-6,22 * JAN mon-fri", "0 0 * * * *"),
            (Format::Schedule, "@daily", "0 24 * * *"),
            (Format::Cidr, "fd00::/64", "10.0.0.1"),
            (Format::Host, "*.example.com", "https://example.com"),
            (Format::PodField, "metadata.labels['a.b/c']", "metadata.labels.app"),
            (Format::PortName, "h2c", "8080"),
            (Format::RelativePath, "a/..b", "a/../b"),
            (Format::ResourceName, "example.com/gpu", "gpu"),
            (Format::Time, "2025-01-31T12:00:00Z", "null"),
        ] {
            assert!(format.accepts(sound) && !format.accepts(unsound), "{format:?}");
        }
    }
}
