//! Pairs each value of an update with the one that it replaces, and tells whether it is unchanged.

use std::cell::OnceCell;
use std::collections::HashMap;

use crdfix_schema::model::{ListType, Schema};
use serde_json::Value;

/// The items of a list-map by their keys. Those of other lists have no counterpart.
#[derive(Default)]
pub(crate) struct OldItems<'a> {
    keys: &'a [String],
    by_identity: HashMap<Vec<&'a Value>, &'a Value>,
}

impl<'a> OldItems<'a> {
    pub fn new(schema: &'a Schema, old: Option<&'a Value>) -> OldItems<'a> {
        let (ListType::Map(keys), Some(Value::Array(items))) = (&schema.list_type, old) else {
            return OldItems::default();
        };
        let mut old_items = OldItems { keys, by_identity: HashMap::new() };
        // Backwards, since the first of several with the same keys counts.
        old_items.by_identity = items.iter().rev().filter_map(|item| Some((old_items.identity(item)?, item))).collect();
        old_items
    }

    fn identity(&self, item: &'a Value) -> Option<Vec<&'a Value>> {
        let is_scalar = |value: &&Value| value.is_string() || value.is_number() || value.is_boolean();
        self.keys.iter().map(|key| item.get(key).filter(is_scalar)).collect()
    }

    pub fn counterpart(&self, item: &'a Value) -> Option<&'a Value> {
        if self.by_identity.is_empty() { None } else { self.by_identity.get(&self.identity(item)?).copied() }
    }
}

/// A value that both the old and the new object have, with its schema.
pub(crate) struct Pair<'a> {
    new: &'a Value,
    old: &'a Value,
    schema: &'a Schema,
    is_unchanged: OnceCell<bool>,
    old_items: OnceCell<OldItems<'a>>,
}

impl<'a> Pair<'a> {
    pub fn new(new: &'a Value, old: &'a Value, schema: &'a Schema) -> Pair<'a> {
        Pair { new, old, schema, is_unchanged: OnceCell::new(), old_items: OnceCell::new() }
    }

    pub fn field(&self, key: &str) -> Option<Pair<'a>> {
        Some(Pair::new(self.new.get(key)?, self.old.get(key)?, self.schema.member(key)?))
    }

    pub fn item(&self, index: usize) -> Option<Pair<'a>> {
        let new = self.new.get(index)?;
        let old = self.old_items.get_or_init(|| OldItems::new(self.schema, Some(self.old))).counterpart(new)?;
        Some(Pair::new(new, old, self.schema.items.as_deref()?))
    }

    /// The order of a list-map does not count. An object with a field that has no schema always counts as changed.
    pub fn is_unchanged(&self) -> bool {
        *self.is_unchanged.get_or_init(|| match (self.new, self.old) {
            (Value::Array(new), Value::Array(old)) if matches!(self.schema.list_type, ListType::Map(_)) => {
                new.len() == old.len()
                    && (0..new.len()).all(|index| self.item(index).is_some_and(|item| item.is_unchanged()))
            }
            (Value::Object(new), Value::Object(old)) => {
                new.len() == old.len()
                    && new.keys().all(|key| self.field(key).is_some_and(|field| field.is_unchanged()))
            }
            (new, old) => new == old,
        })
    }
}
