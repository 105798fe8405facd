//! The conversions that a server runs on constants when it takes the CRD. One that fails is a flaw of the rule.

use super::time::{self, Time};
use crate::ast::Form;

#[derive(Clone)]
pub(super) enum Constant {
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
    /// In nanoseconds.
    Duration(i64),
    Timestamp(Time),
    EmptyList,
    /// Null, a type or a collection, none of which converts to anything.
    Other,
}

pub(super) fn is_conversion(function: &str) -> bool {
    matches!(
        function,
        "bool" | "int" | "uint" | "double" | "string" | "bytes" | "duration" | "timestamp" | "dyn" | "type"
    )
}

impl Constant {
    pub fn of(literal: &Form) -> Option<Constant> {
        Some(match literal {
            Form::Bool(value) => Constant::Bool(*value),
            Form::Int(value) => Constant::Int(*value),
            Form::Uint(value) => Constant::Uint(*value),
            Form::Double(value) => Constant::Double(*value),
            Form::String(text) => Constant::String(text.clone()),
            Form::Bytes(bytes) => Constant::Bytes(bytes.clone()),
            _ => Constant::Other,
        })
    }

    pub fn can_index(&self) -> bool {
        use Constant::*;
        matches!(self, Bool(_) | Int(_) | Uint(_) | Double(_) | String(_))
    }

    /// `None` if the conversion fails.
    pub fn converted(&self, function: &str) -> Option<Constant> {
        use Constant::*;
        Some(match (function, self) {
            ("type", _) => Other,
            ("dyn", _)
            | ("bool", Bool(_))
            | ("int", Int(_))
            | ("uint", Uint(_))
            | ("double", Double(_))
            | ("string", String(_))
            | ("bytes", Bytes(_))
            | ("duration", Duration(_))
            | ("timestamp", Timestamp(_)) => self.clone(),
            ("bool", String(text)) => match text.as_str() {
                "1" | "t" | "T" | "true" | "True" | "TRUE" => Bool(true),
                "0" | "f" | "F" | "false" | "False" | "FALSE" => Bool(false),
                _ => return None,
            },
            ("int", Uint(value)) => Int((*value).try_into().ok()?),
            ("int", Double(value)) if value.abs() < i64::MAX as f64 => Int(*value as i64),
            ("int", String(text)) => Int(text.parse().ok()?),
            ("int", Duration(nanoseconds)) => Int(*nanoseconds),
            ("int", Timestamp(time)) => Int(time.seconds),
            ("uint", Int(value)) => Uint((*value).try_into().ok()?),
            ("uint", Double(value)) if (0.0..u64::MAX as f64).contains(value) => Uint(*value as u64),
            ("uint", String(text)) if !text.starts_with('+') => Uint(text.parse().ok()?),
            ("double", Int(value)) => Double(*value as f64),
            ("double", Uint(value)) => Double(*value as f64),
            ("double", String(text)) => Double(read_double(text)?),
            ("string", Bool(value)) => String(value.to_string()),
            ("string", Int(value)) => String(value.to_string()),
            ("string", Uint(value)) => String(value.to_string()),
            ("string", Double(value)) => String(write_double(*value)),
            ("string", Bytes(bytes)) => String(str::from_utf8(bytes).ok()?.to_owned()),
            ("string", Duration(nanoseconds)) => String(format!("{}s", *nanoseconds as f64 / 1e9)),
            ("string", Timestamp(time)) => String(time.text.clone()),
            ("bytes", String(text)) => Bytes(text.clone().into_bytes()),
            ("duration", String(text)) => Duration(time::nanoseconds(text)?),
            ("timestamp", String(text)) => Timestamp(Time::read(text)?),
            ("timestamp", Int(seconds)) => Timestamp(Time::at(*seconds)?),
            _ => return None,
        })
    }
}

/// As Go reads it: a number that is too large is an error, `NaN` has no sign, and digits may be hexadecimal, and
/// have underscores between them.
fn read_double(text: &str) -> Option<f64> {
    let lower = text.to_ascii_lowercase();
    let radix = if lower.contains("0x") { 16 } else { 10 };
    let is_digit = |next: char| next.is_digit(radix) || next == 'x';
    if !lower.match_indices('_').all(|(at, _)| lower[..at].ends_with(is_digit) && lower[at + 1..].starts_with(is_digit))
    {
        return None;
    }
    let lower = lower.replace('_', "");
    let unsigned = lower.strip_prefix(['+', '-']).unwrap_or(&lower);
    let Some(hexadecimal) = unsigned.strip_prefix("0x") else {
        let is_word = matches!(unsigned, "inf" | "infinity") || lower == "nan";
        return lower.parse().ok().filter(|value: &f64| value.is_finite() || is_word);
    };
    let (mantissa, exponent) = hexadecimal.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let value = digits.chars().try_fold(0.0, |value, digit| Some(value * 16.0 + f64::from(digit.to_digit(16)?)))?;
    let value = value * (f64::from(exponent.parse::<i32>().ok()?) - 4.0 * fraction.len() as f64).exp2();
    (!digits.is_empty() && value.is_finite()).then_some(if text.starts_with('-') { -value } else { value })
}

/// Close enough to Go's `%g` that the same conversions take the text: it has an exponent where Go's has.
fn write_double(value: f64) -> String {
    if value == 0.0 || (1e-4..1e21).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}
