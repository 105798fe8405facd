//! Scalars as Kubernetes reads them (YAML 1.1, by go-yaml's rules), and how to write one that it reads back.

use std::borrow::Cow;
use std::fmt::Write;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use serde_json::Number;

use super::Kind;

mod timestamp;

/// What `!!` stands for.
pub(super) const CORE_TAGS: &str = "tag:yaml.org,2002:";

/// A resolved scalar. Some can only be keys, and some only values.
#[derive(Clone)]
pub(super) enum Scalar<'a> {
    Json(Kind<'a>),
    /// An integer from 2^63 to 2^64.
    Unsigned(u64),
    /// An infinity or not a number, with its name as a key.
    NotFinite(&'static str),
}

fn boolean(text: &str) -> Option<bool> {
    match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Some(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// Whether Kubernetes reads this text, unquoted, as a boolean.
pub fn is_boolean_word(text: &str) -> bool {
    boolean(text).is_some()
}

fn integer(text: &str) -> Option<Scalar<'static>> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    let signed = |value: i64| Scalar::Json(Kind::Number(value.into()));
    if digits.starts_with(['+', '-']) {
        // Only binary numbers may have their sign after the prefix.
        return i64::from_str_radix(text.strip_prefix("0b")?, 2).ok().map(signed);
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    let value = if text.starts_with('-') { -i128::from(magnitude) } else { magnitude.into() };
    i64::try_from(value).ok().map(signed).or((unsigned == text).then_some(Scalar::Unsigned(magnitude)))
}

fn number(text: &str) -> Option<Scalar<'static>> {
    let digits = if text.contains('_') { text.replace('_', "").into() } else { Cow::from(text) };
    // After a leading point, an underscore must stand between digits. Elsewhere it may stand anywhere.
    let is_digit = |position: usize| text.as_bytes().get(position).is_some_and(u8::is_ascii_digit);
    if text.starts_with('.') && !text.match_indices('_').all(|(at, _)| is_digit(at - 1) && is_digit(at + 1)) {
        return None;
    }
    integer(&digits).or_else(|| {
        let numeric = digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-'));
        Some(Scalar::Json(Kind::Number(Number::from_f64(numeric.then(|| digits.parse().ok())??)?)))
    })
}

/// Kubernetes makes a float of an integer past int64.
pub(super) fn within_int64(number: Number) -> Number {
    if number.is_i64() { number } else { number.as_f64().and_then(Number::from_f64).unwrap_or(number) }
}

/// Whether an unquoted scalar is text at first sight, as most are. If not, [`resolve`] must tell.
#[inline]
pub(super) fn is_plainly_text(text: &str) -> bool {
    match text.as_bytes() {
        [] | [b'0'..=b'9' | b'+' | b'-' | b'.' | b'~', ..] | b"null" | b"Null" | b"NULL" => false,
        word => word.len() > "false".len() || boolean(text).is_none(),
    }
}

/// What an unquoted scalar is.
pub(super) fn resolve(text: Cow<'_, str>) -> Scalar<'_> {
    match text.as_bytes() {
        [] | b"~" | b"null" | b"Null" | b"NULL" => Scalar::Json(Kind::Null),
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => match &*text {
            ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Scalar::NotFinite(".inf"),
            "-.inf" | "-.Inf" | "-.INF" => Scalar::NotFinite("-.inf"),
            ".nan" | ".NaN" | ".NAN" => Scalar::NotFinite(".nan"),
            _ => number(&text).unwrap_or(Scalar::Json(Kind::Text(text))),
        },
        _ => Scalar::Json(boolean(&text).map_or(Kind::Text(text), Kind::Bool)),
    }
}

/// Whether `<<` with this tag is a merge.
pub(super) fn marks_merge(tag: &str) -> bool {
    tag == "!" || tag.strip_prefix(CORE_TAGS) == Some("merge")
}

fn binary(text: &str) -> Option<String> {
    let config = GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true);
    let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(text.replace(['\r', '\n'], "")).ok()?;
    // Go replaces each byte that is not UTF-8, not each run of them.
    Some(
        bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"\u{fffd}".repeat(chunk.invalid().len())).collect(),
    )
}

/// What a scalar with a tag is. A tag that Kubernetes does not know makes it text.
pub(super) fn resolve_tagged<'a>(text: Cow<'a, str>, tag: &str) -> Result<Scalar<'a>, String> {
    let name = tag.strip_prefix(CORE_TAGS).unwrap_or_default();
    let scalar = match (name, resolve(text.clone())) {
        ("binary", _) => binary(&text).map(|decoded| Scalar::Json(Kind::Text(decoded.into()))),
        ("int", Scalar::Json(Kind::Number(number))) if number.is_f64() => None,
        ("float", Scalar::Json(Kind::Number(number))) => {
            number.as_f64().and_then(Number::from_f64).map(|float| Scalar::Json(Kind::Number(float)))
        }
        ("int", scalar @ (Scalar::Json(Kind::Number(_)) | Scalar::Unsigned(_)))
        | ("float", scalar @ Scalar::NotFinite(_))
        | ("bool", scalar @ Scalar::Json(Kind::Bool(_)))
        | ("null", scalar @ Scalar::Json(Kind::Null)) => Some(scalar),
        ("int" | "float" | "bool" | "null", _) => None,
        ("timestamp", _) if !timestamp::is_timestamp(&text) => None,
        _ => return Ok(Scalar::Json(Kind::Text(text))),
    };
    scalar.ok_or_else(|| format!("this is no !!{name}; correct it, or remove the tag"))
}

