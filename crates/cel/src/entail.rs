//! Proves that a rule holds wherever some others do, by trying every case.
//!
//! A case says of each field that the rules ask about whether it is there, and of a field with few values which it has.
//! Any other condition is taken to be true, false or an error in turn, whatever the rest are.

use std::cell::Cell;

use serde_json::Value;

use crate::ast::{Expr, Form};
use crate::names::unescape;

const MOST_CASES: usize = 5000;
/// In a path, any item of a list.
pub const ITEM: &str = "[]";

/// What a field can be.
#[derive(Clone, PartialEq)]
pub enum State {
    /// For a condition, an error.
    Absent,
    Present,
    Is(Value),
}

/// All that the field at a path below `self` can be if its parent is there. `None` if that is not known.
pub type Knowledge<'a> = &'a dyn Fn(&[String]) -> Option<Vec<State>>;

/// Whether `goal` is true of every value that the knowledge allows and of which all premises are true.
pub fn follows(goal: &Expr, premises: &[Expr], knowledge: Knowledge<'_>) -> bool {
    let variables = ["self", "oldSelf"].map(|name| (name.to_owned(), Vec::new())).into();
    Case { knowledge, variables, settled: Vec::new(), cases: &Cell::new(0) }.proves(goal, premises)
}

#[derive(Clone)]
struct Case<'a> {
    knowledge: Knowledge<'a>,
    /// Each with its path below `self`.
    variables: Vec<(String, Vec<String>)>,
    /// Fields and conditions, by their text.
    settled: Vec<(String, State)>,
    cases: &'a Cell<usize>,
}

/// Something that a case has not settled yet, and what it can be.
struct Question(String, Vec<State>);

/// What an expression comes to. `Present` is a value that is not known, and may be an error.
type Outcome = Result<State, Question>;

fn truth(holds: bool) -> State {
    State::Is(holds.into())
}

impl Case<'_> {
    fn proves(&mut self, goal: &Expr, premises: &[Expr]) -> bool {
        self.cases.set(self.cases.get() + 1);
        let mut question = match self.condition(goal) {
            _ if self.cases.get() > MOST_CASES => return false,
            Ok(state) if state == truth(true) => return true,
            outcome => outcome.err(),
        };
        for premise in premises {
            match self.condition(premise) {
                Ok(state) if state == truth(true) => {}
                Ok(_) => return true,
                Err(open) => question = question.or(Some(open)),
            }
        }
        question.is_some_and(|Question(text, states)| {
            states.into_iter().all(|state| {
                self.settled.push((text.clone(), state));
                let is_proven = self.proves(goal, premises);
                self.settled.pop();
                is_proven
            })
        })
    }

    fn settled(&self, text: String, states: impl FnOnce() -> Option<Vec<State>>) -> Result<Option<State>, Question> {
        match self.settled.iter().find(|(known, _)| *known == text) {
            Some((_, state)) => Ok(Some(state.clone())),
            None => states().map_or(Ok(None), |states| Err(Question(text, states))),
        }
    }

    /// The variable that a chain of fields starts at, and its path.
    fn path(&self, expr: &Expr) -> Option<(String, Vec<String>)> {
        match &expr.form {
            Form::Name(name) => self.variables.iter().rfind(|(known, _)| known == name).cloned(),
            Form::Field(operand, field) | Form::Has(operand, field) => {
                let (variable, mut path) = self.path(operand)?;
                path.push(unescape(field)?.into());
                Some((variable, path))
            }
            _ => None,
        }
    }

    /// `None` if nothing is known of it.
    fn field(&self, expr: &Expr) -> Result<Option<State>, Question> {
        let Some((variable, path)) = self.path(expr) else { return Ok(None) };
        match expr.parts().first().map_or(Ok(Some(State::Present)), |holder| self.field(holder))? {
            Some(State::Present) => self.settled(format!("{variable} {path:?}"), || (self.knowledge)(&path)),
            holder => Ok(holder.filter(|state| *state == State::Absent)),
        }
    }

    /// True, false or an error.
    fn condition(&self, expr: &Expr) -> Outcome {
        match self.evaluate(expr)? {
            State::Present => {
                let all = || Some(vec![truth(true), truth(false), State::Absent]);
                Ok(self.settled(expr.to_string(), all)?.unwrap_or(State::Absent))
            }
            known => Ok(known),
        }
    }

    fn evaluate(&self, expr: &Expr) -> Outcome {
        Ok(match (&expr.form, expr.as_call()) {
            (Form::Bool(holds), _) => truth(*holds),
            (Form::Int(number), _) => State::Is((*number).into()),
            (Form::String(text), _) => State::Is(text.as_str().into()),
            (Form::Name(_) | Form::Field(..), _) => self.field(expr)?.unwrap_or(State::Present),
            (Form::Has(holder, _), _) if self.field(holder)? == Some(State::Absent) => State::Absent,
            (Form::Has(..), _) => self.field(expr)?.map_or(State::Present, |state| truth(state != State::Absent)),
            (_, Some((function, parts))) => self.call(function, parts)?,
            _ => State::Present,
        })
    }

    fn call(&self, function: &str, parts: &[Expr]) -> Outcome {
        Ok(match (function, parts) {
            ("!_", [operand]) => match self.condition(operand)? {
                State::Is(holds) => truth(holds == false),
                error => error,
            },
            ("_&&_" | "_||_", _) => {
                let (deciding, mut outcome) = (truth(function == "_||_"), Ok(truth(function == "_&&_")));
                for part in parts {
                    match self.condition(part) {
                        Ok(state) if state == deciding => return Ok(state),
                        Ok(State::Is(_)) => {}
                        open_or_error => outcome = outcome.and(open_or_error),
                    }
                }
                outcome?
            }
            ("_?_:_", [condition, then, otherwise]) => match self.condition(condition)? {
                State::Is(holds) => {
                    let branch = if holds == true { then } else { otherwise };
                    self.evaluate(branch)?
                }
                error => error,
            },
            ("@in", [member, Expr { form: Form::List(members), .. }]) => {
                let all = members.iter().map(|other| self.evaluate(other)).collect::<Result<Vec<_>, _>>()?;
                match self.evaluate(member)? {
                    member @ State::Is(_) if all.iter().all(|it| matches!(it, State::Is(_))) => {
                        truth(all.contains(&member))
                    }
                    _ => State::Present,
                }
            }
            ("all", [list, variable, body]) if self.holds_for_each(list, variable, body)? => truth(true),
            (_, [left, right]) if function.starts_with('_') && !function.contains('[') => {
                match (self.evaluate(left)?, self.evaluate(right)?) {
                    (State::Is(left), State::Is(right)) => operate(function, &left, &right),
                    (State::Absent, _) | (_, State::Absent) => State::Absent,
                    _ => State::Present,
                }
            }
            _ => State::Present,
        })
    }

    fn holds_for_each(&self, list: &Expr, variable: &Expr, body: &Expr) -> Result<bool, Question> {
        let Some((name, (_, mut path))) = variable.as_name().zip(self.path(list)) else { return Ok(false) };
        path.push(ITEM.to_owned());
        // What is settled of a variable must not pass for one that hides it.
        let is_new = self.variables.iter().all(|(known, _)| known != name);
        let is_list = self.field(list)? == Some(State::Present) && (self.knowledge)(&path).is_some();
        let mut inside = self.clone();
        inside.variables.push((name.to_owned(), path));
        Ok(is_new && is_list && inside.proves(body, &[]))
    }
}

