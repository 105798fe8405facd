//! What is wrong with a resource, in the words of the newest servers.

use std::collections::HashSet;
use std::fmt::Display;

use crdfix_gocompat::spelling;
use serde_json::Value;

use crate::path::{Path, Place};

/// The errors, and again the dropped fields, that are listed for one resource. The rest are counted.
const MOST_LISTED: usize = 1000;
/// Bytes of their texts, past which the rest are counted too.
const MOST_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct FieldError {
    pub place: Place,
    pub message: String,
    /// After such an error a server runs no CEL rule.
    pub(crate) stops_rules: bool,
}

/// A field that is not stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Dropped {
    pub place: Place,
    /// The declared name that it may be a misspelling of.
    pub nearest: Option<String>,
    /// The storage version, if it is only that which lacks the field.
    pub lacking_version: Option<String>,
}

/// A value in a message.
pub(crate) fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => spelling::quoted(text),
        Value::Number(number) if number.is_f64() => spelling::float(number.as_f64().unwrap_or_default()),
        other => spelling::json(other),
    }
}

fn plural(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl FieldError {
    pub(crate) fn new(path: &Path<'_>, message: impl Into<String>) -> FieldError {
        FieldError { place: path.place(), message: message.into(), stops_rules: false }
    }

    pub(crate) fn invalid(path: &Path<'_>, value: &Value, detail: impl Display) -> FieldError {
        FieldError::new(path, format!("Invalid value: {}: {detail}", shown(value)))
    }

    /// `value` is the type that was found, or the text that lacks a format.
    pub(crate) fn wrong_type(path: &Path<'_>, wanted: &str, value: &str) -> FieldError {
        let detail = format!("{path} in body must be of type {wanted}: {}", spelling::quoted(value));
        FieldError::invalid(path, &value.into(), detail).stopping_rules()
    }

    pub(crate) fn required(path: &Path<'_>, detail: &str) -> FieldError {
        FieldError::new(path, ["Required value", detail].join(if detail.is_empty() { "" } else { ": " }))
            .stopping_rules()
    }

    pub(crate) fn unsupported(path: &Path<'_>, value: &Value, supported: &[Value]) -> FieldError {
        let quoted =
            |member: &Value| spelling::quoted(&member.as_str().map_or_else(|| spelling::json(member), str::to_owned));
        let supported = Vec::from_iter(supported.iter().map(quoted)).join(", ");
        FieldError::new(path, format!("Unsupported value: {}: supported values: {supported}", shown(value)))
            .stopping_rules()
    }

    pub(crate) fn too_long(path: &Path<'_>, most: i64) -> FieldError {
        let detail = if most < 0 {
            "value is too long".into()
        } else {
            format!("may not be more than {}", plural(most, "byte"))
        };
        FieldError::new(path, format!("Too long: {detail}")).stopping_rules()
    }

    pub(crate) fn too_many(path: &Path<'_>, count: usize, most: i64) -> FieldError {
        let detail =
            if most < 0 { "has too many items".into() } else { format!("must have at most {}", plural(most, "item")) };
        FieldError::new(path, format!("Too many: {count}: {detail}")).stopping_rules()
    }

    pub(crate) fn stopping_rules(self) -> FieldError {
        FieldError { stops_rules: true, ..self }
    }

    /// The same error, shown at a place below its field.
    pub(crate) fn shown_at(mut self, path: &Path<'_>) -> FieldError {
        self.place.pointer = path.pointer();
        self
    }
}

impl Dropped {
    pub(crate) fn new<'n>(path: &Path<'_>, declared: impl Iterator<Item = &'n str>) -> Dropped {
        const LONGEST_NAME: usize = 64;
        const LEAST_LIKENESS: f64 = 0.8;
        let name = path.names().next().filter(|name| name.len() <= LONGEST_NAME).unwrap_or_default().to_lowercase();
        let rated = declared
            .filter(|known| known.len() <= LONGEST_NAME)
            .map(|known| (strsim::jaro_winkler(&name, &known.to_lowercase()), known));
        let best =
            rated.filter(|(likeness, _)| *likeness > LEAST_LIKENESS).max_by(|ours, theirs| ours.0.total_cmp(&theirs.0));
        Dropped { place: path.place(), nearest: best.map(|(_, known)| known.to_owned()), lacking_version: None }
    }
}

pub(crate) trait Item {
    fn bytes(&self) -> usize;
}

impl Item for FieldError {
    fn bytes(&self) -> usize {
        2 * self.place.field.len() + self.message.len()
    }
}

impl Item for Dropped {
    fn bytes(&self) -> usize {
        2 * self.place.field.len()
    }
}

/// A list that makes only its first items, so that a resource with a million faults takes little time and memory.
pub(crate) struct Listed<T> {
    pub items: Vec<T>,
    extent: Extent,
}

/// How far a list has come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    count: usize,
    bytes: usize,
}

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Listed { items: Vec::new(), extent: Extent::default() }
    }
}

impl<T: Item> Listed<T> {
    pub fn add(&mut self, make: impl FnOnce() -> T) {
        if self.extent.count < MOST_LISTED && self.extent.bytes < MOST_BYTES {
            self.extent.bytes += self.items.push_mut(make()).bytes();
        }
        self.extent.count += 1;
    }

    pub fn count(&self) -> usize {
        self.extent.count
    }

    pub fn left_out(&self) -> usize {
        self.extent.count - self.items.len()
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Forgets what was added since.
    pub fn return_to(&mut self, extent: Extent) {
        self.items.truncate(extent.count);
        self.extent = extent;
    }
}

impl Listed<FieldError> {
    /// Each error once.
    pub fn into_distinct(mut self) -> Vec<FieldError> {
        let (left_out, mut seen) = (self.left_out(), HashSet::new());
        self.items.retain(|error| seen.insert((error.place.field.clone(), error.message.clone())));
        self.items.extend(
            (left_out > 0)
                .then(|| FieldError::new(&Path::ROOT, format!("and {left_out} more, which crdfix does not list"))),
        );
        self.items
    }
}
