use std::collections::HashSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use crdfix_gocompat::numbers::PAST_INT64;
use crdfix_interface::Effect::Same;
use crdfix_schema::fields::Shape;
use crdfix_schema::{Crd, Node, ReadFields, Triggers, entries, fields, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::rule::patch::{append_one, relocate, remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};
use crate::rules::shared::as_bytes;

pub const RULE: Rule = Rule {
    name: "value-types",
    summary: "Gives each value the JSON type that a server can decode",
    releases: "all",
    errors: &["cannot be handled as a CustomResourceDefinition", "json: cannot unmarshal"],
    details: "A server refuses a CRD that it cannot decode. The rule turns `\"64\"` into `64` and a label's `1.10` into \
        `\"1.10\"`, and respells newer JSON Schema: a numeric `exclusiveMaximum` becomes a bound with a flag, \
        `required: true` moves into the parent's list, and the schemas `true` and `false` become `{}` and `not: {}`.",
    example: Example::field("--target 1.34", "type: integer\nexclusiveMaximum: 10\nmultipleOf: \"2\"\n"),
    checks: &[
        Check::Crd(Phase::Decoding, check_crd),
        Check::Node(Phase::Decoding, Triggers::of(&["properties"]), move_required_flags),
        Check::Node(Phase::Decoding, Triggers::IRREGULAR, check_keywords),
    ],
};

fn check_crd(crd: Crd, context: &Context, faults: &mut Faults) {
    if !Shape::Object(fields::CRD).fits(crd.value) {
        coerce_within(Shape::Object(fields::CRD), crd.value, &ptr![], &ptr![], context, faults);
    }
}

fn move_required_flags(node: &Node, _: &Context, faults: &mut Faults) {
    let flagged: Vec<_> =
        node.members("properties").filter(|(_, property)| property.flag("required")).map(|(name, _)| name).collect();
    if flagged.is_empty() || node.field("required").is_some_and(|required| !required.is_array()) {
        return;
    }
    let listed: HashSet<_> = node.strings("required").collect();
    let mut has_list = node.has("required");
    for name in flagged {
        let at = ptr!["properties", name, "required"];
        let listing = (!listed.contains(name.as_str()))
            .then(|| append_one(ptr!["required"], std::mem::replace(&mut has_list, true), json!(name)));
        let patch = [remove(at.clone())].into_iter().chain(listing);
        faults.rejects(at, "`required` must be a list").fix(Same, "named the field in its parent's list", patch);
    }
}

fn check_keywords(node: &Node, context: &Context, faults: &mut Faults) {
    for (key, value) in entries(node) {
        let Some(field) = fields::find(fields::KEYWORDS, key).filter(|field| !field.shape.fits(value)) else {
            continue;
        };
        match (key.as_str(), value) {
            ("type", Value::Array(_)) => {}
            ("required", Value::Bool(_)) => faults.rejects(ptr![key], "`required` must be a list").remove(Same),
            ("exclusiveMaximum", Value::Number(_)) => split_exclusive_bound(node, key, "maximum", 1.0, faults),
            ("exclusiveMinimum", Value::Number(_)) => split_exclusive_bound(node, key, "minimum", -1.0, faults),
            _ => coerce_within(field.shape, value, &ptr![key], &node.trail.pointer(), context, faults),
        }
    }
}

/// `outward` is the sign of the direction in which the bound gets weaker.
fn split_exclusive_bound(node: &Node, flag: &str, bound: &str, outward: f64, faults: &mut Faults) {
    let fault = faults.rejects(ptr![flag], format!("`{flag}` must be a boolean"));
    let inclusive_is_tighter = node[bound]
        .as_f64()
        .zip(node[flag].as_f64())
        .is_some_and(|(inclusive, exclusive)| inclusive * outward < exclusive * outward);
    if inclusive_is_tighter {
        return fault.remove(Same);
    }
    fault.fix(
        Same,
        format!("moved the number to `{bound}`"),
        [relocate(ptr![flag], ptr![bound]), set(ptr![flag], true)],
    );
}

fn coerce_within(
    shape: Shape,
    value: &Value,
    at: &PointerBuf,
    base: &PointerBuf,
    context: &Context,
    faults: &mut Faults,
) {
    shape.walk(value, at, &mut |shape, value, at| {
        let is_whole_float = value.as_f64().is_some_and(|float| float.abs() < PAST_INT64)
            && whole_number(value).is_some_and(|whole| shape.admits(&whole));
        if matches!(shape, Shape::Schema) && value.is_null() {
            faults.needs_change(at.clone(), "kubectl refuses null in the place of a schema").replace(Same, json!({}));
        } else if matches!(shape, Shape::Time) && !shape.admits(value) {
            faults
                .rejects(at.clone(), "this must be a time such as 2024-01-31T12:00:00Z, which a server then ignores")
                .remove(Same);
        } else if let Some(bytes) =
            as_bytes(value).filter(|_| matches!(shape, Shape::Text) && at.as_str().ends_with("/caBundle"))
        {
            faults
                .needs_change(at.clone(), "only a server takes a list of bytes here")
                .replace(Same, BASE64.encode(bytes));
        } else if !shape.admits(value) && (context.is_json || !is_whole_float) {
            let fault = faults.rejects(at.clone(), format!("this must be {}", describe(shape)));
            match coerce(shape, value, context.bare_value(&base.concat(at))) {
                // A mapping that becomes a list may hold schemas that no walk has reached.
                Some(coerced) => fault
                    .offer(Fix { reveals_keywords: value.is_object(), ..Fix::replacing(Same, at.clone(), coerced) }),
                None => fault.help(format!("write {} here, and check the indentation around it", describe(shape))),
            }
        }
        shape.admits(value)
    });
}

fn describe(shape: Shape) -> &'static str {
    match shape {
        Shape::Text => "a string",
        Shape::Flag => "true or false",
        Shape::Integer => "a whole number",
        Shape::SmallInteger => "a whole number of 32 bits",
        Shape::Number => "a number",
        Shape::List(_) => "a list",
        Shape::Schema | Shape::SchemaOrFlag => "a schema, such as {type: string}",
        _ => "a mapping",
    }
}

