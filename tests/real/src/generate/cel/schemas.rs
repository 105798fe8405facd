//! Structural schemas with all that bears on the type and the cost of a rule, and nothing else to object to.

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Map, Value, json};

use crate::generate::pick;

const NAMES: [&str; 8] = ["a", "b", "c", "d", "name", "items", "size", "value"];
const AWKWARD_NAMES: [&str; 9] = ["namespace", "if", "in", "a-b", "a.b/c", "a__b", "a b", "1st", "self"];
const BOUNDS: [i64; 16] = [0, 1, 2, 3, 5, 8, 10, 16, 20, 63, 64, 100, 253, 1000, 4096, 100_000];
const AWKWARD_BOUNDS: [i64; 4] = [-1, 1 << 31, 1 << 62, i64::MAX];

pub fn structural_root(rng: &mut StdRng) -> Value {
    let mut root = object(rng, 3);
    if rng.random_bool(0.3) {
        add_meta(&mut root, false, rng);
    }
    root
}

pub fn structural_node(rng: &mut StdRng) -> Value {
    if rng.random_bool(0.7) { object(rng, 4) } else { node(rng, 4) }
}

fn node(rng: &mut StdRng, depth: u32) -> Value {
    match rng.random_range(if depth == 0 { 14..34 } else { 0..34 }) {
        0..6 => list(rng, depth),
        6..9 => {
            let map = json!({"type": "object", "additionalProperties": member(rng, depth)});
            bounded(map, "maxProperties", rng)
        }
        9..12 => object(rng, depth - 1),
        12 => {
            let mut resource = object(rng, depth - 1);
            resource["x-kubernetes-embedded-resource"] = json!(true);
            add_meta(&mut resource, true, rng);
            resource
        }
        13 => json!({"x-kubernetes-preserve-unknown-fields": true, "properties": {"a": node(rng, depth - 1)}}),
        14..22 => text(rng),
        22 => bounded(json!({"type": "string", "enum": ["a", "ünïcödé", "a rather long member"]}), "maxLength", rng),
        23 | 24 => {
            let format = pick(rng, &["byte", "duration", "date", "date-time", "uuid"]);
            bounded(json!({"type": "string", "format": format}), "maxLength", rng)
        }
        25 | 26 => bounded(json!({"x-kubernetes-int-or-string": true}), "maxLength", rng),
        27..30 => json!({"type": "integer"}),
        30 => json!({"type": "number"}),
        31 | 32 => json!({"type": "boolean"}),
        _ => pick(
            rng,
            &[
                json!({"x-kubernetes-preserve-unknown-fields": true}),
                json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true}),
                json!({"type": "object", "additionalProperties": true}),
                json!({"type": "object", "additionalProperties": true, "properties": {"a": {"type": "string"}}}),
                json!({"type": "string", "nullable": true}),
            ],
        ),
    }
}

fn member(rng: &mut StdRng, depth: u32) -> Value {
    if rng.random_bool(0.35) { object(rng, depth - 1) } else { node(rng, depth - 1) }
}

fn text(rng: &mut StdRng) -> Value {
    bounded(json!({"type": "string"}), "maxLength", rng)
}

fn bounded(mut schema: Value, keyword: &str, rng: &mut StdRng) -> Value {
    match rng.random_range(0..100) {
        0 => schema[keyword] = json!(pick(rng, &AWKWARD_BOUNDS)),
        1..80 => schema[keyword] = json!(pick(rng, &BOUNDS)),
        _ => {}
    }
    schema
}

fn list(rng: &mut StdRng, depth: u32) -> Value {
    let mut list = json!({"type": "array", "items": member(rng, depth)});
    let items = &mut list["items"];
    if items["type"] == "object" && items.get("additionalProperties").is_none() && rng.random_bool(0.3) {
        items["properties"]["key"] = text(rng);
        items["required"] = json!(["key"]);
        list["x-kubernetes-list-type"] = json!("map");
        list["x-kubernetes-list-map-keys"] = json!(["key"]);
    } else if items["type"] == "integer" && rng.random() {
        list["x-kubernetes-list-type"] = json!(pick(rng, &["set", "atomic"]));
    }
    bounded(list, "maxItems", rng)
}

fn object(rng: &mut StdRng, depth: u32) -> Value {
    let mut properties = Map::new();
    for _ in 0..rng.random_range(1..=4) {
        let name = if rng.random_bool(0.07) { pick(rng, &AWKWARD_NAMES) } else { pick(rng, &NAMES) };
        properties.insert(name.to_owned(), node(rng, depth));
    }
    let required: Vec<_> = properties.keys().filter(|_| rng.random_bool(0.25)).cloned().collect();
    let mut object = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        object["required"] = json!(required);
    }
    object
}

/// Declares some or all of the fields that every resource has.
fn add_meta(resource: &mut Value, is_embedded: bool, rng: &mut StdRng) {
    let share = pick(rng, &[0.6, 0.6, 1.0]);
    let mut metadata = json!({"type": "object"});
    for name in ["name", "generateName"] {
        if rng.random_bool(share) {
            metadata["properties"][name] = text(rng);
        }
    }
    if is_embedded && rng.random() {
        metadata["properties"]["labels"] = json!({"type": "object", "additionalProperties": text(rng)});
    }
    for (name, schema) in [("kind", text(rng)), ("apiVersion", text(rng)), ("metadata", metadata)] {
        if rng.random_bool(share) {
            resource["properties"][name] = schema;
        }
    }
    if rng.random_bool(0.2) {
        resource["required"] = json!(["kind", "metadata"]);
    }
}