impl<'a> Scalar<'a> {
    pub fn value(self) -> Result<Kind<'a>, String> {
        match self {
            Scalar::Json(kind) => Ok(kind),
            Scalar::Unsigned(integer) => Ok(Kind::Number(within_int64(integer.into()))),
            Scalar::NotFinite(name) => {
                Err(format!("`{name}` has no JSON form, so Kubernetes refuses it; quote it if it is text"))
            }
        }
    }

    /// A key is resolved like a value and then made a string, so `y` names the field `true`.
    pub fn key(self) -> Result<Cow<'a, str>, String> {
        let refused = |what: &str| Err(format!("a key is {what}, which has no JSON form; quote it"));
        match self {
            Scalar::Json(Kind::Text(text)) => Ok(text),
            Scalar::Json(Kind::Bool(value)) => Ok(if value { "true" } else { "false" }.into()),
            Scalar::Json(Kind::Number(number)) => Ok(match number.as_f64().filter(|_| number.is_f64()) {
                Some(float) => float_key(float as f32).into(),
                None => number.to_string().into(),
            }),
            Scalar::NotFinite(name) => Ok(name.into()),
            Scalar::Unsigned(_) => refused("an integer past int64"),
            Scalar::Json(Kind::Null) => refused("null"),
            Scalar::Json(_) => Err("a key must be a scalar".into()),
        }
    }
}

/// Go's shortest `%g` of a 32-bit float.
fn float_key(float: f32) -> String {
    let scientific = format!("{float:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        _ => float.to_string().replace("inf", ".inf"),
    }
}

pub(super) fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Writes a string in the double quotes that YAML and JSON read alike.
pub(super) fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if needs_escape(character) => drop(write!(out, "\\u{:04x}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out.push('"');
}

/// A string in single quotes, which leave backslashes alone, unless it needs an escape.
pub(super) fn in_quotes(text: &str) -> String {
    if !text.contains(needs_escape) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let mut out = String::new();
    write_quoted(&mut out, text);
    out
}

/// Writes a string for block YAML, without quotes only where no reader could take it for something else.
pub(super) fn write_string(out: &mut String, text: &str) {
    let plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.ends_with([' ', ':'])
        && matches!(resolve(text.into()), Scalar::Json(Kind::Text(_)));
    if plain { out.push_str(text) } else { write_quoted(out, text) }
}
