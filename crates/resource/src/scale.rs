//! The fields that the scale subresource reads.

use crdfix_schema::ReadFields;
use serde_json::Value;

use crate::Request;
use crate::errors::{FieldError, shown};
use crate::path::Place;

/// The value at a path such as `.spec.replicas`, or as an error what stands in the way.
fn value_at<'a>(resource: &'a Value, field: &str) -> Result<Option<&'a Value>, &'a Value> {
    field.split('.').try_fold(Some(resource), |holder, name| match holder {
        None | Some(Value::Null) => Ok(None),
        Some(Value::Object(fields)) => Ok(fields.get(name)),
        Some(other) => Err(other),
    })
}

fn fault_of_count(value: &Value) -> Option<String> {
    match value.as_i64() {
        None => Some(format!("accessor error: {} is not an integer", shown(value))),
        Some(..0) => Some("should be a non-negative integer".to_owned()),
        Some(count) => (count > i32::MAX.into()).then(|| format!("should be less than or equal to {}", i32::MAX)),
    }
}

impl Request {
    /// `scale` is the subresource as the CRD has it.
    pub(crate) fn check_scale(&mut self, scale: &Value, resource: &Value) {
        for key in ["specReplicasPath", "statusReplicasPath", "labelSelectorPath"] {
            let Some(field) = scale.text(key).map(|path| path.strip_prefix('.').unwrap_or(path)) else { continue };
            let (value, fault) = match value_at(resource, field) {
                Ok(None) => continue,
                Err(holder) => (holder, Some(format!("accessor error: {} is not an object", shown(holder)))),
                Ok(Some(value)) if key != "labelSelectorPath" => (value, fault_of_count(value)),
                Ok(Some(value)) => {
                    (value, (!value.is_string()).then(|| format!("accessor error: {} is not a string", shown(value))))
                }
            };
            if let Some(fault) = fault {
                let place = Place {
                    field: field.to_owned(),
                    pointer: crdfix_schema::PointerBuf::from_tokens(field.split('.')),
                };
                self.errors.add(|| FieldError {
                    place,
                    message: format!("Invalid value: {}: {fault}", shown(value)),
                    stops_rules: false,
                });
            }
        }
    }
}
