//! Schemas that are structural unless they slip.

use serde_json::{Value, json};

use super::values::{self, FORMATS, number, value_of};
use super::{Dice, patterns};
use crate::json::{entries, text};

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";

const FIELD_NAMES: [&str; 12] = ["a", "b", "c", "a", "b", "name", "type", "items", "metadata", "kind", "a b", "x-y/z~"];

pub(super) fn root(dice: &mut Dice) -> Value {
    let mut root = json!({"type": "object", "properties": {"spec": node(2, dice)}});
    if dice.chance(0.15) {
        root["properties"]["status"] = node(1, dice);
    }
    if dice.chance(0.15) {
        root["properties"][dice.pick(&["kind", "apiVersion"])] = json!({"type": "string"});
        root["properties"]["metadata"] = dice.one_of(json!([
            {"type": "object"},
            {"type": "object", "properties": {"name": {"type": "string", "maxLength": 63}}},
            {"type": "object", "properties": {"name": {"type": "string"}, "generateName": {"type": "string"}}},
        ]));
    }
    if dice.chance(0.05) {
        add_junctor(&mut root, 1, dice);
    }
    if dice.chance(0.01) {
        root["default"] = values::object(&root, true, dice);
    }
    root
}

pub(super) fn node(depth: usize, dice: &mut Dice) -> Value {
    let mut schema = match dice.below(if depth == 0 { 12 } else { 24 }) {
        0..4 => string(dice),
        4..8 => numeric(dice),
        8 => json!({"type": "boolean"}),
        9 | 10 => int_or_string(dice),
        11 => dice.one_of(json!([{PRESERVE: true}, {"type": "object", PRESERVE: true}, {"type": "object"}])),
        12..15 => array(depth, dice),
        15 | 16 => json!({"type": "object", "additionalProperties": node(depth - 1, dice)}),
        17 | 18 => embedded(dice),
        _ => object(depth, dice),
    };
    if dice.chance(0.08) {
        schema["enum"] = (0..=dice.below(3)).map(|_| value_of(&schema, dice)).collect();
    }
    if dice.chance(0.08) {
        schema["nullable"] = json!(true);
    }
    if dice.chance(0.1) {
        add_junctor(&mut schema, 1, dice);
    }
    let has_text_check = schema.get("pattern").or(schema.get("format")).is_some();
    if dice.chance(if has_text_check { 0.45 } else { 0.15 }) {
        schema["default"] = value_of(&schema, dice);
    }
    if dice.slips() {
        add_any_keyword(&mut schema, dice);
    }
    schema
}

fn string(dice: &mut Dice) -> Value {
    match dice.below(6) {
        0 | 1 => json!({"type": "string", "format": dice.pick(FORMATS).0}),
        2 | 3 => json!({"type": "string", "pattern": patterns::pattern(dice)}),
        4 => json!({"type": "string", dice.pick(&["minLength", "maxLength"]): dice.pick(&[0, 1, 2, 63, -1])}),
        _ => json!({"type": "string"}),
    }
}

fn numeric(dice: &mut Dice) -> Value {
    let (name, formats) =
        dice.pick(&[("integer", ["int32", "int64", "uint32"]), ("number", ["float", "double", "int32"])]);
    let mut schema = json!({"type": name});
    if dice.chance(0.4) {
        schema["format"] = json!(dice.pick(&formats));
    }
    for _ in 0..dice.below(3) {
        add_bound(&mut schema, dice);
    }
    schema
}

fn add_bound(schema: &mut Value, dice: &mut Dice) {
    let (bound, flag) = dice.pick(&[("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")]);
    schema[if dice.chance(0.2) { "multipleOf" } else { bound }] = number(dice);
    if dice.chance(0.15) {
        schema[flag] = json!(true);
    }
}

