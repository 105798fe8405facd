//! Makes a new edition of a CRD by changing a few keywords.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::generate::crds::each_pointer;
use crate::json::{self, entries};

fn schemas_in(crd: &Value) -> Vec<String> {
    let mut found = Vec::new();
    each_pointer(crd, &mut String::new(), &mut |pointer, value| {
        let steps = Vec::from_iter(pointer.rsplit('/').take(2));
        let is_schema = matches!(steps[..], ["openAPIV3Schema" | "items" | "additionalProperties" | "not", _])
            || matches!(steps[..], [_, "properties" | "allOf" | "anyOf" | "oneOf"]);
        let is_data = ["/default", "/enum", "/example"].iter().any(|data| pointer.contains(data));
        found.extend((is_schema && !is_data && value.is_object()).then(|| pointer.to_owned()));
    });
    found
}

/// Keywords that fit a schema, to be merged over it.
fn additions(schema: &Value, rng: &mut StdRng) -> Vec<Value> {
    let names = Vec::from_iter(entries(&schema["properties"]).map(|(name, _)| name));
    let [first, second] = [(); 2].map(|()| names.choose(rng).map_or("a", |name| name.as_str()));
    let (small, rules) = (rng.random_range(0..4), |rule: String| json!({"x-kubernetes-validations": [{"rule": rule}]}));
    let mut all = vec![json!({"nullable": true}), json!({"description": "new"}), rules("self == oldSelf".into())];
    all.extend(match schema["type"].as_str() {
        Some("string") => vec![
            json!({"maxLength": small + 1}),
            json!({"minLength": small}),
            json!({"pattern": (["^[a-z]*$", "^[a-z0-9]+$", "^.{0,5}$", "a", r"^\S*$"].choose(rng))}),
            json!({"enum": ["a", "b", ""]}),
            json!({"default": "a"}),
            json!({"format": (["date-time", "ipv4", "byte", "password"].choose(rng))}),
            json!({"type": null, "x-kubernetes-int-or-string": true}),
            rules("!self.startsWith('a') || self.size() < 3".into()),
        ],
        Some("integer" | "number") => vec![
            json!({"minimum": small - 1, "exclusiveMinimum": rng.random_bool(0.3)}),
            json!({"maximum": (small * 40) as f64 / 4.0}),
            json!({"multipleOf": small + 1}),
            json!({"type": (["integer", "number", "string"].choose(rng))}),
            json!({"format": "int32"}),
            json!({"default": small}),
            json!({"enum": [0, 1, 2]}),
            rules("self >= oldSelf".into()),
        ],
        Some("array") => vec![
            json!({"maxItems": small}),
            json!({"minItems": small}),
            json!({"default": []}),
            json!({"x-kubernetes-list-type": "set"}),
            json!({"x-kubernetes-preserve-unknown-fields": true}),
        ],
        Some("object") => vec![
            json!({"required": [first]}),
            json!({"properties": {first: null}}),
            json!({"properties": {"added": {"type": "integer", "default": (rng.random_bool(0.5).then_some(1))}}}),
            json!({"x-kubernetes-preserve-unknown-fields": true}),
            json!({"x-kubernetes-map-type": "atomic"}),
            json!({"default": {}}),
            json!({"maxProperties": small}),
            json!({"minProperties": small}),
            json!({(*["oneOf", "anyOf", "allOf"].choose(rng).expect("three")): [{"required": [first]}, {"required": [second]}]}),
            json!({"not": {"required": [first, second]}}),
            rules(format!("!has(self.{first}) || has(self.{second})")),
        ],
        _ => vec![json!({"type": "string"}), json!({"default": true})],
    });
    all
}

/// The result may well be a CRD that no server takes.
pub fn changed(crd: &Value, rng: &mut StdRng) -> Value {
    let mut crd = crd.clone();
    for _ in 0..rng.random_range(1..4) {
        let places = schemas_in(&crd);
        let donor = places.choose(rng).and_then(|place| crd.pointer(place)).cloned().unwrap_or_default();
        let Some(schema) = places.choose(rng).and_then(|place| crd.pointer_mut(place)) else { break };
        let keyword =
            |of: &Value, rng: &mut StdRng| Vec::from_iter(entries(of).map(|(key, _)| key.clone())).choose(rng).cloned();
        match rng.random_range(0..10) {
            0..3 => keyword(schema, rng).iter().for_each(|key| json::remove(schema, key)),
            3 => keyword(&donor, rng).iter().for_each(|key| schema[key] = donor[key].clone()),
            _ => {
                let addition = additions(schema, rng).choose(rng).cloned().unwrap_or_default();
                json_patch::merge(schema, &addition);
            }
        }
    }
    let versions = crd["spec"].get_mut("versions").and_then(Value::as_array_mut).filter(|_| rng.random_bool(0.15));
    if let Some([first, .., last]) = versions.map(Vec::as_mut_slice) {
        match rng.random_range(0..3) {
            0 => std::mem::swap(&mut first["storage"], &mut last["storage"]),
            1 => first["served"] = json!(first["served"] != true),
            _ => first["name"] = json!("v9"),
        }
    }
    crd
}
