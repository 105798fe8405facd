//! The fields beside a rule.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use serde_json::{Value, json};

use super::slips;
use crate::generate::pick;

const MESSAGES: [&str; 9] = ["is wrong", "is wrong", "é", "ends\n", "", " ", "two\nlines", "a\rb", "\u{a0}"];
const REASONS: [&str; 7] = [
    "FieldValueInvalid",
    "FieldValueForbidden",
    "FieldValueRequired",
    "FieldValueDuplicate",
    "FieldValueTooLong",
    "fieldvalueinvalid",
    "",
];
const KEYS: [&str; 14] =
    ["k", "k", "a.b", "a b", "", "a]", "[", "it\\'s", "it's", "\\n", "\\d", "a\\\\", "a\nb", "'q'"];

pub fn add(entry: &mut Value, node: &Value, rng: &mut StdRng) {
    if rng.random_bool(0.08) {
        entry["message"] = json!(pick(rng, &MESSAGES));
    }
    if rng.random_bool(0.04) {
        entry["reason"] = json!(pick(rng, &REASONS));
    }
    if rng.random_bool(0.08) {
        let path = field_path(node, rng);
        entry["fieldPath"] = json!(if rng.random_bool(0.2) { slips::mistype(&format!("{path}."), rng) } else { path });
    }
    if rng.random_bool(0.01) {
        entry["optionalOldSelf"] = json!(rng.random::<bool>());
    }
    if rng.random_bool(0.005) {
        entry[pick(rng, &["rule", "messageExpression", "fieldPath"])] = json!(pick(rng, &["", " ", "\n"]));
    }
}

fn field_path(node: &Value, rng: &mut StdRng) -> String {
    let (name, inner) = match node["properties"].as_object().and_then(|properties| properties.iter().choose(rng)) {
        Some((name, property)) => (name.as_str(), property),
        None if node.get("additionalProperties").is_some() || rng.random_bool(0.1) => {
            (pick(rng, &KEYS), &node["additionalProperties"])
        }
        None => return String::new(),
    };
    let step = if rng.random() { format!(".{name}") } else { format!("['{name}']") };
    if rng.random() { step } else { step + &field_path(inner, rng) }
}
