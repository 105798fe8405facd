//! Merges into a schema a branch that every value must match too.

use serde_json::{Value, json};

use crate::dialect::disturb_each_other;
use crate::edit::{declare, is_bare_object, push, take};
use crate::keywords::{ADDITIONAL, ANNOTATIONS, INT_OR_STRING, PRESERVE, VALIDATIONS};
use crate::types::Types;
use crate::{ReadFields, entries};

/// Says whether null passes a schema, which depends on the dialect.
pub type NullTest = fn(&Value) -> bool;

/// Moves all that the schema can take, and returns the rest. Whether the schema itself is nullable stays as it is.
pub fn absorb(schema: &mut Value, branch: &Value, takes_null: NullTest) -> Value {
    let mut rest = json!({});
    let types = Types::declared(schema) & Types::declared(branch);
    if types == Types::NONE {
        push(schema, "allOf", json!({"not": {}}));
    }
    let held =
        Vec::from_iter(entries(branch).map(|(key, _)| key).filter(|key| disturb_each_other(schema, branch, key)));
    for (key, value) in entries(branch).filter(|(key, _)| branch.has_nonzero(key)) {
        match key.as_str() {
            "type" | INT_OR_STRING => drop(declare(schema, types)),
            "nullable" => {}
            _ if held.contains(&key) => rest[key] = value.clone(),
            // Null fails every enum, but skips junctors.
            "enum" if schema.flag("nullable") && !schema.has_nonzero(key) => rest[key] = value.clone(),
            _ if !schema.has_nonzero(key) => schema[key] = value.clone(),
            _ if schema[key] == *value || key == "default" || ANNOTATIONS.contains(&key.as_str()) => {}
            "required" | "allOf" | VALIDATIONS => {
                // A repeat does no harm, so a long list is not searched for one.
                let is_known = |member: &&Value| schema.list(key).iter().take(256).any(|known| known == *member);
                let new: Vec<_> = branch.list(key).iter().filter(|member| !is_known(member)).cloned().collect();
                new.into_iter().for_each(|member| push(schema, key, member));
            }
            "properties" if schema[key].is_object() => {
                entries(value).for_each(|(name, child)| add_to_child(&mut schema[key][name], child, takes_null))
            }
            "items" | ADDITIONAL if schema[key].is_object() && value.is_object() => {
                add_to_child(&mut schema[key], value, takes_null)
            }
            ADDITIONAL if *value == true || schema[key] == false => {}
            // Left behind without its own fields, it would be about all of them.
            ADDITIONAL if branch.has_members("properties") || value.is_object() => schema[key] = value.clone(),
            _ => rest[key] = value.clone(),
        }
    }
    rest
}

fn add_to_child(child: &mut Value, more: &Value, takes_null: NullTest) {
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
pub fn absorb_all_of(schema: &mut Value, takes_null: NullTest, is_chosen: impl Fn(usize, &Value) -> bool) {
    let branches = schema.list("allOf").to_vec();
    schema["allOf"] = json!([]);
    for (index, branch) in branches.into_iter().enumerate() {
        let rest = if is_chosen(index, &branch) { absorb(schema, &branch, takes_null) } else { branch };
        if entries(&rest).next().is_some() {
            push(schema, "allOf", rest);
        }
    }
    if !schema.has_nonzero("allOf") {
        take(schema, "allOf");
    }
}
