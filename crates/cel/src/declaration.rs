//! What a schema declares to CEL: types, and the sizes that the cost estimate assumes.

use std::sync::Arc;

use crdfix_release::size_limits::REQUEST_LIMIT;
use crdfix_release::{Capability, Release};
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING};
use crdfix_schema::{CelView, ReadFields, declares_whole_meta};
use serde_json::Value;

use super::Type;

const LONGEST: u64 = REQUEST_LIMIT as u64 - 2;
const BYTES_PER_CHARACTER: u64 = 4;
const LONGEST_NAME: u64 = 253;

#[derive(Clone, Copy, Debug)]
pub enum Declaration<'s> {
    Schema {
        schema: &'s Value,
        is_resource: bool,
    },
    /// The `metadata` that a server gives a resource, with `name` and `generateName` only.
    Metadata {
        /// What tells it from the metadata of other resources.
        owner: &'s Value,
        written: &'s Value,
    },
    /// One of those two, and the most characters that it can have.
    Name(u64),
    /// The `kind` or `apiVersion` that a server gives a resource.
    Text,
    /// The key of a map, which the estimate takes to have no length.
    Key,
}

/// Two objects have one type only if they are one node of the schema.
impl PartialEq for Declaration<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Declaration::Schema { schema: ours, .. }, Declaration::Schema { schema: theirs, .. })
            | (Declaration::Metadata { owner: ours, .. }, Declaration::Metadata { owner: theirs, .. }) => {
                std::ptr::eq(*ours, *theirs)
            }
            _ => false,
        }
    }
}

/// The keyword that limits the size of a value.
pub(super) struct Limit {
    pub keyword: &'static str,
    /// The size that each one of its count stands for.
    pub unit: u64,
    pub is_written: bool,
}

/// A bound as the integer that Go holds, which a float would round.
fn bound(schema: &Value, keyword: &str) -> Option<u64> {
    schema.field(keyword)?.as_u64().or_else(|| schema.count(keyword))
}

impl<'s> Declaration<'s> {
    pub(super) fn of(schema: &'s Value) -> Declaration<'s> {
        Declaration::Schema { schema, is_resource: schema.flag(EMBEDDED) }
    }

    /// What the rules on a node see.
    pub(super) fn seen_as(view: CelView, schema: &'s Value) -> Declaration<'s> {
        match view {
            CelView::Own | CelView::Lost => Declaration::of(schema),
            CelView::Root => Declaration::Schema { schema, is_resource: true },
            CelView::TypeMeta => Declaration::Text,
            CelView::Metadata => Declaration::Metadata { owner: schema, written: schema },
            CelView::Name => Declaration::name(schema, LONGEST_NAME),
            CelView::GenerateName => Declaration::name(schema, LONGEST_NAME - 1),
        }
    }

    fn name(written: &Value, longest: u64) -> Declaration<'s> {
        Declaration::Name(bound(written, "maxLength").map_or(longest, |declared| declared.min(longest)))
    }

    /// `None` for a node without a type, or a list or map of such: for CEL these do not exist.
    pub(super) fn cel_type(self) -> Option<Type<'s>> {
        let schema = match self {
            Declaration::Schema { schema, .. } if schema.flag(INT_OR_STRING) => return Some(Type::Dyn),
            Declaration::Schema { schema, .. } => schema,
            Declaration::Metadata { .. } => return Some(Type::Object(self)),
            Declaration::Name(_) | Declaration::Text | Declaration::Key => return Some(Type::String),
        };
        Some(match (schema.text("type")?, self.member()) {
            ("array", member) => Type::List(Arc::new(member?.cel_type()?)),
            ("object", Some(member)) => Type::Map(Arc::new(Type::String), Arc::new(member.cel_type()?)),
            ("object", None) => Type::Object(self),
            ("string", _) => match schema.text("format") {
                Some("byte") => Type::Bytes,
                Some("duration") => Type::Duration,
                Some("date" | "date-time") => Type::Timestamp,
                _ => Type::String,
            },
            ("boolean", _) => Type::Bool,
            ("integer", _) => Type::Int,
            ("number", _) => Type::Double,
            _ => return None,
        })
    }

