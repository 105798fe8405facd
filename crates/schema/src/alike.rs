//! Whether a server takes two versions' settings for the same, and so stores them once.

use serde_json::Value;

use crate::fields::{self, Field, KEYWORDS, Shape};
use crate::keywords::PRESERVE;
use crate::{ReadFields, entries, equal};

/// Go holds these behind pointers, so `false`, `""` and `{}` differ from no value. So do all objects and schemas.
const KEEP_EMPTY_VALUES: [&str; 6] =
    [PRESERVE, "$ref", "additionalItems", "optionalOldSelf", "reason", "labelSelectorPath"];

/// Whether two values of this field of a version are equal once a server has decoded them.
pub fn decode_alike(key: &str, first: &Value, second: &Value) -> bool {
    let shape = fields::find(fields::VERSION, key).map_or(Shape::Any, |field| field.shape);
    let is_empty = |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    (is_empty(first) && is_empty(second)) || are_alike(shape, first, second)
}

fn are_alike(shape: Shape, first: &Value, second: &Value) -> bool {
    match (first, second, shape) {
        (Value::Object(_), Value::Object(_), Shape::Object(known)) => fields_are_alike(known, first, second),
        (Value::Object(_), Value::Object(_), Shape::Schema | Shape::SchemaOrFlag) => {
            fields_are_alike(KEYWORDS, first, second)
        }
        (Value::Object(ours), Value::Object(theirs), _) => {
            let inner = if let Shape::Map(inner) = shape { *inner } else { Shape::Any };
            ours.len() == theirs.len()
                && ours.iter().all(|(key, ours)| theirs.get(key).is_some_and(|theirs| are_alike(inner, ours, theirs)))
        }
        (Value::Array(ours), Value::Array(theirs), _) => {
            let inner = if let Shape::List(inner) = shape { *inner } else { shape };
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| are_alike(inner, ours, theirs))
        }
        _ => equal(first, second),
    }
}

/// Unknown fields count too, since a rule may yet make known ones of them.
fn fields_are_alike(known: &[Field], first: &Value, second: &Value) -> bool {
    let shape_of = |key: &str| match key {
        "items" => Shape::Schema,
        _ => fields::find(known, key).map_or(Shape::Any, |field| field.shape),
    };
    let is_set = |holder: &Value, key: &str| match shape_of(key) {
        _ if KEEP_EMPTY_VALUES.contains(&key) => holder.has(key),
        Shape::Object(_) | Shape::Schema => holder.has(key),
        Shape::SmallInteger => holder.has(key) && holder[key] != 0,
        shape => holder.has_nonzero(key) || !shape.admits(&holder[key]),
    };
    entries(second).all(|(key, _)| !is_set(second, key) || is_set(first, key))
        && entries(first).all(|(key, value)| !is_set(first, key) || are_alike(shape_of(key), value, &second[key]))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_empty_values_that_go_keeps_make_a_difference() {
        let is_like_none = |schema: Value| {
            let field = |schema| json!({"openAPIV3Schema": {"properties": {"a": {"items": schema}}}});
            decode_alike("schema", &field(schema), &field(json!({})))
        };
        assert!(is_like_none(json!({"patternProperties": {}, "nullable": false, "enum": [], "title": ""})));
        assert!(!is_like_none(json!({PRESERVE: false})));
        assert!(!is_like_none(json!({"properties": {"a": {}}})));
        assert!(!is_like_none(json!({"default": {}})));
        assert!(!is_like_none(json!({"minimum": 0})));
        assert!(!decode_alike("subresources", &json!({"status": {}}), &json!({})));
        assert!(decode_alike("additionalPrinterColumns", &json!([{"priority": 0}]), &json!([{}])));
    }

    #[test]
    fn a_default_is_compared_whole() {
        let with = |default: Value| json!({"openAPIV3Schema": {"default": default}});
        assert!(!decode_alike("schema", &with(json!({"on": false})), &with(json!({}))));
        assert!(decode_alike("schema", &with(json!([1])), &with(json!([1.0]))));
    }
}
