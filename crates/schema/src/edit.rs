//! Edits of schemas as values, for the repairs that rework a whole node.

use serde_json::{Value, json};

use crate::keywords::{ADDITIONAL, ANNOTATIONS, INT_OR_STRING, JUNCTORS, PRESERVE, VALIDATIONS};
use crate::types::{Types, takes_null};
use crate::{ReadFields, children_mut, entries};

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

/// Makes the schema nullable. Null fails every `enum` but skips junctors, so one that lists it moves into `allOf`.
pub fn admit_null(schema: &mut Value) {
    schema["nullable"] = true.into();
    if schema.list("enum").contains(&Value::Null) {
        let members: Vec<_> = schema.list("enum").iter().filter(|member| !member.is_null()).cloned().collect();
        take(schema, "enum");
        push(schema, "allOf", if members.is_empty() { json!({"not": {}}) } else { json!({"enum": members}) });
    }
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
    }
    let may_have_fields = types == Types::OBJECT || (types == Types::ALL && JUNCTORS.iter().any(|key| schema.has(key)));
    if is_open || (is_new && is_bare_object(schema)) || (was_free && may_have_fields && !schema.has(ADDITIONAL)) {
        schema[PRESERVE] = true.into();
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

/// Moves into a schema all that it can take of a branch which every value must match too. Returns the rest.
pub fn absorb(schema: &mut Value, branch: &Value) -> Value {
    let mut rest = json!({});
    if branch.flag("nullable") && Types::declared(schema) == Types::ALL {
        schema["nullable"] = true.into();
    }
    let types = Types::declared(schema) & Types::declared(branch);
    if types == Types::NONE {
        push(schema, "allOf", json!({"not": {}}));
    }
    // A bound and its exclusive flag move together or not at all.
    let clashes = |pair: [&str; 2]| {
        pair.iter().any(|key| schema.has_nonzero(key)) && pair.iter().any(|key| schema[key] != branch[key])
    };
    let held: Vec<_> = [["maximum", "exclusiveMaximum"], ["minimum", "exclusiveMinimum"]]
        .into_iter()
        .filter(|pair| clashes(*pair))
        .flatten()
        .collect();
    for (key, value) in entries(branch).filter(|(key, _)| branch.has_nonzero(key)) {
        match key.as_str() {
            "type" | INT_OR_STRING => drop(declare(schema, types)),
            "nullable" => {}
            _ if held.contains(&key.as_str()) => rest[key] = value.clone(),
            // Null fails every enum, but skips junctors.
            "enum" if schema.flag("nullable") && !schema.has_nonzero(key) => rest[key] = value.clone(),
            "properties" if schema.schema(ADDITIONAL).is_some() => rest[key] = value.clone(),
            _ if !schema.has_nonzero(key) => schema[key] = value.clone(),
            _ if schema[key] == *value || key == "default" || ANNOTATIONS.contains(&key.as_str()) => {}
            "required" | "allOf" | VALIDATIONS => {
                // A repeat does no harm, so a long list is not searched for one.
                let is_known = |member: &&Value| schema.list(key).iter().take(256).any(|known| known == *member);
                let new: Vec<_> = branch.list(key).iter().filter(|member| !is_known(member)).cloned().collect();
                new.into_iter().for_each(|member| push(schema, key, member));
            }
            "properties" if schema[key].is_object() => {
                entries(value).for_each(|(name, child)| add_to_child(&mut schema[key][name], child))
            }
            "items" | ADDITIONAL if schema[key].is_object() && value.is_object() => {
                add_to_child(&mut schema[key], value)
            }
            _ => rest[key] = value.clone(),
        }
    }
    rest
}

fn add_to_child(child: &mut Value, more: &Value) {
    if !child.is_object() {
        *child = more.clone();
    } else if child != more {
        // Null would skip `more` in its new place, so the child must refuse it.
        if takes_null(child) && !takes_null(more) {
            take(child, "nullable");
            let is_typed_now = Types::declared(child) == Types::ALL && declare(child, Types::own(more));
            if is_typed_now && is_bare_object(child) && is_bare_object(more) {
                child[PRESERVE] = true.into();
            }
        }
        push(child, "allOf", more.clone());
    }
}

/// Absorbs the members of `allOf` that pass the test.
pub fn absorb_all_of(schema: &mut Value, is_chosen: impl Fn(usize, &Value) -> bool) {
    let branches = schema.list("allOf").to_vec();
    schema["allOf"] = json!([]);
    for (index, branch) in branches.into_iter().enumerate() {
        let rest = if is_chosen(index, &branch) { absorb(schema, &branch) } else { branch };
        if entries(&rest).next().is_some() {
            push(schema, "allOf", rest);
        }
    }
    if !schema.has_nonzero("allOf") {
        take(schema, "allOf");
    }
}
