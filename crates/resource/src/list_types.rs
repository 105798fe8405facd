//! No member twice in a set, and no key twice in a list-map.

use std::collections::HashMap;

use crdfix_schema::effort::Exhausted;
use crdfix_schema::model::{ListType, Schema};
use crdfix_schema::weight;
use serde_json::Value;

use crate::Request;
use crate::errors::{FieldError, shown};
use crate::path::Path;

impl Request {
    pub(crate) fn check_list_types(
        &mut self,
        schema: &Schema,
        value: &Value,
        path: &Path<'_>,
    ) -> Result<(), Exhausted> {
        match value {
            Value::Array(items) => {
                self.check_list(&schema.list_type, items, path)?;
                let Some(declared) = &schema.items else { return Ok(()) };
                items
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, item)| self.check_list_types(declared, item, &path.index(index)))
            }
            Value::Object(fields) => {
                fields.iter().filter(|(_, field)| field.is_object() || field.is_array()).try_for_each(|(key, field)| {
                    let path = path.member(key, schema.values().is_none());
                    schema.member(key).map_or(Ok(()), |declared| self.check_list_types(declared, field, &path))
                })
            }
            _ => Ok(()),
        }
    }

    fn check_list(&mut self, list_type: &ListType, items: &[Value], path: &Path<'_>) -> Result<(), Exhausted> {
        match list_type {
            ListType::Atomic => {}
            ListType::Set if items.len() > 1 => {
                self.effort.spend(items.iter().map(weight).sum())?;
                self.check_repeats(items.iter(), path, |item| shown(item));
            }
            ListType::Set => {}
            ListType::Map(keys) => {
                if let Some(index) = items.iter().position(|item| !item.is_object() && !item.is_null()) {
                    let detail = "must be an object for an array of list-type map";
                    self.errors.add(|| FieldError::invalid(&path.index(index), &items[index], detail));
                } else if items.len() > 1 {
                    self.effort.hold(items.len() * keys.len() * size_of::<&Value>())?;
                    let identities = items.iter().map(|item| Vec::from_iter(keys.iter().map(|key| item.get(key))));
                    self.check_repeats(identities, path, |identity| {
                        shown(
                            &keys
                                .iter()
                                .zip(identity)
                                .filter_map(|(key, value)| Some((key.clone(), (*value)?.clone())))
                                .collect(),
                        )
                    });
                }
            }
        }
        Ok(())
    }

    /// Only the second of several equal items is blamed.
    fn check_repeats<T: std::hash::Hash + Eq + Clone>(
        &mut self,
        identities: impl Iterator<Item = T>,
        path: &Path<'_>,
        show: impl Fn(&T) -> String,
    ) {
        let mut counts = HashMap::<T, usize>::new();
        for (index, identity) in identities.enumerate() {
            if *counts.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(1) == 2 {
                self.errors
                    .add(|| FieldError::new(&path.index(index), format!("Duplicate value: {}", show(&identity))));
            }
        }
    }
}
