//! A value as the key of a Go map, by which a server finds entries and the members of sets.

use std::hash::{Hash, Hasher};
use std::net::IpAddr;
use std::sync::Arc;

use crdfix_gocompat::timestamps::Time;
use serde_json::Value as Json;

use super::{Context, Failure, Text, Value};

const UNHASHABLE: Failure = Failure::Crash("runtime error: hash of unhashable type");

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    /// A field that is missing or null in JSON.
    Absent,
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(u64),
    String(Text<'a>),
    Bytes(Arc<[u8]>),
    Duration(i64),
    Timestamp(Time),
    Type(&'static str),
    Network(IpAddr, Option<u8>),
    /// Equal to no other. The number keeps those of one map apart.
    Unique(usize),
}

impl PartialEq for Text<'_> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Text<'_> {}

impl Hash for Text<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl<'a> Key<'a> {
    /// `None` for a value that is never found again, such as a list or NaN.
    pub fn of(value: &Value<'a>, context: Context<'_>) -> Result<Option<Key<'a>>, Failure> {
        context.effort.visit(1)?;
        Ok(Some(match value {
            Value::Null => Key::Null,
            Value::Bool(value) => Key::Bool(*value),
            Value::Int(value) => Key::Int(*value),
            Value::Uint(value) => Key::Uint(*value),
            // Adding zero makes -0.0 and 0.0 one.
            Value::Double(value) if !value.is_nan() => Key::Double((value + 0.0).to_bits()),
            Value::String(text) => context.effort.read(text.len()).map(|()| Key::String(text.clone()))?,
            Value::Duration(length) => Key::Duration(*length),
            Value::Timestamp(time) => Key::Timestamp(*time),
            Value::Type(name) => Key::Type(name),
            Value::Ip(address) => Key::Network(*address, None),
            Value::Cidr(address, bits) => Key::Network(*address, Some(*bits)),
            Value::Optional(None) => Key::Absent,
            Value::Bytes(_) | Value::Format(_) | Value::Semver(_) => return Err(UNHASHABLE),
            _ => return Ok(None),
        }))
    }

    pub fn of_json(json: &'a Json, context: Context<'_>) -> Result<Option<Key<'a>>, Failure> {
        match json {
            Json::Null => Ok(Some(Key::Absent)),
            Json::Array(_) | Json::Object(_) => Err(UNHASHABLE),
            _ => Key::of(&super::stored::read_plain(json), context),
        }
    }

    /// As the member of a set.
    pub fn of_member(value: &Value<'a>, is_typed: bool, context: Context<'_>) -> Result<Option<Key<'a>>, Failure> {
        match value {
            Value::List(_) | Value::Map(_) if is_typed => {
                Err(Failure::new("listSet operations are only supported on lists of scalar values"))
            }
            Value::List(_) | Value::Map(_) => Err(UNHASHABLE),
            Value::Bytes(bytes) if is_typed => {
                Ok(context.effort.read(bytes.len()).map(|()| Some(Key::Bytes(bytes.clone())))?)
            }
            _ => Key::of(value, context),
        }
    }
}
