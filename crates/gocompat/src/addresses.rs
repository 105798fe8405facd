//! Network addresses.

use std::net::{IpAddr, Ipv6Addr};

/// Kubernetes has kept the parser of old Go releases, which takes leading zeros.
fn parse_leniently(text: &str) -> Option<IpAddr> {
    let mut stripped = String::with_capacity(text.len());
    for part in text.split_inclusive(['.', ':']) {
        let digits = part.trim_end_matches(['.', ':']);
        let zeros = digits.len() - digits.trim_start_matches('0').len();
        stripped.push_str(&part[zeros.min(digits.len().saturating_sub(1))..]);
    }
    stripped.parse().ok()
}

/// An IPv6 address that ends in an IPv4 one counts too.
pub fn is_ipv4(text: &str) -> bool {
    text.contains('.') && parse_leniently(text).is_some()
}

pub fn is_ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

pub fn is_cidr(text: &str) -> bool {
    let Some((address, bits)) = text.split_once('/') else { return false };
    let most = if address.contains(':') { 128 } else { 32 };
    parse_leniently(address).is_some() && !bits.starts_with('+') && bits.parse::<u8>().is_ok_and(|bits| bits <= most)
}

/// Six, eight or twenty bytes: in pairs of digits between `:` or `-`, or in fours between dots.
pub fn is_mac(text: &str, may_lack_separators: bool) -> bool {
    let is_grouped = |separator: char, width: usize| {
        let is_group = |group: &str| group.len() == width && group.bytes().all(|byte| byte.is_ascii_hexdigit());
        text.split(separator).all(is_group) && matches!(text.split(separator).count() * width, 12 | 16 | 40)
    };
    is_grouped(':', 2)
        || is_grouped('-', 2)
        || is_grouped('.', 4)
        || (may_lack_separators && is_grouped(':', text.len()))
}
