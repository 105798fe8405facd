//! Takes out of a witness what it does not need.

use crdfix_schema::{ChildPointer, PointerBuf, entries};
use serde_json::Value;

use super::Proof;

/// A witness that must be larger is not worth the quadratic time.
const MOST_PARTS: usize = 200;

/// Parents come before their parts, and later items before earlier ones.
fn collect_parts(value: &Value, at: &PointerBuf, parts: &mut Vec<PointerBuf>) {
    let items = value
        .as_array()
        .map_or(&[][..], Vec::as_slice)
        .iter()
        .enumerate()
        .rev()
        .map(|(index, item)| (at.at(index), item));
    for (place, part) in entries(value).map(|(key, field)| (at.at(key), field)).chain(items).take(MOST_PARTS) {
        parts.push(place.clone());
        collect_parts(part, &place, parts);
    }
}

fn remove(resource: &mut Value, part: &PointerBuf) -> Option<Value> {
    let (holder, last) = part.split_back()?;
    match holder.resolve_mut(resource).ok()? {
        Value::Object(fields) => fields.shift_remove(&*last.decoded()),
        Value::Array(items) => {
            last.encoded().parse().ok().filter(|&index| index < items.len()).map(|it| items.remove(it))
        }
        _ => None,
    }
}

/// `place` is that of the value which the claim is about.
pub fn shrunk(mut proof: Proof, place: &PointerBuf, still_holds: impl Fn(&Proof) -> bool) -> Proof {
    let mut parts = Vec::new();
    for resource in [&proof.witness].into_iter().chain(&proof.update) {
        collect_parts(resource, &PointerBuf::new(), &mut parts);
    }
    let is_vital = |part: &PointerBuf| {
        place.starts_with(part) || matches!(part.as_str(), "/apiVersion" | "/kind" | "/metadata" | "/metadata/name")
    };
    for part in parts.iter().filter(|part| !is_vital(part)).take(MOST_PARTS) {
        let mut smaller = proof.clone();
        let resources = [&mut smaller.witness].into_iter().chain(&mut smaller.update);
        if resources.filter_map(|resource| remove(resource, part)).count() > 0 && still_holds(&smaller) {
            proof = smaller;
        }
    }
    proof
}