    /// The items of a list, or the values of a map.
    pub(super) fn member(self) -> Option<Declaration<'s>> {
        let Declaration::Schema { schema, .. } = self else { return None };
        match schema.text("type").filter(|_| !schema.flag(INT_OR_STRING))? {
            "array" => schema.schema("items").map(Declaration::of),
            "object" => schema.schema(ADDITIONAL).map(Declaration::of),
            _ => None,
        }
    }

    pub(super) fn key(self) -> Option<Declaration<'s>> {
        let Declaration::Schema { schema, .. } = self else { return None };
        self.member().filter(|_| schema["type"] == "object").map(|_| Declaration::Key)
    }

    pub(super) fn property(self, name: &str) -> Option<Declaration<'s>> {
        match (self, name) {
            (Declaration::Metadata { written, .. }, _) => {
                let view = CelView::Metadata.of_property(name);
                (view != CelView::Own).then(|| Declaration::seen_as(view, &written["properties"][name]))
            }
            (Declaration::Schema { .. }, _) if !matches!(self.cel_type(), Some(Type::Object(_))) => None,
            (Declaration::Schema { schema, is_resource: true }, "kind" | "apiVersion" | "metadata")
                if !declares_whole_meta(schema) =>
            {
                let metadata = Declaration::Metadata { owner: schema, written: &schema["properties"]["metadata"] };
                Some(if name == "metadata" { metadata } else { Declaration::Text })
            }
            (Declaration::Schema { schema, .. }, _) => schema.field("properties")?.schema(name).map(Declaration::of),
            _ => None,
        }
    }

    /// The most bytes, items or entries that a value can have; `None` if it does not exist for CEL.
    pub(super) fn largest(self, release: Release) -> Option<u64> {
        let schema = match self {
            Declaration::Schema { schema, .. } => schema,
            Declaration::Name(longest) if release.has(Capability::CostKnowsNameLengths) => {
                return Some(longest * BYTES_PER_CHARACTER);
            }
            Declaration::Name(_) | Declaration::Text => return Some(LONGEST),
            Declaration::Metadata { .. } | Declaration::Key => return Some(0),
        };
        let bytes = bound(schema, "maxLength").map(|length| length.wrapping_mul(BYTES_PER_CHARACTER));
        let fitting = |overhead: u64| LONGEST / (self.member().map_or(0, Declaration::smallest) + overhead);
        Some(match self.cel_type()? {
            Type::Dyn => bytes.filter(|_| release.has(Capability::CostKnowsIntOrString)).unwrap_or(LONGEST),
            Type::String => {
                let longest_member =
                    || schema.list("enum").iter().map(|member| member.as_str().map_or(0, str::len) as u64).max();
                bytes
                    .or_else(|| longest_member().filter(|_| release.has(Capability::CostKnowsEnums)))
                    .unwrap_or(LONGEST)
            }
            Type::Bytes => bound(schema, "maxLength").unwrap_or(LONGEST),
            Type::Timestamp if schema["format"] == "date" => 12,
            Type::Timestamp | Type::Duration => 32,
            Type::List(_) => bound(schema, "maxItems").unwrap_or_else(|| fitting(1)),
            Type::Map(..) => bound(schema, "maxProperties").unwrap_or_else(|| fitting(6)),
            _ => 0,
        })
    }

    /// `None` if no keyword changes the estimate.
    pub(super) fn limit(self, release: Release) -> Option<Limit> {
        let Declaration::Schema { schema, .. } = self else { return None };
        let (keyword, unit) = match self.cel_type()? {
            Type::List(_) => ("maxItems", 1),
            Type::Map(..) => ("maxProperties", 1),
            Type::Bytes => ("maxLength", 1),
            Type::String => ("maxLength", BYTES_PER_CHARACTER),
            Type::Dyn if release.has(Capability::CostKnowsIntOrString) => ("maxLength", BYTES_PER_CHARACTER),
            _ => return None,
        };
        Some(Limit { keyword, unit, is_written: schema.has(keyword) })
    }

    /// The fewest bytes of JSON that a value can have.
    fn smallest(self) -> u64 {
        let Declaration::Schema { schema, .. } = self else { return 2 };
        match self.cel_type() {
            Some(Type::Dyn | Type::Int | Type::Double) => 1,
            Some(Type::Bool) => 4,
            Some(Type::Duration) => 3,
            Some(Type::Timestamp) if schema["format"] == "date" => 12,
            Some(Type::Timestamp) => 21,
            Some(Type::Object(_)) => {
                let mut required: Vec<_> = schema.strings("required").collect();
                required.sort_unstable();
                required.dedup();
                let written = |name: &str| {
                    let field = self.property(name).filter(|field| field.cel_type().is_some())?;
                    let is_defaulted = matches!(field, Declaration::Schema { schema, .. } if schema.has("default"));
                    (!is_defaulted).then(|| name.len() as u64 + field.smallest() + 4)
                };
                2 + required.into_iter().filter_map(written).sum::<u64>()
            }
            _ => 2,
        }
    }

    /// How often a value fits into one request.
    pub(super) fn most_repeats(self) -> u64 {
        REQUEST_LIMIT as u64 / (self.smallest() + 1)
    }
}
