//! One way to satisfy a schema: references followed, `allOf` taken in, and one branch of each union chosen.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::pick;
use crate::json::{entries, list, text};

/// Ends a cycle of references that never passes through a property.
const MOST_PARTS: usize = 30;

/// The schemas that a value should satisfy together.
pub struct View<'a>(Vec<&'a Value>);

impl<'a> View<'a> {
    pub fn of(mut parts: Vec<&'a Value>, root: &'a Value, rng: &mut StdRng) -> Self {
        let mut next = 0;
        while next < parts.len().min(MOST_PARTS) {
            let part = parts[next];
            parts.extend(text(&part["$ref"]).strip_prefix('#').and_then(|pointer| root.pointer(pointer)));
            parts.extend(list(&part["allOf"]));
            parts.extend(list(&part["anyOf"]).choose(rng));
            parts.extend(list(&part["oneOf"]).choose(rng));
            next += 1;
        }
        Self(parts)
    }

    /// The keyword of the innermost part that has it, or null.
    pub fn get(&self, keyword: &str) -> &'a Value {
        self.0.iter().rev().find_map(|part| part.get(keyword)).unwrap_or(&Value::Null)
    }

    pub fn count(&self, keyword: &str) -> Option<usize> {
        self.get(keyword).as_u64().map(|count| count as usize)
    }

    pub fn required(&self) -> Vec<&'a str> {
        self.0.iter().flat_map(|part| list(&part["required"])).map(text).collect()
    }

    pub fn property_names(&self) -> Vec<&'a str> {
        self.0.iter().flat_map(|part| entries(&part["properties"])).map(|(name, _)| name.as_str()).collect()
    }

    pub fn is_map(&self) -> bool {
        self.get("additionalProperties").is_object() || self.get("patternProperties").is_object()
    }

    pub fn property(&self, name: &str) -> Vec<&'a Value> {
        let declared: Vec<_> = self.0.iter().filter_map(|part| part["properties"].get(name)).collect();
        if !declared.is_empty() {
            return declared;
        }
        let by_pattern = entries(self.get("patternProperties")).map(|(_, schema)| schema).take(1);
        by_pattern.chain([self.get("additionalProperties")]).collect()
    }

    pub fn item(&self, index: usize) -> Vec<&'a Value> {
        self.0.iter().filter_map(|part| part.get("items")).map(|items| items.get(index).unwrap_or(items)).collect()
    }

    /// One of the types that the schema allows or hints at.
    pub fn choose_type(&self, rng: &mut StdRng) -> &'a str {
        let has = |keyword| !self.get(keyword).is_null();
        match self.get("type") {
            _ if self.get("x-kubernetes-int-or-string") == true => pick(rng, &["integer", "string"]),
            Value::String(name) => name,
            Value::Array(names) if !names.is_empty() => names.choose(rng).map_or("", text),
            _ if has("properties") || has("required") || self.is_map() => "object",
            _ if has("items") => "array",
            _ if has("pattern") || has("maxLength") || has("minLength") => "string",
            _ if has("minimum") || has("maximum") => "integer",
            _ => pick(rng, &["object", "array", "string", "integer", "boolean"]),
        }
    }
}
