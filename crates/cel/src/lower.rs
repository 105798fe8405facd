//! Rewrites an expression that is too new for a target into an equal one that is not.

use std::collections::HashMap;

use super::ast::*;
use super::names::{escape, is_reserved};
use super::{Scope, Type, check, cost};
use crdfix_gocompat::pattern;
use crdfix_release::Releases;
use crdfix_release::{Capability::*, Release};

/// Rewrites repeat their operands; past this many nodes the result is not worth having.
const MOST_NODES: usize = 2000;
/// Without two-variable macros, the indexes of a list are written out.
const MOST_INDEXES: u64 = 64;

/// An optional without the optional type: whether it has a value, and the value if so.
#[derive(Clone)]
struct Split {
    present: Expr,
    value: Expr,
    /// Whether evaluating `value` is an error when there is none, as `.value()` is.
    fails_if_absent: bool,
}

struct Lowering<'s, 'e> {
    target: Releases,
    /// By the offset of each node, its type and its largest size.
    notes: HashMap<usize, (Type<'s>, u64)>,
    /// Each variable in scope, with what replaces it if it goes.
    variables: Vec<(&'e str, Option<Expr>)>,
    /// For a rule with `optionalOldSelf` that must do without: whether there is an old value.
    old_value: Option<bool>,
}

fn run(expr: &Expr, scope: Scope<'_>, target: Releases, old_value: Option<bool>) -> Option<Expr> {
    let checked = check::check(expr, scope, Release::NEWEST).ok()?;
    let notes = cost::types_and_sizes(&checked.tree, scope.declaration(), Release::NEWEST);
    Lowering { target, notes, variables: Vec::new(), old_value }.plain(expr)
}

/// The expression with every construct that the target lacks rewritten, as far as there is a rewrite.
pub fn lower(expr: &Expr, scope: Scope<'_>, target: Releases) -> Option<Expr> {
    run(expr, scope, target, None)
}

/// The plain transition rule for one with `optionalOldSelf`, and whether that is all of it: a plain one does not run
/// when there is no old value.
pub fn without_optional_old_self(expr: &Expr, scope: Scope<'_>, target: Releases) -> Option<(Expr, bool)> {
    let on_update = run(expr, scope, target, Some(true)).filter(|rule| rule.mentions("oldSelf"))?;
    let passes_otherwise = run(expr, scope, target, Some(false)).and_then(|rule| rule.as_bool()) == Some(true);
    Some((on_update, passes_otherwise))
}

/// The text of an expression that only joins string literals.
pub fn constant_text(expr: &Expr) -> Option<String> {
    match expr.as_call() {
        Some(("_+_", [left, right])) => Some(constant_text(left)? + &constant_text(right)?),
        _ => expr.as_string().map(str::to_owned),
    }
}

/// A variable name that none of the expressions uses.
fn fresh_name(expressions: &[Expr]) -> Option<Expr> {
    ["x", "e", "item", "member"].into_iter().find(|free| !expressions.iter().any(|expr| expr.mentions(free))).map(name)
}

impl<'s, 'e> Lowering<'s, 'e> {
    fn note(&self, expr: &Expr) -> Option<&(Type<'s>, u64)> {
        self.notes.get(&expr.offset?)
    }

    fn type_of(&self, expr: &Expr) -> &Type<'s> {
        self.note(expr).map_or(&Type::Dyn, |(of, _)| of)
    }

    fn value_type(&self, expr: &Expr) -> &Type<'s> {
        if let Type::Optional(inner) = self.type_of(expr) { inner } else { self.type_of(expr) }
    }

    /// Whether the expression is an optional that the target cannot have.
    fn must_split(&self, expr: &Expr) -> bool {
        fn uses_ends(expr: &Expr) -> bool {
            matches!(expr.as_call(), Some(("first" | "last", _))) || expr.parts().iter().any(uses_ends)
        }
        matches!(self.type_of(expr), Type::Optional(_))
            && (!self.target.all(CelOptionals)
                || (self.old_value.is_some() && expr.mentions("oldSelf"))
                || (!self.target.all(CelFirstLast) && uses_ends(expr)))
    }

