//! Where JSON Schema and Kubernetes' schemas part ways.

use serde_json::{Value, json};

use crate::fields::{self, KEYWORDS};
use crate::keywords::{ADDITIONAL, INT_OR_STRING, PRESERVE};
use crate::types::is_int_or_string_union;
use crate::{ReadFields, Step, children, entries};

/// The keywords that only make sense together. A schema that takes one from another must take all or none.
pub const COMPANIONS: [&[&str]; 4] = [
    &["maximum", "exclusiveMaximum"],
    &["minimum", "exclusiveMinimum"],
    &["contains", "minContains", "maxContains"],
    &["if", "then", "else"],
];

/// What a schema was written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    Kubernetes,
    /// It has keywords of JSON Schema that a server drops, so it may have been in use without them.
    Mixed,
    /// It has what no server takes, so it can only mean what JSON Schema says.
    JsonSchema,
}

impl Dialect {
    /// `is_structural` says that a server would have refused the schema unless it was.
    pub fn of(schema: &Value, is_structural: bool) -> Dialect {
        Dialect::of_part(schema, schema, is_structural)
    }

    /// `declared` is the schema itself, or the one of which it is a branch.
    fn of_part(schema: &Value, declared: &Value, is_structural: bool) -> Dialect {
        let of_keyword = |(key, value): (&String, _)| Dialect::of_keyword(schema, declared, key, value, is_structural);
        let mut dialect = entries(schema).map(of_keyword).max().unwrap_or(Dialect::Kubernetes);
        children(schema, |step, child| {
            // A server never looks into a keyword that it drops.
            let is_dropped = matches!(
                step,
                Step::Keyword(_) | Step::Member("$defs" | "dependentSchemas", _) | Step::Element("prefixItems", _)
            );
            if dialect < Dialect::JsonSchema && !is_dropped {
                let declared = if step.is_junctor() { declared } else { child };
                dialect = dialect.max(Dialect::of_part(child, declared, is_structural));
            }
        });
        dialect
    }

    fn of_keyword(schema: &Value, declared: &Value, key: &str, value: &Value, is_structural: bool) -> Dialect {
        let branches = value.as_array().map_or(&[][..], Vec::as_slice);
        let has_typed_branch = || is_structural && branches.iter().any(|branch| branch.has_nonzero("type"));
        let is_refused = match key {
            // To a server it is absent, so a schema that it takes whole may have it.
            _ if value.is_null() => false,
            "type" => value.is_array() || value == "null",
            "properties" => entries(value).any(|(_, property)| property.is_boolean()),
            "items" if value.is_boolean() => return Dialect::Mixed,
            "items" => !branches.is_empty(),
            ADDITIONAL => (value == false || value.is_object()) && schema.has_members("properties"),
            "allOf" | "anyOf" | "oneOf" => {
                branches.iter().any(Value::is_boolean)
                    || (has_typed_branch() && !is_union_of_kubernetes(key, branches, declared))
            }
            "not" => value.is_boolean(),
            "exclusiveMinimum" | "exclusiveMaximum" => value.is_number(),
            "$schema" => is_structural && schema.has_nonzero(key),
            "$ref" | "uniqueItems" | "patternProperties" | "dependencies" | "additionalItems" => {
                schema.has_nonzero(key)
            }
            "prefixItems" => {
                // The keyword is dropped, but a structural list must have `items`.
                let lacks_items = is_structural && schema["type"] == "array" && !schema["items"].is_object();
                if schema.has_nonzero(key) && !lacks_items {
                    return Dialect::Mixed;
                }
                schema.has_nonzero(key)
            }
            "const"
            | "if"
            | "then"
            | "else"
            | "contains"
            | "minContains"
            | "maxContains"
            | "propertyNames"
            | "dependentRequired"
            | "dependentSchemas"
            | "unevaluatedItems"
            | "unevaluatedProperties"
            | "$dynamicRef"
            | "$recursiveRef" => return Dialect::Mixed,
            _ => false,
        };
        if is_refused { Dialect::JsonSchema } else { Dialect::Kubernetes }
    }
}

