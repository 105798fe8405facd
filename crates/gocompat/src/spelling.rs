//! Values as Go prints them, which is how a server's messages quote them.

use std::collections::BTreeMap;
use std::fmt::Write;

use crdfix_release::Release;
use serde_json::Value;

use crate::unicode::is_printable;

/// The letter after the backslash, for the characters that have one.
pub fn escape_letter(character: char) -> Option<char> {
    "\u{7}\u{8}\u{c}\n\r\t\u{b}\\\"".find(character).and_then(|index| "abfnrtv\\\"".chars().nth(index))
}

/// Go's `%q`.
pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        let _ = match escape_letter(character) {
            Some(letter) => write!(out, "\\{letter}"),
            None if is_printable(character, Release::NEWEST) => out.write_char(character),
            None if character.is_ascii() => write!(out, "\\x{code:02x}"),
            None if code <= 0xffff => write!(out, "\\u{code:04x}"),
            None => write!(out, "\\U{code:08x}"),
        };
    }
    out + "\""
}

/// Go's `%g` and `%v`.
pub fn float(number: f64) -> String {
    // Of two shortest spellings that are equally near, Go takes the even one, as Rust does only for a given precision.
    let shortest = format!("{number:e}");
    let decimals = shortest.split(['.', 'e']).nth(1).filter(|_| shortest.contains('.')).map_or(0, str::len);
    let even = Some(format!("{number:.decimals$e}")).filter(|even| even.parse() == Ok(number));
    match even.unwrap_or(shortest).split_once('e') {
        _ if number.is_infinite() => if number < 0.0 { "-Inf" } else { "+Inf" }.to_owned(),
        Some((digits, exponent)) if let Ok(exponent @ (..-4 | 6..)) = exponent.parse::<i32>() => {
            format!("{digits}e{exponent:+03}")
        }
        _ => number.to_string(),
    }
}

/// JSON as Go writes it, with its keys in order, so that equal values have equal texts.
pub fn json(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(json)).join(",")),
        Value::Object(fields) => {
            let entry = |(key, field): (&String, &Value)| format!("{}:{}", json(&key.as_str().into()), json(field));
            format!("{{{}}}", Vec::from_iter(BTreeMap::from_iter(fields).into_iter().map(entry)).join(","))
        }
        Value::Number(number) => {
            match number.as_f64().filter(|float| number.is_f64() && (1e-6..1e21).contains(&float.abs())) {
                Some(float) => float.to_string(),
                None => number.to_string(),
            }
        }
        _ => {
            let escape = |text: String, mark: char| text.replace(mark, &format!("\\u{:04x}", u32::from(mark)));
            ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(value.to_string(), escape)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_read_as_in_go() {
        let numbers = [0.0, 0.5, 100_000.0, 1e6, -1_234_567.0, 1e-5, 1e100, f64::NAN, f64::INFINITY];
        assert_eq!(numbers.map(float).join(" "), "0 0.5 100000 1e+06 -1.234567e+06 1e-05 1e+100 NaN +Inf");
        assert_eq!(float(1e15 + 1.25), "1.0000000000000012e+15");
        assert_eq!(quoted("é\"\n\u{1b}\u{a0}"), r#""é\"\n\x1b\u00a0""#);
    }
}
