//! Reads the values of a CRD as a server decodes them.

use serde_json::{Map, Value};

use crate::keywords::{ADDITIONAL, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, VALIDATIONS};

/// Reads fields as a server does: null is absent, and so, here, is a value of the wrong type.
pub trait ReadFields {
    fn field(&self, key: &str) -> Option<&Value>;

    #[inline(always)]
    fn has(&self, key: &str) -> bool {
        self.field(key).is_some()
    }

    /// A string that is not empty.
    #[inline(always)]
    fn text(&self, key: &str) -> Option<&str> {
        self.field(key)?.as_str().filter(|text| !text.is_empty())
    }

    #[inline(always)]
    fn flag(&self, key: &str) -> bool {
        self.field(key) == Some(&Value::Bool(true))
    }

    /// A count; `3.0` is one, since YAML readers make it `3`.
    fn count(&self, key: &str) -> Option<u64> {
        self.field(key)?.as_f64().map(|count| count as u64)
    }

    fn list(&self, key: &str) -> &[Value] {
        self.field(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn strings(&self, key: &str) -> impl Iterator<Item = &str> {
        self.list(key).iter().filter_map(Value::as_str)
    }

    fn members(&self, key: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.field(key).and_then(Value::as_object).into_iter().flatten()
    }

    fn has_members(&self, key: &str) -> bool {
        self.members(key).next().is_some()
    }

    /// A field that holds a schema, not a boolean or a list.
    fn schema(&self, key: &str) -> Option<&Value> {
        self.field(key).filter(|value| value.is_object())
    }

    /// Whether the field has more than the zero value of Go: decoding takes `false`, `""` and most empty collections for absent.
    fn has_nonzero(&self, key: &str) -> bool {
        match self.field(key) {
            Some(_) if matches!(key, "default" | "example" | LIST_TYPE | MAP_TYPE) => true,
            Some(_)
                if matches!(key, "not" | "items" | ADDITIONAL | "additionalItems" | "contains" | "propertyNames") =>
            {
                true
            }
            Some(Value::Bool(set)) => *set,
            Some(Value::String(text)) => !text.is_empty(),
            Some(Value::Array(items)) => !items.is_empty(),
            Some(Value::Object(map)) => !map.is_empty(),
            other => other.is_some(),
        }
    }

    /// Whether a keyword shows in the structural form of a schema, where a few empty values differ from absent ones.
    fn is_in_structure(&self, keyword: &str) -> bool {
        self.has_nonzero(keyword)
            || (matches!(keyword, "required" | "externalDocs" | LIST_MAP_KEYS | VALIDATIONS) && self.has(keyword))
    }
}

impl ReadFields for Value {
    #[inline(always)]
    fn field(&self, key: &str) -> Option<&Value> {
        find_in(self.as_object()?, key).filter(|value| !value.is_null())
    }
}

/// Comparing a few keys is several times faster than hashing one. Inlined, a fixed key is compared as integers.
#[inline(always)]
pub fn find_in<'a>(map: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    if map.len() <= 12 { map.iter().find(|(name, _)| *name == key).map(|(_, value)| value) } else { map.get(key) }
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Equality in which `1` and `1.0` are one number.
pub fn equal(first: &Value, second: &Value) -> bool {
    first == second || ((first.is_f64() || second.is_f64()) && first.as_f64() == second.as_f64())
}

/// The schema of an object's field, declared by name or for all keys.
pub fn field_schema<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    schema["properties"].schema(key).or_else(|| schema.schema(ADDITIONAL))
}

/// Whether a resource keeps this field of its own, declared or not.
pub fn is_never_pruned(name: &str) -> bool {
    matches!(name, "apiVersion" | "kind" | "metadata")
}
