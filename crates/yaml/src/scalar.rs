//! Scalars as Kubernetes reads them (YAML 1.1, by go-yaml's rules), and how to write one that it reads back.

use std::borrow::Cow;
use std::fmt::Write;

use base64::Engine;
use serde_json::Number;

use super::Kind;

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

fn integer(text: &str) -> Option<Number> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    let value = if text.starts_with('-') { -magnitude } else { magnitude };
    i64::try_from(value).map(Number::from).ok().or_else(|| Number::from_f64(value as f64))
}

fn number(text: &str) -> Option<Number> {
    let digits =
        if text.contains('_') && !text.starts_with('.') { text.replace('_', "").into() } else { Cow::from(text) };
    integer(&digits).or_else(|| {
        let numeric = digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-'));
        Number::from_f64(numeric.then(|| digits.parse().ok())??)
    })
}

/// The value of an unquoted scalar.
pub(super) fn resolve(text: Cow<'_, str>) -> Result<Kind<'_>, String> {
    Ok(match text.as_bytes() {
        [] | b"~" | b"null" | b"Null" | b"NULL" => Kind::Null,
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => {
            let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
            if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(&*text, ".nan" | ".NaN" | ".NAN") {
                return Err(format!("`{text}` has no JSON form, so Kubernetes refuses it; quote it if it is text"));
            }
            number(&text).map_or(Kind::Text(text), Kind::Number)
        }
        _ => boolean(&text).map_or(Kind::Text(text), Kind::Bool),
    })
}

/// The value of a scalar with a tag; `core` is the name after `!!`.
pub(super) fn resolve_tagged<'a>(text: Cow<'a, str>, core: Option<&str>) -> Result<Kind<'a>, String> {
    let mismatch = |tag: &str| format!("{text:?} is no !!{tag}");
    match core {
        Some("binary") => {
            let encoded: String = text.split_whitespace().collect();
            let bytes = base64::engine::general_purpose::STANDARD.decode(encoded).map_err(|_| mismatch("binary"))?;
            Ok(Kind::Text(String::from_utf8_lossy(&bytes).into_owned().into()))
        }
        Some(tag @ ("int" | "float" | "bool" | "null")) => match (tag, resolve(text.clone())?) {
            ("int", Kind::Number(number)) if !number.is_f64() => Ok(Kind::Number(number)),
            ("float", Kind::Number(number)) => {
                number.as_f64().and_then(Number::from_f64).map(Kind::Number).ok_or_else(|| mismatch(tag))
            }
            ("bool", kind @ Kind::Bool(_)) | ("null", kind @ Kind::Null) => Ok(kind),
            _ => Err(mismatch(tag)),
        },
        _ => Ok(Kind::Text(text)),
    }
}

/// A key is resolved like a value and then made a string, so `y` names the field `true`.
pub(super) fn key(resolved: Kind<'_>) -> Result<Cow<'_, str>, String> {
    match resolved {
        Kind::Text(text) => Ok(text),
        Kind::Bool(value) => Ok(if value { "true" } else { "false" }.into()),
        Kind::Number(number) => Ok(match number.as_f64().filter(|_| number.is_f64()) {
            Some(float) => float_key(float as f32).into(),
            None => number.to_string().into(),
        }),
        Kind::Null => Err("a key is null, which Kubernetes refuses; quote it".into()),
        _ => Err("a key must be a scalar".into()),
    }
}

/// Go's shortest `%g` of a 32-bit float.
fn float_key(float: f32) -> String {
    let scientific = format!("{float:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        _ => float.to_string(),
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

/// Writes a string for block YAML, without quotes only where no reader could take it for something else.
pub(super) fn write_string(out: &mut String, text: &str) {
    let plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && !text.contains(": ")
        && !text.contains(" #")
        && !text.ends_with([' ', ':'])
        && matches!(resolve(text.into()), Ok(Kind::Text(_)));
    if plain { out.push_str(text) } else { write_quoted(out, text) }
}
