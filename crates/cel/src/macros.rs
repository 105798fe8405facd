//! The macros that bind variables. Their costs are those of the comprehensions that they expand to.

use super::ast::Expr;
use super::check::{Check, Checked, Checker};
use super::cost::{Provenance, Size};
use super::types::Declaration;
use super::{Flaw, Type};
use crdfix_release::Capability;

// What cel-go's estimate charges for the parts of an expansion: `common/cost.go` and `checker/cost.go`.
const VARIABLE: u64 = 1;
const CALL: u64 = 1;
const NEW_LIST: u64 = 10;
const NEW_MAP: u64 = 30;

/// What the expansion of a macro costs beside its range and its bodies. `result` is its accumulator.
struct Overhead {
    each_round: u64,
    once: u64,
}

/// The expansions are those of cel-go's `parser/macro.go` and `ext/comprehensions.go`.
fn overhead(name: &str, rounds: u64) -> Overhead {
    // Each round ends with `result + [item]`.
    let building_a_list = Overhead { each_round: VARIABLE + CALL + NEW_LIST, once: NEW_LIST + VARIABLE };
    match name {
        // While `result` is not false: `result && body`.
        "all" => Overhead { each_round: CALL + 2 * VARIABLE, once: VARIABLE },
        // While `!result` is not false: `result || body`.
        "exists" => Overhead { each_round: 2 * CALL + 2 * VARIABLE, once: VARIABLE },
        // `body ? result + 1 : result`, and at the end `result == 1`.
        "exists_one" | "existsOne" => Overhead { each_round: VARIABLE + CALL, once: VARIABLE + CALL },
        "filter" => Overhead { each_round: building_a_list.each_round + VARIABLE, ..building_a_list },
        "map" | "transformList" => building_a_list,
        // Binds the range to a variable, maps it to its keys, and sorts with two comparisons a pair.
        "sortBy" => Overhead {
            each_round: rounds.saturating_mul(2).saturating_add(building_a_list.each_round),
            once: building_a_list.once + 2 * NEW_LIST + 2 * VARIABLE + CALL,
        },
        // Inserts the key and the body into `result`.
        "transformMap" => Overhead { each_round: CALL + 2 * VARIABLE, once: NEW_MAP + VARIABLE },
        _ => Overhead { each_round: CALL + VARIABLE, once: NEW_MAP + VARIABLE },
    }
}

/// How many variables a method binds; 0 if it is no macro. `parts` starts with the receiver.
pub(super) fn variables(name: &str, parts: &[Expr]) -> usize {
    let count = match (name, parts.len() - 1) {
        ("all" | "exists" | "exists_one" | "filter" | "sortBy" | "optMap" | "optFlatMap", 2) | ("map", 2 | 3) => 1,
        ("all" | "exists" | "exists_one" | "existsOne", 3)
        | ("transformList" | "transformMap" | "transformMapEntry", 3 | 4) => 2,
        _ => 0,
    };
    if parts[1..=count].iter().all(|part| part.as_name().is_some()) { count } else { 0 }
}

