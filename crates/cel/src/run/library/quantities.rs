//! Quantities, and the comparisons that they share with versions.

use std::cmp::Ordering;
use std::sync::Arc;

use crdfix_gocompat::quantity::{Quantity, QuantityError};

use super::price::{ONE_PASS, Price, UNIT};
use super::{Resolved, Row, Run};
use crate::value::Value::{Int, Semver, String};
use crate::value::{Context, Failure, Outcome, Value};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let row: (Price, Run) = match call.name {
        "quantity" => (ONE_PASS, cases!(|context| [String(text)] => made(Quantity::parse(text), false, context)?)),
        "isQuantity" => (
            ONE_PASS,
            cases!(|context| [String(text)] => {
                !matches!(made(Quantity::parse(text), false, context).or_else(Failure::into_value)?, Value::Failed(_))
            }),
        ),
        "sign" => (UNIT, cases!(|context| [quantity] => amount(quantity, context)?.sign())),
        "isInteger" => (UNIT, cases!(|context| [quantity] => amount(quantity, context)?.as_integer().is_some())),
        "asInteger" => (
            UNIT,
            cases!(|context| [quantity] => {
                amount(quantity, context)?.as_integer().ok_or_else(|| Failure::new("cannot convert value to integer"))?
            }),
        ),
        "asApproximateFloat" => (UNIT, cases!(|context| [quantity] => amount(quantity, context)?.as_float())),
        "add" => (
            UNIT,
            cases!(|context| [ours, theirs] => made(amount(ours, context)?.plus(&addend(theirs, context)?), true, context)?),
        ),
        "sub" => (
            UNIT,
            cases!(|context| [ours, theirs] => {
                made(amount(ours, context)?.minus(&addend(theirs, context)?), true, context)?
            }),
        ),
        "isLessThan" => (UNIT, cases!(|context| [ours, theirs] => compare(ours, theirs, context)?.is_lt())),
        "isGreaterThan" => (UNIT, cases!(|context| [ours, theirs] => compare(ours, theirs, context)?.is_gt())),
        "compareTo" => (UNIT, cases!(|context| [ours, theirs] => compare(ours, theirs, context)? as i64)),
        _ => return None,
    };
    Some(row)
}

fn made<'a>(quantity: Result<Quantity, QuantityError>, is_sum: bool, context: Context<'_>) -> Outcome<'a> {
    match quantity {
        Ok(amount) => {
            Ok(context.effort.visit(amount.length()).map(|()| Value::Quantity { amount: Arc::new(amount), is_sum })?)
        }
        Err(QuantityError::Malformed(problem)) => Err(Failure::new(problem)),
        Err(QuantityError::TooManyDigits) => Err(context.effort.exhaust().into()),
    }
}

fn amount<'v>(value: &'v Value<'_>, context: Context<'_>) -> Result<&'v Quantity, Failure> {
    let Value::Quantity { amount, .. } = value else { return Err(Failure::no_such_overload()) };
    Ok(context.effort.visit(amount.length()).map(|()| &**amount)?)
}

fn addend(value: &Value<'_>, context: Context<'_>) -> Result<Quantity, Failure> {
    if let Int(number) = value { Ok(Quantity::of_integer(*number)) } else { amount(value, context).cloned() }
}

fn compare(ours: &Value<'_>, theirs: &Value<'_>, context: Context<'_>) -> Result<Ordering, Failure> {
    match (ours, theirs) {
        (Semver(ours), Semver(theirs)) => {
            Ok(context.effort.spend(ours.pre.len()).map(|()| ours.cmp_precedence(theirs))?)
        }
        _ => Ok(amount(ours, context)?.compare(amount(theirs, context)?)),
    }
}
