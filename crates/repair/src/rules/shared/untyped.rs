//! Schemas without a type.

use crdfix_schema::edit::{conjoin, declare, set_null, take};
use crdfix_schema::keywords::{ADDITIONAL, LIST_TYPE, MAP_TYPE, PRESERVE};
use crdfix_schema::types::Types;
use crdfix_schema::{ReadFields, Role, entries, probes};
use serde_json::{Value, json};

use crate::rule::Plan;

pub const NULL_ITEMS: &str = "the refusal of null as an item";

/// Declares the type that the checks of a schema imply, if there is one. Otherwise marks it to keep any value.
pub fn declare_implied_type(schema: &mut Value, plan: &Plan) -> bool {
    let implied = Types::admitted(schema);
    let is_typed = implied != Types::ALL && declare(schema, implied);
    if !is_typed || (plan.prunes && schema["type"] == "object" && !schema.has(ADDITIONAL)) {
        schema[PRESERVE] = true.into();
    }
    if Types::declared(schema) != Types::STRING && !plan.was_taken_loosely() {
        confine_format(schema);
    }
    is_typed
}

/// For a schema without a type. A server drops such a null from an object, but only an enum keeps it out of a list.
pub fn lets_null_slip(schema: &Value, role: Role) -> bool {
    role == Role::Item && !schema.flag("nullable") && !schema.has_nonzero("enum")
}

/// Without `type: string`, a format refuses numbers, booleans and objects. In JSON Schema it lets them pass.
pub fn confine_format(schema: &mut Value) {
    let is_of_numbers = |name: &str| name.contains("int") || matches!(name, "float" | "double");
    if schema.text("format").is_some_and(|name| !is_of_numbers(name)) {
        let format = take(schema, "format");
        conjoin(schema, "anyOf", json!([probes::refusing(Types::STRING), {"format": format}]));
    }
}

/// One schema for the values of several, with the type that CEL needs if they have one.
pub fn union_of(kinds: &[Value], plan: &Plan) -> Value {
    let mut union = match kinds {
        [only] => only.clone(),
        _ if kinds.iter().any(crdfix_schema::dialect::takes_everything) => json!({}),
        _ => json!({"anyOf": kinds}),
    };
    let (takes_null, types) = (kinds.iter().any(|kind| plan.takes_null(kind)), Types::admitted(&union));
    if plan.is_structural && Types::declared(&union) == Types::ALL && types != Types::ALL && declare(&mut union, types)
    {
        set_null(&mut union, takes_null);
        let is_free_form = |kind: &Value| !kind.has_members("properties") && !kind.has(ADDITIONAL);
        if plan.prunes && types == Types::OBJECT && kinds.len() > 1 && kinds.iter().any(is_free_form) {
            union[PRESERVE] = true.into();
        }
    }
    union
}

/// The one type that the keywords of a schema are about.
pub fn suggested_type(schema: &Value) -> Option<&'static str> {
    let about = |keyword: &str| match keyword {
        LIST_TYPE => Some(Types::ARRAY),
        MAP_TYPE => Some(Types::OBJECT),
        _ => Types::constrained_by(keyword),
    };
    Types::union(entries(schema).filter_map(|(keyword, _)| about(keyword))).name()
}
