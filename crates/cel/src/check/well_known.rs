//! The names that mean something without a declaration: types, and the messages that Protocol Buffers brings along.

use std::sync::Arc;

use crdfix_release::Capability::{self, *};

use crate::Type;

const PACKAGE: &str = "google.protobuf.";

fn any_list<'s>() -> Type<'s> {
    Type::List(Arc::new(Type::Dyn))
}

fn map_from<'s>(key: Type<'s>) -> Type<'s> {
    Type::Map(Arc::new(key), Arc::new(Type::Dyn))
}

/// The type of a name, and what a release needs to know it.
pub(super) fn constant<'s>(name: &str) -> Option<(Type<'s>, Capability)> {
    let (named, needs) = match name {
        "google.protobuf.NullValue.NULL_VALUE" => return Some((Type::Int, Always)),
        "bool" => (Type::Bool, Always),
        "int" => (Type::Int, Always),
        "uint" => (Type::Uint, Always),
        "double" => (Type::Double, Always),
        "string" => (Type::String, Always),
        "bytes" => (Type::Bytes, Always),
        "null_type" => (Type::Null, Always),
        "list" => (any_list(), Always),
        "map" => (map_from(Type::Dyn), Always),
        "type" => (Type::Opaque("type"), Always),
        "optional_type" => (Type::Opaque("optional"), CelOptionalTypeName),
        "net.IP" => (Type::Opaque("IP"), CelNetwork),
        "net.CIDR" => (Type::Opaque("CIDR"), CelNetwork),
        "google.protobuf.Any" => (Type::Dyn, CelAnyTypeName),
        // The names of the other messages compile too, but a server then fails to find them.
        "google.protobuf.Duration" | "google.protobuf.Timestamp" | "google.protobuf.Empty" => (message(name)?, Always),
        _ => return None,
    };
    Some((Type::Kind(Arc::new(named)), needs))
}

/// The type of the value that a message stands for. Three are left out on purpose; see docs/limits.md.
pub(super) fn message<'s>(name: &str) -> Option<Type<'s>> {
    Some(match name.strip_prefix(PACKAGE)? {
        "Duration" => Type::Duration,
        "Timestamp" => Type::Timestamp,
        "Value" => Type::Dyn,
        "ListValue" => any_list(),
        "Struct" => map_from(Type::String),
        "Empty" => Type::Opaque("Empty"),
        wrapper => wrapped(wrapper)?,
    })
}

fn wrapped<'s>(wrapper: &str) -> Option<Type<'s>> {
    Some(match wrapper {
        "Int32Value" | "Int64Value" => Type::Int,
        "UInt32Value" | "UInt64Value" => Type::Uint,
        "FloatValue" | "DoubleValue" => Type::Double,
        "BytesValue" => Type::Bytes,
        _ => return None,
    })
}

pub(super) fn field<'s>(message: &str, field: &str) -> Option<Type<'s>> {
    Some(match (message.strip_prefix(PACKAGE)?, field) {
        ("Duration" | "Timestamp", "seconds" | "nanos") | ("Value", "null_value") => Type::Int,
        ("Value", "string_value") => Type::String,
        ("Value", "number_value") => Type::Double,
        ("Value", "bool_value") => Type::Bool,
        ("Value", "list_value") | ("ListValue", "values") => any_list(),
        ("Value", "struct_value") | ("Struct", "fields") => map_from(Type::String),
        (wrapper, "value") => wrapped(wrapper)?,
        _ => return None,
    })
}
