//! The types of constants, lists, maps and messages.

use std::sync::Arc;

use crdfix_release::Capability;

use super::{Check, Checker, well_known};
use crate::ast::{Expr, Form};
use crate::typed::{Shape, Typed};
use crate::{Flaw, Type};

pub(super) fn constant<'s>(form: &Form) -> Typed<'s, '_> {
    let of = match form {
        Form::Bool(_) => Type::Bool,
        Form::Int(_) => Type::Int,
        Form::Uint(_) => Type::Uint,
        Form::Double(_) => Type::Double,
        Form::String(_) => Type::String,
        Form::Bytes(_) => Type::Bytes,
        _ => Type::Null,
    };
    Typed::new(Shape::Literal(form), of, Vec::new())
}

impl<'s, 'e> Checker<'s, 'e> {
    pub(super) fn mismatch(&self, expected: &Type<'s>, found: &Typed<'s, 'e>) -> Flaw {
        found.mismatch(&self.inference.known(expected), &self.inference.known(&found.of))
    }

    /// A list or a map.
    pub(super) fn collection(&mut self, shape: Shape<'e>, parts: &'e [Expr]) -> Check<'s, 'e> {
        let width = if matches!(shape, Shape::Map) { 2 } else { 1 };
        let (mut types, mut members) = ([None, None], Vec::with_capacity(parts.len()));
        for (index, part) in parts.iter().enumerate() {
            let member = self.check(part)?;
            let so_far = &mut types[index % width];
            *so_far = Some(match so_far.take() {
                None => member.of.clone(),
                Some(earlier) if self.inference.agree(&earlier, &member.of) => {
                    self.inference.more_general(earlier, member.of.clone())
                }
                // These releases look again once all types are settled, and are stricter then.
                Some(_) if self.has(Capability::CelExactLiterals) => Type::Dyn,
                Some(earlier) => return Err(self.mismatch(&earlier, &member)),
            });
            members.push(member);
        }
        let [first, second] = types.map(|of| Arc::new(of.unwrap_or_else(|| self.inference.variable())));
        Ok(Typed::new(shape, if width == 2 { Type::Map(first, second) } else { Type::List(first) }, members))
    }

    pub(super) fn optional_member(&mut self, value: &'e Expr) -> Check<'s, 'e> {
        self.require(Capability::CelOptionals, || "the syntax `?` in a literal".into())?;
        let value = self.check(value)?;
        let of = match &value.of {
            Type::Optional(inner) => (**inner).clone(),
            Type::Dyn => Type::Dyn,
            other => return Err(self.mismatch(&Type::Optional(Arc::new(other.clone())), &value)),
        };
        Ok(Typed::new(Shape::OptionalMember, of, vec![value]))
    }

    pub(super) fn message(&mut self, name: &'e str, fields: &'e [Expr]) -> Check<'s, 'e> {
        let message = name.trim_start_matches('.');
        let of = well_known::message(message).ok_or_else(|| Flaw::new(format!("undeclared reference to '{name}'")))?;
        let mut values = Vec::new();
        for [field, value] in fields.as_chunks().0 {
            let (field, value) = (self.check(field)?, self.check(value)?);
            let name = field.as_string().unwrap_or_default();
            let undefined = || Flaw::at(field.offset, format!("undefined field '{name}'"));
            let declared = well_known::field(message, name).ok_or_else(undefined)?;
            if !self.inference.agree(&declared, &value.of) {
                return Err(self.mismatch(&declared, &value));
            }
            values.extend([field, value]);
        }
        Ok(Typed::new(Shape::Message(message), of, values))
    }
}
