//! Chooses a proxy by the rules of Go's programs, for which a cluster's `NO_PROXY` is written.
//!
//! ureq's own rules differ: one proxy serves both schemes, and neither subdomains nor ranges are exempt.

use std::env;
use std::net::IpAddr;

use cmgen_source::{Diagnostic, Result};
use ureq::Proxy;
use ureq::http::Uri;

/// Gives the proxy that the environment names for a URL, as it is written there.
pub fn proxy_address(uri: &Uri) -> Option<String> {
    let (name, usual_port) = variable_and_port(uri);
    let host = uri.host().unwrap_or("").trim_matches(['[', ']']).to_lowercase();
    let no_proxy = variable("NO_PROXY").unwrap_or_default();
    variable(name).filter(|_| !is_exempt(&host, uri.port_u16().unwrap_or(usual_port), &no_proxy))
}

pub(crate) fn for_uri(uri: &Uri) -> Result<Option<Proxy>> {
    let Some(address) = proxy_address(uri) else { return Ok(None) };
    match Proxy::new(&address) {
        Ok(proxy) if !address.starts_with("socks") => Ok(Some(proxy)),
        _ => Err(Diagnostic::new(format!(
            "{} does not contain the URL of an HTTP or HTTPS proxy",
            variable_and_port(uri).0
        ))),
    }
}

fn variable_and_port(uri: &Uri) -> (&'static str, u16) {
    if uri.scheme_str() == Some("https") { ("HTTPS_PROXY", 443) } else { ("HTTP_PROXY", 80) }
}

fn variable(name: &str) -> Option<String> {
    [name, &name.to_lowercase()].into_iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
}

fn is_exempt(host: &str, port: u16, no_proxy: &str) -> bool {
    let address = host.parse::<IpAddr>().ok();
    let matches = |rule: &str| {
        if let Some((network, length)) = rule.split_once('/') {
            return address.is_some_and(|address| is_in_range(address, network, length) == Some(true));
        }
        let rule = rule.strip_suffix(&format!(":{port}")).unwrap_or(rule).trim_matches(['[', ']']);
        let is_below = |domain: &str| host.strip_suffix(domain).is_some_and(|start| start.ends_with('.'));
        match address {
            Some(address) => rule == "*" || rule.parse() == Ok(address),
            None => rule == "*" || rule == host || (!rule.is_empty() && is_below(rule.trim_start_matches(['*', '.']))),
        }
    };
    host == "localhost"
        || address.is_some_and(|address| address.is_loopback())
        || no_proxy.to_lowercase().split(',').map(str::trim).any(matches)
}

fn is_in_range(address: IpAddr, network: &str, length: &str) -> Option<bool> {
    let shared_bits = match (address, network.parse().ok()?) {
        (IpAddr::V4(address), IpAddr::V4(network)) => (address.to_bits() ^ network.to_bits()).leading_zeros(),
        (IpAddr::V6(address), IpAddr::V6(network)) => (address.to_bits() ^ network.to_bits()).leading_zeros(),
        _ => return None,
    };
    Some(shared_bits >= length.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::is_exempt;

    #[test]
    fn follows_no_proxy_as_go_does() {
        let rules = "A.test, .b.test,*.c.test,d.test:8443,,10.0.0.0/8,192.0.2.1,[2001:db8::1]:443";
        let exempt = ["a.test", "x.a.test", "x.b.test", "x.c.test", "10.9.8.7", "192.0.2.1", "2001:db8::1"];
        for host in exempt.into_iter().chain(["localhost", "127.0.0.1", "::1"]) {
            assert!(is_exempt(host, 443, rules), "{host}");
        }
        for host in ["xa.test", "b.test", "c.test", "d.test", "11.0.0.1", "192.0.2.10"] {
            assert!(!is_exempt(host, 443, rules), "{host}");
        }
        assert!(is_exempt("d.test", 8443, rules) && is_exempt("e.test", 80, "*"));
    }
}
