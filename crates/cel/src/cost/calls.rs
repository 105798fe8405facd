//! The cost of a call, and that of CEL's standard functions.

use crdfix_release::Capability::*;

use super::paths::Step;
use super::size::Size;
use super::{Estimate, Estimator, sum};
use crate::Type;
use crate::functions::{Overload, Pattern};
use crate::typed::{Call, Typed};

/// What a function costs beside its operands, and the size of its result if that is known.
pub(super) type Price = (u64, Option<Size>);

pub fn scaled(size: u64, factor: f64) -> u64 {
    (size as f64 * factor).ceil() as u64
}

/// The cost of reading a string once.
pub fn pass(size: u64) -> u64 {
    scaled(size, 0.1)
}

pub(super) fn regex_cost(text: Size, pattern: Size) -> u64 {
    pass(text.most.saturating_add(1)).saturating_mul(scaled(pattern.most, 0.25))
}

impl<'s, 'e> Estimator<'s, 'e> {
    /// A server takes the receiver last.
    fn operands<'t>(&mut self, node: &'t Typed<'s, 'e>, call: Call<'e>) -> Vec<Estimate<'t, 's, 'e>> {
        let receivers = usize::from(call.overloads().all(|overload| overload.is_method));
        let mut operands = Vec::with_capacity(node.parts.len());
        for part in node.parts[receivers..].iter().chain(&node.parts[..receivers]) {
            let operand = self.estimate(part);
            if self.has(CostTracksElements) {
                // The size is fixed now, before the next operand can overwrite the path.
                operand.size.set(self.known_size(&operand));
            }
            operands.push(operand);
        }
        operands.rotate_right(receivers);
        operands
    }

    pub(super) fn call<'t>(&mut self, node: &'t Typed<'s, 'e>, call: Call<'e>) -> Estimate<'t, 's, 'e> {
        let operands = self.operands(node, call);
        let mut result = Estimate::new(node, sum(operands.iter().map(|operand| operand.cost)));
        match (call.function, &operands[..]) {
            ("dyn", [inner]) if self.has(CostTracksElements) => {
                let cost = result.cost.saturating_add(1);
                return Estimate { cost, contents: inner.contents, ..result }.sized(inner.size.get());
            }
            ("_?_:_", [condition, then, otherwise]) => {
                result.cost = condition.cost.saturating_add(then.cost.max(otherwise.cost));
            }
            _ => {}
        }
        if let ("_+_" | "_?_:_", [.., left, right]) = (call.function, &operands[..]) {
            result.contents = left.contents.zip(right.contents).map(|(ours, theirs)| ours.union(theirs));
        }
        // With an operand of type `dyn` several overloads fit, and the dearest counts.
        let (mut dearest, mut size) = (0, None::<Size>);
        for overload in call.overloads() {
            let library = self.library_price(call.function, overload, &operands);
            let (cost, own_size) = library
                .map(|(cost, size)| (cost, size.filter(|_| self.has(CostKnowsResultSizes))))
                .unwrap_or_else(|| self.standard_price(call.function, overload, &operands));
            dearest = dearest.max(cost);
            size = size.into_iter().chain(own_size).reduce(Size::union);
            if let ("_[_]", [Pattern::ListOf(_) | Pattern::MapOf(..), _]) = (call.function, overload.parameters) {
                size = operands[0].contents.map(|contents| contents.values);
                result.path = self.paths.extend(operands[0].path, Step::Member);
            }
            if size.is_none() && self.has(CostTracksElements) {
                size = self.known_size(&result);
            }
        }
        Estimate { cost: result.cost.saturating_add(dearest), ..result }.sized(size)
    }

    fn standard_price(&self, function: &str, overload: &Overload, operands: &[Estimate<'_, 's, 'e>]) -> Price {
        let size = |index: usize| match &operands[index] {
            measured if self.has(CostTracksElements) => measured.size.get().unwrap_or(Size::UNKNOWN),
            operand => self.size(operand),
        };
        let most = |index: usize| size(index).most;
        let sized = |least, most| self.has(CostKnowsResultSizes).then_some(Size { least, most });
        match (function, overload.parameters) {
            ("_&&_" | "_||_", _) => (0, None),
            ("_?_:_", _) => (0, Some(size(1).union(size(2)))),
            ("_==_" | "_!=_", _) => (pass(most(0).min(most(1))), None),
            ("_<_" | "_<=_" | "_>_" | "_>=_", [first, _]) if first.is_text() => (pass(most(0).min(most(1))), None),
            ("_+_", [first, _]) if first.is_text() => (pass(size(0).plus(size(1)).most), Some(size(0).plus(size(1)))),
            ("_+_", [Pattern::ListOf(_), _]) => (1, Some(size(0).plus(size(1)))),
            ("@in", [_, Pattern::ListOf(_)]) => (scaled(most(1), 1.0), None),
            ("startsWith" | "endsWith", _) => (pass(most(1)), None),
            ("contains", _) => (pass(most(0)).saturating_mul(pass(most(1))), None),
            ("matches", _) if overload.is_method || self.has(CostOfMatchesFunction) => {
                (regex_cost(size(0), size(1)), None)
            }
            ("bytes", [Pattern::Is(Type::String)]) => (pass(most(0)), sized(size(0).least, most(0).wrapping_mul(4))),
            ("string", [Pattern::Is(Type::Bytes)]) => (pass(most(0)), sized(size(0).least / 4, most(0))),
            ("format", _) => (pass(most(0)), None),
            ("strings.quote", _) => {
                (pass(most(0)), sized(size(0).least.wrapping_add(2), most(0).wrapping_mul(2).wrapping_add(2)))
            }
            _ => (1, None),
        }
    }
}
