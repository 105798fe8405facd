//! Defaults that hold a resource, or lie in the metadata of one.

use std::borrow::Cow;

use crdfix_schema::fields::{self, METADATA};
use crdfix_schema::keywords::EMBEDDED;
use crdfix_schema::metadata::objection_to_embedded;
use crdfix_schema::validate::field_schema;
use crdfix_schema::{Meta, Node, ReadFields, Step, Trail};
use serde_json::{Value, json};

/// The default of a node with the metadata of its resources decoded, or why a server refuses it.
pub(super) fn as_decoded<'a>(node: &Node, default: &'a Value) -> Result<Cow<'a, Value>, String> {
    let mut default = Cow::Borrowed(default);
    if let Meta::OfEmbedded(depth) = node.position.meta {
        let resource = surrounded(node.trail, depth, default.as_ref().clone());
        let objection = crdfix_schema::entries(&resource).find_map(|(key, value)| objection_to_embedded(key, value));
        objection.map_or(Ok(()), |objection| Err(format!("makes an invalid resource, as {objection}")))?;
    } else if default.is_object() || default.is_array() {
        decode(node, default.to_mut(), node.position.is_root())
            .map_err(|objection| format!("holds an invalid resource, as {objection}"))?;
    }
    Ok(default)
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

fn decode(schema: &Value, value: &mut Value, is_root: bool) -> Result<(), String> {
    if value.is_object() && (is_root || schema.flag(EMBEDDED)) {
        let objection =
            ["apiVersion", "kind", "metadata"].iter().find_map(|key| objection_to_embedded(key, &value[key]));
        objection.map_or(Ok(()), Err)?;
        if let Some(metadata) = value.get_mut("metadata") {
            let kept = crdfix_schema::entries(metadata)
                .filter(|(key, _)| metadata.has_nonzero(key) && fields::find(METADATA, key).is_some());
            *metadata = Value::Object(kept.map(|(key, member)| (key.clone(), member.clone())).collect());
        }
    }
    match value {
        Value::Array(items) => items.iter_mut().try_for_each(|item| decode(&schema["items"], item, false)),
        Value::Object(members) => members.iter_mut().try_for_each(|(key, member)| {
            field_schema(schema, key).map_or(Ok(()), |declared| decode(declared, member, false))
        }),
        _ => Ok(()),
    }
}