fn int_or_string(dice: &mut Dice) -> Value {
    let union = json!([{"type": "integer"}, {"type": "string"}]);
    let mut schema = dice.one_of(json!([
        {INT_OR_STRING: true},
        {INT_OR_STRING: true, "anyOf": union},
        {INT_OR_STRING: true, "allOf": [{"anyOf": union}, {"maxLength": 5}]},
        {INT_OR_STRING: true, "type": "string"},
        {"anyOf": union},
    ]));
    if dice.chance(0.2) {
        schema["format"] = json!(dice.pick(&["int-or-string", "int32", "int64", "duration"]));
    }
    schema
}

fn array(depth: usize, dice: &mut Dice) -> Value {
    let mut schema = json!({"type": "array", "items": node(depth - 1, dice)});
    match dice.below(8) {
        0 => schema[LIST_TYPE] = json!("atomic"),
        1 => schema[LIST_TYPE] = json!("set"),
        2 | 3 => {
            schema["items"] = object(1, dice);
            let keys: Vec<_> = entries(&schema["items"]["properties"]).map(|(name, _)| json!(name)).collect();
            if dice.chance(0.8) {
                schema["items"]["required"] = json!(keys);
            }
            schema[LIST_TYPE] = json!("map");
            schema[LIST_MAP_KEYS] = json!(keys);
        }
        4 | 5 => schema[dice.pick(&["minItems", "maxItems"])] = json!(dice.pick(&[0, 1, 2, 100])),
        _ => {}
    }
    schema
}

fn object(depth: usize, dice: &mut Dice) -> Value {
    let mut schema = json!({"type": "object", "properties": {}});
    for _ in 0..=dice.below(2) {
        schema["properties"][dice.pick(&FIELD_NAMES)] = node(depth - 1, dice);
    }
    match dice.below(12) {
        0 | 1 => schema["required"] = json!([dice.pick(&FIELD_NAMES)]),
        2 => schema[PRESERVE] = json!(true),
        3 => schema[MAP_TYPE] = json!(dice.pick(&["atomic", "granular"])),
        4 => schema["additionalProperties"] = json!(true),
        5 => schema[dice.pick(&["minProperties", "maxProperties"])] = json!(dice.below(3)),
        _ => {}
    }
    schema
}

fn embedded(dice: &mut Dice) -> Value {
    let mut text = |samples: &[&str]| match dice.chance(0.3) {
        true => json!({"type": "string", "default": dice.pick(samples)}),
        false => json!({"type": "string"}),
    };
    let metadata = json!({"type": "object", "properties": {
        "name": text(&["a", "a/b"]),
        "labels": {"type": "object", "properties": {"tier": text(&["a", "a b"])}},
        "finalizers": {"type": "array", "items": text(&["a", ""])},
    }});
    let fields = json!({"apiVersion": text(&["v1", "a/b/c"]), "kind": text(&["Pod", "a.b"]), "metadata": metadata});
    let mut schema = json!({"type": "object", EMBEDDED: true, PRESERVE: true});
    if dice.chance(0.4) {
        schema["properties"] = fields;
        if dice.chance(0.3) {
            schema["properties"]["metadata"]["default"] = super::envelope::metadata(dice);
        }
    }
    schema
}

fn add_junctor(schema: &mut Value, depth: usize, dice: &mut Dice) {
    match dice.pick(&["allOf", "anyOf", "oneOf", "not"]) {
        "not" => schema["not"] = branch(schema, depth, dice),
        junctor => schema[junctor] = (0..=dice.below(2)).map(|_| branch(schema, depth, dice)).collect(),
    }
}

