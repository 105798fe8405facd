//! Resources inside a resource.

use crdfix_gocompat::name_faults;
use crdfix_gocompat::names::split_api_version;
use crdfix_schema::model::Schema;
use serde_json::{Map, Value};

use crate::Request;
use crate::errors::FieldError;
use crate::metadata::{Naming, Source};
use crate::path::Path;

const TYPE_KEYS: [&str; 2] = ["apiVersion", "kind"];

impl Request {
    /// `is_resource` says that the value itself is one, whatever its schema says.
    pub(crate) fn decode_embedded(
        &mut self,
        schema: &Schema,
        value: &mut Value,
        path: &Path<'_>,
        is_resource: bool,
        source: Source,
    ) {
        match (value, &schema.items) {
            (Value::Array(items), Some(declared)) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.decode_embedded(declared, item, &path.index(index), false, source);
                }
            }
            (Value::Object(fields), _) => {
                if is_resource || schema.is_embedded {
                    self.decode_resource(fields, path, source);
                }
                for (key, field) in fields.iter_mut().filter(|(_, field)| field.is_object() || field.is_array()) {
                    if let Some(declared) = schema.member(key) {
                        self.decode_embedded(
                            declared,
                            field,
                            &path.member(key, schema.properties.contains_key(key)),
                            false,
                            source,
                        );
                    }
                }
            }
            _ => {}
        }
    }

    fn decode_resource(&mut self, fields: &mut Map<String, Value>, path: &Path<'_>, source: Source) {
        for key in TYPE_KEYS {
            match fields.get(key).filter(|value| !value.is_string()) {
                Some(_) if source == Source::Storage => drop(fields.shift_remove(key)),
                Some(value) => self.errors.add(|| FieldError::invalid(&path.field(key), value, "must be a string")),
                None => {}
            }
        }
        if let Some(metadata) = fields.get_mut("metadata") {
            self.decode_metadata(metadata, &path.field("metadata"), source);
        }
    }

    pub(crate) fn check_embedded(&mut self, schema: &Schema, value: &Value, path: &Path<'_>, is_resource: bool) {
        match (value, &schema.items) {
            (Value::Array(items), Some(declared)) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| self.check_embedded(declared, item, &path.index(index), false));
            }
            (Value::Object(fields), _) => {
                if is_resource || schema.is_embedded {
                    self.check_resource(fields, path);
                }
                for (key, field) in fields.iter().filter(|(_, field)| field.is_object() || field.is_array()) {
                    if let Some(declared) = schema.member(key) {
                        self.check_embedded(
                            declared,
                            field,
                            &path.member(key, schema.properties.contains_key(key)),
                            false,
                        );
                    }
                }
            }
            _ => {}
        }
    }

    fn check_resource(&mut self, fields: &Map<String, Value>, path: &Path<'_>) {
        for key in TYPE_KEYS {
            let Some(value) = fields.get(key) else {
                self.errors.add(|| FieldError::required(&path.field(key), ""));
                continue;
            };
            let fault = match value.as_str() {
                None => Some("must be a string".to_owned()),
                Some("") => Some("must not be empty".to_owned()),
                Some(kind) if key == "kind" => Some(name_faults::of_dns_1035_label(&kind.to_lowercase()))
                    .filter(|faults| !faults.is_empty())
                    .map(|faults| format!("may have mixed case, but should otherwise match: {}", faults.join(","))),
                Some(text) => {
                    split_api_version(text).is_none().then(|| format!("unexpected GroupVersion string: {text}"))
                }
            };
            if let Some(fault) = fault {
                self.errors.add(|| FieldError::invalid(&path.field(key), value, fault));
            }
        }
        if let Some(metadata) = fields.get("metadata") {
            // Only a default that no server has looked at can be of another type here.
            if !metadata.is_object() && !metadata.is_null() {
                self.errors
                    .add(|| FieldError::invalid(&path.field("metadata"), metadata, "cannot unmarshal it as an object"));
            }
            self.check_metadata(metadata, &path.field("metadata"), Naming::PathSegment);
        }
    }
}