/// What is too large becomes the largest, which no length or count reaches either.
fn whole_number(number: &Value) -> Option<Value> {
    let float = || number.as_f64().filter(|float| float.fract() == 0.0).map(|float| float as i64);
    number.as_i64().or_else(float).map(Value::from)
}

fn coerce(shape: Shape, value: &Value, spelling: Option<&str>) -> Option<Value> {
    let parsed = || {
        value.as_str().map_or(Some(value.clone()), |text| serde_json::from_str(&text.trim().to_ascii_lowercase()).ok())
    };
    match (shape, value) {
        (Shape::Text, Value::Bool(_) | Value::Number(_)) => {
            Some(spelling.map_or_else(|| value.to_string(), str::to_owned).into())
        }
        (Shape::Flag | Shape::SchemaOrFlag, _) => parsed().filter(Value::is_boolean),
        (Shape::Number, _) => parsed().filter(Value::is_number),
        (Shape::Integer | Shape::SmallInteger, _) => whole_number(&parsed()?).filter(|whole| shape.admits(whole)),
        // `a, b` may be one name or two.
        (Shape::List(Shape::Text), Value::String(text)) => Some(json!([text])).filter(|_| !text.contains([',', ' '])),
        (Shape::List(Shape::Object(_) | Shape::Schema), Value::Object(map)) if !map.is_empty() => Some(json!([value])),
        (Shape::List(_), Value::Object(map)) if map.is_empty() => Some(json!([])),
        (Shape::Map(_) | Shape::Object(_), Value::Array(items)) if items.is_empty() => Some(json!({})),
        (Shape::Schema, Value::Bool(admits)) => Some(if *admits { json!({}) } else { json!({"not": {}}) }),
        _ => None,
    }
}
