//! How a server's validator compares numbers.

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
