//! An expression as one release sees it: with a type on each node, and with loops in place of macros.

use super::ast::Form;
use super::functions::Overload;
use super::{Flaw, Type};

pub(super) struct Typed<'s, 'e> {
    pub shape: Shape<'e>,
    pub of: Type<'s>,
    /// The operands. A receiver comes first, and keys alternate with values.
    pub parts: Vec<Typed<'s, 'e>>,
    /// That of the node which it stands for. The inner nodes of an expansion have none.
    pub offset: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Shape<'e> {
    Literal(&'e Form),
    Variable(&'e str),
    /// The name of a type or of a member of an enum.
    Constant,
    Field(&'e str),
    OptionalField(&'e str),
    Presence(&'e str),
    Call(Call<'e>),
    List,
    Map,
    /// With the name of its type. The names of its fields, as strings, alternate with their values.
    Message(&'e str),
    /// `?value` in a literal. Its type is that of the value inside the optional.
    OptionalMember,
    /// Its parts are the range, the accumulator's first value, the condition to go on, the step, and the result.
    Loop(Loop<'e>),
    /// A variable, and as parts its value and the expression that uses it.
    Let(&'e str),
}

#[derive(Clone, Copy)]
pub(super) struct Call<'e> {
    pub function: &'e str,
    pub declared: &'static [Overload],
    /// A bit for each declared overload that fits. With an operand of type `dyn`, several do.
    pub fitting: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Loop<'e> {
    pub variable: &'e str,
    pub second_variable: Option<&'e str>,
    pub accumulator: &'e str,
}

impl Call<'_> {
    pub fn overloads(self) -> impl Iterator<Item = &'static Overload> {
        let fits = move |(index, overload)| (self.fitting >> index & 1u32 == 1).then_some(overload);
        self.declared.iter().enumerate().filter_map(fits)
    }
}

impl<'s, 'e> Typed<'s, 'e> {
    pub fn new(shape: Shape<'e>, of: Type<'s>, parts: Vec<Typed<'s, 'e>>) -> Self {
        Typed { shape, of, parts, offset: None }
    }

    pub fn as_literal(&self) -> Option<&'e Form> {
        if let Shape::Literal(form) = self.shape { Some(form) } else { None }
    }

    pub fn as_string(&self) -> Option<&'e str> {
        if let Form::String(text) = self.as_literal()? { Some(text) } else { None }
    }

    pub fn mismatch(&self, expected: &Type<'s>, found: &Type<'s>) -> Flaw {
        Flaw::at(self.offset, format!("expected type '{expected}' but found '{found}'"))
    }

    /// The expression after the `?` of an optional member, or else this one.
    pub fn unmarked(&self) -> &Self {
        if let (Shape::OptionalMember, [value]) = (self.shape, &self.parts[..]) { value } else { self }
    }
}
