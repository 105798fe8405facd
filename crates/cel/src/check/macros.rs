//! The macros that bind variables. Their types and costs are those of the loops that they stand for.

use std::sync::Arc;

use crdfix_release::{Capability, Release};

use super::literals::constant;
use super::{Check, Checker};
use crate::ast::{Expr, Form, macro_variables};
use crate::functions::{INSERT, SORT_BY_KEYS};
use crate::typed::{Loop, Shape, Typed};
use crate::{Flaw, Type};

/// The name of the accumulator on releases where a rule can reach it.
pub const OPEN_ACCUMULATOR: &str = "__result__";
const SORTED_LIST: &str = "@list";

static TRUE: Form = Form::Bool(true);
static FALSE: Form = Form::Bool(false);
static ZERO: Form = Form::Int(0);
static ONE: Form = Form::Int(1);

/// One use of a macro.
struct Macro<'e> {
    name: &'e str,
    names: Loop<'e>,
    predicate: Option<&'e Expr>,
    /// What a round contributes. For `filter` that is the variable itself.
    transform: Option<&'e Expr>,
}

impl<'s, 'e> Checker<'s, 'e> {
    pub(super) fn expand(&mut self, name: &'e str, parts: &'e [Expr]) -> Check<'s, 'e> {
        let used = self.read_macro(name, parts)?;
        match name {
            "optMap" | "optFlatMap" => self.optional_macro(name, &parts[0], used.names.variable, &parts[2]),
            "sortBy" => self.sort_by(&parts[0], Macro { name: "map", ..used }),
            _ => {
                let range = self.check(&parts[0])?;
                self.repeat(range, &used)
            }
        }
    }

