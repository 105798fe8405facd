//! A value as the input of a repair.

use std::ops::Range;

use crdfix_yaml::FieldPath;
use json_patch::jsonptr::{Pointer, Token};
use serde_json::Value;

use crate::manifest::{Form, Outline};

fn child<'a>(parent: &'a Value, step: &Token<'_>) -> Option<&'a Value> {
    match parent {
        Value::Array(items) => items.get(step.encoded().parse::<usize>().ok()?),
        _ => parent.get(&*step.decoded()),
    }
}

impl<'a> Outline<'a> for &'a Value {
    fn form(self) -> Form<'a> {
        match self {
            Value::Object(_) => Form::Map,
            Value::Array(_) => Form::List,
            Value::String(text) => Form::Text(text),
            Value::Null => Form::Null,
            Value::Bool(_) | Value::Number(_) => Form::OtherScalar,
        }
    }

    fn get(self, key: &str) -> Option<Self> {
        Value::get(self, key)
    }

    fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let fields = crdfix_schema::entries(self).map(|(key, value)| (key.as_str(), value));
        let items = self.as_array().into_iter().flatten().map(|item| ("", item));
        fields.chain(items)
    }

    fn nearest(self, pointer: &Pointer) -> Self {
        let (Ok(found) | Err(found)) =
            pointer.tokens().try_fold(self, |parent, step| child(parent, &step).ok_or(parent));
        found
    }

    fn identity(self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    fn path_to(self, _: Self, pointer: &Pointer) -> String {
        let (mut path, mut parent) = (FieldPath::default(), self);
        for step in pointer.tokens() {
            let Some(found) = child(parent, &step) else { break };
            if parent.is_array() {
                path.push_index(step)
            } else {
                path.push_key(&step.decoded())
            }
            parent = found;
        }
        path.into()
    }

    fn span(self) -> Option<Range<usize>> {
        None
    }
}
