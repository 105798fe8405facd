//! Arithmetic, comparisons, `in` and `size`.

use super::price::{Price, UNIT};
use super::{Resolved, Row, Run, time};
use crate::cost::pass;
use crate::functions::Pattern;
use crate::value::Value::*;
use crate::value::{Context, Failure, Outcome, Value};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let parameters = call.overload.map_or(&[][..], |overload| overload.parameters);
    let is_text = parameters.first().is_some_and(|first| first.is_text());
    let ordering = if is_text { Price::Comparison } else { UNIT };
    let row: (Price, Run) = match call.name {
        "@not_strictly_false" => (Price::LoopTest, |arguments, _| Ok(Bool(!matches!(arguments, [Bool(false)])))),
        "!_" => (UNIT, cases!(|_| [Bool(value)] => !value)),
        "_==_" => (Price::Other(equality_cost), cases!(|context| [ours, theirs] => ours.is_equal_to(theirs, context)?)),
        // A comparison that fails counts as a difference.
        "_!=_" => (
            Price::Comparison,
            cases!(|context| [ours, theirs] => {
                ours.is_equal_to(theirs, context).map(|is_equal| !is_equal).or_else(|failure| failure.into_value().map(|_| true))?
            }),
        ),
        "_<_" => (ordering, cases!(|context| [ours, theirs] => ours.compare(theirs, context)?.is_lt())),
        "_<=_" => (ordering, cases!(|context| [ours, theirs] => ours.compare(theirs, context)?.is_le())),
        "_>_" => (ordering, cases!(|context| [ours, theirs] => ours.compare(theirs, context)?.is_gt())),
        "_>=_" => (ordering, cases!(|context| [ours, theirs] => ours.compare(theirs, context)?.is_ge())),
        "_+_" => (if is_text { Price::BySizes(|sizes, _| pass(sizes[0] + sizes[1])) } else { UNIT }, add),
        "_-_" => (UNIT, subtract),
        "_*_" => (
            UNIT,
            cases!(|_|
                [Int(ours), Int(theirs)] => signed(ours.checked_mul(*theirs))?,
                [Uint(ours), Uint(theirs)] => unsigned(ours.checked_mul(*theirs))?,
                [Double(ours), Double(theirs)] => ours * theirs,
            ),
        ),
        "_/_" => (
            UNIT,
            cases!(|_|
                [Int(_), Int(0)] | [Uint(_), Uint(0)] => Failed(Failure::new("division by zero")),
                [Int(ours), Int(theirs)] => signed(ours.checked_div(*theirs))?,
                [Uint(ours), Uint(theirs)] => ours / theirs,
                [Double(ours), Double(theirs)] => ours / theirs,
            ),
        ),
        "_%_" => (
            UNIT,
            cases!(|_|
                [Int(_), Int(0)] | [Uint(_), Uint(0)] => Failed(Failure::new("modulus by zero")),
                [Int(ours), Int(theirs)] => signed(ours.checked_rem(*theirs))?,
                [Uint(ours), Uint(theirs)] => ours % theirs,
            ),
        ),
        "-_" => (
            UNIT,
            cases!(|_|
                [Int(number)] => signed(number.checked_neg())?,
                [Double(number)] => -number,
                [Duration(length)] => Duration(signed(length.checked_neg())?),
                [Bool(value)] => !value,
            ),
        ),
        "@in" => (
            if matches!(parameters, [_, Pattern::ListOf(_)]) {
                Price::Other(|arguments, context| arguments[1].size(context))
            } else {
                UNIT
            },
            cases!(|context|
                [wanted, List(list)] => list.contains(wanted, context)?,
                [key, Map(map)] => map.find(key, context)?.map(Value::checked).transpose()?.is_some(),
            ),
        ),
        "size" => {
            (UNIT, cases!(|context| [sized @ (String(_) | Bytes(_) | List(_) | Map(_))] => sized.size(context) as i64))
        }
        _ => return None,
    };
    Some(row)
}

/// `in` a constant list of plain values, which a server looks up in a table.
pub fn is_among_constants<'a>(arguments: &[Value<'a>], context: Context<'_>) -> Outcome<'a> {
    match arguments {
        [Bytes(_) | Format(_) | Semver(_), _] => Err(Failure::Crash("runtime error: hash of unhashable type")),
        [wanted, List(list)] => list.contains(wanted, context).map(Bool),
        _ => Err(Failure::no_such_overload()),
    }
}

fn equality_cost(arguments: &[Value<'_>], context: Context<'_>) -> u64 {
    if matches!(arguments[0], Url(_) | Quantity { .. } | Ip(_) | Cidr(..) | Format(_) | Semver(_)) {
        1
    } else {
        Price::Comparison.of(arguments, None, context)
    }
}

pub(super) fn signed(number: Option<i64>) -> Result<i64, Failure> {
    number.ok_or_else(|| Failure::new("integer overflow"))
}

pub(super) fn unsigned(number: Option<u64>) -> Result<u64, Failure> {
    number.ok_or_else(|| Failure::new("unsigned integer overflow"))
}

pub(super) fn add<'a>(arguments: &[Value<'a>], context: Context<'_>) -> Outcome<'a> {
    Ok(match arguments {
        [Int(ours), Int(theirs)] => Int(signed(ours.checked_add(*theirs))?),
        [Uint(ours), Uint(theirs)] => Uint(unsigned(ours.checked_add(*theirs))?),
        [Double(ours), Double(theirs)] => Double(ours + theirs),
        [String(ours), String(theirs)] => {
            context.effort.hold(ours.len() + theirs.len()).map(|()| [&**ours, theirs].concat())?.into()
        }
        [Bytes(ours), Bytes(theirs)] => {
            Bytes(context.effort.hold(ours.len() + theirs.len()).map(|()| [&**ours, theirs].concat())?.into())
        }
        [List(ours), List(theirs)] => List(ours.plus(theirs, context)?),
        [Duration(ours), Duration(theirs)] => Duration(signed(ours.checked_add(*theirs))?),
        [Timestamp(start), Duration(length)] | [Duration(length), Timestamp(start)] => {
            time::later(*start, (*length).into())?
        }
        [_, Failed(failure)] => return Err(failure.clone()),
        _ => return Err(Failure::no_such_overload()),
    })
}

fn subtract<'a>(arguments: &[Value<'a>], _: Context<'_>) -> Outcome<'a> {
    Ok(match arguments {
        [Int(ours), Int(theirs)] => Int(signed(ours.checked_sub(*theirs))?),
        [Uint(ours), Uint(theirs)] => Uint(unsigned(ours.checked_sub(*theirs))?),
        [Double(ours), Double(theirs)] => Double(ours - theirs),
        [Duration(ours), Duration(theirs)] => Duration(signed(ours.checked_sub(*theirs))?),
        [Timestamp(start), Duration(length)] => time::later(*start, -i128::from(*length))?,
        [Timestamp(ours), Timestamp(theirs)] => Duration(signed((ours.instant() - theirs.instant()).try_into().ok())?),
        _ => return Err(Failure::no_such_overload()),
    })
}
