//! What is left of a CRD once a release has decoded it.

use std::collections::BTreeSet;

use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::fields::{Field, Shape};
use crdfix_schema::keywords::{JUNCTORS, VALIDATIONS};
use crdfix_schema::{Api, Crd, ReadFields, fields};
use serde_json::Value;

struct Decoder {
    api: Api,
    release: Release,
    dropped: BTreeSet<String>,
    /// How many such as `items: []` or `items: false` went since the last schema of a version.
    empty_items: usize,
}

impl Decoder {
    fn new(api: Api, release: Release) -> Decoder {
        Decoder { api, release, dropped: BTreeSet::new(), empty_items: 0 }
    }

    fn keeps(&self, field: &Field, value: &Value, in_junctor: bool) -> bool {
        (field.is_kept(self.api, Releases::only(self.release)) && (field.name != "items" || value.is_object() || value.get(0).is_some()))
            // These two are refused before their gate would drop them.
            || (field.name == VALIDATIONS && in_junctor && self.release.has(Capability::CelKnown))
            || (field.name == "conversion" && value["strategy"] == "Webhook" && self.release.has(Capability::RefusesWebhooks))
            || self.fails_before_its_gate(field, value)
    }

    /// A field whose gate is off is decoded before it is dropped.
    fn fails_before_its_gate(&self, field: &Field, value: &Value) -> bool {
        let known = match field.name {
            VALIDATIONS => Capability::CelKnown,
            "selectableFields" => Capability::SelectableFieldsKnown,
            _ => return false,
        };
        if field.shape.fits(value) || !self.release.has(known) {
            return false;
        }
        let mut decoded = value.clone();
        Decoder::new(self.api, self.release).decode(field.shape, &mut decoded, false);
        !field.shape.fits(&decoded)
    }

    fn decode(&mut self, shape: Shape, value: &mut Value, in_junctor: bool) {
        // A null member of a list or a map becomes an empty one. A null field never gets here.
        match shape {
            Shape::Schema | Shape::Object(_) if value.is_null() => *value = Value::Object(Default::default()),
            Shape::Text if value.is_null() => *value = "".into(),
            _ => {}
        }
        let (known, map) = match (shape, value) {
            (Shape::List(shape), Value::Array(items)) => {
                return items.iter_mut().for_each(|item| self.decode(*shape, item, in_junctor));
            }
            (Shape::Map(shape), Value::Object(map)) => {
                return map.values_mut().for_each(|member| self.decode(*shape, member, in_junctor));
            }
            (Shape::Object(known), Value::Object(map)) => (known, map),
            (Shape::Schema | Shape::SchemaOrFlag, Value::Object(map)) => (fields::KEYWORDS, map),
            _ => return,
        };
        map.retain(|key, member| {
            match fields::find(known, key).filter(|field| self.keeps(field, member, in_junctor)) {
                Some(_) if member.is_null() => false,
                Some(field) => {
                    let shape = if key == "items" { Shape::Schema } else { field.shape };
                    self.decode(shape, member, in_junctor || JUNCTORS.contains(&key.as_str()));
                    // A server holds the settings of a webhook without their wrapper.
                    if key == "webhook"
                        && member.is_object()
                        && !member.has("clientConfig")
                        && !member.has_nonzero("conversionReviewVersions")
                    {
                        self.dropped.insert(key.clone());
                    }
                    // They have no effect, but they keep a server from taking two versions' schemas for equal.
                    if key == "schema" && self.empty_items > 0 && member.is_object() {
                        member["emptyItems"] = std::mem::take(&mut self.empty_items).into();
                    }
                    true
                }
                None => {
                    self.empty_items += usize::from(key == "items" && !member.is_null());
                    if !member.is_null() && !self.dropped.contains(key) {
                        self.dropped.insert(key.clone());
                    }
                    false
                }
            }
        });
    }
}

/// The CRD without the fields of its spec that the release lacks, and the names of those and of unknown metadata.
pub(super) fn decode(crd: &Value, api: Api, release: Release) -> (Value, BTreeSet<String>) {
    let mut decoder = Decoder::new(api, release);
    // The checks of metadata look at it as it is written.
    decoder.decode(Shape::Object(fields::METADATA), &mut crd["metadata"].clone(), false);
    let mut crd = crd.clone();
    if let (Some(spec), Some(field)) = (crd.get_mut("spec"), fields::find(fields::CRD, "spec")) {
        decoder.decode(field.shape, spec, false);
    }
    // Of schemas that differ only in empty values, v1 keeps the first.
    if api == Api::V1
        && Crd::new(&crd).versions_share("schema")
        && let Some([first, others @ ..]) =
            crd.pointer_mut("/spec/versions").and_then(Value::as_array_mut).map(Vec::as_mut_slice)
    {
        others
            .iter_mut()
            .filter_map(|version| version.get_mut("schema"))
            .for_each(|own| own.clone_from(&first["schema"]));
    }
    (crd, decoder.dropped)
}
