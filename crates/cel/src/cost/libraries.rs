//! The prices of Kubernetes' own functions, and of the extensions of CEL that it turns on.

use crdfix_release::Capability::*;

use super::calls::{Price, pass, regex_cost, scaled};
use super::paths::Path;
use super::size::Size;
use super::{Estimate, Estimator, NEW_LIST};
use crate::Type;
use crate::ast::Form;
use crate::declaration::Declaration;
use crate::functions::{Overload, Pattern, SORT_BY_KEYS};

pub const AUTHORIZATION: u64 = 350_000;

fn int_literal(operand: Option<&Estimate<'_, '_, '_>>) -> Option<i64> {
    if let Form::Int(value) = operand?.node.as_literal()? { Some(*value) } else { None }
}

/// The size of a text in which each `old` became `new`.
fn replaced(text: Size, old: Size, new: Size) -> Size {
    let extreme = |text: u64, old: u64, new: u64| match old {
        0 => text.saturating_add(1).saturating_mul(new).saturating_add(text),
        _ => ((text as f64 / old as f64).ceil() as u64).saturating_mul(new),
    };
    let (never_shrinks, never_grows) = (old.most > 0 && old.most <= new.least, old.least > 0 && new.most <= old.least);
    Size {
        least: if never_shrinks { text.least } else { extreme(text.least, old.most, new.least) },
        most: if never_grows { text.most } else { extreme(text.most, old.least, new.most) },
    }
}

impl<'s, 'e> Estimator<'s, 'e> {
    /// The size of a list's members, as the functions of Kubernetes see it.
    fn member_size(&self, list: Path) -> Size {
        let member = self.paths.follow(list, self.own).and_then(Declaration::member);
        member.and_then(|member| self.bounded_size(member, list, true)).unwrap_or(Size::UNKNOWN)
    }

    pub(super) fn library_price(
        &self,
        function: &str,
        overload: &Overload,
        operands: &[Estimate<'_, 's, 'e>],
    ) -> Option<Price> {
        let first = operands.first()?;
        let size = |index: usize| self.size(&operands[index]);
        let most = |index: usize| size(index).most;
        let parsing = || if matches!(overload.parameters, [_, text] if text.is_text()) { pass(most(1)) } else { 0 };
        Some(match function {
            "isSorted" | "sum" | "max" | "min" | "indexOf" | "lastIndexOf" => match &first.node.of {
                Type::List(member) if matches!(**member, Type::String | Type::Bytes) => {
                    (most(0).saturating_mul(pass(self.member_size(first.path).most).saturating_add(1)), None)
                }
                Type::List(_) => (most(0), None),
                _ => (pass(most(0)), None),
            },
            "url" => (pass(most(0)), self.has(CostOfLibraryEquality).then(|| size(0))),
            "lowerAscii" | "upperAscii" | "substring" | "trim" => (pass(most(0)), Some(size(0))),
            "replace" => (scaled(most(0), 0.2), Some(replaced(size(0), size(1), size(2)))),
            "split" => {
                let pieces = int_literal(operands.get(2)).map_or(most(0), |limit| limit as u64);
                (scaled(most(0), 0.2), Some(Size::up_to(pieces)))
            }
            "join" => {
                let members = if first.node.of == Type::Dyn { Size::exactly(0) } else { self.member_size(first.path) };
                let separator = operands.get(1).map_or(Size::exactly(0), |separator| self.size(separator));
                let gaps = Size { least: size(0).least.saturating_sub(1), most: most(0).saturating_sub(1) };
                let joined = size(0).times(members).plus(separator.times(gaps));
                (pass(joined.most), Some(joined))
            }
            "find" | "findAll" => (regex_cost(size(0), size(1)), Some(Size::up_to(most(0)))),
            "quantity" | "isQuantity" if !self.has(CostOfQuantity) => return None,
            "ip" if overload.is_method => (1, None),
            "quantity" | "isQuantity" | "ip" | "isIP" | "cidr" | "isCIDR" | "semver" | "isSemver" => {
                (pass(most(0)), None)
            }
            "ip.isCanonical" => (scaled(most(0), 0.2), None),
            "containsIP" => (parsing().saturating_add(4), None),
            "containsCIDR" => (parsing().saturating_add(7), None),
            "validate" => (scaled(pass(most(1)), 32.0), None),
            "check" => (AUTHORIZATION, None),
            "fieldSelector" | "labelSelector" => (super::of_selector(most(1)), None),
            "_==_" if self.has(CostOfLibraryEquality) => (self.equality_cost(first, &operands[1])?, None),
            "sets.contains" | "sets.intersects" => (scaled(size(0).times(size(1)).most, 1.0).saturating_add(1), None),
            "sets.equivalent" => (scaled(size(0).times(size(1)).most, 2.0).saturating_add(1), None),
            _ => return self.list_price(function, overload, operands),
        })
    }

    fn equality_cost(&self, left: &Estimate<'_, 's, 'e>, right: &Estimate<'_, 's, 'e>) -> Option<u64> {
        match (&left.node.of, &right.node.of) {
            (Type::Opaque(ours), Type::Opaque(theirs)) if ours == theirs => match *ours {
                "URL" => Some(pass(right.size.get().map_or(1, |size| size.most))),
                "Format" => Some(7),
                "Empty" => None,
                _ => Some(1),
            },
            _ => None,
        }
    }

    /// The functions that make a new list.
    fn list_price(&self, function: &str, overload: &Overload, operands: &[Estimate<'_, 's, 'e>]) -> Option<Price> {
        let size = |index: usize| self.size(&operands[index]);
        let count =
            |index: usize, unknown: u64| int_literal(operands.get(index)).map_or(unknown, |count| count.max(0) as u64);
        let (length, factor) = match (function, overload.parameters) {
            ("slice", _) => (Size::exactly(count(2, size(0).most).wrapping_sub(count(1, 0))), 1.0),
            ("lists.range", _) => (Size::exactly(count(0, u64::MAX)), 1.0),
            ("reverse", _) | ("flatten", [_]) => (size(0), 1.0),
            ("flatten", _) => (size(0), count(1, u64::MAX) as f64),
            ("distinct", _) => (size(0).times(size(0)), 2.0),
            ("sort" | SORT_BY_KEYS, [.., Pattern::ListOf(key)]) => {
                let keys = size(operands.len() - 1);
                (keys.times(keys), if key.is_text() { 2.1 } else { 2.0 })
            }
            _ => return None,
        };
        Some((scaled(length.most, factor).saturating_add(NEW_LIST + 1), Some(length)))
    }
}
