//! A view of a CRD in either apiVersion, and what Kubernetes makes of its schemas. Nothing here knows of text.

pub mod fields;
mod formats;
pub mod merge;
pub mod node;
pub mod size;
pub mod types;
pub mod validate;

pub use formats::is_date_time;
use json_patch::jsonptr::{PointerBuf, Token};
use serde_json::Value;

use crate::release::Capability;

pub const GROUP: &str = "apiextensions.k8s.io";
pub const KIND: &str = "CustomResourceDefinition";

pub const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
pub const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub const LIST_TYPE: &str = "x-kubernetes-list-type";
pub const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";
pub const MAP_TYPE: &str = "x-kubernetes-map-type";
pub const VALIDATIONS: &str = "x-kubernetes-validations";
pub const ADDITIONAL: &str = "additionalProperties";

pub const JUNCTORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];

/// A JSON pointer from its steps: `ptr!["spec", "versions", index]`.
macro_rules! ptr {
    ($($step:expr),* $(,)?) => {{
        #[allow(unused_mut)]
        let mut pointer = json_patch::jsonptr::PointerBuf::new();
        $(pointer.push_back($step);)*
        pointer
    }};
}
pub(crate) use ptr;

pub trait Extend {
    fn at<'t>(&self, step: impl Into<Token<'t>>) -> PointerBuf;
}

impl Extend for PointerBuf {
    fn at<'t>(&self, step: impl Into<Token<'t>>) -> PointerBuf {
        self.with_trailing_token(step)
    }
}

/// Reads fields as a server does: null is absent, and so, here, is a value of the wrong type.
pub trait Read {
    fn field(&self, key: &str) -> Option<&Value>;

    fn has(&self, key: &str) -> bool {
        self.field(key).is_some()
    }

    /// A string that is not empty.
    fn text(&self, key: &str) -> Option<&str> {
        self.field(key)?.as_str().filter(|text| !text.is_empty())
    }

    fn flag(&self, key: &str) -> bool {
        self.field(key) == Some(&Value::Bool(true))
    }

    /// A count; `3.0` is one, since YAML readers make it `3`.
    fn count(&self, key: &str) -> Option<u64> {
        self.field(key)?.as_f64().map(|count| count as u64)
    }

    fn list(&self, key: &str) -> &[Value] {
        self.field(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn strings(&self, key: &str) -> impl Iterator<Item = &str> {
        self.list(key).iter().filter_map(Value::as_str)
    }

    fn members(&self, key: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.field(key).and_then(Value::as_object).into_iter().flatten()
    }

    fn has_members(&self, key: &str) -> bool {
        self.members(key).next().is_some()
    }

    /// A field that holds a schema, not a boolean or a list.
    fn schema(&self, key: &str) -> Option<&Value> {
        self.field(key).filter(|value| value.is_object())
    }

    /// Whether the field survives decoding, which takes `false`, `""` and most empty collections for absent.
    fn sets(&self, key: &str) -> bool {
        match self.field(key) {
            Some(_) if matches!(key, "default" | "example" | "not" | "items" | ADDITIONAL | LIST_TYPE | MAP_TYPE) => {
                true
            }
            Some(Value::Bool(set)) => *set,
            Some(Value::String(text)) => !text.is_empty(),
            Some(Value::Array(items)) => !items.is_empty(),
            Some(Value::Object(map)) => !map.is_empty(),
            other => other.is_some(),
        }
    }
}

impl Read for Value {
    fn field(&self, key: &str) -> Option<&Value> {
        let map = self.as_object()?;
        // Comparing a schema's few keys is several times faster than hashing one.
        let found = if map.len() <= 12 {
            map.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
        } else {
            map.get(key)
        };
        found.filter(|value| !value.is_null())
    }
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Whether two values are equal once a server has decoded them.
pub fn decode_alike(first: &Value, second: &Value) -> bool {
    let counts = |holder: &Value, key: &str| holder.sets(key) || holder.schema(key).is_some();
    match (first, second) {
        (Value::Object(ours), Value::Object(theirs)) => {
            theirs.keys().all(|key| !counts(second, key) || counts(first, key))
                && ours.iter().all(|(key, value)| !counts(first, key) || decode_alike(value, &second[key]))
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| decode_alike(ours, theirs))
        }
        _ => validate::equal(first, second),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    V1beta1,
    V1,
}

impl Api {
    pub fn of(crd: &Value) -> Option<Api> {
        [Api::V1beta1, Api::V1]
            .into_iter()
            .find(|api| crd.text("apiVersion").is_some_and(|text| text.eq_ignore_ascii_case(api.name())))
    }

    pub fn name(self) -> &'static str {
        match self {
            Api::V1beta1 => "apiextensions.k8s.io/v1beta1",
            Api::V1 => "apiextensions.k8s.io/v1",
        }
    }

    pub fn served(self) -> Capability {
        match self {
            Api::V1beta1 => Capability::ServesV1beta1,
            Api::V1 => Capability::ServesV1,
        }
    }
}

/// The fields that v1beta1 has at the top or per version: the name at the top, and the name in a version.
pub const SHARED_FIELDS: [(&str, &str); 3] = [
    ("validation", "schema"),
    ("subresources", "subresources"),
    ("additionalPrinterColumns", "additionalPrinterColumns"),
];

#[derive(Clone, Copy)]
pub struct Crd<'a> {
    pub value: &'a Value,
    pub spec: &'a Value,
}

/// One `openAPIV3Schema`.
pub struct Root<'a> {
    pub pointer: PointerBuf,
    pub schema: &'a Value,
    /// Whether the status subresource restricts its keywords.
    pub with_status: bool,
}

impl<'a> Crd<'a> {
    pub fn new(value: &'a Value) -> Crd<'a> {
        Crd { value, spec: &value["spec"] }
    }

    pub fn versions(&self) -> &'a [Value] {
        self.spec.list("versions")
    }

    pub fn storage_index(&self) -> usize {
        self.versions().iter().position(|version| version.flag("storage")).unwrap_or(0)
    }

    /// The spec and each version: the objects that may hold subresources and columns.
    pub fn holders(&self) -> impl Iterator<Item = (PointerBuf, &'a Value)> {
        let versions =
            self.versions().iter().enumerate().map(|(index, version)| (ptr!["spec", "versions", index], version));
        std::iter::once((ptr!["spec"], self.spec)).chain(versions)
    }

    pub fn roots(&self) -> Vec<Root<'a>> {
        let has_status = |holder: &Value| holder["subresources"].has("status");
        let any_status = has_status(self.spec) || self.versions().iter().any(has_status);
        let is_shared = std::cell::LazyCell::new(|| {
            self.versions().windows(2).all(|pair| decode_alike(&pair[0]["schema"], &pair[1]["schema"]))
        });
        let root = |(index, (pointer, holder)): (usize, (PointerBuf, &'a Value))| {
            let key = if index == 0 { "validation" } else { "schema" };
            let schema = holder[key].schema("openAPIV3Schema")?;
            // A server stores equal schemas once, and then any version's status binds them all.
            let with_status = any_status && (index == 0 || has_status(holder) || has_status(self.spec) || *is_shared);
            Some(Root { pointer: pointer.at(key).at("openAPIV3Schema"), schema, with_status })
        };
        self.holders().enumerate().filter_map(root).collect()
    }

    /// Whether any schema, at any position, passes the test.
    pub fn any_schema(&self, test: &impl Fn(&Value) -> bool) -> bool {
        self.roots().iter().any(|root| node::any_schema(root.schema, test))
    }
}
