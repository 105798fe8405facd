//! The checks of a number, with a server's quirks.

use std::cmp::Ordering;

use crdfix_gocompat::numbers::{fits_format, is_nearly_whole, to_int64};
use crdfix_gocompat::spelling;
use crdfix_release::Capability;
use crdfix_schema::model::{Bound, Schema};
use serde_json::Value;

use super::Checker;
use crate::errors::FieldError;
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

    /// For an integer, a server first cuts the bound to an int64, and likewise the factor of `multipleOf`.
    fn bound(&mut self, subject: Subject<'_>, Bound { limit, is_exclusive }: Bound, inside: Ordering) {
        let (what, side) = if inside.is_lt() { ("Maximum boundary", "less") } else { ("Minimum boundary", "greater") };
        let is_in_range = self.check_range(subject, limit, what);
        let integers = subject.value.as_i64().filter(|_| is_in_range).map(|integer| (integer, to_int64(limit)));
        let order = integers
            .map_or_else(|| subject.value.as_f64()?.partial_cmp(&limit), |(integer, limit)| Some(integer.cmp(&limit)));
        self.expect(
            order == Some(inside) || (order == Some(Ordering::Equal) && !is_exclusive),
            subject.path,
            subject.value,
            || {
                let limit = integers.map_or_else(|| spelling::float(limit), |(_, limit)| limit.to_string());
                format!("be {side} than {}{limit}", if is_exclusive { "" } else { "or equal to " })
            },
        );
    }

    fn multiple(&mut self, subject: Subject<'_>, factor: f64) {
        let Subject { value, path, .. } = subject;
        let is_in_range = self.check_range(subject, factor, "MultipleOf");
        let float = value.as_f64().unwrap_or_default();
        let (factor, is_multiple): (Value, _) = match value.as_i64().filter(|_| is_in_range) {
            Some(integer) => (to_int64(factor).into(), integer.checked_rem(to_int64(factor)) == Some(0)),
            None if factor < 1.0 => (factor.into(), is_nearly_whole(1.0 / factor * float, self.request.release)),
            None => (factor.into(), is_nearly_whole(float / factor, self.request.release)),
        };
        let shown = || crate::errors::shown(&factor);
        let not_positive = || {
            FieldError::invalid(
                path,
                &factor,
                format_args!("factor MultipleOf declared for {path} must be positive: {}", shown()),
            )
        };
        if self.demand(factor.as_f64() > Some(0.0), not_positive) {
            self.expect(is_multiple, path, value, || format!("be a multiple of {}", shown()));
        }
    }
}
