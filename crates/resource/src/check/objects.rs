//! The checks of an object.

use crdfix_release::Capability;
use crdfix_schema::find_in;
use crdfix_schema::model::{Additional, Schema};
use serde_json::{Map, Value};

use super::{Checked, Checker};
use crate::errors::FieldError;
use crate::path::Path;
use crate::ratchet::Pair;

impl Checker<'_> {
    pub(super) fn object(
        &mut self,
        schema: &Schema,
        fields: &Map<String, Value>,
        path: &Path<'_>,
        pair: Option<&Pair<'_>>,
    ) -> Checked {
        self.score.steps += 1;
        let (bounds, count) = (schema.checks.fields, fields.len() as i64);
        let has_enough = self.expect(count >= bounds.least, path, &count.into(), || {
            format!("have at least {} properties", bounds.least)
        });
        let stops_early = !self.has(Capability::ChecksFieldsOfMiscountedObjects);
        if stops_early && !has_enough {
            return Ok(());
        }
        let has_room = self.demand(count <= bounds.most, || FieldError::too_many(path, fields.len(), bounds.most));
        if stops_early && !has_room {
            return Ok(());
        }
        self.as_swagger_schema(fields, path);
        self.request.effort.visit(fields.len() + schema.checks.required.len())?;
        for (key, field) in fields {
            let at = path.field(key);
            match schema.member(key) {
                Some(declared) => {
                    let is_type = path.is_root() && matches!(key.as_str(), "apiVersion" | "kind");
                    self.value(
                        declared,
                        field,
                        &at,
                        pair.filter(|_| !is_type).and_then(|pair| pair.field(key)).as_ref(),
                    )?;
                }
                None => {
                    let error = || {
                        FieldError::invalid(
                            path,
                            &key.as_str().into(),
                            format_args!("{path}.{key} in body is a forbidden property"),
                        )
                    };
                    self.demand(!matches!(schema.additional, Additional::Forbidden), || error().shown_at(&at));
                }
            }
        }
        let excuses_defaulted = !self.has(Capability::StrictRequiredInDefaults);
        for name in &schema.checks.required {
            let is_excused =
                || excuses_defaulted && schema.properties.get(name).is_some_and(|property| property.default.is_some());
            self.demand(find_in(fields, name).is_some() || is_excused(), || {
                FieldError::required(&path.field(name), "")
            });
        }
        Ok(())
    }

    /// Some older releases hold every object to what Swagger asks of a schema.
    fn as_swagger_schema(&mut self, fields: &Map<String, Value>, path: &Path<'_>) {
        if !self.has(Capability::ArrayTypeNeedsItems) {
            return;
        }
        let (is_array, has_items) =
            (fields.get("type").is_some_and(|name| name == "array"), fields.contains_key("items"));
        let quirk = |demand: &str| {
            FieldError::new(
                path,
                format!("Invalid value: this release takes the object for a Swagger schema, {demand}"),
            )
        };
        self.demand(has_items || !is_array, || quirk("so `type: array` needs `items`"));
        let mut names = path.names();
        let lists_properties = names.next() == Some("properties") && names.next() != Some("properties");
        // The release that stopped this check for resources kept it for defaults.
        let checks_items = self.request.is_default || self.has(Capability::ItemsNeedArrayType);
        let needs_array = has_items && !lists_properties && checks_items;
        self.demand(is_array || !needs_array, || quirk("so `items` needs `type: array`"));
    }
}
