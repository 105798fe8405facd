//! What a server refuses in an expression whose types are right: mixed literals, and constants that it cannot use.

mod constant;
mod format_string;
mod time;

use crdfix_gocompat::pattern;
use crdfix_release::{Capability, Release, Releases};

use crate::functions::Pattern;
use crate::typed::{Call, Shape, Typed};
use crate::{Flaw, Type};
use constant::Constant;

pub(super) fn validate(tree: &Typed<'_, '_>, release: Release) -> Result<(), Flaw> {
    if let Shape::Message(_) = tree.shape {
        return Err(Flaw::new(format!("it evaluates to a {} that may be null", tree.of)));
    }
    Validator { release }.fold(tree, false).map(drop)
}

struct Validator {
    release: Release,
}

impl Validator {
    /// Checks a node and all in it. Returns its value if a server works that out when it takes the CRD.
    fn fold(&self, node: &Typed<'_, '_>, may_mix: bool) -> Result<Option<Constant>, Flaw> {
        let parts_may_mix = match node.shape {
            Shape::Call(Call { function: "format", .. }) => true,
            Shape::List | Shape::Map | Shape::OptionalMember => may_mix,
            _ => may_mix && self.release.has(Capability::CelChecksFormatStrings),
        };
        let mut values = Vec::new();
        for part in &node.parts {
            values.push(self.fold(part, parts_may_mix)?);
        }
        let folded = match node.shape {
            Shape::Literal(form) => Ok(Constant::of(form)),
            Shape::Constant => Ok(Some(if node.of == Type::Int { Constant::Int(0) } else { Constant::Other })),
            Shape::Variable(name) if matches!(node.of, Type::Kind(_)) => type_in_variable(name),
            Shape::OptionalMember => Ok(values.pop().flatten()),
            Shape::List | Shape::Map => self.collection(node, &values, may_mix),
            Shape::Call(call) => self.call(node, call, values),
            _ => Ok(None),
        };
        folded.map_err(|flaw| Flaw { offset: flaw.offset.or(node.offset), ..flaw })
    }

    fn collection(
        &self,
        node: &Typed<'_, '_>,
        values: &[Option<Constant>],
        may_mix: bool,
    ) -> Result<Option<Constant>, Flaw> {
        let width = if matches!(node.shape, Shape::Map) { 2 } else { 1 };
        if self.release.has(Capability::CelExactLiterals) && !may_mix {
            for (index, member) in node.parts.iter().enumerate() {
                let first = &node.parts[index % width];
                if member.unmarked().of == Type::Dyn && matches!(member.shape, Shape::OptionalMember) {
                    return Err(Flaw::at(member.offset, "a server fails on a `dyn` after `?`"));
                } else if index >= width && member.of != first.of {
                    return Err(member.mismatch(&first.of, &member.of));
                } else if holds_any(member) != holds_any(first) {
                    return Err(Flaw::at(member.offset, "google.protobuf.Any does not mix with other types"));
                }
            }
        }
        if values.iter().any(Option::is_none) {
            return Ok(None);
        }
        if width == 2 && values.iter().step_by(2).any(|key| matches!(key, Some(Constant::Bytes(_)))) {
            return Err(Flaw::new("a server fails on bytes as the key of a constant map"));
        }
        Ok(Some(if width == 1 && values.is_empty() { Constant::EmptyList } else { Constant::Other }))
    }

    fn call(
        &self,
        node: &Typed<'_, '_>,
        call: Call<'_>,
        values: Vec<Option<Constant>>,
    ) -> Result<Option<Constant>, Flaw> {
        let invalid = |index: usize| Flaw::at(node.parts[index].offset, format!("invalid {} argument", call.function));
        let is_pattern = |text: &str| pattern::check(text, Releases::only(self.release)).is_ok();
        let is_function = call.overloads().all(|overload| !overload.is_method);
        match (call.function, &values[..]) {
            ("matches" | "find" | "findAll", [_, Some(Constant::String(text)), ..]) if !is_pattern(text) => {
                Err(invalid(1))
            }
            // A server looks for the pattern in the first argument, although that is the text.
            ("matches", _) if is_function && self.release.has(Capability::CelChecksFirstPattern) => {
                node.parts[0].as_string().filter(|text| !is_pattern(text)).map_or(Ok(None), |_| Err(invalid(0)))
            }
            ("format", _)
                if self.release.has(Capability::CelFailsOnComputedFormats) && node.parts[0].as_literal().is_none() =>
            {
                Err(Flaw::new(format!("{} fails on a format that is no literal", self.release)))
            }
            ("format", _) if self.release.has(Capability::CelChecksFormatStrings) => {
                format_string::check(&node.parts[0], &node.parts[1]).map(|()| None)
            }
            ("_[_]" | "_[?_]", [_, Some(index)]) if !index.can_index() => {
                Err(Flaw::at(node.parts[1].offset, "a constant index must be a number, a string or a bool"))
            }
            ("@in", [_, Some(Constant::EmptyList)])
                if call.overloads().all(|overload| matches!(overload.parameters, [_, Pattern::ListOf(_)])) =>
            {
                Ok(Some(Constant::Bool(false)))
            }
            (function, [Some(value)]) if constant::is_conversion(function) => {
                value.converted(function).map(Some).ok_or_else(|| invalid(0))
            }
            _ => Ok(None),
        }
    }
}

/// Whether its type has a google.protobuf.Any, which differs from `dyn` only in a literal.
fn holds_any(node: &Typed<'_, '_>) -> bool {
    match node.shape {
        Shape::List | Shape::Map | Shape::OptionalMember => node.parts.iter().any(holds_any),
        _ => matches!(node.shape, Shape::Message("google.protobuf.Any")),
    }
}

/// A server takes every name whose value is a type for the name of that type.
fn type_in_variable(name: &str) -> Result<Option<Constant>, Flaw> {
    if crate::check::is_type_name(name) {
        return Ok(Some(Constant::Other));
    }
    Err(Flaw::new(format!("the variable '{name}' holds a type, which a server cannot run")))
}
