//! What Go's `net/url` takes. It is far from the WHATWG standard, which Rust's `url` follows.
//!
//! Go 1.24.8 began to refuse brackets around anything but an IPv6 address, and Go 1.26 a second colon in the host of an
//! `http` or `https` URL. Neither can be reached, so they are refused here for every release.

use crate::addresses::is_ipv6;

/// The parts of a URL that Kubernetes asks about.
#[derive(Debug, Default, PartialEq)]
pub struct Url<'a> {
    pub scheme: &'a str,
    pub has_user: bool,
    /// With the port.
    pub host: &'a str,
    pub query: &'a str,
    pub fragment: &'a str,
}

impl<'a> Url<'a> {
    /// An absolute URL or path, as `ParseRequestURI` reads it: `#` is no more than a character.
    pub fn of_request(text: &'a str) -> Option<Url<'a>> {
        if text.contains(|character: char| character.is_ascii_control()) {
            return None;
        }
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let url = Url { scheme, query, ..Url::default() };
        let Some(rest) = rest.strip_prefix("//").filter(|_| !scheme.is_empty()) else {
            let is_valid = if rest.starts_with('/') { has_whole_escapes(rest) } else { !scheme.is_empty() };
            return (is_valid || text == "*").then_some(url);
        };
        let authority = rest.split('/').next().unwrap_or_default();
        let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
        let is_user = |user: &str| user.bytes().all(|byte| is_plain(byte) || b"%@".contains(&byte));
        let is_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        (has_whole_escapes(rest) && user.is_none_or(is_user) && is_host(host, is_web)).then_some(Url {
            has_user: user.is_some(),
            host,
            ..url
        })
    }

    /// An absolute URL or path, as `Parse` reads it.
    pub fn with_fragment(text: &'a str) -> Option<Url<'a>> {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        Url::of_request(text).filter(|_| has_whole_escapes(fragment)).map(|url| Url { fragment, ..url })
    }
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
}

/// Whether a byte may stand for itself in a user's name and in a host.
fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._~:!$&'()*+,;=".contains(&byte)
}

fn is_host_byte(byte: u8) -> bool {
    is_plain(byte) || b"[]<>\"".contains(&byte)
}

/// For each `%`, the byte that it stands for, if two digits follow.
fn escapes(text: &str) -> impl Iterator<Item = Option<u8>> {
    let byte = |rest: &str| u8::from_str_radix(rest.get(..2).filter(|_| !rest.starts_with('+'))?, 16).ok();
    text.split('%').skip(1).map(byte)
}

fn has_whole_escapes(text: &str) -> bool {
    escapes(text).all(|byte| byte.is_some())
}

fn is_host(host: &str, is_web: bool) -> bool {
    let is_port = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    if !host.bytes().all(|byte| is_host_byte(byte) || byte == b'%' || !byte.is_ascii()) || host.rfind('[') > Some(0) {
        return false;
    }
    let Some(bracketed) = host.strip_prefix('[') else {
        let parts = if is_web { host.split_once(':') } else { host.rsplit_once(':') };
        return parts.is_none_or(|(_, port)| is_port(port))
            && escapes(host).flatten().all(|byte| byte == b'%' || !byte.is_ascii());
    };
    let Some((address, port)) = bracketed.rsplit_once(']') else { return false };
    let (address, zone) = address.split_once("%25").map_or((address, None), |(address, zone)| (address, Some(zone)));
    let is_zone = |zone: &str| {
        !zone.is_empty() && escapes(zone).flatten().all(|byte| is_host_byte(byte) || b"% ".contains(&byte))
    };
    is_ipv6(address) && zone.is_none_or(is_zone) && (port.is_empty() || port.strip_prefix(':').is_some_and(is_port))
}