    fn read_macro(&self, name: &'e str, parts: &'e [Expr]) -> Result<Macro<'e>, Flaw> {
        let (variables, bodies) = parts[1..].split_at(macro_variables(name, parts));
        let is_hidden = self.has(Capability::CelHiddenAccumulator);
        let names = Loop {
            variable: variables[0].as_name().unwrap_or_default(),
            second_variable: variables.get(1).and_then(Expr::as_name),
            accumulator: if is_hidden { "@result" } else { OPEN_ACCUMULATOR },
        };
        match name {
            "optMap" | "optFlatMap" => self.require(Capability::CelOptionals, || format!("'{name}'"))?,
            _ if is_hidden && variables.iter().any(|variable| variable.as_name() == Some(OPEN_ACCUMULATOR)) => {
                return Err(Flaw::new(format!("a variable cannot be named '{OPEN_ACCUMULATOR}'")));
            }
            "sortBy" => self.require(Capability::CelListExtensions, || "'sortBy'".into())?,
            _ if names.second_variable == Some(names.variable) => {
                return Err(Flaw::new(format!("both variables of '{name}' are named '{}'", names.variable)));
            }
            _ if variables.len() == 2 => {
                self.require(Capability::CelTwoVariables, || format!("'{name}' with two variables"))?;
            }
            _ => {}
        }
        let (predicate, transform) = match (name, bodies) {
            ("all" | "exists" | "exists_one" | "existsOne", _) => (bodies.first(), None),
            ("filter", _) => (bodies.first(), variables.first()),
            (_, [predicate, transform]) => (Some(predicate), Some(transform)),
            _ => (None, bodies.first()),
        };
        Ok(Macro { name, names, predicate, transform })
    }

    /// Checks something with more variables in scope.
    fn with<T>(
        &mut self,
        variables: impl IntoIterator<Item = (&'e str, Type<'s>)>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.variables.len();
        self.variables.extend(variables);
        self.compares_mixed_numbers = true;
        let checked = body(self);
        self.variables.truncate(outer);
        checked
    }

    /// What the variables stand for: an item or a key for one, an index or a key and its value for two.
    fn variable_types(&mut self, range: &Typed<'s, 'e>, names: Loop<'e>) -> Result<[Type<'s>; 2], Flaw> {
        Ok(match self.inference.known(&range.of) {
            Type::List(member) if names.second_variable.is_none() => [(*member).clone(), Type::Dyn],
            Type::List(member) => [Type::Int, (*member).clone()],
            Type::Map(key, value) => [(*key).clone(), (*value).clone()],
            open @ (Type::Dyn | Type::Variable(_)) => {
                self.inference.agree(&Type::Dyn, &open);
                [Type::Dyn, Type::Dyn]
            }
            other => return Err(Flaw::new(format!("an expression of type '{other}' cannot be the range of a macro"))),
        })
    }

    fn repeat(&mut self, range: Typed<'s, 'e>, used: &Macro<'e>) -> Check<'s, 'e> {
        let first = match used.name {
            "all" => constant(&TRUE),
            "exists" => constant(&FALSE),
            "exists_one" | "existsOne" => constant(&ZERO),
            "transformMap" | "transformMapEntry" => self.collection(Shape::Map, &[])?,
            _ => self.collection(Shape::List, &[])?,
        };
        let Loop { variable, second_variable, accumulator } = used.names;
        let types = self.variable_types(&range, used.names)?;
        let variables = [variable].into_iter().chain(second_variable).zip(types);
        let (condition, step) = self.with([(accumulator, first.of.clone())].into_iter().chain(variables), |this| {
            this.condition(used).and_then(|condition| Ok((condition, this.step(used)?)))
        })?;
        if !self.inference.agree(&first.of, &step.of) {
            return Err(self.mismatch(&first.of, &step));
        }
        let mut result = Typed::new(Shape::Variable(accumulator), first.of.clone(), Vec::new());
        if first.of == Type::Int {
            result = self.call("_==_", false, vec![result, constant(&ONE)])?;
        }
        let of = self.inference.known(&result.of);
        Ok(Typed::new(Shape::Loop(used.names), of, vec![range, first, condition, step, result]))
    }

    /// Whether the loop goes on.
    fn condition(&mut self, used: &Macro<'e>) -> Check<'s, 'e> {
        let mut undecided = match used.name {
            "all" | "exists" => self.name(used.names.accumulator)?,
            _ => return Ok(constant(&TRUE)),
        };
        if used.name == "exists" {
            undecided = self.call("!_", false, vec![undecided])?;
        }
        self.call("@not_strictly_false", false, vec![undecided])
    }

    /// The next value of the accumulator.
    fn step(&mut self, used: &Macro<'e>) -> Check<'s, 'e> {
        let predicate = used.predicate.map(|predicate| self.check(predicate)).transpose()?;
        let transform = used.transform.map(|transform| self.check(transform)).transpose()?;
        if let Some(of) = predicate.as_ref().map(|predicate| self.inference.known(&predicate.of))
            && !matches!(of, Type::Bool | Type::Dyn | Type::Variable(_))
        {
            return Err(Flaw::new(format!("the predicate of '{}' must be a bool, not {of}", used.name)));
        }
        let mut operands = vec![self.name(used.names.accumulator)?];
        let function = match (used.name, transform) {
            ("all" | "exists", _) => {
                operands.extend(predicate);
                return self.call(if used.name == "all" { "_&&_" } else { "_||_" }, false, operands);
            }
            (_, None) => {
                operands.push(constant(&ONE));
                "_+_"
            }
            ("transformMap", Some(value)) => {
                operands.extend([self.name(used.names.variable)?, value]);
                INSERT
            }
            ("transformMapEntry", Some(entries)) => {
                operands.push(entries);
                INSERT
            }
            (_, Some(item)) => {
                operands.push(Typed::new(Shape::List, Type::List(Arc::new(item.of.clone())), vec![item]));
                "_+_"
            }
        };
        let next = self.call(function, false, operands)?;
        let Some(predicate) = predicate else { return Ok(next) };
        let unchanged = self.name(used.names.accumulator)?;
        self.call("_?_:_", false, vec![predicate, next, unchanged])
    }

    fn bind(
        &mut self,
        name: &'e str,
        value: Typed<'s, 'e>,
        body: impl FnOnce(&mut Self) -> Check<'s, 'e>,
    ) -> Check<'s, 'e> {
        // A server writes this as a loop whose step is the variable, so that counts as used.
        let body = self.with([(name, value.of.clone())], |this| this.name(name).and_then(|_| body(this)))?;
        Ok(Typed::new(Shape::Let(name), self.inference.known(&body.of), vec![value, body]))
    }

    fn sort_by(&mut self, list: &'e Expr, keys: Macro<'e>) -> Check<'s, 'e> {
        let list = self.check(list)?;
        self.bind(SORTED_LIST, list, |this| {
            let range = this.name(SORTED_LIST)?;
            let operands = vec![this.name(SORTED_LIST)?, this.repeat(range, &keys)?];
            this.call(SORT_BY_KEYS, true, operands)
        })
    }

    fn have_same_types(&self, first: &Typed<'s, 'e>, second: &Typed<'s, 'e>) -> bool {
        self.inference.are_same(&first.of, &second.of, 0)
            && first.parts.iter().zip(&second.parts).all(|(ours, theirs)| self.have_same_types(ours, theirs))
    }

    /// `optional.hasValue() ? body : optional.none()`, where the body has `optional.value()` as its variable.
    fn optional_macro(&mut self, name: &str, optional: &'e Expr, variable: &'e str, body: &'e Expr) -> Check<'s, 'e> {
        let mut ask = |method| {
            let receiver = self.check(optional)?;
            let mismatch = Flaw::new(format!("'{name}' needs an optional, not {}", receiver.of));
            self.call(method, true, vec![receiver]).map_err(|_| mismatch)
        };
        let (is_present, value) = (ask("hasValue")?, ask("value")?);
        if self.has(Capability::CelRechecksOptionals) && !self.have_same_types(&is_present.parts[0], &value.parts[0]) {
            let problem = format!("'{name}' on an expression with `[]`, `{{}}` or a macro that builds one");
            return Err(Flaw::new(format!(
                "{problem} is refused up to {}",
                Release::newest_with(Capability::CelRechecksOptionals)
            )));
        }
        let mut present = self.bind(variable, value, |this| this.check(body))?;
        if name == "optMap" {
            present = self.call("optional.of", false, vec![present])?;
        }
        let mismatch = Flaw::new(format!("'{name}' needs an optional, not {}", present.of));
        let absent = self.call("optional.none", false, Vec::new())?;
        self.call("_?_:_", false, vec![is_present, present, absent]).map_err(|_| mismatch)
    }
}
