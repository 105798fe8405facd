//! Edits of schemas as values, for the repairs that rework a whole node.

use serde_json::{Value, json};

use crate::dialect::admits_null;
use crate::keywords::{ADDITIONAL, INT_OR_STRING, JUNCTORS, PRESERVE};
use crate::types::Types;
use crate::{ReadFields, children_mut};

pub fn take(schema: &mut Value, key: &str) -> Option<Value> {
    schema.as_object_mut()?.shift_remove(key).filter(|value| !value.is_null())
}

pub fn push(schema: &mut Value, key: &str, member: Value) {
    match &mut schema[key] {
        Value::Array(members) => members.push(member),
        other => *other = json!([member]),
    }
}

/// Adds a check: as a keyword if that is free, else in `allOf`.
pub fn conjoin(schema: &mut Value, keyword: &str, argument: Value) {
    if schema.has_nonzero(keyword) {
        push(schema, "allOf", json!({keyword: argument}))
    } else {
        schema[keyword] = argument
    }
}

/// Declares the types, if a structural schema can say them.
pub fn declare(schema: &mut Value, types: Types) -> bool {
    match types.name() {
        _ if Types::declared(schema) == types => {}
        Some(name) => {
            take(schema, INT_OR_STRING);
            schema["type"] = name.into();
        }
        None if types == Types::INT_OR_STRING => {
            take(schema, PRESERVE);
            schema[INT_OR_STRING] = true.into();
        }
        None => return false,
    }
    true
}

/// Removes `type`. Without one, a format refuses every value but strings and lists, so it goes too, and is returned.
pub fn drop_type(schema: &mut Value) -> Option<Value> {
    take(schema, "type");
    take(schema, "format")
}

/// Makes the schema nullable. Null fails every `enum` but skips junctors, so that moves into `allOf`.
pub fn admit_null(schema: &mut Value) {
    schema["nullable"] = true.into();
    if schema.has_nonzero("enum") {
        let members: Vec<_> = schema.list("enum").iter().filter(|member| !member.is_null()).cloned().collect();
        take(schema, "enum");
        push(schema, "allOf", if members.is_empty() { json!({"not": {}}) } else { json!({"enum": members}) });
    }
}

pub fn set_null(schema: &mut Value, passes: bool) {
    if passes {
        return admit_null(schema);
    }
    take(schema, "nullable");
    // It would be taken for a sign that null is meant to pass.
    if Types::declared(schema) == Types::ALL && schema.list("enum").contains(&Value::Null) {
        admit_null(schema);
        take(schema, "nullable");
    }
}

/// Marks a schema to keep undeclared fields. Without a type it then passes for settled, so null is seen to as well.
pub fn preserve(schema: &mut Value) {
    if !schema.flag(PRESERVE) && Types::declared(schema) == Types::ALL && admits_null(schema) {
        admit_null(schema);
    }
    schema[PRESERVE] = true.into();
}

/// Whether pruning would empty an object of this schema.
pub fn is_bare_object(schema: &Value) -> bool {
    let shaping = ["properties", ADDITIONAL, "patternProperties", "$ref", PRESERVE, "allOf", "anyOf", "oneOf"];
    schema["type"] == "object" && !shaping.iter().any(|keyword| schema.has_nonzero(keyword))
}

/// Marks the objects that a repair has declared, wherever pruning would take from them what the schema allowed.
///
/// `old` is the schema before the repair, or null if no server ever took it. With `was_free`, anything was kept here.
pub fn keep_free_form(schema: &mut Value, old: &Value, was_free: bool) {
    let (is_new, types) = (Types::declared(old) == Types::ALL, Types::declared(schema));
    // `additionalProperties: true` would keep the keys, but empty the objects under them.
    let is_open = schema[ADDITIONAL] == true && (is_new || old[ADDITIONAL] != true);
    if is_open {
        take(schema, ADDITIONAL);
        preserve(schema);
    }
    let may_have_fields = types == Types::OBJECT || (types == Types::ALL && JUNCTORS.iter().any(|key| schema.has(key)));
    if (is_new && is_bare_object(schema)) || (was_free && may_have_fields && !schema.has(ADDITIONAL)) {
        preserve(schema);
    }
    let is_free =
        was_free || schema.flag(PRESERVE) || (types == Types::ALL && !JUNCTORS.iter().any(|key| schema.has(key)));
    children_mut(schema, |step, child| {
        let Some(old) = step.declaration(old).filter(|_| !step.is_junctor()) else { return };
        if child != old {
            keep_free_form(child, old, is_free && !old.is_object());
        }
    });
}
