//! From one type to another.

use crdfix_gocompat::durations::{self, SECOND};
use crdfix_gocompat::numbers::{PAST_INT64, parse_float};
use crdfix_gocompat::spelling;
use crdfix_gocompat::timestamps::Time;

use super::operators::{signed, unsigned};
use super::price::{ONE_PASS, Price, UNIT};
use super::{Resolved, Row, Run, time};
use crate::value::Value::*;
use crate::value::{Context, Failure, Outcome, Value};

pub fn is_conversion(name: &str) -> bool {
    matches!(name, "bool" | "int" | "uint" | "double" | "string" | "bytes" | "duration" | "timestamp" | "dyn" | "type")
}

pub(super) fn find(call: Resolved<'_>) -> Row {
    let copies = call
        .overload
        .is_some_and(|overload| overload.parameters.iter().all(|only| only.is_text() && *only != overload.result));
    let copying = if copies { ONE_PASS } else { UNIT };
    let row: (Price, Run) = match call.name {
        "dyn" => (UNIT, cases!(|_| [value] => value.clone())),
        "type" => {
            (UNIT, cases!(|_| [Untyped(_)] => Failed(Failure::no_such_overload()), [value] => Type(value.type_name())))
        }
        "bool" => (
            UNIT,
            cases!(|context| [Bool(value)] => *value, [String(text)] => parsed(text, "bool", context, parse_bool)?),
        ),
        "int" => (
            UNIT,
            cases!(|context|
                [Int(number) | Duration(number)] => *number,
                [Uint(number)] => signed((*number).try_into().ok())?,
                [Double(number)] => signed((number.abs() < PAST_INT64).then_some(*number as i64))?,
                [String(text)] => parsed(text, "int", context, |text| text.parse::<i64>().ok())?,
                [Timestamp(time)] => time.seconds,
            ),
        ),
        "uint" => (
            UNIT,
            cases!(|context|
                [Uint(number)] => *number,
                [Int(number)] => unsigned((*number).try_into().ok())?,
                [Double(number)] => unsigned((0.0..2.0 * PAST_INT64).contains(number).then_some(*number as u64))?,
                [String(text)] => parsed(text, "uint", context, |text| text.parse::<u64>().ok().filter(|_| !text.starts_with('+')))?,
            ),
        ),
        "double" => (
            UNIT,
            cases!(|context|
                [String(text)] => parsed(text, "double", context, parse_float)?,
                [number] => number.as_double().ok_or_else(Failure::no_such_overload)?,
            ),
        ),
        "string" => (copying, cases!(|context| [value] => to_string(value, context)?)),
        "bytes" => (
            copying,
            cases!(|context|
                [Bytes(bytes)] => Bytes(bytes.clone()),
                [String(text)] => Bytes(context.effort.hold(text.len()).map(|()| text.as_bytes().into())?),
            ),
        ),
        "duration" => (
            UNIT,
            cases!(|context|
                [Duration(length)] => Duration(*length),
                [String(text)] => Duration(parsed(text, "google.protobuf.Duration", context, durations::parse)?),
            ),
        ),
        "timestamp" => (
            UNIT,
            cases!(|context|
                [Timestamp(time)] => *time,
                [Int(seconds)] => time::later(Time::at(*seconds), 0)?,
                [String(text)] => time::later(parsed(text, "google.protobuf.Timestamp", context, Time::of_rfc_3339)?, 0)?,
            ),
        ),
        _ => return None,
    };
    Some(row)
}

fn parsed<T>(text: &str, wanted: &str, context: Context<'_>, parse: fn(&str) -> Option<T>) -> Result<T, Failure> {
    context.effort.hold(text.len())?;
    parse(text).ok_or_else(|| Failure::new(format!("type conversion error from 'string' to '{wanted}'")))
}

fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

pub(super) fn to_string<'a>(value: &Value<'a>, context: Context<'_>) -> Outcome<'a> {
    Ok(Value::from(match value {
        String(_) => return Ok(value.clone()),
        Bool(value) => value.to_string(),
        Int(number) => number.to_string(),
        Uint(number) => number.to_string(),
        Double(number) => spelling::float(*number),
        Bytes(bytes) => {
            context.effort.hold(bytes.len())?;
            str::from_utf8(bytes)
                .map_err(|_| Failure::new("invalid UTF-8 in bytes, cannot convert to string"))?
                .to_owned()
        }
        Duration(length) => format!("{}s", (length / SECOND) as f64 + (length % SECOND) as f64 / 1e9),
        Timestamp(time) => time.to_string(),
        Ip(address) => address.to_string(),
        Cidr(address, bits) => format!("{address}/{bits}"),
        _ => return Err(Failure::no_such_overload()),
    }))
}
