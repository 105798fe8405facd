//! Checks of a type for where `type` may not stand.
//!
//! A keyword checks only the values of its own type. So impossible bounds refuse exactly one type, and their negation
//! demands it.

use serde_json::{Value, json};

use crate::edit::{conjoin, push};
use crate::types::Types;

/// Refuses the values of one type, and takes all others.
pub fn refusing(types: Types) -> Value {
    match types {
        Types::STRING => json!({"minLength": 1, "maxLength": 0}),
        Types::ARRAY => json!({"minItems": 1, "maxItems": 0}),
        Types::OBJECT => json!({"minProperties": 1, "maxProperties": 0}),
        Types::BOOLEAN => json!({"not": {"enum": [true, false]}}),
        _ => json!({"minimum": 1, "maximum": 0}),
    }
}

/// Adds the checks by which, of the `possible` types, only the `wanted` ones pass. Null skips them.
pub fn demand(schema: &mut Value, wanted: Types, possible: Types) {
    let kinds = [Types::STRING, Types::NUMBER, Types::BOOLEAN, Types::ARRAY, Types::OBJECT];
    let (kept, refused): (Vec<_>, Vec<_>) =
        kinds.into_iter().filter(|it| it.meets(possible)).partition(|it| it.meets(wanted));
    let demanding =
        |kind| if kind == Types::BOOLEAN { json!({"enum": [true, false]}) } else { json!({"not": refusing(kind)}) };
    match kept[..] {
        _ if refused.is_empty() => {}
        [] => conjoin(schema, "not", json!({})),
        [only] if only == Types::BOOLEAN => push(schema, "allOf", demanding(only)),
        [only] => conjoin(schema, "not", refusing(only)),
        _ => conjoin(schema, "anyOf", kept.into_iter().map(demanding).collect()),
    }
    if wanted & Types::NUMBER == Types::INTEGER && Types::NUMBER.is_within(possible) && schema["multipleOf"] != 1 {
        conjoin(schema, "multipleOf", json!(1));
    }
}

/// Takes only the objects in which a field is null.
pub fn null_in(name: &str, possible: Types) -> Value {
    let mut probe = json!({"required": [name], "properties": {name: {"not": {}}}});
    demand(&mut probe, Types::OBJECT, possible);
    probe
}
