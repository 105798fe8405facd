//! Comparisons with constants, as schema keywords.

use std::cmp::Ordering;

use serde_json::{Value, json};

use super::logic::{all_of, negate};
use super::{Expr, Form, Type};

pub(super) fn mirrored(operator: &str) -> &str {
    match operator {
        "_<_" => "_>_",
        "_<=_" => "_>=_",
        "_>_" => "_<_",
        "_>=_" => "_<=_",
        other => other,
    }
}

/// A whole number that a bound can hold exactly. Servers cut the fraction off a bound when the value has none.
pub(super) fn whole(expr: &Expr) -> Option<i64> {
    let number = match expr.form {
        Form::Int(value) => value,
        Form::Double(value) if value.fract() == 0.0 => value as i64,
        _ => return None,
    };
    Some(number).filter(|number| number.unsigned_abs() < 1 << 53)
}

pub(super) fn satisfies(operator: &str, ordering: Ordering) -> bool {
    match operator {
        "_<_" => ordering.is_lt(),
        "_<=_" => ordering.is_le(),
        "_>_" => ordering.is_gt(),
        "_>=_" => ordering.is_ge(),
        _ => ordering.is_eq(),
    }
}

pub(super) fn compare_constants(operator: &str, left: &Expr, right: &Expr) -> Option<bool> {
    let texts = left.as_string().zip(right.as_string()).map(|(left, right)| left.cmp(right));
    Some(satisfies(operator, texts.or_else(|| Some(whole(left)?.cmp(&whole(right)?)))?))
}

pub(super) fn compare_number(operator: &str, number: i64) -> Option<Value> {
    Some(match operator {
        "_<_" => json!({"maximum": number, "exclusiveMaximum": true}),
        "_<=_" => json!({"maximum": number}),
        "_>_" => json!({"minimum": number, "exclusiveMinimum": true}),
        "_>=_" => json!({"minimum": number}),
        "_==_" => json!({"minimum": number, "maximum": number}),
        _ => return None,
    })
}

pub(super) fn compare_size(operator: &str, size: i64, of: &Type<'_>) -> Option<Value> {
    let unit = match of {
        Type::String => "Length",
        Type::List(_) => "Items",
        Type::Map(..) => "Properties",
        _ => return None,
    };
    let at_least = |size: i64| if size <= 0 { json!({}) } else { json!({format!("min{unit}"): size}) };
    let at_most = |size: i64| if size < 0 { negate(json!({})) } else { json!({format!("max{unit}"): size}) };
    Some(match operator {
        "_<_" => at_most(size - 1),
        "_<=_" => at_most(size),
        "_>_" => at_least(size + 1),
        "_>=_" => at_least(size),
        "_==_" => all_of(vec![at_least(size), at_most(size)]),
        _ => return None,
    })
}

pub(super) fn member_of(of: &Type<'_>, constants: &[Expr]) -> Option<Value> {
    let constant = |expr: &Expr| match (of, &expr.form) {
        (Type::String, Form::String(text)) => Some(json!(text)),
        (Type::Bool, Form::Bool(value)) => Some(json!(value)),
        (Type::Int, Form::Int(value)) => Some(json!(value)),
        _ => None,
    };
    let members = constants.iter().map(constant).collect::<Option<Vec<_>>>()?;
    Some(if members.is_empty() { negate(json!({})) } else { json!({"enum": members}) })
}
