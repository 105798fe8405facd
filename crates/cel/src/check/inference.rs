//! What the type variables of one expression stand for.
//!
//! This is no true unification: `dyn` fits everything, and a variable moves on to the more general of two types. So
//! the order of the questions matters, and is a server's.

use std::cell::Cell;
use std::sync::Arc;

use crate::{Type, limits};

pub(super) struct Inference<'s> {
    bindings: Vec<Option<Type<'s>>>,
    /// What the bindings were before the current attempt.
    undo: Vec<(usize, Option<Type<'s>>)>,
    takes_null_on_either_side: bool,
    /// Once none are left, every answer is worthless.
    steps_left: Cell<usize>,
}

impl<'s> Inference<'s> {
    pub fn new(steps: usize, takes_null_on_either_side: bool) -> Self {
        Inference { bindings: Vec::new(), undo: Vec::new(), takes_null_on_either_side, steps_left: Cell::new(steps) }
    }

    /// Pays for a step so many levels down in a type, if it can.
    pub fn step(&self, depth: usize) -> bool {
        self.steps_left.update(|left| if depth > limits::TYPE_DEPTH { 0 } else { left.saturating_sub(1) });
        !self.is_exhausted()
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps_left.get() == 0
    }

    pub fn variable(&mut self) -> Type<'s> {
        self.bindings.push(None);
        Type::Variable(self.bindings.len() - 1)
    }

    /// Runs a test with two new variables, given by the number of the first. If it fails, it leaves no trace.
    pub fn attempt(&mut self, test: impl FnOnce(&mut Self, usize) -> bool) -> Option<usize> {
        let first = self.bindings.len();
        self.bindings.extend([None, None]);
        self.undo.clear();
        if test(self, first) {
            return Some(first);
        }
        while let Some((variable, earlier)) = self.undo.pop() {
            self.bindings[variable] = earlier;
        }
        self.bindings.truncate(first);
        None
    }

    /// An attempt of its own to make two types agree.
    pub fn agree(&mut self, first: &Type<'s>, second: &Type<'s>) -> bool {
        self.attempt(|inference, _| inference.fits(first, second, 0)).is_some()
    }

    pub fn fits(&mut self, first: &Type<'s>, second: &Type<'s>, depth: usize) -> bool {
        if depth > 0 && !self.step(depth) {
            return false;
        }
        if let Type::Variable(variable) = *second {
            let was_bound = self.bindings[variable].is_some();
            match self.bind(variable, first, depth) {
                false if !was_bound => {}
                verdict => return verdict,
            }
        }
        match (first, second) {
            (Type::Variable(variable), _) => self.bind(*variable, second, depth),
            (Type::Dyn, _) | (_, Type::Dyn) | (Type::Kind(_), Type::Kind(_)) => true,
            (Type::Null, other) => other.is_nullable(),
            (other, Type::Null) => self.takes_null_on_either_side && other.is_nullable(),
            _ => {
                let mut pairs = first.parameters().zip(second.parameters());
                first.has_shape_of(second) && pairs.all(|(ours, theirs)| self.fits(ours, theirs, depth + 1))
            }
        }
    }

    fn bind(&mut self, variable: usize, to: &Type<'s>, depth: usize) -> bool {
        let general = match self.bindings[variable].clone() {
            _ if *to == Type::Variable(variable) => return true,
            Some(bound) if self.are_same(to, &bound, depth) => return true,
            Some(bound) if self.fits(to, &bound, depth + 1) => self.more_general(to.clone(), bound),
            None if !self.occurs(variable, to, depth) => to.clone(),
            _ => return false,
        };
        if !self.occurs(variable, &general, depth) {
            self.undo.push((variable, self.bindings[variable].replace(general)));
        }
        true
    }

    fn occurs(&self, variable: usize, within: &Type<'s>, depth: usize) -> bool {
        let inside = |inner: &Type<'s>| !self.step(depth) || self.occurs(variable, inner, depth + 1);
        match *within {
            Type::Variable(other) => other == variable || self.bindings[other].as_ref().is_some_and(inside),
            _ => within.parameters().any(inside),
        }
    }

    pub fn are_same(&self, first: &Type<'s>, second: &Type<'s>, depth: usize) -> bool {
        let mut pairs = first.parameters().zip(second.parameters());
        first.has_shape_of(second)
            && pairs.all(|(ours, theirs)| self.step(depth) && self.are_same(ours, theirs, depth + 1))
    }

    /// The first, unless something in it is more special than in the second, or merely different.
    pub fn more_general(&self, first: Type<'s>, second: Type<'s>) -> Type<'s> {
        if self.covers(&first, &second, 0) { first } else { second }
    }

    fn covers(&self, first: &Type<'s>, second: &Type<'s>, depth: usize) -> bool {
        let mut pairs = first.parameters().zip(second.parameters());
        matches!((first, second), (Type::Dyn | Type::Variable(_), _) | (Type::Kind(_), Type::Kind(_)))
            || (first.has_shape_of(second)
                && pairs.all(|(ours, theirs)| self.step(depth) && self.covers(ours, theirs, depth + 1)))
    }

    /// The type with all that is known so far filled in.
    pub fn known(&self, of: &Type<'s>) -> Type<'s> {
        self.filled(of, false, 0).unwrap_or_else(|| of.clone())
    }

    /// As `known`, with `dyn` for what is still open.
    pub fn settled(&self, of: &Type<'s>) -> Type<'s> {
        self.filled(of, true, 0).unwrap_or_else(|| of.clone())
    }

    /// `None` if nothing changes, so that the parts of a type stay shared.
    fn filled(&self, of: &Type<'s>, is_final: bool, depth: usize) -> Option<Type<'s>> {
        if depth > 0 && !self.step(depth) {
            return Some(Type::Dyn);
        }
        let inner = |inner: &Type<'s>| self.filled(inner, is_final, depth + 1);
        match of {
            Type::Variable(variable) => match &self.bindings[*variable] {
                Some(bound) => inner(bound).or_else(|| Some(bound.clone())),
                None => is_final.then_some(Type::Dyn),
            },
            Type::Kind(value) => inner(value).map(Arc::new).map(Type::Kind),
            Type::List(member) => inner(member).map(Arc::new).map(Type::List),
            Type::Optional(value) => inner(value).map(Arc::new).map(Type::Optional),
            Type::Map(key, value) => match (inner(key).map(Arc::new), inner(value).map(Arc::new)) {
                (None, None) => None,
                (new_key, new_value) => {
                    Some(Type::Map(new_key.unwrap_or_else(|| key.clone()), new_value.unwrap_or_else(|| value.clone())))
                }
            },
            _ => None,
        }
    }
}
