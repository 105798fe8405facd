//! How much there is of a value, in the measures that memory grows with.

use std::ops::AddAssign;

use json_patch::PatchOperation;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use crate::limits;

/// The sums over a value and all that is inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bulk {
    /// Maps, lists and scalars.
    pub values: usize,
    /// The lengths of the paths to them.
    pub path_bytes: usize,
    /// The lengths of keys and strings.
    pub text_bytes: usize,
}

impl Bulk {
    /// For a value whose own path has `path_bytes`.
    pub fn of(value: &Value, path_bytes: usize) -> Bulk {
        let mut bulk = Bulk::default();
        bulk.count(value, path_bytes);
        bulk
    }

    fn count(&mut self, value: &Value, path_bytes: usize) {
        *self += Bulk { values: 1, path_bytes, text_bytes: value.as_str().map_or(0, str::len) };
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.count(item, path_bytes + "/0".len())),
            Value::Object(map) => map.iter().for_each(|(key, member)| {
                self.text_bytes += key.len();
                self.count(member, path_bytes + "/".len() + key.len());
            }),
            _ => {}
        }
    }

    /// What an operation adds to `value`, which stands at `base`.
    pub(crate) fn added_by(operation: &PatchOperation, base: &Pointer, value: &Value) -> Bulk {
        let length = |place: &Pointer| base.as_str().len() + place.as_str().len();
        match operation {
            PatchOperation::Add(add) => Bulk::of(&add.value, length(&add.path)),
            PatchOperation::Replace(replace) => Bulk::of(&replace.value, length(&replace.path)),
            // The findings in a copy have the paths of the original.
            PatchOperation::Copy(copy) => (copy.from.resolve(value)).map_or_else(
                |_| Bulk::default(),
                |copied| Bulk::of(copied, length(&copy.from).max(length(&copy.path))),
            ),
            _ => Bulk::default(),
        }
    }

    /// The limit that a CRD of this bulk is past, in words that follow "more than".
    pub fn excess(self) -> Option<String> {
        if self.values > limits::VALUES {
            return Some(format!("{} values", limits::VALUES));
        }
        (self.path_bytes > limits::PATH_BYTES).then(|| format!("{} MiB of field paths", limits::PATH_BYTES >> 20))
    }

    /// As [`Bulk::excess`], for what a repair adds.
    pub fn added_excess(self) -> Option<String> {
        let too_much_text = || format!("{} MiB of text", limits::ADDED_TEXT_BYTES >> 20);
        self.excess().or_else(|| (self.text_bytes > limits::ADDED_TEXT_BYTES).then(too_much_text))
    }
}

impl AddAssign for Bulk {
    fn add_assign(&mut self, more: Bulk) {
        self.values += more.values;
        self.path_bytes = self.path_bytes.saturating_add(more.path_bytes);
        self.text_bytes += more.text_bytes;
    }
}
