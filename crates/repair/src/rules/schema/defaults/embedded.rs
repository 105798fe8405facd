//! Defaults that hold a resource, or lie in the metadata of one.

use crdfix_schema::fields::{self, METADATA, Shape};
use crdfix_schema::keywords::EMBEDDED;
use crdfix_schema::metadata::objection_to_embedded;
use crdfix_schema::validate::field_schema;
use crdfix_schema::{ChildPointer, Meta, Node, ReadFields, Step, Trail, entries, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

/// A default as a server holds it once it has read the metadata of the resources in it.
pub(super) struct Decoded {
    pub value: Value,
    /// The fields of that metadata which it does not know, from the node.
    pub unknown: Vec<PointerBuf>,
}

/// Fails with the reason for which a server refuses the default.
pub(super) fn decode(node: &Node, default: &Value) -> Result<Decoded, String> {
    let (mut value, mut unknown) = (default.clone(), Vec::new());
    if let Meta::OfEmbedded(depth) = node.position.meta {
        let resource = surrounded(node.trail, depth, default.clone());
        let objection = entries(&resource).find_map(|(key, value)| objection_to_embedded(key, value));
        objection.map_or(Ok(()), |objection| Err(format!("makes an invalid resource, as {objection}")))?;
    } else {
        decode_within(node, &mut value, &ptr!["default"], node.position.is_root(), &mut unknown)
            .map_err(|objection| format!("holds an invalid resource, as {objection}"))?;
    }
    Ok(Decoded { value, unknown })
}

/// The smallest value, so many steps up, that holds this one.
fn surrounded(trail: &Trail<'_>, steps: u8, value: Value) -> Value {
    match trail {
        Trail::Inside(parent, Step::Property(name)) if steps > 0 => {
            surrounded(parent, steps - 1, json!({*name: value}))
        }
        Trail::Inside(parent, _) if steps > 0 => surrounded(parent, steps - 1, json!([value])),
        _ => value,
    }
}

fn decode_within(
    schema: &Value,
    value: &mut Value,
    at: &PointerBuf,
    is_root: bool,
    unknown: &mut Vec<PointerBuf>,
) -> Result<(), String> {
    if value.is_object() && (is_root || schema.flag(EMBEDDED)) {
        let objection =
            ["apiVersion", "kind", "metadata"].iter().find_map(|key| objection_to_embedded(key, &value[key]));
        objection.map_or(Ok(()), Err)?;
        if let Some(metadata) = value.get_mut("metadata") {
            Shape::Object(METADATA).walk(metadata, &at.at("metadata"), &mut |shape, object, at| {
                if let Shape::Object(known) = shape {
                    unknown.extend(
                        entries(object)
                            .filter(|(key, _)| fields::find(known, key).is_none())
                            .map(|(key, _)| at.at(key)),
                    );
                }
                true
            });
            let kept =
                entries(metadata).filter(|(key, _)| metadata.has_nonzero(key) && fields::find(METADATA, key).is_some());
            *metadata = Value::Object(kept.map(|(key, member)| (key.clone(), member.clone())).collect());
        }
    }
    match value {
        Value::Array(items) => items
            .iter_mut()
            .enumerate()
            .try_for_each(|(index, item)| decode_within(&schema["items"], item, &at.at(index), false, unknown)),
        Value::Object(members) => members.iter_mut().try_for_each(|(key, member)| {
            field_schema(schema, key)
                .map_or(Ok(()), |declared| decode_within(declared, member, &at.at(key), false, unknown))
        }),
        _ => Ok(()),
    }
}
