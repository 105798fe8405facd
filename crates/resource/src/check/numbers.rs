//! The checks of a number, with a server's quirks.

use std::cmp::Ordering;

use crdfix_gocompat::numbers::{fits_format, is_nearly_whole, to_int64};
use crdfix_release::Capability;
use crdfix_schema::model::{Bound, Schema};
use serde_json::Value;

use super::Checker;
use crate::errors::{FieldError, shown};
use crate::path::Path;

/// A server converts a number to the Go type of each member of an `enum`. So 1.5 is 1, and 97 is "a".
pub(super) fn converts_to(value: &Value, member: &Value) -> bool {
    match (value.as_i64(), value.as_f64(), member) {
        (None, Some(float), _) if member.is_i64() => member.as_i64() == Some(to_int64(float)),
        (Some(_), float, _) if member.is_f64() => member.as_f64() == float,
        (Some(code), _, Value::String(text)) => {
            text.chars().eq([u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)])
        }
        _ => false,
    }
}

/// The number under test.
#[derive(Clone, Copy)]
struct Subject<'a> {
    schema: &'a Schema,
    value: &'a Value,
    path: &'a Path<'a>,
}

impl Checker<'_> {
    pub(super) fn number(&mut self, schema: &Schema, value: &Value, path: &Path<'_>) {
        self.score.steps += 2;
        let subject = Subject { schema, value, path };
        if !value.is_i64() || schema.format == "int32" {
            self.check_range(subject, value.as_f64().unwrap_or_default(), "Checked");
        }
        if let Some(factor) = schema.checks.multiple_of {
            self.multiple(subject, factor);
        }
        if let Some(least) = schema.checks.minimum {
            self.bound(subject, least, Ordering::Greater);
        }
        if let Some(most) = schema.checks.maximum {
            self.bound(subject, most, Ordering::Less);
        }
    }

    /// Whether a number lies in the range that the type and the format give.
    fn check_range(&mut self, Subject { schema, path, .. }: Subject<'_>, number: f64, what: &str) -> bool {
        let (type_name, format) = (schema.declared_type.name(), schema.format.as_str());
        let is_checked = self.has(Capability::ChecksNumberRanges) && !schema.checks.takes_int_or_string;
        self.demand(!is_checked || fits_format(number, type_name, format), || {
            let is_named = matches!((type_name, format), ("integer", "int32" | "int64") | ("number", "float"));
            let format = if is_named { format!("with format {format}") } else { "(default format)".to_owned() };
            FieldError::invalid(
                path,
                &"".into(),
                format_args!("{what} value must be of type {type_name} {format} in {path}"),
            )
        })
    }

    /// For an integer, a server first cuts the bound to an int64, and likewise the factor of `multipleOf`. If that is
    /// out of range, it takes the integer for a float instead.
    fn as_compared(&mut self, subject: Subject<'_>, operand: f64, what: &str) -> [Value; 2] {
        let is_in_range = self.check_range(subject, operand, what);
        match subject.value.as_i64().filter(|_| is_in_range) {
            Some(integer) => [integer.into(), to_int64(operand).into()],
            None => [subject.value.as_f64().into(), operand.into()],
        }
    }

    fn bound(&mut self, subject: Subject<'_>, Bound { limit, is_exclusive }: Bound, inside: Ordering) {
        let (what, side) = if inside.is_lt() { ("Maximum boundary", "less") } else { ("Minimum boundary", "greater") };
        let [value, limit] = self.as_compared(subject, limit, what);
        let order = match value.as_i64() {
            Some(_) => value.as_i64().partial_cmp(&limit.as_i64()),
            None => value.as_f64().partial_cmp(&limit.as_f64()),
        };
        let holds = order == Some(inside) || (order == Some(Ordering::Equal) && !is_exclusive);
        let or_equal = if is_exclusive { "" } else { "or equal to " };
        self.expect(holds, subject.path, &value, || format!("be {side} than {or_equal}{}", shown(&limit)));
    }

    fn multiple(&mut self, subject: Subject<'_>, factor: f64) {
        let (path, release) = (subject.path, self.request.release);
        let float = subject.value.as_f64().unwrap_or_default();
        let [value, compared] = self.as_compared(subject, factor, "MultipleOf");
        let is_multiple = match value.as_i64().zip(compared.as_i64()) {
            Some((integer, factor)) => integer.checked_rem(factor) == Some(0),
            None if factor < 1.0 => is_nearly_whole(1.0 / factor * float, release),
            None => is_nearly_whole(float / factor, release),
        };
        // No junctor can outvote a crash.
        if self.is_trial && compared.as_i64() == Some(0) && self.has(Capability::CrashesOnZeroFactors) {
            let crash = "a server fails on a whole number under a `multipleOf` that it cuts to 0";
            self.request.errors.add(|| FieldError::invalid(path, &value, crash));
        }
        let not_positive = || format!("factor MultipleOf declared for {path} must be positive: {}", shown(&compared));
        if self.demand(compared.as_f64() > Some(0.0), || FieldError::invalid(path, &compared, not_positive())) {
            self.expect(is_multiple, path, &value, || format!("be a multiple of {}", shown(&compared)));
        }
    }
}
