//! A number as a server holds it, and its checks.

use std::cmp::Ordering;

use crdfix_gocompat::numbers::{PAST_INT64, fits_format, is_nearly_whole, to_int64};
use crdfix_release::{Capability, Release};
use serde_json::Value;

use super::{Violation, explained};
use crate::ReadFields;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Integer(i64),
    Float(f64),
}

impl Number {
    /// kubectl sends `1.0` as `1`.
    pub fn of(value: &Value, release: Release) -> Option<Number> {
        let float = value.as_f64()?;
        Some(match value.as_i64() {
            _ if release.has(Capability::DefaultsHoldFloats) => Number::Float(float),
            Some(integer) => Number::Integer(integer),
            None if float.fract() == 0.0 && float.abs() < PAST_INT64 => Number::Integer(float as i64),
            None => Number::Float(float),
        })
    }

    fn as_float(self) -> f64 {
        match self {
            Number::Integer(integer) => integer as f64,
            Number::Float(float) => float,
        }
    }

    pub fn is_whole(self, release: Release) -> bool {
        matches!(self, Number::Integer(_)) || is_nearly_whole(self.as_float(), release)
    }

    /// A server converts the number to the Go type of each member of an enum. So 1.5 is 1, and 97 is "a".
    pub fn converts_to(self, member: &Value, release: Release) -> bool {
        match (self, Number::of(member, release)) {
            (Number::Float(float), Some(Number::Integer(wanted))) => to_int64(float) == wanted,
            (_, Some(Number::Float(wanted))) => self.as_float() == wanted,
            (_, Some(wanted)) => self == wanted,
            (Number::Integer(code), None) => {
                let character =
                    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
                *member == character.to_string()
            }
            (Number::Float(_), None) => false,
        }
    }

    /// A bound is cut to an int64 before an integer is compared with it.
    fn compare(self, bound: f64) -> Ordering {
        match self {
            Number::Integer(integer) => integer.cmp(&to_int64(bound)),
            Number::Float(float) => float.partial_cmp(&bound).unwrap_or(Ordering::Equal),
        }
    }

    fn is_multiple_of(self, factor: f64, release: Release) -> bool {
        match self {
            Number::Integer(integer) => to_int64(factor) > 0 && integer % to_int64(factor) == 0,
            Number::Float(float) if factor < 1.0 => factor > 0.0 && is_nearly_whole(1.0 / factor * float, release),
            Number::Float(float) => is_nearly_whole(float / factor, release),
        }
    }

    pub fn check(self, schema: &Value, release: Release) -> Result<(), Violation> {
        let [type_name, format] = ["type", "format"].map(|key| schema.text(key).unwrap_or_default());
        let fits = |number| !release.has(Capability::ChecksNumberRanges) || fits_format(number, type_name, format);
        let is_any_int64 = matches!(self, Number::Integer(_)) && format != "int32";
        explained(is_any_int64 || fits(self.as_float()), "format", || "it lies outside the range of the field".into())?;
        let within = |bound, outside, exclusive| match self.compare(bound) {
            Ordering::Equal => !schema.flag(exclusive),
            side => side != outside,
        };
        for keyword in ["minimum", "maximum", "multipleOf"] {
            let Some(bound) = schema[keyword].as_f64() else { continue };
            let holds = match keyword {
                "minimum" => within(bound, Ordering::Less, "exclusiveMinimum"),
                "maximum" => within(bound, Ordering::Greater, "exclusiveMaximum"),
                _ => self.is_multiple_of(bound, release),
            };
            let detail = || format!("a server holds {} against {}", self.as_float(), schema[keyword]);
            explained(holds && fits(bound), keyword, detail)?;
        }
        Ok(())
    }
}