/// Keys that a server drops make the union one of JSON Schema, unless the server would take the field without them.
fn is_union_of_kubernetes(junctor: &str, branches: &[Value], declared: &Value) -> bool {
    let is_plain = |branch: &Value| {
        entries(branch).all(|(key, _)| fields::find(KEYWORDS, key).is_some() || !branch.has_nonzero(key))
    };
    let is_typed = ["type", INT_OR_STRING, PRESERVE].iter().any(|key| declared.has_nonzero(key));
    is_int_or_string_union(branches) && ((is_typed && junctor == "anyOf") || branches.iter().all(is_plain))
}

/// Whether null passes a schema as JSON Schema has it: through junctors and enums too. `nullable` has the last word.
pub fn admits_null(schema: &Value) -> bool {
    let is_member = schema.get("enum").and_then(Value::as_array).is_none_or(|members| members.contains(&Value::Null));
    if schema.flag("nullable") || !schema.is_object() {
        return is_member && *schema != false;
    }
    let has_type = match &schema["type"] {
        Value::Array(names) => names.iter().any(|name| name.is_null() || name == "null"),
        Value::String(name) if !name.is_empty() => name == "null",
        _ => !schema.flag(INT_OR_STRING),
    };
    let passing = |junctor| schema.list(junctor).iter().filter(|branch| admits_null(branch)).count();
    has_type
        && is_member
        && schema.get("const").is_none_or(Value::is_null)
        && schema.list("allOf").iter().all(admits_null)
        && (!schema.has_nonzero("anyOf") || passing("anyOf") > 0)
        && (!schema.has_nonzero("oneOf") || passing("oneOf") == 1)
        && !schema.field("not").is_some_and(admits_null)
        && schema.field("if").is_none_or(|test| admits_null(&schema[if admits_null(test) { "then" } else { "else" }]))
}

/// With `true` and `false` spelled out. `None` for what is no schema.
pub fn as_schema(value: &Value) -> Option<Value> {
    match value {
        Value::Bool(true) => Some(json!({})),
        Value::Bool(false) => Some(json!({"not": {}})),
        _ => value.is_object().then(|| value.clone()),
    }
}

/// Whether it plainly checks nothing.
pub fn takes_everything(schema: &Value) -> bool {
    let is_remark = |(key, _): (&String, &Value)| crate::keywords::ANNOTATIONS.contains(&key.as_str());
    *schema == true || (schema.is_object() && entries(schema).all(is_remark))
}

/// Whether it plainly refuses every value, null apart.
pub fn takes_nothing(schema: &Value) -> bool {
    *schema == false || schema.field("not").is_some_and(|negated| negated.as_object().is_some_and(|it| it.is_empty()))
}

/// Whether two schemas would mean something else if their keywords stood in one, although none is in both.
pub fn disturb_each_other(first: &Value, second: &Value, keyword: &str) -> bool {
    let has_any = |schema: &Value, keywords: &[&str]| keywords.iter().any(|key| schema.has_nonzero(key));
    let either = |disturbs: &dyn Fn(&Value, &Value) -> bool| disturbs(first, second) || disturbs(second, first);
    match keyword {
        "properties" | "patternProperties" | ADDITIONAL => either(&|ours, theirs| {
            let names_another = theirs.members("properties").any(|(name, _)| !ours["properties"].has(name));
            (ours.has_members("patternProperties") && has_any(theirs, &["patternProperties", ADDITIONAL]))
                || (names_another && (ours.schema(ADDITIONAL).is_some() || ours.has_members("patternProperties")))
        }),
        "items" | "additionalItems" | "prefixItems" => either(&|ours, theirs| {
            let is_tuple = ours["items"].is_array() || has_any(ours, &["prefixItems", "additionalItems"]);
            is_tuple && has_any(theirs, &["items", "additionalItems", "prefixItems"])
        }),
        _ => COMPANIONS.iter().filter(|group| group.contains(&keyword)).any(|group| {
            has_any(first, group) && has_any(second, group) && group.iter().any(|key| first[key] != second[key])
        }),
    }
}
