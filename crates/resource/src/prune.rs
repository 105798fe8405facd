//! Removes the fields that a schema does not declare, and the nulls that it has no use for.

use crdfix_release::Capability;
use crdfix_schema::is_never_pruned;
use crdfix_schema::model::{Additional, Schema};
use serde_json::Value;

use crate::Request;
use crate::errors::Dropped;
use crate::path::Path;

impl Request {
    pub(crate) fn prune(&mut self, schema: &Schema, value: &mut Value, is_resource: bool) {
        self.prune_within(Some(schema), value, &Path::ROOT, is_resource, false);
    }

    /// Without a schema, every field goes. The items of a list that preserves unknown fields do so too.
    pub(crate) fn prune_within(
        &mut self,
        schema: Option<&Schema>,
        value: &mut Value,
        path: &Path<'_>,
        is_resource: bool,
        is_preserved: bool,
    ) {
        let preserves = is_preserved || schema.is_some_and(|schema| schema.preserves_unknown);
        let is_resource = is_resource || schema.is_some_and(|schema| schema.is_embedded);
        match value {
            _ if preserves && schema.is_none() => {}
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.prune_within(
                        schema.and_then(|list| list.items.as_deref()),
                        item,
                        &path.index(index),
                        false,
                        preserves,
                    );
                }
            }
            Value::Object(fields) => fields.retain(|key, field| {
                if is_resource && is_never_pruned(key) {
                    return true;
                }
                let declared = schema.and_then(|schema| schema.member(key));
                if declared.is_some() || schema.is_some_and(|schema| !matches!(schema.additional, Additional::Unsaid)) {
                    self.prune_within(declared, field, &path.field(key), false, false);
                    return true;
                }
                if !preserves {
                    let names = schema.into_iter().flat_map(|schema| schema.properties.keys()).map(String::as_str);
                    self.dropped.add(|| Dropped::new(&path.field(key), names));
                }
                preserves
            }),
            _ => {}
        }
    }

    /// A null that a default will replace stays, and so does one in a list.
    pub(crate) fn drop_nulls(&self, schema: &Schema, value: &mut Value) {
        match (value, &schema.items) {
            _ if !self.has(Capability::DropsNulls) => {}
            (Value::Array(items), Some(declared)) => items.iter_mut().for_each(|item| self.drop_nulls(declared, item)),
            (Value::Object(fields), _) => fields.retain(|key, field| {
                let is_plain = !field.is_null() && !field.is_array() && !field.is_object();
                let Some(declared) = (!is_plain).then(|| schema.member(key)).flatten() else { return true };
                self.drop_nulls(declared, field);
                !field.is_null() || declared.is_nullable || declared.default.is_some()
            }),
            _ => {}
        }
    }
}
