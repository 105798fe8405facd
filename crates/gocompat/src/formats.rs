//! The string formats that servers check.

mod check_digits;

use std::sync::LazyLock;

use crdfix_release::{Capability, Release};

use crate::pattern::Matcher;
pub use crate::timestamps::is_date_time;
use crate::urls::Url;
use crate::{addresses, certificates, names, timestamps};

/// Whether a text has a format; `None` where that cannot be told here. A server ignores a format it does not know.
pub fn matches(format: &str, text: &str, release: Release) -> Option<bool> {
    let has_name_formats = release.has(Capability::NameFormatsInDefaults);
    Some(match format.replace('-', "").as_str() {
        "date" => timestamps::is_date(text),
        "datetime" => is_date_time(text),
        "duration" => is_duration(text) || names_a_time_span(text),
        "byte" => !text.is_empty() && !text.contains(['\r', '\n']) && certificates::decode_base64(text).is_some(),
        "ipv4" => addresses::is_ipv4(text),
        "ipv6" => addresses::is_ipv6(text),
        "cidr" => addresses::is_cidr(text),
        "mac" => addresses::is_mac(text, release.has(Capability::MacsWithoutSeparators)),
        "uri" => Url::of_request(text).is_some(),
        "hostname" => return is_hostname(text),
        "email" => return is_email(text),
        "uuid" => uuid_digits(text).is_some(),
        "uuid3" => uuid_digits(text).is_some_and(|digits| digits[12] == b'3'),
        "uuid4" => uuid_digits(text).is_some_and(|digits| digits[12] == b'4' && b"89ab".contains(&digits[16])),
        "uuid5" => uuid_digits(text).is_some_and(|digits| digits[12] == b'5' && b"89ab".contains(&digits[16])),
        "bsonobjectid" => text.len() == 24 && is_hexadecimal(text),
        "hexcolor" => [3, 6].into_iter().any(|length| {
            text.strip_prefix('#').or(Some(text)).is_some_and(|digits| digits.len() == length && is_hexadecimal(digits))
        }),
        "rgbcolor" => is_rgb_colour(text),
        "isbn" => check_digits::is_isbn_10(text) || check_digits::is_isbn_13(text),
        "isbn10" => check_digits::is_isbn_10(text),
        "isbn13" => check_digits::is_isbn_13(text),
        "creditcard" => check_digits::is_card_number(text),
        "ssn" => is_social_security_number(text),
        "k8sshortname" if has_name_formats => names::is_short_name(text),
        "k8slongname" if has_name_formats => names::is_subdomain(text),
        _ => true,
    })
}

/// Whether some text fails the format.
pub fn is_checked(format: &str, release: Release) -> bool {
    matches(format, "", release) == Some(false)
}

/// What `\s` matches in Go.
fn is_space(character: char) -> bool {
    character.is_ascii_whitespace()
}

fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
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

/// Whether a number with a unit stands anywhere in the text, as in `about 3 days`.
fn names_a_time_span(text: &str) -> bool {
    const SHORT_UNITS: [&str; 11] = ["ns", "us", "µs", "ms", "s", "m", "h", "hr", "d", "w", "wk"];
    const STEMS: [&str; 8] = ["nano", "micro", "milli", "sec", "min", "hour", "day", "week"];
    let (mut rest, mut has_unit) = (text, false);
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|character: char| character.is_ascii_digit());
        let (digits, word) = (&rest[start..rest.len() - after.len()], after.trim_start_matches(is_space));
        rest = word.trim_start_matches(|character: char| character.is_ascii_alphabetic() || character == 'µ');
        let unit = word[..word.len() - rest.len()].to_ascii_lowercase();
        if !unit.is_empty() && digits.parse::<i64>().is_err() {
            return false;
        }
        has_unit |= SHORT_UNITS.contains(&unit.as_str()) || STEMS.iter().any(|stem| unit.starts_with(stem));
    }
    has_unit
}

/// Letters and symbols of any script count. A name without a dot may have a hyphen only in second place.
fn is_hostname(text: &str) -> Option<bool> {
    static SHAPE: LazyLock<Matcher> = LazyLock::new(|| {
        let (edge, inner) = (r"[0-9\pL\pS]", r"[-0-9\pL\pS]");
        Matcher::new(&format!(r"^({edge}-?{edge}*|({edge}({inner}*{edge})?\.)+\pL\pL+)$"))
    });
    let fits = text.len() <= 255 && text.split('.').all(|label| label.len() <= 63);
    if fits { SHAPE.matches(text) } else { Some(false) }
}

/// An address, bare or in angle brackets after a name. Comments, groups, encoded words and literal domains are not told.
fn is_email(text: &str) -> Option<bool> {
    static SHAPE: LazyLock<Matcher> = LazyLock::new(|| {
        let letter = r#"[^\x00- \x7f()<>\[\]:;@\\,."]"#;
        let quoted_part = r#"([^\x00-\x08\n-\x1f\x7f"\\]|\\[^\x00-\x08\n-\x1f\x7f])"#;
        let dotted = format!(r"{letter}+(\.{letter}+)*");
        let address = format!(r#"[ \t]*({dotted}|"{quoted_part}+")@[ \t]*{dotted}"#);
        Matcher::new(&format!(r#"^({address}|([ \t.]|{letter}|"{quoted_part}*")*<{address}>)[ \t]*$"#))
    });
    let is_rare = text.contains('@') && (text.contains(['(', ':', '[']) || text.contains("=?"));
    if is_rare { None } else { SHAPE.matches(text) }
}

/// The 32 digits in lower case. Each of the four hyphens may be left out.
fn uuid_digits(text: &str) -> Option<Vec<u8>> {
    let (mut digits, mut rest) = (Vec::new(), text);
    for length in [8, 4, 4, 4, 12] {
        let start = rest.strip_prefix('-').filter(|_| !digits.is_empty()).unwrap_or(rest);
        let (group, after) = start.split_at_checked(length).filter(|(group, _)| is_hexadecimal(group))?;
        digits.extend(group.to_ascii_lowercase().bytes());
        rest = after;
    }
    rest.is_empty().then_some(digits)
}

fn is_rgb_colour(text: &str) -> bool {
    let is_level = |level: &str| level.parse::<u8>().is_ok_and(|number| number.to_string() == level);
    let levels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default().split(',');
    levels.clone().count() == 3 && levels.map(|level| level.trim_matches(is_space)).all(is_level)
}

fn is_social_security_number(text: &str) -> bool {
    let groups = text.split(['-', ' ']);
    groups.clone().map(str::len).eq([3, 2, 4]) && groups.flat_map(str::bytes).all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests;
