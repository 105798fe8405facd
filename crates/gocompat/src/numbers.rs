//! How a server reads and compares numbers.

use crdfix_release::{Capability, Release};

/// 2^63, the first whole number that no int64 holds.
pub const PAST_INT64: f64 = (1u64 << 63) as f64;
const LARGEST_EXACT_INTEGER: f64 = ((1u64 << 53) - 1) as f64;
/// The relative error within which a float counts as whole.
const TOLERANCE: f64 = 1e-9;

/// Go's `int64(number)` on amd64: the fraction is cut off, and what does not fit becomes the smallest value.
pub fn to_int64(number: f64) -> i64 {
    if number < PAST_INT64 { number as i64 } else { i64::MIN }
}

/// Whether a float passes for an integer.
pub fn is_nearly_whole(number: f64, release: Release) -> bool {
    if number.abs() > LARGEST_EXACT_INTEGER {
        return false;
    }
    let error = match release.has(Capability::RoundsToNearIntegers) {
        true => (number - number.round()).abs() / number.round().abs(),
        false if number >= 1.0 => number.fract() / (number + number.trunc()),
        false => f64::INFINITY,
    };
    number.fract() == 0.0 || error < TOLERANCE
}

/// Whether a bound, or a float, lies in the range that a type and its format give.
pub fn fits_format(number: f64, type_name: &str, format: &str) -> bool {
    match (type_name, format) {
        ("integer", "int32") => f64::from(number as i32) == number,
        // The test is made on the shortest decimal spelling, which for -2^63 lies outside.
        ("integer", _) => number.fract() == 0.0 && number.abs() < PAST_INT64,
        ("number", "float") => (number as f32).is_finite(),
        _ => true,
    }
}

/// As Go reads it: a number that is too large is an error, `NaN` has no sign, and digits may be hexadecimal, and
/// have underscores between them.
pub fn parse_float(text: &str) -> Option<f64> {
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