fn operate(operator: &str, left: &Value, right: &Value) -> State {
    match (operator, left.as_i64().zip(right.as_i64())) {
        ("_==_", _) => truth(left == right),
        ("_!=_", _) => truth(left != right),
        ("_<_", Some((left, right))) => truth(left < right),
        ("_<=_", Some((left, right))) => truth(left <= right),
        ("_>_", Some((left, right))) => truth(left > right),
        ("_>=_", Some((left, right))) => truth(left >= right),
        ("_+_", Some((left, right))) => left.checked_add(right).map_or(State::Absent, |sum| State::Is(sum.into())),
        _ => State::Present,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse;

    /// `new` is never there, `mode` always, and all else may be.
    fn proves(goal: &str, premises: &[&str]) -> bool {
        let knowledge = |path: &[String]| {
            Some(match path.last().map(String::as_str) {
                Some("new") => vec![State::Absent],
                Some("mode") => vec![State::Is("fast".into()), State::Is("slow".into())],
                None | Some(ITEM) => vec![State::Present],
                _ => vec![State::Absent, State::Present],
            })
        };
        let premises = Vec::from_iter(premises.iter().map(|premise| parse(premise).unwrap()));
        follows(&parse(goal).unwrap(), &premises, &knowledge)
    }

    #[test]
    fn what_holds_in_every_case_follows() {
        assert!(proves("!has(self.new) || self.new.size() > self.a", &[]));
        assert!(proves("self.mode != 'turbo' && self.mode in ['fast', 'slow']", &[]));
        assert!(proves("(has(self.a) ? 1 : 0) + (has(self.new) ? 1 : 0) <= 1", &[]));
        assert!(proves("!has(self.list) || self.list.all(x, !has(x.new))", &[]));
        assert!(proves("self.a > 1 || self.b > 1", &["self.c > 1 && self.a > 1"]));
        assert!(proves("has(self.a) ? has(self.b) : true", &["!has(self.a) || has(self.b)"]));
    }

    #[test]
    fn a_case_that_is_false_or_an_error_is_not_overlooked() {
        assert!(!proves("self.mode == 'fast'", &[]));
        assert!(!proves("!has(self.a.new)", &[]));
        assert!(!proves("self.list.all(x, !has(x.new))", &[]));
        assert!(!proves("self.a > 1 || !(self.a > 1)", &[]));
        assert!(!proves("self.a > 1", &["self.a > 1 || self.b > 1"]));
        assert!(!proves("self.mode == oldSelf.mode", &[]));
    }
}
