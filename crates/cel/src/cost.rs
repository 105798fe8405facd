//! The cost of a call, as servers estimate it. Their quirks are kept, since they decide what is accepted.

use super::Type;
use super::ast::{Expr, Form};
use super::check::{Checked, Checker};
use super::types::Declaration;
use crdfix_release::Capability::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub least: u64,
    pub most: u64,
}

impl Size {
    const UNKNOWN: Size = Size::up_to(u64::MAX);

    pub const fn exactly(size: u64) -> Size {
        Size { least: size, most: size }
    }

    const fn up_to(most: u64) -> Size {
        Size { least: 0, most }
    }

    pub fn union(self, other: Size) -> Size {
        Size { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

/// Where in the schema the estimate believes a value to come from.
#[derive(Clone, Copy)]
pub(super) enum Provenance<'s> {
    Computed,
    Declared(Declaration<'s>),
    /// It comes from a place that the schema does not describe.
    Undeclared,
}

fn scaled(size: u64, factor: f64) -> u64 {
    (size as f64 * factor).ceil() as u64
}

/// The cost of reading a string once.
fn pass(size: u64) -> u64 {
    scaled(size, 0.1)
}

fn int_literal(part: Option<&Expr>) -> Option<u64> {
    if let Form::Int(value) = part?.form { Some(value as u64) } else { None }
}

impl<'s> Checker<'s, '_> {
    /// Servers ignore the first step of a path, so a step into a computed value lands on the rule's own node.
    pub(super) fn step(
        &self,
        from: Provenance<'s>,
        step: impl Fn(Declaration<'s>) -> Option<Declaration<'s>>,
    ) -> Provenance<'s> {
        match from {
            Provenance::Computed => Provenance::Declared(self.scope.declaration()),
            Provenance::Declared(declaration) => step(declaration).map_or(Provenance::Undeclared, Provenance::Declared),
            Provenance::Undeclared => Provenance::Undeclared,
        }
    }

    pub(super) fn size(&self, value: &Checked<'s>) -> Size {
        let is_optional_scalar =
            matches!(&value.of, Type::Optional(inner) if inner.is_scalar()) && self.has(CostTracksElements);
        match (value.size, value.provenance) {
            (Some(size), _) => size,
            (None, Provenance::Declared(declaration)) => Size::up_to(declaration.largest(self.release)),
            _ if value.of.is_scalar() || is_optional_scalar => Size::exactly(1),
            _ => Size::UNKNOWN,
        }
    }

    pub(super) fn presence_cost(&self, operand: u64) -> u64 {
        match (self.has(CostOfPresenceOperand), self.has(CostPresenceTestIsFree)) {
            (false, _) => 0,
            (true, is_free) => operand.saturating_add(u64::from(!is_free)),
        }
    }

    /// The size of a list's members, as the functions of Kubernetes see it.
    fn member_size(&self, list: &Checked<'s>) -> u64 {
        let Provenance::Declared(declaration) = list.provenance else { return u64::MAX };
        declaration.member().map_or(u64::MAX, |member| member.largest(self.release))
    }

    pub(super) fn estimate(
        &self,
        function: &str,
        parts: &[Expr],
        arguments: &[Checked<'s>],
        of: Type<'s>,
    ) -> Checked<'s> {
        let mut result =
            Checked::new(of, arguments.iter().fold(0, |sum: u64, argument| sum.saturating_add(argument.cost)));
        let members = |first: &Checked<'s>, second: &Checked<'s>| {
            first.member_size.zip(second.member_size).map(|(ours, theirs)| ours.union(theirs))
        };
        match (function, arguments) {
            ("_?_:_", [condition, then, otherwise]) => {
                result.cost = condition.cost.saturating_add(then.cost.max(otherwise.cost));
                (result.size, result.member_size) =
                    (Some(self.size(then).union(self.size(otherwise))), members(then, otherwise));
                return result;
            }
            ("_[_]", [collection, _]) if !matches!(collection.of, Type::Optional(_)) => {
                result.provenance = self.step(collection.provenance, Declaration::member);
                result.size = collection.member_size.filter(|_| self.has(CostTracksElements));
            }
            ("_+_", [left, right]) => result.member_size = members(left, right),
            ("dyn", [inner]) if self.has(CostTracksElements) => {
                (result.size, result.member_size) = (Some(self.size(inner)), inner.member_size)
            }
            _ => {}
        }
        let library = self
            .library_cost(function, parts, arguments)
            .map(|(cost, size)| (cost, size.filter(|_| self.has(CostKnowsResultSizes))));
        let (cost, size) = library.unwrap_or_else(|| self.standard_cost(function, arguments));
        Checked { cost: result.cost.saturating_add(cost), size: size.or(result.size), ..result }
    }

    fn standard_cost(&self, function: &str, arguments: &[Checked<'s>]) -> (u64, Option<Size>) {
        let size = |index: usize| self.size(&arguments[index]);
        let most = |index: usize| size(index).most;
        let may_be =
            |index: usize, test: fn(&Type<'s>) -> bool| arguments[index].of == Type::Dyn || test(&arguments[index].of);
        let is_text: fn(&Type<'s>) -> bool = |of| matches!(of, Type::String | Type::Bytes);
        let is_list: fn(&Type<'s>) -> bool = |of| matches!(of, Type::List(_));
        // With a `dyn` argument several overloads apply, and the dearest counts. Most cost 1.
        let floor = u64::from(arguments.iter().all(|argument| argument.of == Type::Dyn));
        let sized = |most: u64| self.has(CostKnowsResultSizes).then_some(Size::up_to(most));
        let sum = || Size { least: size(0).least.saturating_add(size(1).least), most: most(0).saturating_add(most(1)) };
        match function {
            "_&&_" | "_||_" | super::ast::OPTIONAL_MEMBER => (0, None),
            "_==_" | "_!=_" => (pass(most(0).min(most(1))), None),
            "_<_" | "_<=_" | "_>_" | "_>=_" if may_be(0, is_text) && may_be(1, is_text) => {
                (pass(most(0).min(most(1))).max(floor), None)
            }
            "_+_" if may_be(0, is_text) && may_be(1, is_text) => (pass(sum().most).max(floor), Some(sum())),
            "_+_" if may_be(0, is_list) && may_be(1, is_list) => (1, Some(sum())),
            "@in" if may_be(1, is_list) => (most(1), None),
            "startsWith" | "endsWith" => (pass(most(1)), None),
            "contains" => (pass(most(0)).saturating_mul(pass(most(1))), None),
            "matches" => (self.regex_cost(arguments), None),
            "bytes" if may_be(0, |of| *of == Type::String) => {
                (pass(most(0)).max(floor), sized(most(0).wrapping_mul(4)))
            }
            "string" if may_be(0, |of| *of == Type::Bytes) => (pass(most(0)).max(floor), sized(most(0))),
            "format" => (pass(most(0)), None),
            "strings.quote" => (pass(most(0)), sized(most(0).wrapping_mul(2).wrapping_add(2))),
            "sets.contains" | "sets.intersects" => {
                (scaled(most(0).saturating_mul(most(1)), 1.0).saturating_add(1), None)
            }
            "sets.equivalent" => (scaled(most(0).saturating_mul(most(1)), 2.0).saturating_add(1), None),
            _ => (1, None),
        }
    }

    fn regex_cost(&self, arguments: &[Checked<'s>]) -> u64 {
        pass(self.size(&arguments[0]).most.saturating_add(1))
            .saturating_mul(scaled(self.size(&arguments[1]).most, 0.25))
    }

    /// The estimates of Kubernetes' own libraries and of the extensions that it turns on.
    fn library_cost(&self, function: &str, parts: &[Expr], arguments: &[Checked<'s>]) -> Option<(u64, Option<Size>)> {
        let first = arguments.first()?;
        let size = |index: usize| self.size(&arguments[index]);
        let new_list =
            |length: u64, factor: f64| (scaled(length, factor).saturating_add(11), Some(Size::up_to(length)));
        let squared = || size(0).most.saturating_mul(size(0).most);
        let holds_text = matches!(&first.of, Type::List(member) if matches!(**member, Type::String | Type::Bytes));
        Some(match function {
            "isSorted" | "sum" | "max" | "min" | "indexOf" | "lastIndexOf" if matches!(first.of, Type::List(_)) => {
                let each = if holds_text { pass(self.member_size(first)) } else { 0 };
                (size(0).most.saturating_mul(each.saturating_add(1)), None)
            }
            "isSorted" | "sum" | "max" | "min" | "indexOf" | "lastIndexOf" => (pass(size(0).most), None),
            "url" => (pass(size(0).most), self.has(CostOfLibraryEquality).then(|| size(0))),
            "lowerAscii" | "upperAscii" | "substring" | "trim" => (pass(size(0).most), Some(size(0))),
            "replace" => {
                let (text, old, new) = (size(0).most, size(1).least, size(2).most);
                let most = match old {
                    0 => text.saturating_add(1).saturating_mul(new).saturating_add(text),
                    _ if new <= old => text,
                    _ => text.div_ceil(old).saturating_mul(new),
                };
                (scaled(text, 0.2), Some(Size::up_to(most)))
            }
            "split" => {
                (scaled(size(0).most, 0.2), Some(Size::up_to(int_literal(parts.get(2)).unwrap_or(size(0).most))))
            }
            "join" => {
                let separators = arguments
                    .get(1)
                    .map_or(0, |separator| self.size(separator).most)
                    .saturating_mul(size(0).most.saturating_sub(1));
                let most = size(0).most.saturating_mul(self.member_size(first)).saturating_add(separators);
                (pass(most), Some(Size::up_to(most)))
            }
            "find" | "findAll" => (self.regex_cost(arguments), Some(Size::up_to(size(0).most))),
            "quantity" | "isQuantity" if !self.has(CostOfQuantity) => return None,
            "ip" if first.of == Type::Opaque("CIDR") => (1, None),
            "quantity" | "isQuantity" | "ip" | "isIP" | "cidr" | "isCIDR" | "semver" | "isSemver" => {
                (pass(size(0).most), None)
            }
            "ip.isCanonical" => (scaled(size(0).most, 0.2), None),
            "containsIP" | "containsCIDR" => {
                let parsing = if matches!(arguments[1].of, Type::Opaque(_)) { 0 } else { pass(size(1).most) };
                (parsing.saturating_add(if function == "containsIP" { 4 } else { 7 }), None)
            }
            "validate" => (scaled(pass(size(1).most), 32.0), None),
            "_==_" if self.has(CostOfLibraryEquality) && first.of == arguments[1].of => match first.of {
                Type::Opaque("URL") => (pass(arguments[1].size.map_or(1, |size| size.most)), None),
                Type::Opaque("Format") => (7, None),
                Type::Opaque(_) => (1, None),
                _ => return None,
            },
            "slice" => new_list(
                int_literal(parts.get(2)).unwrap_or(size(0).most).wrapping_sub(int_literal(parts.get(1)).unwrap_or(0)),
                1.0,
            ),
            "lists.range" => new_list(int_literal(parts.first()).unwrap_or(u64::MAX), 1.0),
            "reverse" => new_list(size(0).most, 1.0),
            "flatten" => new_list(
                size(0).most,
                if parts.len() == 1 { 1.0 } else { int_literal(parts.get(1)).unwrap_or(u64::MAX) as f64 },
            ),
            "distinct" => new_list(squared(), 2.0),
            "sort" => new_list(squared(), if holds_text { 2.1 } else { 2.0 }),
            _ => return None,
        })
    }
}
