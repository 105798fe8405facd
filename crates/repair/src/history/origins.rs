//! Where each part of an edited CRD stood in the input, so that a late finding still points at what the user wrote.

use std::collections::BTreeMap;
use std::ops::Range;

use crdfix_schema::equal;
use json_patch::jsonptr::{Pointer, PointerBuf};
use json_patch::{AddOperation, PatchOperation, ReplaceOperation};
use serde_json::Value;

/// Where a place came from.
#[derive(Debug, PartialEq)]
pub(crate) struct Origin {
    /// The place in the input. For what a repair has added, it is or lies below the nearest place that the input has.
    pub pointer: PointerBuf,
    pub has_same_key: bool,
    pub has_same_value: bool,
}

/// Follows the edits of one CRD. Only what has moved, gone or been overwritten is held.
#[derive(Default)]
pub(crate) struct Origins(Trace);

#[derive(Clone, Default)]
struct Trace {
    source: Source,
    is_renamed: bool,
    is_replaced: bool,
    inside: Inside,
}

#[derive(Clone, Default)]
enum Source {
    /// The same step from where its parent came from.
    #[default]
    InPlace,
    /// This element of where its parent came from.
    Element(usize),
    Moved(PointerBuf),
    New,
}

#[derive(Clone)]
enum Inside {
    /// By encoded step. All that is missing is in place.
    Fields(BTreeMap<String, Trace>),
    /// A list whose elements have shifted. All beyond its end is new.
    Elements(Vec<Trace>),
}

impl Default for Inside {
    fn default() -> Inside {
        Inside::Fields(BTreeMap::new())
    }
}

const fn untouched(source: Source) -> Trace {
    Trace { source, is_renamed: false, is_replaced: false, inside: Inside::Fields(BTreeMap::new()) }
}

static IN_PLACE: Trace = untouched(Source::InPlace);
static NEW: Trace = untouched(Source::New);

/// The first step of a pointer, still encoded, and the rest.
fn split_front(pointer: &str) -> Option<(&str, &str)> {
    let tail = pointer.strip_prefix('/')?;
    Some(tail.split_at(tail.bytes().position(|byte| byte == b'/').unwrap_or(tail.len())))
}

/// The whole steps in these bytes of a pointer.
fn part(pointer: &Pointer, bytes: Range<usize>) -> &Pointer {
    let head = pointer.split_at_offset(bytes.end).map_or(pointer, |(head, _)| head);
    head.split_at_offset(bytes.start).map_or(Pointer::root(), |(_, tail)| tail)
}

/// `-`, the end of a list, lies beyond every element.
fn index(step: &str) -> usize {
    step.parse().unwrap_or(usize::MAX)
}

impl Trace {
    fn child(&self, step: &str) -> &Trace {
        match &self.inside {
            Inside::Fields(fields) => fields.get(step).unwrap_or(&IN_PLACE),
            Inside::Elements(elements) => elements.get(index(step)).unwrap_or(&NEW),
        }
    }

    /// The pointer must lead to a value, or to a missing field of a map.
    fn descend(&mut self, pointer: &Pointer) -> &mut Trace {
        let steps = std::iter::successors(split_front(pointer.as_str()), |(_, rest)| split_front(rest));
        steps.fold(self, |trace, (step, _)| match &mut trace.inside {
            Inside::Fields(fields) => fields.entry(step.to_owned()).or_default(),
            Inside::Elements(elements) => {
                let index = step.parse().unwrap_or(elements.len());
                elements.resize(elements.len().max(index + 1), NEW.clone());
                &mut elements[index]
            }
        })
    }

    /// Lets `shift` insert or remove an element of this list, which has `length` of them.
    fn shift<T>(&mut self, length: usize, shift: impl FnOnce(&mut Vec<Trace>) -> T) {
        let mut elements = match std::mem::take(&mut self.inside) {
            Inside::Elements(elements) => elements,
            Inside::Fields(mut fields) => {
                let element = |index: usize| match fields.remove(&index.to_string()).unwrap_or_default() {
                    trace @ Trace { source: Source::InPlace, .. } => Trace { source: Source::Element(index), ..trace },
                    trace => trace,
                };
                (0..length).map(element).collect()
            }
        };
        elements.resize(length, NEW.clone());
        shift(&mut elements);
        self.inside = Inside::Elements(elements);
    }
}

impl Origins {
    pub fn of(&self, pointer: &Pointer) -> Origin {
        self.find(pointer).0
    }

    fn find(&self, pointer: &Pointer) -> (Origin, &Trace) {
        let (mut trace, mut rest) = (&self.0, pointer.as_str());
        let (mut source, mut has_same_key, mut has_same_value) = (PointerBuf::new(), true, true);
        // The bytes of the steps after `source` that have stayed in place. They are copied in one piece.
        let mut stayed = 0..0;
        while let Some((step, after)) = split_front(rest) {
            if has_same_value && matches!(&trace.inside, Inside::Fields(fields) if fields.is_empty()) {
                // Nothing further in has been touched.
                (trace, has_same_key, stayed.end) = (&IN_PLACE, true, pointer.as_str().len());
                break;
            }
            (trace, rest) = (trace.child(step), after);
            let end = pointer.as_str().len() - rest.len();
            match &trace.source {
                Source::InPlace if has_same_value => stayed.end = end,
                Source::Element(index) if has_same_value => {
                    source.append(part(pointer, std::mem::replace(&mut stayed, end..end)));
                    source.push_back(*index);
                }
                Source::Moved(from) => (source, stayed) = (from.clone(), end..end),
                _ => {}
            }
            let is_from_input = match trace.source {
                Source::Moved(_) => true,
                Source::New => false,
                Source::InPlace | Source::Element(_) => has_same_value,
            };
            (has_same_key, has_same_value) = (is_from_input && !trace.is_renamed, is_from_input && !trace.is_replaced);
        }
        source.append(part(pointer, stayed));
        (Origin { pointer: source, has_same_key, has_same_value }, trace)
    }

