//! Boolean algebra on schemas, with the simplifications that keep a translated rule readable. `{}` is true.

use serde_json::{Map, Value, json};

use crdfix_schema::{ReadFields, entries};

fn is_true(schema: &Value) -> bool {
    entries(schema).next().is_none()
}

/// The value of a schema's only keyword, if it is this one.
fn only<'a>(schema: &'a Value, keyword: &str) -> Option<&'a Value> {
    schema.field(keyword).filter(|_| entries(schema).count() == 1)
}

fn is_false(schema: &Value) -> bool {
    only(schema, "not").is_some_and(is_true)
}

pub(super) fn negate(schema: Value) -> Value {
    only(&schema, "not").cloned().unwrap_or_else(|| json!({"not": schema}))
}

pub(super) fn property(name: &str, check: Value) -> Value {
    if is_true(&check) { check } else { json!({"properties": {name: check}}) }
}

pub(super) fn all_of(parts: Vec<Value>) -> Value {
    if parts.iter().any(is_false) {
        return negate(json!({}));
    }
    let (mut merged, mut rest) = (Map::new(), Vec::new());
    for part in parts {
        let clashes = |(key, _): (&String, &Value)| {
            merged.contains_key(key) && !matches!(key.as_str(), "required" | "properties" | "allOf")
        };
        if entries(&part).any(clashes) {
            rest.push(part);
            continue;
        }
        for (key, value) in entries(&part) {
            match (merged.entry(key).or_insert(Value::Null), value) {
                (Value::Array(ours), Value::Array(theirs)) => {
                    let new: Vec<_> = theirs.iter().filter(|member| !ours.contains(member)).cloned().collect();
                    ours.extend(new);
                }
                (Value::Object(ours), Value::Object(theirs)) => {
                    for (name, check) in theirs {
                        let earlier = ours.entry(name).or_insert(json!({}));
                        *earlier = all_of(vec![earlier.take(), check.clone()]);
                    }
                }
                (absent, _) => *absent = value.clone(),
            }
        }
    }
    if !rest.is_empty() {
        merged
            .entry("allOf")
            .or_insert(json!([]))
            .as_array_mut()
            .into_iter()
            .for_each(|branches| branches.append(&mut rest));
    }
    Value::Object(merged)
}

/// The name in `not: {required: [name]}`.
fn absent_field(schema: &Value) -> Option<&Value> {
    if let [name] = only(only(schema, "not")?, "required")?.as_array()?.as_slice() { Some(name) } else { None }
}

pub(super) fn any_of(parts: Vec<Value>) -> Value {
    let flat = |part: Value| only(&part, "anyOf").and_then(Value::as_array).cloned().unwrap_or_else(|| vec![part]);
    let mut parts: Vec<Value> = parts.into_iter().filter(|part| !is_false(part)).flat_map(flat).collect();
    // Beside "the field is absent", no other branch need say that it is there.
    let absent: Vec<Value> = parts.iter().filter_map(absent_field).cloned().collect();
    for part in parts.iter_mut().filter_map(Value::as_object_mut) {
        if let Some(Value::Array(required)) = part.get_mut("required") {
            required.retain(|name| !absent.contains(name));
        }
        part.retain(|key, value| key != "required" || value != &json!([]));
    }
    let checks_only = |part: &Value, name: &Value| {
        only(part, "properties").is_some_and(|checks| entries(checks).all(|(key, _)| name == key))
    };
    let implied: Vec<_> = absent.iter().filter(|name| parts.iter().any(|part| checks_only(part, name))).collect();
    parts.retain(|part| absent_field(part).is_none_or(|name| !implied.contains(&name)));
    if parts.iter().any(|part| is_true(part) || parts.contains(&negate(part.clone()))) {
        return json!({});
    }
    match parts.len() {
        0 => negate(json!({})),
        1 => parts.remove(0),
        _ => json!({"anyOf": parts}),
    }
}

pub(super) fn one_of(parts: Vec<Value>) -> Value {
    if parts.len() < 2 { any_of(parts) } else { json!({"oneOf": parts}) }
}