    fn field_name(&self, operand: &Expr, field: &str) -> Option<String> {
        let must_escape = is_reserved(field)
            && matches!(self.value_type(operand), Type::Object(_))
            && !self.target.all(CelReservedWords);
        if must_escape { escape(field) } else { Some(field.to_owned()) }
    }

    /// Lowers `body` with more variables in scope.
    fn bound<T>(
        &mut self,
        variables: Vec<(&'e Expr, Option<Expr>)>,
        body: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let outer = self.variables.len();
        for (variable, replacement) in variables {
            let variable = variable.as_name()?;
            // A replacement must not be captured by a variable of the same name.
            let captures =
                |(_, other): &(&str, Option<Expr>)| other.as_ref().is_some_and(|other| other.mentions(variable));
            if replacement.is_none() && self.variables.iter().any(captures) {
                return None;
            }
            self.variables.push((variable, replacement));
        }
        let lowered = body(self);
        self.variables.truncate(outer);
        lowered
    }

    fn each(&mut self, parts: &'e [Expr]) -> Option<Vec<Expr>> {
        parts.iter().map(|part| self.plain(part)).collect()
    }

    fn plain(&mut self, expr: &'e Expr) -> Option<Expr> {
        if self.must_split(expr) {
            return None;
        }
        let lowered = match &expr.form {
            // Releases disagree on whether a leading dot skips the variables of macros.
            Form::Name(name) if name.starts_with('.') && !self.variables.is_empty() => return None,
            Form::Name(name) => {
                let replacement = self
                    .variables
                    .iter()
                    .rfind(|(bound, _)| bound == name)
                    .and_then(|(_, replacement)| replacement.clone());
                replacement.unwrap_or_else(|| expr.clone())
            }
            Form::Has(operand, name) if self.must_split(operand) => self.select(operand, name)?.present,
            Form::Has(operand, name) => has(self.plain(operand)?, &self.field_name(operand, name)?),
            Form::Field(operand, name) => field(self.plain(operand)?, &self.field_name(operand, name)?),
            Form::OptionalField(operand, name) => {
                Form::OptionalField(Box::new(self.plain(operand)?), self.field_name(operand, name)?).into()
            }
            Form::List(items) => Form::List(self.each(items)?).into(),
            Form::Map(entries) => Form::Map(self.each(entries)?).into(),
            Form::Message(name, fields) => Form::Message(name.clone(), self.each(fields)?).into(),
            Form::Method(name, parts) if macro_variables(name, parts) > 0 => self.comprehension(name, parts)?,
            Form::Method(name, parts) => self.method(name, parts)?,
            Form::Call(name, parts) => self.call(name, parts)?,
            _ => expr.clone(),
        };
        Some(lowered).filter(|lowered| lowered.count() <= MOST_NODES)
    }

    fn method(&mut self, function: &str, parts: &'e [Expr]) -> Option<Expr> {
        if !self.must_split(&parts[0]) {
            let mut parts = self.each(parts)?;
            if let ("matches" | "find" | "findAll", Some(Expr { form: Form::String(text), .. })) =
                (function, parts.get_mut(1))
                && let Err(refused) = pattern::check(text, self.target)
            {
                *text = refused.respelled.filter(|_| refused.is_exact)?;
            }
            return Some(Form::Method(function.to_owned(), parts).into());
        }
        let Split { present, value, fails_if_absent } = self.split(&parts[0])?;
        match (function, parts) {
            ("hasValue", _) => Some(present),
            ("orValue", [_, fallback]) => Some(choose(present, value, self.plain(fallback)?)),
            ("value", _) => (fails_if_absent || present.as_bool() == Some(true)).then_some(value),
            _ => None,
        }
    }

    fn call(&mut self, function: &str, parts: &'e [Expr]) -> Option<Expr> {
        if let ("_==_" | "_!=_", [left, right]) = (function, parts)
            && (self.must_split(left) || self.must_split(right))
        {
            let (left, right) = (self.split(left)?, self.split(right)?);
            let both = and(and(left.present.clone(), right.present.clone()), call("_==_", [left.value, right.value]));
            let equal = or(both, and(not(left.present), not(right.present)));
            return Some(if function == "_==_" { equal } else { not(equal) });
        }
        let lowered = self.each(parts)?;
        let within = |macro_name, outer: &Expr, inner: &Expr| {
            let member = fresh_name(&lowered)?;
            Some(method(macro_name, [inner.clone(), member.clone(), call("@in", [member, outer.clone()])]))
        };
        let lacks_sets = !self.target.all(CelSets);
        Some(match (function, &lowered[..]) {
            ("_&&_", [left, right]) => and(left.clone(), right.clone()),
            ("_||_", [left, right]) => or(left.clone(), right.clone()),
            ("!_", [operand]) => not(operand.clone()),
            ("_?_:_", [condition, then, otherwise]) => choose(condition.clone(), then.clone(), otherwise.clone()),
            ("@in", [kind, Expr { form: Form::List(kinds), .. }])
                if matches!(self.type_of(&parts[0]), Type::Kind(_)) =>
            {
                // The members of a literal must have one type, and each type is of a type of its own.
                let names = kinds.iter().map(|name| name.as_name().map(|_| call("_==_", [kind.clone(), name.clone()])));
                names.collect::<Option<Vec<_>>>()?.into_iter().reduce(or)?
            }
            ("sets.contains", [outer, inner]) if lacks_sets => within("all", outer, inner)?,
            ("sets.intersects", [first, second]) if lacks_sets => within("exists", second, first)?,
            ("sets.equivalent", [first, second]) if lacks_sets => {
                and(within("all", first, second)?, within("all", second, first)?)
            }
            ("matches", [text, pattern]) if !self.target.all(CelMatchesFunction) => {
                method("matches", [text.clone(), pattern.clone()])
            }
            (_, [left, right]) if ORDERINGS.contains(&function) && !self.target.all(CelMixedComparisons) => {
                let as_double = |own: usize, number: &Expr| match (
                    self.type_of(&parts[own]),
                    self.type_of(&parts[1 - own]),
                    &number.form,
                ) {
                    (Type::Int, Type::Double, Form::Int(value)) => Form::Double(*value as f64).into(),
                    (Type::Int | Type::Uint, Type::Double, _) => call("double", [number.clone()]),
                    (Type::Uint, Type::Int, Form::Uint(value)) => {
                        i64::try_from(*value).map_or_else(|_| number.clone(), int)
                    }
                    _ => number.clone(),
                };
                call(function, [as_double(0, left), as_double(1, right)])
            }
            _ => Form::Call(function.to_owned(), lowered).into(),
        })
    }

    fn comprehension(&mut self, function: &str, parts: &'e [Expr]) -> Option<Expr> {
        let count = macro_variables(function, parts);
        let (range, variables, bodies) = (self.plain(&parts[0])?, &parts[1..=count], &parts[count + 1..]);
        let build = |function: &str, head: Vec<Expr>, bodies: Vec<Expr>| {
            Some(Form::Method(function.to_owned(), [head, bodies].concat()).into())
        };
        let ([key, value], false) = (variables, self.target.all(CelTwoVariables)) else {
            let bodies =
                self.bound(variables.iter().map(|variable| (variable, None)).collect(), |this| this.each(bodies))?;
            return build(function, [&[range], variables].concat(), bodies);
        };
        let function = match function {
            "existsOne" => "exists_one",
            "transformList" => "map",
            "all" | "exists" | "exists_one" => function,
            _ => return None,
        };
        let is_list = matches!(self.type_of(&parts[0]), Type::List(_));
        if is_list && !bodies.iter().any(|body| key.as_name().is_some_and(|index| body.mentions(index))) {
            return build(
                function,
                vec![range, value.clone()],
                self.bound(vec![(value, None)], |this| this.each(bodies))?,
            );
        }
        if range.mentions(key.as_name()?) || *self.type_of(&parts[0]) == Type::Dyn {
            return None;
        }
        let member = call("_[_]", [range.clone(), key.clone()]);
        let mut bodies = self.bound(vec![(key, None), (value, Some(member))], |this| this.each(bodies))?;
        if !is_list {
            return build(function, vec![range, key.clone()], bodies);
        }
        let length = self.note(&parts[0]).map(|(_, most)| *most).filter(|most| (1..=MOST_INDEXES).contains(most))?;
        // Only a declared list is known never to be longer than the estimate says.
        if !matches!(parts[0].form, Form::Name(_) | Form::Field(..)) || !self.variables.is_empty() {
            return None;
        }
        let is_used = call("_<_", [key.clone(), call("size", [range])]);
        match function {
            "map" if bodies.len() == 1 => bodies.insert(0, is_used),
            "all" => bodies[0] = or(not(is_used), bodies[0].clone()),
            _ => bodies[0] = and(is_used, bodies[0].clone()),
        }
        build(function, vec![Form::List((0..length as i64).map(int).collect()).into(), key.clone()], bodies)
    }

    /// Splits an optional; any other value is simply present.
    fn operand(&mut self, expr: &'e Expr) -> Option<Split> {
        if matches!(self.type_of(expr), Type::Optional(_)) {
            return self.split(expr);
        }
        Some(Split { present: boolean(true), value: self.plain(expr)?, fails_if_absent: true })
    }

    fn select(&mut self, operand: &'e Expr, name: &str) -> Option<Split> {
        let (holder, name) = (self.operand(operand)?, self.field_name(operand, name)?);
        let present = and(holder.present, has(holder.value.clone(), &name));
        Some(Split { present, value: field(holder.value, &name), ..holder })
    }

    fn index(&mut self, operand: &'e Expr, index: impl FnOnce(&Expr) -> Expr) -> Option<Split> {
        let holder = self.operand(operand)?;
        let (index, collection) = (index(&holder.value), holder.value.clone());
        let exists = match (self.value_type(operand), &index.form) {
            (Type::Map(..), _) => call("@in", [index.clone(), collection]),
            (Type::List(_), Form::Int(0..)) => call("_<_", [index.clone(), call("size", [collection])]),
            (Type::List(_), _) => {
                and(call("_>=_", [index.clone(), int(0)]), call("_<_", [index.clone(), call("size", [collection])]))
            }
            _ => return None,
        };
        Some(Split { present: and(holder.present, exists), value: call("_[_]", [holder.value, index]), ..holder })
    }

    fn split(&mut self, expr: &'e Expr) -> Option<Split> {
        let certain = |present, value| Some(Split { present, value, fails_if_absent: false });
        let split = match (&expr.form, expr.as_call()) {
            (Form::Name(name), _) if name == "oldSelf" => {
                Some(Split { present: boolean(self.old_value?), value: expr.clone(), fails_if_absent: true })
            }
            (Form::Field(operand, name) | Form::OptionalField(operand, name), _) => self.select(operand, name),
            (_, Some(("_[_]" | "_[?_]", [operand, index]))) => {
                let index = self.plain(index)?;
                self.index(operand, |_| index)
            }
            (_, Some(("first", [list]))) => self.index(list, |_| int(0)),
            (_, Some(("last", [list]))) => self.index(list, |list| call("_-_", [call("size", [list.clone()]), int(1)])),
            (_, Some(("optional.none", _))) => certain(boolean(false), Form::Null.into()),
            // An error in the value must not be lost when only its presence is asked for.
            (_, Some(("optional.of", [value]))) if value.parts().is_empty() => {
                certain(boolean(true), self.plain(value)?)
            }
            (_, Some(("optional.ofNonZeroValue", [value]))) => {
                let lowered = self.plain(value)?;
                let present = match self.type_of(value) {
                    Type::String | Type::Bytes | Type::List(_) | Type::Map(..) => {
                        call("_>_", [call("size", [lowered.clone()]), int(0)])
                    }
                    Type::Int => call("_!=_", [lowered.clone(), int(0)]),
                    Type::Bool => lowered.clone(),
                    _ => return None,
                };
                certain(present, lowered)
            }
            (_, Some(("or", [first, second]))) => {
                let (first, second) = (self.split(first)?, self.split(second)?);
                let present = or(first.present.clone(), second.present);
                Some(Split { present, value: choose(first.present, first.value, second.value), ..second })
            }
            (_, Some((function @ ("optMap" | "optFlatMap"), [optional, variable, body]))) => {
                let outer = self.split(optional)?;
                let inner = self.bound(vec![(variable, Some(outer.value))], |this| this.operand(body))?;
                let is_nested = function == "optMap" && matches!(self.type_of(body), Type::Optional(_));
                certain(and(outer.present, inner.present), inner.value).filter(|_| !is_nested)
            }
            _ => None,
        };
        split.filter(|split| split.present.count() + split.value.count() <= MOST_NODES)
    }
}
