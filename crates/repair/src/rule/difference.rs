//! Finds the patch between two values.

use std::collections::HashMap;

use crdfix_schema::{ChildPointer, entries};
use json_patch::PatchOperation;
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::rule::patch::{relocate, remove, replace, set};

/// The patch from one value to another. What leaves one place and turns up in another under the same key is moved, so
/// that its comments go with it.
pub fn difference(old: &Value, new: &Value, at: &PointerBuf) -> Vec<PatchOperation> {
    let mut changes = Changes::default();
    if old != new {
        changes.compare(old, new, at);
    }
    let mut movable = Movable::default();
    for (pointer, value) in &changes.removed {
        movable.index(pointer.last().map(|key| key.decoded().into_owned()), value, pointer);
    }
    let mut patch = Vec::new();
    for (pointer, value) in &changes.added {
        movable.build(pointer, value, &mut patch);
    }
    patch.append(&mut changes.replaced);
    // Last to first, so that indexes hold.
    let remaining = changes.removed.into_iter().rev().filter(|(pointer, _)| !movable.moved.contains(pointer.as_str()));
    patch.extend(remaining.map(|(pointer, _)| remove(pointer)));
    patch
}

#[derive(Default)]
struct Changes<'a> {
    added: Vec<(PointerBuf, &'a Value)>,
    replaced: Vec<PatchOperation>,
    removed: Vec<(PointerBuf, &'a Value)>,
}

impl<'a> Changes<'a> {
    fn compare(&mut self, old: &'a Value, new: &'a Value, at: &PointerBuf) {
        match (old, new) {
            (Value::Object(before), Value::Object(after)) => {
                for (key, value) in after {
                    match before.get(key) {
                        Some(earlier) if earlier == value => {}
                        Some(earlier) => self.compare(earlier, value, &at.at(key)),
                        None => self.added.push((at.at(key), value)),
                    }
                }
                self.removed.extend(
                    before.iter().filter(|(key, _)| !after.contains_key(*key)).map(|(key, value)| (at.at(key), value)),
                );
            }
            (Value::Array(before), Value::Array(after)) => {
                let (mut kept, mut surplus) = (after.iter().peekable(), before.len().saturating_sub(after.len()));
                for (index, earlier) in before.iter().enumerate() {
                    match kept.next_if(|&value| surplus == 0 || value == earlier) {
                        Some(value) if value == earlier => {}
                        Some(value) => self.compare(earlier, value, &at.at(index)),
                        None => {
                            self.removed.push((at.at(index), earlier));
                            surplus -= 1;
                        }
                    }
                }
                self.added.extend(kept.enumerate().map(|(index, value)| (at.at(before.len() + index), value)));
            }
            _ => self.replaced.push(replace(at.clone(), new.clone())),
        }
    }
}

/// The entries inside what is about to be removed, by key.
#[derive(Default)]
struct Movable<'a> {
    by_key: HashMap<String, std::collections::VecDeque<(PointerBuf, &'a Value)>>,
    moved: std::collections::BTreeSet<String>,
}

impl<'a> Movable<'a> {
    /// How many entries of one key are compared. They are met in the same order on both sides, so few are needed.
    const LOOK_AHEAD: usize = 32;

    fn index(&mut self, key: Option<String>, value: &'a Value, at: &PointerBuf) {
        if let Some(key) = key.filter(|key| key.parse::<usize>().is_err()) {
            self.by_key.entry(key).or_default().push_back((at.clone(), value));
        }
        entries(value).for_each(|(key, member)| self.index(Some(key.clone()), member, &at.at(key)));
        value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .for_each(|(index, item)| self.index(None, item, &at.at(index)));
    }

    fn claim(&mut self, key: &str, value: &Value) -> Option<PointerBuf> {
        let moved = &mut self.moved;
        let is_intact = |pointer: &PointerBuf| {
            let own = format!("{pointer}/");
            !own.match_indices('/').any(|(end, _)| moved.contains(&own[..end]))
                && !moved.range(own.clone()..).next().is_some_and(|below| below.starts_with(&own))
        };
        let candidates = self.by_key.get_mut(key)?;
        let found =
            candidates.iter().take(Movable::LOOK_AHEAD).position(|(from, old)| *old == value && is_intact(from))?;
        let (from, _) = candidates.remove(found)?;
        moved.insert(from.to_string());
        Some(from)
    }

    fn build(&mut self, at: &PointerBuf, value: &Value, patch: &mut Vec<PatchOperation>) {
        if let Some(from) = at.last().and_then(|key| self.claim(&key.decoded(), value)) {
            return patch.push(relocate(from, at.clone()));
        }
        match value {
            Value::Object(map) if !self.by_key.is_empty() => {
                patch.push(set(at.clone(), json!({})));
                map.iter().for_each(|(key, member)| self.build(&at.at(key), member, patch));
            }
            Value::Array(items) if !self.by_key.is_empty() => {
                patch.push(set(at.clone(), json!([])));
                items.iter().enumerate().for_each(|(index, item)| self.build(&at.at(index), item, patch));
            }
            _ => patch.push(set(at.clone(), value.clone())),
        }
    }
}
