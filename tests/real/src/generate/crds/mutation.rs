//! Changes to any place of a CRD.

use serde_json::{Map, Value, json};

use super::{Dice, oddities, schemas, values};
use crate::json::entries;

/// Visits a value and all inside it, parents first.
pub fn each_pointer(value: &Value, at: &mut String, visit: &mut impl FnMut(&str, &Value)) {
    visit(at, value);
    let items = crate::json::list(value).iter().enumerate().map(|(index, item)| (index.to_string(), item));
    for (step, child) in entries(value).map(|(key, member)| (crate::json::escape(key), member)).chain(items) {
        let length = at.len();
        at.extend(["/", &step]);
        each_pointer(child, at, visit);
        at.truncate(length);
    }
}

/// A copy with about so many fields, and short descriptions. A schema with CEL rules stays whole if it is small.
pub(super) fn excerpt(value: &Value, room: &mut usize, dice: &mut Dice) -> Value {
    let Value::Object(members) = value else {
        return value
            .as_array()
            .map_or(value.clone(), |items| items.iter().map(|it| excerpt(it, room, dice)).collect());
    };
    if members.contains_key("x-kubernetes-validations") && entries(&value["properties"]).count() < 8 {
        *room = (*room).max(10);
    }
    let mut copy = Map::new();
    for (key, member) in members {
        let part = match (key.as_str(), member) {
            ("description", Value::String(_)) => json!("Text."),
            ("properties", Value::Object(fields)) => {
                let share =
                    if members.contains_key("x-kubernetes-validations") { 8.0 } else { 3.0 } / fields.len() as f64;
                let mut kept = Map::new();
                for (name, field) in fields {
                    if *room > 0 && dice.chance(share.min(1.0)) {
                        *room -= 1;
                        kept.insert(name.clone(), excerpt(field, room, dice));
                    }
                }
                Value::Object(kept)
            }
            _ => excerpt(member, room, dice),
        };
        copy.insert(key.clone(), part);
    }
    Value::Object(copy)
}

pub fn is_schema(at: &str, value: &Value) -> bool {
    let mut steps = at.split_once("/openAPIV3Schema").map(|(_, inside)| inside.split('/').skip(1));
    while let Some(steps) = &mut steps {
        match steps.next() {
            None => return value.is_object(),
            Some("items" | "not" | "additionalProperties") => {}
            Some("properties" | "allOf" | "anyOf" | "oneOf") if steps.next().is_some() => {}
            Some(_) => break,
        }
    }
    false
}

pub(super) fn mutate(crd: &mut Value, dice: &mut Dice) {
    let wants_schema = dice.chance(0.65);
    let mut places = Vec::new();
    each_pointer(crd, &mut String::new(), &mut |at, value| {
        // Without these two it would be no CRD.
        if !matches!(at, "" | "/apiVersion" | "/kind") && (!wants_schema || is_schema(at, value)) {
            places.push(at.to_owned());
        }
    });
    if places.is_empty() {
        return;
    }
    let at = dice.pick(&places);
    if wants_schema {
        let add = if dice.chance(0.25) { oddities::add } else { schemas::add_any_keyword };
        return add(crd.pointer_mut(&at).expect("a place of the CRD"), dice);
    }
    change(crd, &at, dice);
}

/// Changes or removes the value at a pointer.
pub(super) fn change(whole: &mut Value, at: &str, dice: &mut Dice) {
    match (dice.below(6), whole.pointer_mut(at).expect("a place of the value")) {
        // crdfix does not verify a certificate, as docs/limits.md says, so it can only lose its end.
        (0..2, Value::String(text)) if at.ends_with("/caBundle") => {
            text.truncate(text.floor_char_boundary(text.len() / 2))
        }
        (0..2, Value::String(text)) => *text = dice.misspell(text),
        (0..2, value @ Value::Number(_)) => *value = values::number(dice),
        (0..2, Value::Array(items)) if !items.is_empty() => items.push(dice.pick(items)),
        (0..2, Value::Object(members)) if !members.is_empty() => {
            let key = dice.pick(&Vec::from_iter(members.keys().cloned()));
            let member = members.shift_remove(&key).expect("a key of the map");
            members.insert(if dice.chance(0.5) { key.to_uppercase() } else { dice.misspell(&key) }, member);
        }
        (2..4, value) => *value = values::anything(dice),
        _ => crate::json::remove_at(whole, at),
    }
}
