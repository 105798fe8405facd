//! Reads a part of a resource as the value that its schema makes of it.

use std::borrow::Cow;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use crdfix_gocompat::durations;
use crdfix_gocompat::timestamps::Time;
use crdfix_release::Release;
use crdfix_schema::model::{DeclaredType, Schema, Subject};
use serde_json::{Value as Json, json};

use super::{Context, Failure, List, Map, Text, Value};
use crate::names;

/// An object or a map of a resource.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub fields: &'a serde_json::Map<String, Json>,
    schema: &'a Schema,
    is_resource: bool,
}

/// What a rule sees of the fields that every resource has.
static STAND_INS: LazyLock<Schema> = LazyLock::new(|| {
    let text = json!({"type": "string"});
    let metadata = json!({"type": "object", "properties": {"name": text, "generateName": text}});
    let written = json!({"properties": {"apiVersion": text, "kind": text, "metadata": metadata}});
    Schema::compile(&written, Release::NEWEST, Subject::Resources)
});

fn invalid<'a>(problem: impl std::fmt::Display) -> Value<'a> {
    Value::Failed(Failure::new(format!("invalid data, {problem}")))
}

fn expected<'a>(wanted: &str, found: &Json) -> Value<'a> {
    let found = match found {
        Json::Number(number) if number.is_i64() => "int64",
        Json::Number(_) => "float64",
        Json::String(_) => "string",
        Json::Bool(_) => "bool",
        Json::Array(_) => "[]interface {}",
        _ => "map[string]interface {}",
    };
    invalid(format_args!("expected {wanted}, got {found}"))
}

/// The root of a resource, which has the fields of one whatever its schema says.
pub fn read_root<'a>(json: &'a Json, schema: &'a Schema, context: Context<'_>) -> Value<'a> {
    match read(json, schema, context) {
        Value::Map(Map::Stored(object)) => Value::Map(Map::Stored(Object { is_resource: true, ..object })),
        other => other,
    }
}

pub fn read<'a>(json: &'a Json, schema: &'a Schema, context: Context<'_>) -> Value<'a> {
    match (json, &schema.declared_type) {
        (Json::Null, _) if schema.is_nullable => Value::Null,
        (Json::Null, _) => invalid("got null for schema with nullable=false"),
        (Json::String(text), _) if schema.is_int_or_string => text.as_str().into(),
        _ if schema.is_int_or_string => json
            .as_i64()
            .map_or_else(|| invalid("expected XIntOrString value to be either a string or integer"), Value::Int),
        (Json::Object(fields), DeclaredType::Object) => Object::of(fields, schema),
        (_, DeclaredType::Object) => invalid("expected a map for the provided schema with type=object"),
        (Json::Array(items), DeclaredType::Array) => Value::List(List::Stored(items, schema)),
        (_, DeclaredType::Array) => invalid("expected an array for the provided schema with type=array"),
        (Json::String(text), DeclaredType::String) => read_text(Text::Borrowed(text), &schema.format, context),
        (_, DeclaredType::String) => expected("string", json),
        (_, DeclaredType::Number) => json.as_f64().map_or_else(|| expected("float", json), Value::Double),
        (_, DeclaredType::Integer) => json.as_i64().map_or_else(|| expected("int", json), Value::Int),
        (_, DeclaredType::Boolean) => json.as_bool().map_or_else(|| expected("bool", json), Value::Bool),
        _ if schema.preserves_unknown => Value::Untyped(json),
        _ => invalid("expected a schema with a type"),
    }
}

fn read_text<'a>(text: Text<'a>, format: &str, context: Context<'_>) -> Value<'a> {
    // The format is checked with the standard alphabet, and read with this one.
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::URL_SAFE,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    let value = match format {
        "duration" | "date" | "date-time" | "byte" if context.effort.hold(text.len()).is_err() => {
            return Value::Failed(Failure::Exhausted);
        }
        "duration" => durations::parse_leniently(&text).map(Value::Duration),
        "date" => Time::of_date(&text).map(Value::Timestamp),
        "date-time" => read_date_time(&text).map(Value::Timestamp),
        "byte" => BASE64.decode(text.replace(['\r', '\n'], "")).ok().map(|bytes| Value::Bytes(bytes.into())),
        _ => return Value::String(text),
    };
    value.unwrap_or_else(|| Value::Failed(Failure::new(format!("Invalid {format} formatted string {}", &*text))))
}

