//! IP addresses and ranges of them. Unlike the formats of a schema, these take no leading zeros.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crdfix_gocompat::spelling::quoted;

use super::price::{ONE_PASS, Price, TWO_PASSES, UNIT};
use super::{Resolved, Row, Run};
use crate::cost::pass;
use crate::value::Failure;
use crate::value::Value::{Cidr, Ip, String};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let parses = call.overload.is_some_and(|overload| overload.parameters.last().is_some_and(|last| last.is_text()));
    let row: (Price, Run) = match call.name {
        "isIP" => (ONE_PASS, cases!(|_| [String(text)] => parse_address(text).is_some())),
        "isCIDR" => (ONE_PASS, cases!(|_| [String(text)] => parse_range(text).is_some())),
        "ip" => (
            if call.overload.is_some_and(|overload| overload.is_method) { UNIT } else { ONE_PASS },
            cases!(|_| [String(text)] => Ip(address(text)?), [Cidr(address, _)] => Ip(*address)),
        ),
        "cidr" => (ONE_PASS, cases!(|_| [String(text)] => range(text).map(|(address, bits)| Cidr(address, bits))?)),
        "ip.isCanonical" => (TWO_PASSES, cases!(|_| [String(text)] => address(text)?.to_string() == **text)),
        "family" => (UNIT, cases!(|_| [Ip(address)] => if address.is_ipv4() { 4i64 } else { 6 })),
        "isUnspecified" => (UNIT, cases!(|_| [Ip(address)] => address.is_unspecified())),
        "isLoopback" => (UNIT, cases!(|_| [Ip(address)] => address.is_loopback())),
        "isLinkLocalMulticast" => (
            UNIT,
            cases!(|_|
                [Ip(IpAddr::V4(address))] => address.octets().starts_with(&[224, 0, 0]),
                [Ip(IpAddr::V6(address))] => address.segments()[0] & 0xff0f == 0xff02,
            ),
        ),
        "isLinkLocalUnicast" => (UNIT, cases!(|_| [Ip(address)] => is_link_local(*address))),
        "isGlobalUnicast" => (
            UNIT,
            cases!(|_| [Ip(address)] => {
                let is_special = address.is_unspecified() || address.is_loopback() || address.is_multicast();
                !is_special && !is_link_local(*address) && *address != Ipv4Addr::BROADCAST
            }),
        ),
        "containsIP" => (
            Price::BySizes(if parses {
                |sizes, _| pass(2 * sizes[0]) + pass(sizes[1])
            } else {
                |sizes, _| pass(2 * sizes[0])
            }),
            cases!(|_|
                [Cidr(base, bits), Ip(other)] => masked(*base, *bits) == masked(*other, *bits),
                [Cidr(base, bits), String(text)] => {
                    masked(*base, *bits) == masked(parse_address(text).ok_or_else(Failure::no_such_overload)?, *bits)
                },
            ),
        ),
        "containsCIDR" => (
            Price::BySizes(if parses {
                |sizes, _| inclusion_cost(sizes[0]) + pass(sizes[1])
            } else {
                |sizes, _| inclusion_cost(sizes[0])
            }),
            cases!(|_|
                [Cidr(base, bits), Cidr(other, other_bits)] => includes((*base, *bits), (*other, *other_bits)),
                [Cidr(base, bits), String(text)] => includes((*base, *bits), range(text)?),
            ),
        ),
        "masked" => (UNIT, cases!(|_| [Cidr(base, bits)] => Cidr(masked(*base, *bits), *bits))),
        "prefixLength" => (UNIT, cases!(|_| [Cidr(_, bits)] => i64::from(*bits))),
        _ => return None,
    };
    Some(row)
}

fn inclusion_cost(bytes: u64) -> u64 {
    pass(2 * bytes) + pass(bytes) + 1
}

/// An IPv4 address that is written as one of IPv6 is refused.
fn parse_address(text: &str) -> Option<IpAddr> {
    text.parse().ok().filter(|address: &IpAddr| address.to_canonical() == *address)
}

fn parse_range(text: &str) -> Option<(IpAddr, u8)> {
    let (address, digits) = text.rsplit_once('/')?;
    let (address, bits) = (parse_address(address)?, digits.parse::<u8>().ok()?);
    (bits <= if address.is_ipv4() { 32 } else { 128 } && bits.to_string() == digits).then_some((address, bits))
}

fn address(text: &str) -> Result<IpAddr, Failure> {
    parse_address(text)
        .ok_or_else(|| Failure::new(format!("IP Address {} parse error during conversion from string", quoted(text))))
}

fn range(text: &str) -> Result<(IpAddr, u8), Failure> {
    parse_range(text).ok_or_else(|| {
        Failure::new(format!("network address parse error during conversion from string: {}", quoted(text)))
    })
}

fn is_link_local(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

fn masked(address: IpAddr, bits: u8) -> IpAddr {
    match address {
        IpAddr::V4(address) => Ipv4Addr::from_bits(address.to_bits() & !u32::MAX.unbounded_shr(bits.into())).into(),
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & !u128::MAX.unbounded_shr(bits.into())).into(),
    }
}

fn includes((base, bits): (IpAddr, u8), (other, other_bits): (IpAddr, u8)) -> bool {
    bits <= other_bits && masked(base, bits) == masked(other, bits)
}
