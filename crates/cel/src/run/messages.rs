//! The messages that Protocol Buffers brings along. Most stand for a plain value.

use crdfix_gocompat::durations::SECOND;
use crdfix_gocompat::timestamps::Time;

use crate::value::{Entries, Failure, Outcome, Value};

pub(super) fn build<'a>(name: &str, fields: &[(&str, Value<'a>)]) -> Outcome<'a> {
    let field = |wanted: &str, zero: Value<'a>| match fields.iter().rfind(|(name, _)| *name == wanted) {
        None => Ok(zero),
        Some((_, value)) if value.type_name() == zero.type_name() => Ok(value.clone()),
        Some((_, value)) => Err(Failure::new(format!("field type conversion error from '{}'", value.type_name()))),
    };
    let within = |value: Value<'a>, least: i128, most: i128| match value.as_whole_number() {
        Some(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(Failure::new("integer overflow")),
    };
    let small = |name| within(field(name, Value::Int(0))?, i32::MIN.into(), i32::MAX.into());
    let nanoseconds = || {
        Ok::<_, Failure>(
            within(field("seconds", Value::Int(0))?, i128::MIN, i128::MAX)? * i128::from(SECOND) + small("nanos")?,
        )
    };
    match name.rsplit('.').next().unwrap_or_default() {
        "Duration" => Ok(Value::Duration(nanoseconds()?.clamp(i64::MIN.into(), i64::MAX.into()) as i64)),
        "Timestamp" => nanoseconds().map(|instant| Time::default().moved_to(instant).into()),
        "Int32Value" => Ok(Value::Int(small("value")? as i64)),
        "Int64Value" => field("value", Value::Int(0)),
        "UInt32Value" => Ok(Value::Uint(within(field("value", Value::Uint(0))?, 0, u32::MAX.into())? as u64)),
        "UInt64Value" => field("value", Value::Uint(0)),
        "FloatValue" => Ok(f64::from(field("value", 0.0.into())?.as_double().unwrap_or_default() as f32).into()),
        "DoubleValue" => field("value", 0.0.into()),
        "BytesValue" => field("value", Value::Bytes([].into())),
        "ListValue" => field("values", Vec::new().into()),
        "Struct" => field("fields", Entries::default().into()),
        "Value" => {
            Ok(fields.last().filter(|(name, _)| *name != "null_value").map_or(Value::Null, |(_, value)| value.clone()))
        }
        _ => Ok(Value::Empty),
    }
}
