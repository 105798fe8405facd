//! What Go's `net/url` takes. It is far from the WHATWG standard, which Rust's `url` follows.
//!
//! Go 1.24.8 began to refuse brackets around anything but an IPv6 address, and Go 1.26 a second colon in the host of an
//! `http` or `https` URL. Neither can be reached, so they are refused here for every release.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::addresses::is_ipv6;

/// The parts of a URL, as they are written.
#[derive(Debug, Default, PartialEq)]
pub struct Url<'a> {
    pub scheme: &'a str,
    pub user: Option<&'a str>,
    /// With the port.
    pub host: &'a str,
    pub path: &'a str,
    /// What follows the scheme if that is no slash, as in `mailto:`.
    pub opaque: &'a str,
    pub query: Option<&'a str>,
    pub fragment: &'a str,
}

impl<'a> Url<'a> {
    /// An absolute URL or path, as `ParseRequestURI` reads it: `#` is no more than a character.
    pub fn of_request(text: &'a str) -> Option<Url<'a>> {
        Url::read(text, false)
    }

    /// An absolute URL or path, as `Parse` reads it.
    pub fn with_fragment(text: &'a str) -> Option<Url<'a>> {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        Url::read(text, true).filter(|_| has_whole_escapes(fragment)).map(|url| Url { fragment, ..url })
    }

    fn read(text: &'a str, host_may_lack_scheme: bool) -> Option<Url<'a>> {
        if text.contains(|character: char| character.is_ascii_control()) {
            return None;
        }
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').map_or((rest, None), |(rest, query)| (rest, Some(query)));
        let url = Url { scheme, query, ..Url::default() };
        let has_host = |after: &&str| !scheme.is_empty() || (host_may_lack_scheme && !after.starts_with('/'));
        let Some(rest) = rest.strip_prefix("//").filter(has_host) else {
            return match rest.starts_with('/') || text == "*" {
                true => has_whole_escapes(rest).then_some(Url { path: rest, ..url }),
                false => (!scheme.is_empty()).then_some(Url { opaque: rest, ..url }),
            };
        };
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
        let is_user = |user: &str| user.bytes().all(|byte| is_plain(byte) || b"%@".contains(&byte));
        let is_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        (has_whole_escapes(rest) && user.is_none_or(is_user) && is_host(host, is_web)).then_some(Url {
            user,
            host,
            path,
            ..url
        })
    }

    /// The path as it is written, unless it needs more escapes; then it is written anew.
    pub fn escaped_path(&self) -> String {
        const ESCAPED: &AsciiSet = &{
            let (kept, mut set, mut index) = (b"-_.~$&+,/:;=@", NON_ALPHANUMERIC.remove(b'-'), 0);
            while index < kept.len() {
                (set, index) = (set.remove(kept[index]), index + 1);
            }
            set
        };
        if self.path.bytes().all(|byte| is_plain(byte) || b"/@[]%".contains(&byte)) {
            return self.path.to_owned();
        }
        percent_encode(&Vec::from_iter(percent_decode_str(self.path)), ESCAPED).to_string()
    }

    /// The names and values of the query, without the pairs that cannot be read.
    pub fn query_pairs(&self) -> impl Iterator<Item = [String; 2]> {
        let pairs = self.query.unwrap_or_default().split('&');
        let sound = pairs.filter(|pair| !pair.is_empty() && !pair.contains(';') && has_whole_escapes(pair));
        sound.map(|pair| {
            <[_; 2]>::from(pair.split_once('=').unwrap_or((pair, ""))).map(|part| unescape(&part.replace('+', " ")))
        })
    }
}

pub fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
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
