//! Builds RFC 6902 patches.

use crdfix_schema::keywords::{ADDITIONAL, PRESERVE};
use crdfix_schema::{ChildPointer, Crd, ReadFields, ptr};
use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, CopyOperation, MoveOperation, PatchOperation, RemoveOperation, ReplaceOperation};
use serde_json::Value;

/// Sets a field, or inserts an element.
pub fn set(path: PointerBuf, value: impl Into<Value>) -> PatchOperation {
    PatchOperation::Add(AddOperation { path, value: value.into() })
}

pub fn replace(path: PointerBuf, value: impl Into<Value>) -> PatchOperation {
    PatchOperation::Replace(ReplaceOperation { path, value: value.into() })
}

pub fn remove(path: PointerBuf) -> PatchOperation {
    PatchOperation::Remove(RemoveOperation { path })
}

pub fn relocate(from: PointerBuf, path: PointerBuf) -> PatchOperation {
    PatchOperation::Move(MoveOperation { from, path })
}

pub fn copy(from: PointerBuf, path: PointerBuf) -> PatchOperation {
    PatchOperation::Copy(CopyOperation { from, path })
}

/// Appends to the list under `key` in `holder`, which stands at `at`; the list is made if it is missing.
pub fn append(holder: &Value, at: &PointerBuf, key: &str, members: Vec<Value>) -> Vec<PatchOperation> {
    match holder.field(key) {
        Some(Value::Array(_)) => members.into_iter().map(|member| set(at.at(key).at("-"), member)).collect(),
        _ => vec![set(at.at(key), members)],
    }
}

/// Appends to a list, or makes it if it does not exist by then.
pub fn append_one(list: PointerBuf, exists: bool, member: Value) -> PatchOperation {
    if exists { set(list.at("-"), member) } else { set(list, vec![member]) }
}

/// Moves a top-level field of the spec into each version that has none of its own.
pub fn hand_down(crd: Crd<'_>, top: &str, own: &str) -> Vec<PatchOperation> {
    let lacking = crd
        .versions()
        .iter()
        .enumerate()
        .filter(|(_, version)| version.is_object() && !version.has_nonzero(own) && crd.spec.has_nonzero(top));
    let mut places: Vec<_> = lacking.map(|(index, _)| ptr!["spec", "versions", index, own]).collect();
    let last = places.pop().map_or_else(|| remove(ptr!["spec", top]), |last| relocate(ptr!["spec", top], last));
    places.into_iter().map(|place| copy(ptr!["spec", top], place)).chain([last]).collect()
}

/// Marks the object at `at` to keep undeclared fields. `additionalProperties: true` goes, as it would keep the keys
/// but empty the objects under them.
pub fn keep_fields(schema: &Value, at: &PointerBuf) -> impl Iterator<Item = PatchOperation> + use<> {
    let removal = schema.flag(ADDITIONAL).then(|| remove(at.at(ADDITIONAL)));
    removal.into_iter().chain([set(at.at(PRESERVE), true)])
}