    /// Notes an operation that is about to be applied to `value`, which stands at `base`.
    pub fn follow(&mut self, base: &Pointer, value: &Value, operation: &PatchOperation) {
        let edit = Place { base, value, path: operation.path() };
        match operation {
            PatchOperation::Add(_) if edit.list_length().is_some() => self.put(edit, None, NEW.clone()),
            // A field that was never there leads nowhere in the input, and one that was has been noted as gone.
            // A number that is only respelled is still the one of the input.
            PatchOperation::Add(AddOperation { value: new, .. })
            | PatchOperation::Replace(ReplaceOperation { value: new, .. })
                if edit.held().is_some_and(|old| !(old.is_number() && equal(old, new))) =>
            {
                let trace = self.0.descend(base).descend(edit.path);
                (trace.is_replaced, trace.inside) = (true, Inside::default());
            }
            PatchOperation::Remove(_) if edit.held().is_some() => self.remove(edit),
            PatchOperation::Copy(copy) => self.put(edit, None, self.departing(base, &copy.from, edit.path)),
            PatchOperation::Move(change) if change.from.resolve(value).is_ok() => {
                let trace = self.departing(base, &change.from, edit.path);
                self.remove(Place { path: &change.from, ..edit });
                self.put(edit, Some(&change.from), trace);
            }
            _ => {}
        }
    }

    /// The trace of a value that goes elsewhere, where its parent can no longer vouch for it.
    fn departing(&self, base: &Pointer, from: &Pointer, to: &Pointer) -> Trace {
        let (origin, trace) = self.find(&base.concat(from));
        let is_from_input = origin.has_same_key || origin.has_same_value;
        let source = if is_from_input { Source::Moved(origin.pointer) } else { Source::New };
        // Moving a key onto itself writes it anew.
        let is_renamed = trace.is_renamed || from.last() != to.last() || from == to;
        Trace { source, is_renamed, ..trace.clone() }
    }

    fn remove(&mut self, place: Place<'_>) {
        let Some((parent, step)) = place.path.split_back() else { return };
        let base = self.0.descend(place.base);
        match place.list_length() {
            Some(length) => base.descend(parent).shift(length, |elements| elements.remove(index(step.encoded()))),
            None => *base.descend(place.path) = NEW.clone(),
        }
    }

    /// `moved_from` is the place that has just been removed, which may have been in the same list.
    fn put(&mut self, place: Place<'_>, moved_from: Option<&Pointer>, trace: Trace) {
        let Some((parent, step)) = place.path.split_back() else { return };
        let base = self.0.descend(place.base);
        match place.list_length() {
            Some(length) => {
                let length = length - usize::from(moved_from.and_then(Pointer::parent) == Some(parent));
                base.descend(parent)
                    .shift(length, |elements| elements.insert(index(step.encoded()).min(length), trace));
            }
            None => *base.descend(place.path) = trace,
        }
    }
}

/// The place of an operation, in the value as it is before it.
#[derive(Clone, Copy)]
struct Place<'a> {
    base: &'a Pointer,
    value: &'a Value,
    path: &'a Pointer,
}

impl<'a> Place<'a> {
    fn held(self) -> Option<&'a Value> {
        self.path.resolve(self.value).ok()
    }

    /// The length of the list that the place is in, if it is in one.
    fn list_length(self) -> Option<usize> {
        self.path.parent()?.resolve(self.value).ok()?.as_array().map(Vec::len)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The origin of each place after the patch, with `~` after a changed key and `!` after a changed value.
    fn origins<const N: usize>(patch: Value, places: [&str; N]) -> [String; N] {
        let mut value = json!({"list": [{"a": 1}, {"b": 2}, {"c": 3}], "map": {"d": {"e": 4}}});
        let mut origins = Origins::default();
        for operation in serde_json::from_value::<Vec<PatchOperation>>(patch).unwrap() {
            origins.follow(Pointer::root(), &value, &operation);
            json_patch::patch(&mut value, &[operation]).unwrap();
        }
        places.map(|place| {
            let Origin { pointer, has_same_key, has_same_value } = origins.of(Pointer::parse(place).unwrap());
            format!("{pointer}{}{}", if has_same_key { "" } else { "~" }, if has_same_value { "" } else { "!" })
        })
    }

    #[test]
    fn elements_are_followed_as_their_list_shifts() {
        let patch = json!([
            {"op": "remove", "path": "/list/0"},
            {"op": "add", "path": "/list/1", "value": {"x": 0}},
            {"op": "move", "from": "/list/2", "path": "/list/0"},
        ]);
        assert_eq!(origins(patch, ["/list/0/c", "/list/1/b", "/list/2/x"]), ["/list/2/c", "/list/1/b", "/list~!"]);
    }

    #[test]
    fn moves_and_copies_keep_their_source_inside_what_is_new() {
        let patch = json!([
            {"op": "replace", "path": "/list", "value": {}},
            {"op": "copy", "from": "/map/d", "path": "/list/d"},
            {"op": "move", "from": "/map/d", "path": "/list/f"},
            {"op": "add", "path": "/map/d", "value": {"e": 5}},
        ]);
        let expected = ["/list!", "/map/d/e", "/map/d~", "/map/d/e", "/map~!"];
        assert_eq!(origins(patch, ["/list", "/list/d/e", "/list/f", "/list/f/e", "/map/d/e"]), expected);
    }
}
