//! What a server takes from a value, and adds to it, before it stores it.

use serde_json::Value;

use crate::ReadFields;
use crate::keywords::{ADDITIONAL, EMBEDDED, PRESERVE};
use crate::validate::field_schema;

/// Whether a resource keeps this field of its own, declared or not.
pub fn is_never_pruned(name: &str) -> bool {
    matches!(name, "apiVersion" | "kind" | "metadata")
}

/// Removes the fields that a server would prune.
pub fn prune(schema: &Value, value: &mut Value, is_resource: bool) {
    prune_within(schema, value, is_resource, false);
}

fn prune_within(schema: &Value, value: &mut Value, is_resource: bool, in_preserved_list: bool) {
    let preserves = in_preserved_list || schema.flag(PRESERVE);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| prune_within(&schema["items"], item, false, preserves)),
        Value::Object(map) => map.retain(|key, member| {
            if (is_resource || schema.flag(EMBEDDED)) && is_never_pruned(key) {
                return true;
            }
            let declared = schema["properties"].schema(key).or_else(|| schema.field(ADDITIONAL));
            declared.inspect(|declared| prune_within(declared, member, false, false)).is_some() || preserves
        }),
        _ => {}
    }
}

/// Fills in the defaults of missing fields, at every depth.
pub fn apply_defaults(schema: &Value, value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| apply_defaults(&schema["items"], item)),
        Value::Object(map) => {
            for (name, default) in
                schema.members("properties").filter_map(|(name, field)| Some((name, field.field("default")?)))
            {
                map.entry(name).or_insert_with(|| default.clone());
            }
            for (key, member) in map {
                field_schema(schema, key).inspect(|declared| apply_defaults(declared, member));
            }
        }
        _ => {}
    }
}
