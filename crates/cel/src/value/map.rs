//! Maps and objects.

use std::sync::Arc;

use indexmap::IndexMap;

use super::key::Key;
use super::stored::{Object, read_plain};
use super::{Context, Failure, Value};

#[derive(Clone)]
pub enum Map<'a> {
    Stored(Object<'a>),
    /// From a resource, but without its schema.
    Plain(&'a serde_json::Map<String, serde_json::Value>),
    Built(Arc<Entries<'a>>),
}

/// The keys and values of a map that a rule has made. A server goes through them in no fixed order.
#[derive(Clone, Default)]
pub struct Entries<'a>(IndexMap<Key<'a>, [Value<'a>; 2], foldhash::fast::RandomState>);

impl<'a> Entries<'a> {
    /// Sets or, for `None`, removes the entry with just this key.
    pub fn set(&mut self, key: Value<'a>, value: Option<Value<'a>>, context: Context<'_>) -> Result<(), Failure> {
        context.hold_values(4)?;
        let place = Key::of(&key, context)?.unwrap_or(Key::Unique(self.0.len()));
        match value {
            Some(value) => self.0.insert(place, [key, value]),
            None => self.0.swap_remove(&place),
        };
        Ok(())
    }

    /// A number also finds an equal one of another type.
    pub fn find(&self, key: &Value<'a>, context: Context<'_>) -> Result<Option<Value<'a>>, Failure> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let whole = key.as_whole_number();
        let others = [
            whole.and_then(|it| it.try_into().ok()).map(Key::Int),
            whole.and_then(|it| it.try_into().ok()).map(Key::Uint),
        ];
        let mut places = Key::of(key, context)?.into_iter().chain(others.into_iter().flatten());
        Ok(places.find_map(|place| self.0.get(&place)).map(|[_, value]| value.clone()))
    }
}

impl<'a> Map<'a> {
    pub fn len(&self) -> usize {
        match self {
            Map::Stored(object) => object.fields.len(),
            Map::Plain(fields) => fields.len(),
            Map::Built(entries) => entries.0.len(),
        }
    }

    pub fn find(&self, key: &Value<'a>, context: Context<'_>) -> Result<Option<Value<'a>>, Failure> {
        match (self, key) {
            (Map::Stored(object), Value::String(key)) => {
                Ok(context.effort.read(key.len()).map(|()| object.find(key, context))?)
            }
            (Map::Stored(_), _) => Ok(Some(Value::Failed(Failure::no_such_overload()))),
            (Map::Plain(fields), Value::String(key)) => {
                Ok(context.effort.read(key.len()).map(|()| fields.get(&**key).map(read_plain))?)
            }
            (Map::Plain(_), _) => Ok(None),
            (Map::Built(entries), _) => entries.find(key, context),
        }
    }

    /// The value of one of its [`keys`](Map::keys), which may yet be missing.
    pub fn get(&self, key: &Value<'a>, context: Context<'_>) -> Result<Value<'a>, Failure> {
        Ok(self.find(key, context)?.unwrap_or_else(|| Value::Failed(Failure::no_such_key(key))))
    }

    /// The value of the key at this position among its [`keys`](Map::keys).
    pub fn value_at(&self, position: usize, key: &Value<'a>, context: Context<'_>) -> Result<Value<'a>, Failure> {
        if let Map::Built(entries) = self { Ok(entries.0[position][1].clone()) } else { self.get(key, context) }
    }

    pub fn keys(&self) -> Box<dyn Iterator<Item = Value<'a>> + '_> {
        match self {
            Map::Stored(object) => Box::new(object.keys()),
            Map::Plain(fields) => Box::new(fields.keys().map(|key| key.as_str().into())),
            Map::Built(entries) => Box::new(entries.0.values().map(|[key, _]| key.clone())),
        }
    }
}

impl Value<'_> {
    pub fn as_whole_number(&self) -> Option<i128> {
        match *self {
            Value::Int(number) => Some(number.into()),
            Value::Uint(number) => Some(number.into()),
            Value::Double(number) if number.fract() == 0.0 => Some(number as i128),
            _ => None,
        }
    }

    /// A key or an index, as a message shows it.
    pub fn shown(&self) -> String {
        match self {
            Value::String(text) => text.to_string(),
            Value::Bool(value) => value.to_string(),
            Value::Double(number) => crdfix_gocompat::spelling::float(*number),
            other => other.as_whole_number().map_or_else(|| other.type_name().to_owned(), |number| number.to_string()),
        }
    }
}

impl Failure {
    pub fn no_such_key(key: &Value<'_>) -> Failure {
        // A rule may miss a long key a million times.
        const LONGEST: usize = 1024;
        match key {
            Value::String(text) => Failure::new(format!("no such key: {}", &text[..text.floor_char_boundary(LONGEST)])),
            _ => Failure::new(format!("no such key: {}", key.shown())),
        }
    }
}
