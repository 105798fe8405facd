//! Applies a patch to a value as the editor does to a text: every key keeps its place.

use json_patch::PatchOperation;
use json_patch::jsonptr::Pointer;
use serde_json::{Map, Value};

/// `json_patch` alone fills the gap of a removed key with the last one. Returns `None` if the operation does not apply.
pub fn apply(value: &mut Value, operation: &PatchOperation) -> Option<()> {
    let (leaving, new_name) = match operation {
        PatchOperation::Remove(removal) => (Some(&removal.path), None),
        PatchOperation::Move(change) => {
            (Some(&change.from), change.path.last().filter(|_| change.from.parent() == change.path.parent()))
        }
        _ => (None, None),
    };
    if let Some((map, key)) = leaving.and_then(|pointer| holder(value, pointer)) {
        let position = map.keys().position(|other| *other == key)?;
        let field = map.shift_remove(&key)?;
        if let Some(name) = new_name {
            let name = name.decoded().into_owned();
            let overwritten = map.keys().position(|other| *other == name);
            map.shift_insert(position - usize::from(overwritten.is_some_and(|other| other < position)), name, field);
            return Some(());
        }
        // As the last key, it leaves no gap.
        map.insert(key, field);
    }
    json_patch::patch_unsafe(value, std::slice::from_ref(operation)).ok()
}

/// The map that a pointer leads into, and the key in it.
fn holder<'a>(value: &'a mut Value, pointer: &Pointer) -> Option<(&'a mut Map<String, Value>, String)> {
    let (parent, key) = pointer.split_back()?;
    Some((parent.resolve_mut(value).ok()?.as_object_mut()?, key.decoded().into_owned()))
}
