//! The types of CEL, and those that a schema declares, with the sizes that the cost estimate assumes.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use crdfix_release::size_limits::REQUEST_LIMIT;
use crdfix_release::{Capability, Release};
use crdfix_schema::ReadFields;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING};

const LONGEST: u64 = REQUEST_LIMIT as u64 - 2;

const RESERVED: [&str; 21] = [
    "true",
    "false",
    "null",
    "in",
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "package",
    "namespace",
    "return",
    "var",
    "void",
    "while",
];
const ESCAPES: [(&str, &str); 4] = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];

pub(super) fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name)
}

/// How a rule spells a property on every release; `None` if it cannot reach it.
pub(super) fn escape(name: &str) -> Option<String> {
    let is_reachable = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte));
    let escaped = ESCAPES.iter().fold(name.to_owned(), |name, (raw, escaped)| name.replace(raw, escaped));
    is_reachable.then(|| if is_reserved(name) { format!("__{name}__") } else { escaped })
}

/// The property that a rule means by a field name.
pub(super) fn unescape(field: &str) -> Option<Cow<'_, str>> {
    if !field.contains("__") {
        return Some(field.into());
    }
    let reserved = field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).filter(|word| is_reserved(word));
    let unescaped = || ESCAPES.iter().rev().fold(field.to_owned(), |name, (raw, escaped)| name.replace(escaped, raw));
    Some(reserved.map_or_else(|| unescaped().into(), Cow::from)).filter(|name| escape(name).as_deref() == Some(field))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type<'s> {
    Dyn,
    /// Not known yet, like the members of `[]`.
    Free,
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Duration,
    Timestamp,
    /// The type of a type.
    Kind,
    /// A type of a Kubernetes library.
    Opaque(&'static str),
    List(Box<Type<'s>>),
    Map(Box<Type<'s>>, Box<Type<'s>>),
    Optional(Box<Type<'s>>),
    Object(Declaration<'s>),
}

impl<'s> Type<'s> {
    /// The more general of two types, if one may stand for the other.
    pub(super) fn join(&self, other: &Type<'s>) -> Option<Type<'s>> {
        use Type::*;
        let boxed = |ours: &Type<'s>, theirs| ours.join(theirs).map(Box::new);
        Some(match (self, other) {
            (Free, known) | (known, Free) => known.clone(),
            (Dyn, _) | (_, Dyn) => Dyn,
            (Null, nullable @ (Object(_) | Opaque(_) | Optional(_) | Duration | Timestamp))
            | (nullable @ (Object(_) | Opaque(_) | Optional(_) | Duration | Timestamp), Null) => nullable.clone(),
            (List(ours), List(theirs)) => List(boxed(ours, theirs)?),
            (Optional(ours), Optional(theirs)) => Optional(boxed(ours, theirs)?),
            (Map(our_key, ours), Map(their_key, theirs)) => Map(boxed(our_key, their_key)?, boxed(ours, theirs)?),
            _ => Some(self.clone()).filter(|_| self == other)?,
        })
    }

    pub(super) fn is_scalar(&self) -> bool {
        matches!(self, Type::Bool | Type::Int | Type::Uint | Type::Double | Type::Duration | Type::Timestamp)
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::List(member) => write!(out, "list({member})"),
            Type::Map(key, value) => write!(out, "map({key}, {value})"),
            Type::Optional(value) => write!(out, "optional({value})"),
            Type::Opaque(name) => out.write_str(name),
            Type::Object(_) => out.write_str("object"),
            Type::Kind => out.write_str("type"),
            Type::Free => out.write_str("dyn"),
            simple => out.write_str(&format!("{simple:?}").to_lowercase()),
        }
    }
}

/// What a schema declares to CEL.
#[derive(Clone, Copy, Debug)]
pub enum Declaration<'s> {
    Schema {
        schema: &'s Value,
        is_resource: bool,
    },
    /// The `metadata` of a resource, with `name` and `generateName` only.
    Metadata,
    /// One of the strings that every resource has.
    Text,
    /// The key of a map, which the estimate takes to have no length.
    Key,
}

/// Two objects have one type only if they are one node of the schema.
impl PartialEq for Declaration<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Declaration::Schema { schema: ours, .. }, Declaration::Schema { schema: theirs, .. }) => {
                std::ptr::eq(*ours, *theirs)
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl<'s> Declaration<'s> {
    pub(super) fn of(schema: &'s Value) -> Declaration<'s> {
        Declaration::Schema { schema, is_resource: schema.flag(EMBEDDED) }
    }

    /// `None` for a node without a type, or a list or map of such: for CEL these do not exist.
    pub(super) fn cel_type(self) -> Option<Type<'s>> {
        let schema = match self {
            Declaration::Schema { schema, .. } if schema.flag(INT_OR_STRING) => return Some(Type::Dyn),
            Declaration::Schema { schema, .. } => schema,
            Declaration::Metadata => return Some(Type::Object(self)),
            Declaration::Text | Declaration::Key => return Some(Type::String),
        };
        Some(match (schema.text("type")?, self.member()) {
            ("array", member) => Type::List(Box::new(member?.cel_type()?)),
            ("object", Some(member)) => Type::Map(Box::new(Type::String), Box::new(member.cel_type()?)),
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
        match schema.text("type")? {
            "array" => schema.schema("items").map(Declaration::of),
            "object" => schema.schema(ADDITIONAL).map(Declaration::of),
            _ => None,
        }
    }

    pub(super) fn property(self, name: &str) -> Option<Declaration<'s>> {
        let declares_meta = |schema: &Value| {
            let metadata = &schema["properties"]["metadata"];
            let is_string = |holder: &Value, name| holder["properties"][name]["type"] == "string";
            ["kind", "apiVersion"].iter().all(|name| is_string(schema, name))
                && ["name", "generateName"].iter().all(|name| is_string(metadata, name))
        };
        match (self, name) {
            (Declaration::Metadata, "name" | "generateName") => Some(Declaration::Text),
            (Declaration::Schema { schema, is_resource: true }, "kind" | "apiVersion" | "metadata")
                if !declares_meta(schema) =>
            {
                Some(if name == "metadata" { Declaration::Metadata } else { Declaration::Text })
            }
            (Declaration::Schema { schema, .. }, _) => schema.field("properties")?.schema(name).map(Declaration::of),
            _ => None,
        }
    }

    /// The most bytes, items or entries that a value can have.
    pub(super) fn largest(self, release: Release) -> u64 {
        let Declaration::Schema { schema, .. } = self else {
            return if self == Declaration::Text { LONGEST } else { 0 };
        };
        let bytes = schema.count("maxLength").map(|length| length.saturating_mul(4));
        let fitting = |overhead: u64| LONGEST / (self.member().map_or(0, Declaration::smallest) + overhead);
        match self.cel_type() {
            Some(Type::Dyn) => bytes.filter(|_| release.has(Capability::CostKnowsIntOrString)).unwrap_or(LONGEST),
            Some(Type::String) => {
                let longest_member =
                    || schema.list("enum").iter().map(|member| member.as_str().map_or(0, str::len) as u64).max();
                bytes
                    .or_else(|| longest_member().filter(|_| release.has(Capability::CostKnowsEnums)))
                    .unwrap_or(LONGEST)
            }
            Some(Type::Bytes) => schema.count("maxLength").unwrap_or(LONGEST),
            Some(Type::Timestamp) if schema["format"] == "date" => 12,
            Some(Type::Timestamp | Type::Duration) => 32,
            Some(Type::List(_)) => schema.count("maxItems").unwrap_or_else(|| fitting(1)),
            Some(Type::Map(..)) => schema.count("maxProperties").unwrap_or_else(|| fitting(6)),
            _ => 0,
        }
    }

    /// The fewest bytes of JSON that a value can have.
    pub(super) fn smallest(self) -> u64 {
        let Declaration::Schema { schema, .. } = self else { return 2 };
        match self.cel_type() {
            Some(Type::Dyn | Type::Int | Type::Double) => 1,
            Some(Type::Bool) => 4,
            Some(Type::Duration) => 3,
            Some(Type::Timestamp) if schema["format"] == "date" => 12,
            Some(Type::Timestamp) => 21,
            Some(Type::Object(_)) => {
                let mut required: Vec<_> =
                    schema.strings("required").filter(|name| !schema["properties"][name].has("default")).collect();
                required.sort_unstable();
                required.dedup();
                let declared = |name: &str| self.property(name).filter(|field| field.cel_type().is_some());
                2 + required
                    .into_iter()
                    .filter_map(|name| Some(name.len() as u64 + declared(name)?.smallest() + 4))
                    .sum::<u64>()
            }
            _ => 2,
        }
    }

    /// How often a value fits into one request.
    pub(super) fn most_repeats(self) -> u64 {
        REQUEST_LIMIT as u64 / (self.smallest() + 1)
    }
}
