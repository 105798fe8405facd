//! In JSON Schema, a check that names a field also allows it. A server prunes it first, unless it is declared.

use crdfix_schema::dialect::takes_nothing;
use crdfix_schema::edit::{preserve, take};
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING, PRESERVE};
use crdfix_schema::types::Types;
use crdfix_schema::{ReadFields, any_schema, children, children_mut, is_never_pruned};
use serde_json::{Value, json};

/// Declares what `checks`, or a branch of it, allows and `declared` would prune.
pub fn keep_allowed_data(declared: &mut Value, checks: &Value, is_root: bool) {
    keep_own(declared, checks, is_root);
    children(checks, |step, branch| {
        if step.is_junctor() {
            keep_all(declared, branch, is_root);
        }
    });
}

/// Has an object keep the fields that it does not declare.
pub fn keep_others(declared: &mut Value) {
    if declared.schema(ADDITIONAL).is_none()
        && !declared.flag(INT_OR_STRING)
        && Types::declared(declared).meets(Types::OBJECT)
    {
        // `additionalProperties: true` would keep the keys, but empty the objects under them.
        if declared[ADDITIONAL] == true {
            take(declared, ADDITIONAL);
        }
        preserve(declared);
    }
}

/// For a schema that a guess applies to values of which the author said nothing.
pub fn keep_all_fields(schema: &mut Value) {
    if schema.has_members("properties") || schema.has_nonzero("required") {
        keep_others(schema);
    }
    children_mut(schema, |_, child| keep_all_fields(child));
}

/// Whether a check speaks of fields, at any depth.
pub fn names_fields(checks: &Value) -> bool {
    any_schema(checks, &|it| ["properties", "required", ADDITIONAL, PRESERVE].iter().any(|key| it.has(key)))
}

fn keep_own(declared: &mut Value, checks: &Value, is_root: bool) {
    checks.list("enum").iter().for_each(|member| keep_value(declared, member, is_root));
    let is_resource = is_root || declared.flag(EMBEDDED);
    for name in checks.strings("required").filter(|name| !(is_resource && is_never_pruned(name))) {
        field_of(declared, name);
    }
}

/// The same for a schema that is not `declared` itself, with all that lies inside it.
pub fn keep_all(declared: &mut Value, checks: &Value, is_root: bool) {
    if !declared.is_object() || !checks.is_object() || takes_nothing(checks) {
        return;
    }
    keep_allowed_data(declared, checks, is_root);
    let is_resource = is_root || declared.flag(EMBEDDED);
    for (name, inner) in checks.members("properties").filter(|(name, _)| !(is_resource && is_never_pruned(name))) {
        field_of(declared, name).into_iter().for_each(|field| keep_all(field, inner, false));
    }
    if let Some((items, inner)) = declared.get_mut("items").zip(checks.schema("items")) {
        keep_all(items, inner, false);
    }
    if checks.flag(PRESERVE) {
        keep_others(declared);
    }
    if let Some(values) = checks.field(ADDITIONAL).filter(|values| !takes_nothing(values) || values.flag("nullable")) {
        keep_others(declared);
        let named = declared.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
        named.filter(|(name, _)| !checks["properties"].has(name)).for_each(|(_, field)| keep_all(field, values, false));
        declared.get_mut(ADDITIONAL).into_iter().for_each(|own| keep_all(own, values, false));
    }
}

fn keep_value(declared: &mut Value, value: &Value, is_root: bool) {
    let is_resource = is_root || declared.flag(EMBEDDED);
    for (name, member) in crdfix_schema::entries(value).filter(|(name, _)| !(is_resource && is_never_pruned(name))) {
        field_of(declared, name).into_iter().for_each(|field| keep_value(field, member, false));
    }
    if let Some((items, members)) = declared.get_mut("items").zip(value.as_array()) {
        members.iter().for_each(|member| keep_value(items, member, false));
    }
}

/// The schema of a field, which is declared if it would be pruned. `None` if none applies.
fn field_of<'a>(declared: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    let prunes = declared["type"] == "object"
        && !declared.flag(PRESERVE)
        && !declared.has(ADDITIONAL)
        && !declared.flag(INT_OR_STRING);
    if prunes && !declared.has_members("properties") {
        declared[PRESERVE] = true.into();
    } else if prunes && !declared["properties"].has(name) {
        declared["properties"][name] = json!({PRESERVE: true, "nullable": true});
    }
    let field = if declared["properties"].has(name) {
        declared.get_mut("properties")?.get_mut(name)
    } else {
        declared.get_mut(ADDITIONAL)
    };
    field.filter(|field| field.is_object())
}
