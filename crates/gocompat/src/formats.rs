//! The string formats that servers check.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use base64::Engine;

/// Whether a text has the shape of a template in which `9` is a digit and `f` a hexadecimal one.
fn has_shape(text: &str, template: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'9' => byte.is_ascii_digit(),
        b'f' => byte.is_ascii_hexdigit(),
        _ => byte == wanted,
    };
    text.len() == template.len() && text.bytes().zip(template.bytes()).all(fits)
}

fn is_date(text: &str) -> bool {
    let number = |from: usize, to: usize| text[from..to].parse::<u32>().unwrap_or_default();
    has_shape(text, "9999-99-99") && {
        let (year, month, day) = (number(0, 4), number(5, 7), number(8, 10));
        let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let days = [31, 28 + u32::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        days.get(month.wrapping_sub(1) as usize).is_some_and(|&last| (1..=last).contains(&day))
    }
}

pub fn is_date_time(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let Some((date, (time, rest))) =
        text.split_once('t').and_then(|(date, time)| Some((date, time.split_at_checked(8)?)))
    else {
        return false;
    };
    let zone = rest
        .strip_prefix('.')
        .map_or(rest, |fraction| fraction.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    let is_zone = zone == "z" || has_shape(zone, "+99:99") || has_shape(zone, "-99:99");
    is_date(date)
        && is_zone
        && has_shape(time, "99:99:99")
        && &time[..2] < "24"
        && &time[3..5] < "60"
        && &time[6..] < "60"
}

/// Whether Go's `time.ParseDuration` takes the text.
pub fn is_duration(text: &str) -> bool {
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_unit = |unit: &str| matches!(unit, "" | "ns" | "us" | "µs" | "μs" | "ms" | "s" | "m" | "h");
    let is_number = |number: &str| number.is_empty() || number.parse::<f64>().is_ok();
    unsigned == "0"
        || (unsigned.starts_with(is_numeric)
            && !unsigned.ends_with(is_numeric)
            && unsigned.split(is_numeric).all(is_unit)
            && unsigned.split(|character| !is_numeric(character)).all(is_number))
}

fn is_cidr(text: &str) -> bool {
    let parts =
        text.split_once('/').and_then(|(ip, bits)| Some((ip.parse::<IpAddr>().ok()?, bits.parse::<u8>().ok()?)));
    parts.is_some_and(|(ip, bits)| bits <= if ip.is_ipv4() { 32 } else { 128 })
}

/// Whether a text has a format; `None` where that cannot be told here. A server ignores a format it does not know.
pub fn matches(format: &str, text: &str) -> Option<bool> {
    let known_if = |certain: bool, verdict: bool| certain.then_some(verdict);
    let is_name =
        || text.split('.').all(|label| !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_lowercase()));
    match format.replace('-', "").as_str() {
        "date" => Some(is_date(text)),
        "datetime" => Some(is_date_time(text)),
        "byte" => Some(base64::engine::general_purpose::STANDARD.decode(text).is_ok()).filter(|_| !text.is_empty()),
        "ipv4" => Some(text.parse::<Ipv4Addr>().is_ok()).filter(|&valid| valid || !text.contains('0')),
        "ipv6" => Some(text.parse::<Ipv6Addr>().is_ok()),
        "cidr" => Some(is_cidr(text)),
        "uuid" => Some(has_shape(&text.replace('-', ""), &"f".repeat(32))),
        "duration" if !text.contains(|digit: char| digit.is_ascii_digit()) => Some(false),
        "duration" => known_if(is_duration(text), true),
        "uri" if text.starts_with('/') || text.contains("://") => known_if(!text.contains([' ', '%']), true),
        "uri" => known_if(!text.contains(':'), false),
        "email" => known_if(!text.contains('@'), false),
        "hostname" if text.contains([' ', '_', '/']) => Some(false),
        "hostname" => {
            known_if(text.len() < 64 && text.rsplit('.').next().is_some_and(|last| last.len() > 1) && is_name(), true)
        }
        "bsonobjectid" | "mac" | "uuid3" | "uuid4" | "uuid5" | "isbn" | "isbn10" | "isbn13" | "creditcard" | "ssn"
        | "hexcolor" | "rgbcolor" | "k8sshortname" | "k8slongname" => None,
        _ => Some(true),
    }
}
