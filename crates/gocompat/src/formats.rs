//! The string formats that servers check.

mod check_digits;
mod old_addresses;

use std::sync::LazyLock;

use crdfix_release::{Capability, Release};

use crate::pattern::Matcher;
use crate::timestamps::{self, Time};
use crate::urls::Url;
use crate::{addresses, certificates, durations, emails, names};

/// Whether a text has a format.
pub type Test = fn(&str) -> bool;

/// The test of a format, if the release knows it. Hyphens in its name do not count.
pub fn test_of(format: &str, release: Release) -> Option<Test> {
    let has_name_formats = release.has(Capability::NameFormatsInDefaults);
    Some(match format.replace('-', "").as_str() {
        "date" => |text| Time::of_date(text).is_some(),
        "datetime" => timestamps::is_date_time,
        "duration" => |text| durations::parse_leniently(text).is_some(),
        "byte" => {
            |text| !text.is_empty() && !text.contains(['\r', '\n']) && certificates::decode_base64(text).is_some()
        }
        "ipv4" => addresses::is_ipv4,
        "ipv6" => addresses::is_ipv6,
        "cidr" if !release.has(Capability::IgnoresCidrFormat) => addresses::is_cidr,
        "mac" if release.has(Capability::MacsWithoutSeparators) => |text| addresses::is_mac(text, true),
        "mac" => |text| addresses::is_mac(text, false),
        "uri" => |text| Url::of_request(text).is_some(),
        "hostname" if release.has(Capability::OldAddressFormats) => old_addresses::is_hostname,
        "hostname" => is_hostname,
        "email" if release.has(Capability::OldAddressFormats) => old_addresses::is_email,
        "email" => emails::is_email,
        "uuid" => |text| uuid_digits(text).is_some(),
        "uuid3" => |text| uuid_digits(text).is_some_and(|digits| digits[12] == b'3'),
        "uuid4" => |text| uuid_digits(text).is_some_and(|digits| digits[12] == b'4' && b"89ab".contains(&digits[16])),
        "uuid5" => |text| uuid_digits(text).is_some_and(|digits| digits[12] == b'5' && b"89ab".contains(&digits[16])),
        "bsonobjectid" => |text| text.len() == 24 && is_hexadecimal(text),
        "hexcolor" => |text| {
            let digits = text.strip_prefix('#').unwrap_or(text);
            matches!(digits.len(), 3 | 6) && is_hexadecimal(digits)
        },
        "rgbcolor" => is_rgb_colour,
        "isbn" => |text| check_digits::is_isbn_10(text) || check_digits::is_isbn_13(text),
        "isbn10" => check_digits::is_isbn_10,
        "isbn13" => check_digits::is_isbn_13,
        "creditcard" => check_digits::is_card_number,
        "ssn" => is_social_security_number,
        "password" => |_| true,
        "k8sshortname" if has_name_formats => names::is_short_name,
        "k8slongname" if has_name_formats => names::is_subdomain,
        _ => return None,
    })
}

/// Whether some text fails the format.
pub fn is_checked(format: &str, release: Release) -> bool {
    test_of(format, release).is_some_and(|test| !test(""))
}

/// What `\s` matches in Go.
fn is_space(character: char) -> bool {
    character.is_ascii_whitespace()
}

fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Letters and symbols of any script count. A name without a dot may have a hyphen only in second place.
fn is_hostname(text: &str) -> bool {
    static SHAPE: LazyLock<Matcher> = LazyLock::new(|| {
        let (edge, inner) = (r"[0-9\pL\pS]", r"[-0-9\pL\pS]");
        Matcher::new(&format!(r"^({edge}-?{edge}*|({edge}({inner}*{edge})?\.)+\pL\pL+)$"))
    });
    let fits = text.len() <= 255 && text.split('.').all(|label| label.len() <= 63);
    fits && SHAPE.automaton_for(text).is_some_and(|automaton| automaton.is_match(text))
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