/// Checks of the values of the declared schema.
fn branch(declared: &Value, depth: usize, dice: &mut Dice) -> Value {
    let fields: Vec<_> = entries(&declared["properties"]).collect();
    let mut checks = match text(&declared["type"]) {
        _ if dice.chance(0.1) || dice.slips() => node(depth, dice),
        _ if dice.chance(0.15) => json!({"enum": [value_of(declared, dice)]}),
        "string" => dice.one_of(json!([{"minLength": 2}, {"pattern": "^a"}, {"format": "ipv4"}, {"format": "date"}])),
        "array" if dice.chance(0.5) => json!({"items": branch(&declared["items"], 0, dice)}),
        "object" if !fields.is_empty() && dice.chance(0.5) => {
            let (name, field) = dice.pick(&fields);
            json!({"properties": {name: branch(field, 0, dice)}})
        }
        "object" => json!({"required": [dice.pick(&FIELD_NAMES)]}),
        _ => json!({dice.pick(&["minimum", "maximum", "multipleOf"]): number(dice)}),
    };
    if depth > 0 && dice.chance(0.15) {
        checks[dice.pick(&["allOf", "anyOf", "oneOf"])] = json!([branch(declared, depth - 1, dice)]);
    }
    checks
}

/// Any keyword of Kubernetes or of JSON Schema, whether or not it belongs there.
pub(super) fn add_any_keyword(schema: &mut Value, dice: &mut Dice) {
    const FLAGS: [&str; 8] = [
        "nullable",
        "uniqueItems",
        "exclusiveMinimum",
        "exclusiveMaximum",
        "readOnly",
        PRESERVE,
        INT_OR_STRING,
        EMBEDDED,
    ];
    const MAY_BE_EMPTY_LISTS: [&str; 8] =
        ["required", "enum", "allOf", "anyOf", "oneOf", "items", LIST_MAP_KEYS, "x-kubernetes-validations"];
    const MAPS_OF_SCHEMAS: [&str; 5] = ["properties", "definitions", "patternProperties", "dependencies", "$defs"];
    const HOLDERS: [&str; 7] =
        ["items", "not", "additionalProperties", "additionalItems", "contains", "if", "propertyNames"];
    const TEXTS: [&str; 6] = ["description", "title", "id", "$schema", "$ref", "$comment"];
    let (keyword, value) = match dice.below(20) {
        0..3 => (dice.pick(&FLAGS), json!(dice.chance(0.7))),
        3 | 4 => (dice.pick(&MAY_BE_EMPTY_LISTS), json!([])),
        5 => (dice.pick(&MAPS_OF_SCHEMAS), json!({})),
        6 => (dice.pick(&MAPS_OF_SCHEMAS), json!({dice.pick(&FIELD_NAMES): node(0, dice)})),
        7 => (dice.pick(&HOLDERS), node(0, dice)),
        8 => (dice.pick(&HOLDERS), dice.one_of(json!([true, false, {}, [{"type": "string"}]]))),
        9 => (dice.pick(&TEXTS), json!(dice.pick(&["", "text", "#/properties/spec", "#/definitions/a"]))),
        10 | 11 => {
            let names = json!(["string", "integer", "number", "boolean", "array", "object", "null", "", "int"]);
            let lists = json!([["string", "null"], ["integer", "string"], ["object", "array"]]);
            let choices = if dice.chance(0.8) { names } else { lists };
            ("type", dice.one_of(choices))
        }
        12 => (dice.pick(&[LIST_TYPE, MAP_TYPE]), json!(dice.pick(&["atomic", "set", "map", "granular", "", "Set"]))),
        13 => (dice.pick(&["required", LIST_MAP_KEYS]), json!([dice.pick(&FIELD_NAMES), dice.pick(&FIELD_NAMES)])),
        14 => ("format", json!(dice.pick(FORMATS).0)),
        15 => ("externalDocs", dice.one_of(json!([{}, {"url": "https://example.com"}]))),
        16 => (dice.pick(&["default", "default", "example", "const"]), value_of(schema, dice)),
        17 => ("pattern", json!(patterns::pattern(dice))),
        18 => return add_bound(schema, dice),
        _ => return add_junctor(schema, 1, dice),
    };
    schema[keyword] = value;
}