impl<'s, 'e> Checker<'s, 'e> {
    /// What the variables stand for: an item or a key for one, an index or a key and its value for two.
    fn bindings(&self, expr: &Expr, range: &Checked<'s>, count: usize) -> Result<Vec<Checked<'s>>, Flaw> {
        let variable = |of: &Type<'s>, provenance| Checked { provenance, ..Checked::new(of.clone(), 1) };
        let member = self.step(range.provenance, Declaration::member);
        let mut member = match &range.of {
            Type::List(of) | Type::Map(_, of) => variable(of, member),
            Type::Dyn | Type::Free => variable(&Type::Dyn, Provenance::Computed),
            other => {
                return Err(Flaw::at(expr, format!("an expression of type '{other}' cannot be the range of a macro")));
            }
        };
        member.size = range.member_size.filter(|_| {
            matches!(member.provenance, Provenance::Undeclared) && self.has(Capability::CostTracksElements)
        });
        let key = match &range.of {
            Type::List(_) if count == 1 => return Ok(vec![member]),
            Type::List(_) => variable(&Type::Int, self.step(range.provenance, |_| None)),
            Type::Map(of, _) => variable(of, self.step(range.provenance, |map| map.member().map(|_| Declaration::Key))),
            _ => member.clone(),
        };
        Ok([key, member].into_iter().take(count).collect())
    }

    /// Checks the expressions after the variables, with the variables bound.
    fn bodies(&mut self, parts: &'e [Expr], bindings: &[Checked<'s>]) -> Result<Vec<Checked<'s>>, Flaw> {
        let outer = self.variables.len();
        self.variables.extend(parts[1..].iter().filter_map(Expr::as_name).zip(bindings.iter().cloned()));
        let bodies = parts[1 + bindings.len()..].iter().map(|body| self.check(body)).collect();
        self.variables.truncate(outer);
        bodies
    }

    pub(super) fn comprehension(&mut self, expr: &Expr, name: &str, parts: &'e [Expr]) -> Check<'s> {
        let (count, range) = (variables(name, parts), self.check(&parts[0])?);
        if name.starts_with("opt") {
            return self.optional_macro(expr, name, parts, range);
        }
        if count == 2 {
            self.require(Capability::CelTwoVariables, expr, &format!("'{name}' with two variables"))?;
        } else if name == "sortBy" {
            self.require(Capability::CelListExtensions, expr, "'sortBy'")?;
        }
        let bindings = self.bindings(expr, &range, count)?;
        let bodies = self.bodies(parts, &bindings)?;
        let last = &bodies[bodies.len() - 1];
        let transforms = name == "map" || name == "sortBy" || name.starts_with("transform");
        if let Some(wrong) =
            bodies[..bodies.len() - usize::from(transforms)].iter().find(|body| body.of.join(&Type::Bool).is_none())
        {
            return Err(Flaw::at(expr, format!("the predicate of '{name}' must be a bool, not {}", wrong.of)));
        }
        let list = |of: &Type<'s>| Type::List(Box::new(of.clone()));
        let of = match name {
            "all" | "exists" | "exists_one" | "existsOne" => Type::Bool,
            "filter" => list(&bindings[0].of),
            "map" | "transformList" => list(&last.of),
            "sortBy" => range.of.clone(),
            "transformMap" => Type::Map(Box::new(bindings[0].of.clone()), Box::new(last.of.clone())),
            _ => last.of.clone(),
        };
        let rounds = self.size(&range);
        let Overhead { each_round, once } = overhead(name, rounds.most);
        let round = bodies.iter().fold(each_round, |sum, body| sum.saturating_add(body.cost));
        let cost = rounds.most.saturating_mul(round).saturating_add(range.cost).saturating_add(once);
        let is_sized = self.has(Capability::CostKnowsMacroSizes)
            && !(of == Type::Bool && self.has(Capability::CostTracksElements));
        let member_size = Some(self.size(if transforms { last } else { &bindings[0] }).union(Size::exactly(0)));
        Ok(Checked { size: is_sized.then_some(rounds), member_size, ..Checked::new(of, cost) })
    }

    fn optional_macro(&mut self, expr: &Expr, name: &str, parts: &'e [Expr], optional: Checked<'s>) -> Check<'s> {
        self.require(Capability::CelOptionals, expr, &format!("'{name}'"))?;
        let mismatch = |of: &Type<'_>| Flaw::at(expr, format!("'{name}' needs an optional, not {of}"));
        let value = match &optional.of {
            Type::Optional(value) => (**value).clone(),
            Type::Dyn => Type::Dyn,
            other => return Err(mismatch(other)),
        };
        let provenance = if self.has(Capability::CostTracksElements) {
            Provenance::Computed
        } else {
            Provenance::Declared(self.scope.declaration())
        };
        let body = self.bodies(parts, &[Checked { provenance, ..Checked::new(value, 1) }])?.remove(0);
        // `hasValue()`, `value()` bound by a comprehension over an empty list, and for `optMap` an `optional.of()`.
        let overhead = NEW_LIST + CALL * (2 + u64::from(name == "optMap"));
        let cost = optional.cost.saturating_mul(2).saturating_add(body.cost).saturating_add(overhead);
        match body.of {
            of if name == "optMap" => Ok(Checked::new(Type::Optional(Box::new(of)), cost)),
            of @ (Type::Optional(_) | Type::Dyn) => Ok(Checked::new(of, cost)),
            other => Err(mismatch(&other)),
        }
    }
}
