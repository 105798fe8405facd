//! Reads metadata into Go's type and writes it back. Unknown fields and empty values do not survive that.

use crdfix_gocompat::timestamps::Time;
use crdfix_schema::fields::{self, Field, METADATA, Shape};
use serde_json::{Map, Value};

use crate::Request;
use crate::errors::{Dropped, FieldError};
use crate::path::Path;

/// Where an object comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Client,
    /// A field that cannot be read is dropped instead of refused.
    Storage,
}

/// Go holds these as pointers, or writes them even if they are empty.
fn stays_if_empty(field: &Field, of_owner: bool) -> bool {
    of_owner || matches!(field.name, "deletionGracePeriodSeconds" | "fieldsV1")
}

fn is_empty(value: &Value) -> bool {
    *value == ""
        || *value == 0
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(Map::is_empty)
}

fn wanted(shape: Shape) -> &'static str {
    match shape {
        Shape::Text => "a string",
        Shape::Time => "a time in the form of RFC 3339",
        Shape::Flag => "a boolean",
        Shape::List(_) => "a list",
        Shape::Map(_) | Shape::Object(_) => "an object",
        _ => "an integer",
    }
}

impl Request {
    pub(crate) fn decode_metadata(&mut self, metadata: &mut Value, path: &Path<'_>, source: Source) {
        if let (Source::Storage, Some(fields)) = (source, metadata.as_object_mut()) {
            fields.retain(|key, value| {
                let before = self.errors.extent();
                let count = self.errors.count();
                fields::find(METADATA, key).inspect(|field| self.decode(field.shape, value, path, path));
                let is_readable = self.errors.count() == count;
                self.errors.return_to(before);
                is_readable
            });
        }
        if source == Source::Client || metadata.is_object() || metadata.is_null() {
            self.decode(Shape::Object(METADATA), metadata, path, path);
        }
    }

    /// A server blames `metadata` as a whole.
    fn decode(&mut self, shape: Shape, value: &mut Value, path: &Path<'_>, whole: &Path<'_>) {
        if !shape.admits(value) {
            let detail = format!("cannot unmarshal {path}, which must be {}", wanted(shape));
            return self.errors.add(|| FieldError::invalid(whole, value, detail).shown_at(path));
        }
        match (shape, &mut *value) {
            (Shape::Text, Value::Null) => *value = "".into(),
            (Shape::Object(_), Value::Null) => {
                *value = Map::new().into();
                self.decode(shape, value, path, whole);
            }
            (Shape::Time, Value::String(text)) => {
                *text = Time::of_rfc_3339(text).map(|time| Time::at(time.seconds).to_string()).unwrap_or_default();
            }
            (Shape::List(shape), Value::Array(items)) => {
                items
                    .iter_mut()
                    .enumerate()
                    .for_each(|(index, item)| self.decode(*shape, item, &path.index(index), whole));
            }
            (Shape::Map(shape), Value::Object(entries)) => {
                entries.iter_mut().for_each(|(key, entry)| self.decode(*shape, entry, &path.key(key), whole));
            }
            (Shape::Object(known), Value::Object(fields)) => self.decode_fields(known, fields, path, whole),
            _ => {}
        }
    }

    fn decode_fields(&mut self, known: &[Field], fields: &mut Map<String, Value>, path: &Path<'_>, whole: &Path<'_>) {
        let is_owner = fields::find(known, "controller").is_some();
        fields.retain(|key, value| {
            let Some(field) = fields::find(known, key).filter(|field| self.has(field.needs)) else {
                self.dropped.add(|| Dropped::new(&path.field(key), known.iter().map(|field| field.name)));
                return false;
            };
            if value.is_null() {
                return false;
            }
            self.decode(field.shape, value, &path.field(key), whole);
            stays_if_empty(field, is_owner) || !is_empty(value)
        });
        for field in known.iter().filter(|field| is_owner && matches!(field.shape, Shape::Text)) {
            fields.entry(field.name).or_insert("".into());
        }
    }
}
