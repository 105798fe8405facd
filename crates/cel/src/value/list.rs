//! Lists. The sets and list-maps of a resource compare without order, and `+` merges them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crdfix_release::Capability::CelTypedSums;
use crdfix_schema::model::{ListType, Schema};
use serde_json::Value as Json;

use super::key::Key;
use super::{Context, Failure, Map, Value, stored};
use crate::names;

#[derive(Clone)]
pub enum List<'a> {
    /// With the schema of the list.
    Stored(&'a Vec<Json>, &'a Schema),
    /// From a resource, but without its schema.
    Plain(&'a Vec<Json>),
    Built(Arc<Built<'a>>),
}

#[derive(Clone)]
pub struct Built<'a> {
    items: Vec<Value<'a>>,
    /// The schema of the stored list that this one was added to, if it still behaves as that.
    origin: Option<&'a Schema>,
}

impl<'a> List<'a> {
    pub fn of(items: Vec<Value<'a>>) -> List<'a> {
        List::Built(Arc::new(Built { items, origin: None }))
    }

    pub fn len(&self) -> usize {
        match self {
            List::Stored(items, _) | List::Plain(items) => items.len(),
            List::Built(built) => built.items.len(),
        }
    }

    pub fn schema(&self) -> Option<&'a Schema> {
        match self {
            List::Stored(_, schema) => Some(schema),
            List::Plain(_) => None,
            List::Built(built) => built.origin,
        }
    }

