//! The types of CEL.

use std::fmt;
use std::sync::Arc;

use super::declaration::Declaration;

#[derive(Clone, Debug, PartialEq)]
pub enum Type<'s> {
    Dyn,
    /// Not known yet, like the members of `[]`. None is left in an expression that is checked.
    Variable(usize),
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
    Kind(Arc<Type<'s>>),
    /// A type of a library.
    Opaque(&'static str),
    List(Arc<Type<'s>>),
    Map(Arc<Type<'s>>, Arc<Type<'s>>),
    Optional(Arc<Type<'s>>),
    Object(Declaration<'s>),
}

impl<'s> Type<'s> {
    /// The types that this one is made of.
    pub(super) fn parameters(&self) -> impl Iterator<Item = &Type<'s>> {
        let (first, second) = match self {
            Type::Kind(only) | Type::List(only) | Type::Optional(only) => (Some(&**only), None),
            Type::Map(key, value) => (Some(&**key), Some(&**value)),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// Whether both are lists, both maps, and so on, whatever their parameters are.
    pub(super) fn has_shape_of(&self, other: &Type<'s>) -> bool {
        match self.parameters().next() {
            Some(_) => std::mem::discriminant(self) == std::mem::discriminant(other),
            None => self == other,
        }
    }

    pub(super) fn is_scalar(&self) -> bool {
        matches!(self, Type::Bool | Type::Int | Type::Uint | Type::Double | Type::Duration | Type::Timestamp)
    }

    pub(super) fn is_nullable(&self) -> bool {
        use Type::*;
        matches!(self, Null | Object(_) | Opaque(_) | Optional(_) | Duration | Timestamp)
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, levels: usize) -> fmt::Result {
        match self {
            Type::List(_) => out.write_str("list"),
            Type::Map(..) => out.write_str("map"),
            Type::Optional(_) => out.write_str("optional"),
            Type::Kind(_) => out.write_str("type"),
            Type::Opaque(name) => return out.write_str(name),
            Type::Object(_) => return out.write_str("object"),
            Type::Variable(_) => return out.write_str("dyn"),
            simple => return out.write_str(&format!("{simple:?}").to_lowercase()),
        }?;
        if levels == 0 {
            return out.write_str("(...)");
        }
        for (parameter, lead) in self.parameters().zip(["(", ", "]) {
            out.write_str(lead)?;
            parameter.write(out, levels - 1)?;
        }
        out.write_str(")")
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LEVELS_SHOWN: usize = 4;
        self.write(out, LEVELS_SHOWN)
    }
}
