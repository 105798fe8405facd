//! Fills in defaults, from the top down, so that a default gets those of its children.

use crdfix_release::Capability;
use crdfix_schema::effort::Exhausted;
use crdfix_schema::model::Schema;
use crdfix_schema::weight;
use serde_json::Value;

use crate::Request;
use crate::metadata::Source;
use crate::path::Path;

impl Request {
    pub(crate) fn fill(&self, schema: &Schema, value: &mut Value) -> Result<(), Exhausted> {
        match value {
            Value::Object(fields) => {
                self.effort.visit(schema.defaulted.len())?;
                for (name, property) in schema.defaulted.iter().filter_map(|&index| schema.properties.get_index(index))
                {
                    if !fields.contains_key(name) {
                        self.effort.hold(name.len())?;
                        fields.insert(name.clone(), self.default_of(property)?);
                    }
                }
                let mut reached =
                    fields.iter_mut().filter(|(_, field)| field.is_null() || field.is_array() || field.is_object());
                reached.try_for_each(|(key, field)| self.fill_member(schema.member(key), field))
            }
            Value::Array(items) => {
                items.iter_mut().try_for_each(|item| self.fill_member(schema.items.as_deref(), item))
            }
            _ => Ok(()),
        }
    }

    fn fill_member(&self, schema: Option<&Schema>, value: &mut Value) -> Result<(), Exhausted> {
        let Some(schema) = schema else { return Ok(()) };
        if value.is_null() && !schema.is_nullable && self.has(Capability::DropsNulls) {
            *value = self.default_of(schema)?;
        }
        self.fill(schema, value)
    }

    fn default_of(&self, schema: &Schema) -> Result<Value, Exhausted> {
        /// From the steps that a copy takes to the bytes that it holds.
        const BYTES_PER_STEP: usize = 4;
        let default = schema.default.as_ref().unwrap_or(&Value::Null);
        self.effort.hold(BYTES_PER_STEP * weight(default)).map(|()| default.clone())
    }

    /// A server prunes each default when it starts to serve a CRD. It has not looked at those under a map before.
    pub(crate) fn prune_defaults(&mut self, schema: &mut Schema) {
        if let Some(mut default) = schema.default.take() {
            self.decode_embedded(schema, &mut default, &Path::ROOT, false, Source::Storage);
            self.prune(schema, &mut default, false);
            schema.default = Some(default);
        }
        let is_resource = schema.is_embedded;
        if let Some(Schema { default: Some(metadata), .. }) =
            schema.properties.get_mut("metadata").filter(|_| is_resource)
        {
            self.decode_metadata(metadata, &Path::ROOT, Source::Storage);
        }
        let properties =
            schema.properties.iter_mut().filter(|(name, _)| !(is_resource && crdfix_schema::is_never_pruned(name)));
        properties.for_each(|(_, property)| self.prune_defaults(property));
        schema.items.iter_mut().for_each(|items| self.prune_defaults(items));
        if let crdfix_schema::model::Additional::Of(values) = &mut schema.additional {
            self.prune_defaults(values);
        }
    }
}