    pub(super) fn without_schema(self) -> List<'a> {
        match self {
            List::Stored(items, _) => List::Plain(items),
            List::Built(built) if built.origin.is_some() => {
                List::of(built.items.iter().cloned().map(stored::stripped).collect())
            }
            other => other,
        }
    }

    /// The index must be in range.
    pub fn get(&self, index: usize, context: Context<'_>) -> Value<'a> {
        match self {
            List::Stored(items, Schema { items: Some(schema), .. }) => stored::read(&items[index], schema, context),
            List::Stored(items, _) => Value::Untyped(&items[index]),
            List::Plain(items) => stored::read_plain(&items[index]),
            List::Built(built) => built.items[index].clone(),
        }
    }

    /// Its items, once a visit to each is paid for.
    pub fn items<'l>(
        &'l self,
        context: Context<'l>,
    ) -> Result<impl DoubleEndedIterator<Item = Value<'a>> + ExactSizeIterator + use<'a, 'l>, Failure> {
        context.effort.visit(self.len())?;
        Ok((0..self.len()).map(move |index| self.get(index, context)))
    }

    pub fn to_vec(&self, context: Context<'_>) -> Result<Vec<Value<'a>>, Failure> {
        context.hold_values(self.len())?;
        Ok(self.items(context)?.collect())
    }

    /// For the list that a macro builds, which nothing else holds.
    pub fn append(&mut self, more: &List<'a>, context: Context<'_>) -> Result<(), Failure> {
        context.hold_values(more.len())?;
        if let List::Built(built) = self {
            Arc::make_mut(built).items.extend(more.items(context)?);
        }
        Ok(())
    }

    pub fn contains(&self, wanted: &Value<'a>, context: Context<'_>) -> Result<bool, Failure> {
        let mut first_error = None;
        for item in (0..self.len()).map(|index| self.get(index, context)) {
            match if self.schema().is_some() { item.equals(wanted, context) } else { wanted.equals(&item, context) } {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(error @ Failure::Error(_)) => first_error = first_error.or(self.schema().map(|_| error)),
                Err(fatal) => return Err(fatal),
            }
        }
        first_error.map_or(Ok(false), Err)
    }

    pub(super) fn equals(&self, other: &List<'a>, context: Context<'_>) -> Result<bool, Failure> {
        if self.len() != other.len() {
            return Ok(false);
        }
        match self.schema().map(|schema| &schema.list_type) {
            Some(ListType::Set) => return self.equals_as_set(other, context),
            Some(ListType::Map(keys)) => return self.equals_as_map(other, keys, context),
            _ => {}
        }
        for index in 0..self.len() {
            let (ours, theirs) = (self.get(index, context), other.get(index, context));
            let is_equal = if self.schema().is_some() {
                ours.equals(&theirs, context)?
            } else {
                ours.may_equal(&theirs, context)?
            };
            if !is_equal {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Older releases take its members as JSON, so that a set of dates does not equal itself.
    fn members(&self, context: Context<'_>) -> Result<HashSet<Option<Key<'a>>>, Failure> {
        let is_typed = context.has(CelTypedSums);
        match self {
            List::Stored(items, _) if !is_typed => items.iter().map(|item| Key::of_json(item, context)).collect(),
            _ => self.items(context)?.map(|item| Key::of_member(&item, is_typed, context)).collect(),
        }
    }

    fn equals_as_set(&self, other: &List<'a>, context: Context<'_>) -> Result<bool, Failure> {
        let (members, mut seen, is_typed) = (self.members(context)?, HashSet::new(), context.has(CelTypedSums));
        for item in other.items(context)? {
            let key = Key::of_member(&item, is_typed, context)?;
            if key.is_none() || !members.contains(&key) {
                return Ok(false);
            }
            seen.insert(key);
        }
        Ok(!is_typed || seen.len() == members.len())
    }

    fn equals_as_map(&self, other: &List<'a>, keys: &[String], context: Context<'_>) -> Result<bool, Failure> {
        let identities = Identities::new(keys, context.has(CelTypedSums) && matches!(self, List::Built(_)), context);
        let (positions, mut seen) = (identities.positions(self.items(context)?)?, HashSet::new());
        for item in other.items(context)? {
            match identities.of(&item)?.and_then(|identity| positions.get(&identity)) {
                Some(&position) if self.get(position, context).equals(&item, context)? => seen.insert(position),
                _ => return Ok(false),
            };
        }
        Ok(!context.has(CelTypedSums) || seen.len() == positions.len())
    }

    pub fn plus(&self, other: &List<'a>, context: Context<'_>) -> Result<List<'a>, Failure> {
        let (origin, is_typed) = (self.schema(), context.has(CelTypedSums));
        if origin.is_none() && self.len() == 0 {
            return Ok(other.clone());
        }
        let item_schema = origin.filter(|_| !is_typed).and_then(|list| list.items.as_deref());
        let adopted = |item: Value<'a>| match item_schema {
            Some(schema) => stored::reread(item, schema, context),
            None => item,
        };
        let (mut items, more) = (self.to_vec(context)?, other.to_vec(context)?);
        match origin.map(|schema| &schema.list_type) {
            Some(ListType::Set) => {
                let mut members = self.members(context)?;
                for item in more {
                    let key = Key::of_member(&item, is_typed, context)?;
                    items.extend((key.is_none() || members.insert(key)).then(|| adopted(item)));
                }
            }
            Some(ListType::Map(keys)) => {
                let identities = Identities::new(keys, is_typed, context);
                let positions = identities.positions(items.iter().cloned())?;
                for item in more {
                    match identities.of(&item)?.and_then(|identity| positions.get(&identity)) {
                        Some(&position) => items[position] = adopted(item),
                        None => items.push(adopted(item)),
                    }
                }
            }
            _ => items.extend(more.into_iter().map(adopted)),
        }
        let origin = origin.filter(|schema| !is_typed || schema.list_type != ListType::Atomic);
        Ok(List::Built(Arc::new(Built { items, origin })))
    }
}

/// Tells the items of a list-map apart.
struct Identities<'e> {
    /// As a rule spells them. A server looks for that spelling in the JSON, and so misses a key such as `namespace`.
    keys: Vec<String>,
    /// Whether it looks in the value that a rule sees instead.
    is_typed: bool,
    context: Context<'e>,
}

type Identity<'a> = Vec<Option<Key<'a>>>;

impl<'e> Identities<'e> {
    fn new(keys: &[String], is_typed: bool, context: Context<'e>) -> Self {
        let keys = keys.iter().map(|key| names::escape(key).unwrap_or_else(|| key.clone())).collect();
        Identities { keys, is_typed, context }
    }

    fn of<'a>(&self, item: &Value<'a>) -> Result<Option<Identity<'a>>, Failure> {
        let part = |key: &String| match item {
            Value::Map(Map::Stored(object)) if !self.is_typed => {
                Key::of_json(object.fields.get(key).unwrap_or(&Json::Null), self.context)
            }
            Value::Map(map) => match map.find(&key.clone().into(), self.context)? {
                None | Some(Value::Failed(_)) => Ok(Some(Key::Absent)),
                Some(value) => Key::of_member(&value, true, self.context),
            },
            _ => Ok(Some(Key::Absent)),
        };
        let has_identity = self.is_typed || matches!(item, Value::Map(Map::Stored(_)));
        has_identity.then(|| self.keys.iter().map(part).collect()).transpose()
    }

    /// Of several items with one identity, the last counts.
    fn positions<'a>(&self, items: impl Iterator<Item = Value<'a>>) -> Result<HashMap<Identity<'a>, usize>, Failure> {
        let mut positions = HashMap::new();
        for (position, item) in items.enumerate() {
            positions.extend(self.of(&item)?.map(|identity| (identity, position)));
        }
        Ok(positions)
    }
}
