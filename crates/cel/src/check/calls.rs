//! Finds the overloads that fit a call.

use crdfix_release::Capability;

use super::{Check, Checker};
use crate::ast::Expr;
use crate::functions::{self, Overload};
use crate::typed::{Call, Shape, Typed};
use crate::{Flaw, Type};

impl<'s, 'e> Checker<'s, 'e> {
    pub(super) fn function(&mut self, name: &'e str, parts: &'e [Expr]) -> Check<'s, 'e> {
        let mut arguments = self.check_each(parts)?;
        let is_declared = || functions::overloads(name).into_iter().flatten().any(|overload| self.has(overload.needs));
        match name.rsplit_once('.') {
            // Where there is no `sets.contains`, that is a method of the variable `sets`.
            Some((variable, method)) if self.find_variable(variable).is_some() && !is_declared() => {
                arguments.insert(0, self.name(variable)?);
                self.call(method, true, arguments)
            }
            _ => self.call(name.trim_start_matches('.'), false, arguments),
        }
    }

    /// A server checks the receiver last.
    pub(super) fn method(&mut self, name: &'e str, parts: &'e [Expr]) -> Check<'s, 'e> {
        if functions::overloads(name).is_none() {
            self.check(&parts[0])?;
            return Err(undeclared(name, parts.len()));
        }
        let mut arguments = self.check_each(&parts[1..])?;
        arguments.insert(0, self.check(&parts[0])?);
        self.call(name, true, arguments)
    }

    pub(super) fn call(&mut self, function: &'e str, is_method: bool, arguments: Vec<Typed<'s, 'e>>) -> Check<'s, 'e> {
        let old = self.has(Capability::CelOldOverloadOrder).then(|| functions::in_old_order(function)).flatten();
        let declared = old.or_else(|| functions::overloads(function)).ok_or_else(|| undeclared(function, 0))?;
        let has_form =
            |overload: &Overload| overload.is_method == is_method && overload.parameters.len() == arguments.len();
        let (mut result, mut fitting) = (None, 0);
        for (index, overload) in declared.iter().enumerate() {
            let is_known = self.has(overload.needs)
                || (overload.needs == Capability::CelMixedComparisons && self.compares_mixed_numbers);
            if has_form(overload)
                && is_known
                && let Some(of) = self.apply(overload, &arguments)
            {
                let is_as_before = result.as_ref().is_none_or(|earlier| self.inference.are_same(earlier, &of, 0));
                result = Some(if is_as_before { of } else { Type::Dyn });
                fitting |= 1 << index;
            }
        }
        if let Some(of) = result {
            return Ok(Typed::new(Shape::Call(Call { function, declared, fitting }), of, arguments));
        }
        let types: Vec<_> = arguments.iter().map(|argument| self.inference.known(&argument.of).to_string()).collect();
        let call = format!("'{}' applied to ({})", function.trim_matches(['_', '@']), types.join(", "));
        let unknown = declared.iter().find(|overload| has_form(overload) && self.apply(overload, &arguments).is_some());
        self.require(unknown.map_or(Capability::Always, |overload| overload.needs), || call.clone())?;
        Err(Flaw::new(format!("found no matching overload for {call}")))
    }

    /// The type of the result, if the overload takes these arguments.
    fn apply(&mut self, overload: &Overload, arguments: &[Typed<'s, 'e>]) -> Option<Type<'s>> {
        let variables = self.inference.attempt(|inference, variables| {
            let mut pairs = arguments.iter().zip(overload.parameters);
            pairs.all(|(argument, parameter)| inference.fits(&argument.of, &parameter.instance(variables), 0))
        })?;
        Some(self.inference.known(&overload.result.instance(variables)))
    }
}

fn undeclared(function: &str, operands: usize) -> Flaw {
    match (function, operands) {
        ("existsOne", 3) => Flaw::new("`existsOne` takes two variables; write `exists_one`"),
        _ => Flaw::new(format!("undeclared reference to '{function}'")),
    }
}