/// An update may keep such a text although it fails its format.
fn read_date_time(text: &str) -> Option<Time> {
    let without_zone = || Time::of_rfc_3339(&format!("{text}Z"));
    if text.is_empty() { Some(Time::at(0)) } else { Time::of_rfc_3339(text).or_else(without_zone) }
}

/// JSON as it is, without a schema.
pub fn read_plain(json: &Json) -> Value<'_> {
    match json {
        Json::Null => Value::Null,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => number.as_i64().map_or(Value::Double(number.as_f64().unwrap_or_default()), Value::Int),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::List(List::Plain(items)),
        Json::Object(fields) => Value::Map(Map::Plain(fields)),
    }
}

/// What is left of a value once a server has taken out its Go value and read that anew.
pub fn stripped(value: Value<'_>) -> Value<'_> {
    match value {
        Value::Optional(inner) => inner.map_or(Value::Null, |inner| stripped(Value::clone(&inner))),
        Value::List(list) => Value::List(list.without_schema()),
        Value::Map(Map::Stored(object)) => Value::Map(Map::Plain(object.fields)),
        Value::Untyped(json) => read_plain(json),
        Value::Type(name) => name.into(),
        Value::Url(_) | Value::Quantity { .. } | Value::Ip(_) | Value::Cidr(..) | Value::Semver(_) => {
            Value::Failed(Failure::new("unsupported conversion to ref.Val"))
        }
        other => other,
    }
}

/// Older releases turn what is added to a list of the resource into JSON, and read that by the schema of its items.
pub fn reread<'a>(value: Value<'a>, schema: &'a Schema, context: Context<'_>) -> Value<'a> {
    match (value, &schema.declared_type) {
        (value @ (Value::String(_) | Value::Int(_)), _) if schema.is_int_or_string => value,
        (Value::Untyped(json), _) => read(json, schema, context),
        (Value::String(text), DeclaredType::String) => read_text(text, &schema.format, context),
        (Value::Int(number), DeclaredType::Number) => Value::Double(number as f64),
        (Value::Map(Map::Stored(Object { fields, .. }) | Map::Plain(fields)), DeclaredType::Object) => {
            Object::of(fields, schema)
        }
        (Value::List(List::Stored(items, _) | List::Plain(items)), DeclaredType::Array) => {
            Value::List(List::Stored(items, schema))
        }
        (Value::List(list), DeclaredType::Array) if list.schema().is_some() => Value::List(list),
        (value @ Value::Int(_), DeclaredType::Integer)
        | (value @ Value::Double(_), DeclaredType::Number)
        | (value @ Value::Bool(_), DeclaredType::Boolean) => value,
        (value, wanted) => invalid(format_args!("expected {}, got {}", wanted.name(), value.type_name())),
    }
}

impl<'a> Object<'a> {
    fn of(fields: &'a serde_json::Map<String, Json>, schema: &'a Schema) -> Value<'a> {
        Value::Map(Map::Stored(Object { fields, schema, is_resource: schema.is_embedded }))
    }

    /// Whether its keys are declared names, which a rule spells with escapes.
    fn has_properties(self) -> bool {
        self.is_resource || !self.schema.properties.is_empty()
    }

    pub fn schema_of(self, key: &str) -> Option<&'a Schema> {
        let stand_in = (self.is_resource && !self.schema.declares_whole_meta).then(|| STAND_INS.properties.get(key));
        stand_in
            .flatten()
            .or_else(|| if self.has_properties() { self.schema.properties.get(key) } else { self.schema.values() })
    }

    /// A property that is null counts as absent; the value of a map does not.
    pub fn find(self, written: &str, context: Context<'_>) -> Option<Value<'a>> {
        let key = if self.has_properties() { names::unescape_when_running(written)? } else { Cow::from(written) };
        let json =
            crdfix_schema::find_in(self.fields, &key).filter(|json| !(json.is_null() && self.has_properties()))?;
        Some(read(json, self.schema_of(&key)?, context))
    }

    /// A server leaves a null in the place of each key that has no schema.
    pub fn keys(self) -> impl Iterator<Item = Value<'a>> {
        let declared = self.fields.keys().filter(move |key| self.schema_of(key).is_some());
        let spelled = declared.map(move |key| match self.has_properties().then(|| names::escape(key)).flatten() {
            Some(escaped) => Value::from(escaped),
            None => Value::from(key.as_str()),
        });
        spelled.chain(std::iter::repeat(Value::Null)).take(self.fields.len())
    }
}
