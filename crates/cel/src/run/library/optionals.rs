//! Values that may be absent.

use crdfix_gocompat::timestamps::Time;

use super::price::UNIT;
use super::{Resolved, Row, Run};
use crate::value::Value::*;
use crate::value::{Failure, Value};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let run: Run = match call.name {
        "optional.of" => cases!(|_| [value] => Some(value.clone())),
        "optional.ofNonZeroValue" => cases!(|_| [value] => (!is_zero(value)).then(|| value.clone())),
        "optional.none" => cases!(|_| [] => None),
        "hasValue" => cases!(|_| [Optional(value)] => value.is_some()),
        "value" => {
            cases!(|_| [Optional(value)] => value.as_deref().ok_or_else(|| Failure::new("optional.none() dereference"))?.clone())
        }
        "first" => cases!(|context| [List(list)] => (list.len() > 0).then(|| list.get(0, context))),
        "last" => cases!(|context| [List(list)] => list.len().checked_sub(1).map(|last| list.get(last, context))),
        "optional.unwrap" | "unwrapOpt" => cases!(|context| [List(list)] => {
            let unwrap = |item| match item {
                Optional(value) => value.map(|value| Ok(Value::clone(&value))),
                other => Some(Err(Failure::new(format!("value {} is not optional", other.shown())))),
            };
            list.to_vec(context)?.into_iter().filter_map(unwrap).collect::<Result<Vec<_>, _>>()?
        }),
        _ => return None,
    };
    Some((UNIT, run))
}

/// The lists and maps of a resource never count as zero.
fn is_zero(value: &Value<'_>) -> bool {
    match value {
        Null | Empty | Bool(false) | Int(0) | Uint(0) | Duration(0) => true,
        Double(number) => *number == 0.0,
        String(text) => text.is_empty(),
        Bytes(bytes) => bytes.is_empty(),
        Timestamp(time) => time.instant() == Time::at(*super::time::SECONDS.start()).instant(),
        List(list) => list.len() == 0 && list.schema().is_none(),
        Map(map) => map.len() == 0 && !matches!(map, crate::value::Map::Stored(_)),
        _ => false,
    }
}
