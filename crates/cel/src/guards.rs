//! Finds where a rule reads an optional field without testing for it, which is an error if the field is absent.

use std::collections::HashSet;

use crdfix_schema::{ReadFields, is_never_pruned};
use serde_json::Value;

use super::ast::*;
use super::names::unescape;

pub struct Guarded {
    /// With a guard for each such field.
    pub rule: Expr,
    /// The first of them, such as `self.sign.words`.
    pub field: String,
}

/// The names of the fields that any of these rules tests for, or reads as optional.
pub fn tested_fields<'e>(rules: impl Iterator<Item = &'e Expr>) -> HashSet<&'e str> {
    fn collect<'e>(expr: &'e Expr, tested: &mut HashSet<&'e str>) {
        match &expr.form {
            Form::Has(_, name) | Form::OptionalField(_, name) => drop(tested.insert(name)),
            Form::Call(function, parts) if function == "@in" => tested.extend(parts.first().and_then(Expr::as_string)),
            _ => {}
        }
        expr.parts().iter().for_each(|part| collect(part, tested));
    }
    let mut tested = HashSet::new();
    rules.for_each(|rule| collect(rule, &mut tested));
    tested
}

/// `None` if the rule needs no guard, or may well be meant to demand the field.
pub fn guarded(rule: &Expr, schema: &Value, tested: &HashSet<&str>) -> Option<Guarded> {
    let mut search = Search { variables: vec![("self", Some(schema)), ("oldSelf", Some(schema))], tested, first: None };
    let rule = search.test(rule, true);
    Some(Guarded { rule, field: search.first? })
}

struct Search<'a> {
    /// With their schemas; the innermost comes last.
    variables: Vec<(&'a str, Option<&'a Value>)>,
    tested: &'a HashSet<&'a str>,
    first: Option<String>,
}

fn is_certain(holder: &Value, name: &str) -> bool {
    let is_required = |schema: &Value| schema.strings("required").any(|required| required == name);
    let is_in_branch = ["allOf", "anyOf", "oneOf"].iter().any(|junctor| holder.list(junctor).iter().any(is_required));
    is_required(holder)
        || is_in_branch
        || holder["properties"][name].has("default")
        || is_never_pruned(name)
        || holder.has("minProperties")
}

/// Whether the test is about a value that must be there, so that an absent field rightly fails it.
fn demands_a_value(test: &Expr) -> bool {
    match test.as_call() {
        Some(("_==_", parts)) => !test.mentions("oldSelf") && parts.iter().any(|part| part.parts().is_empty()),
        Some(("_!=_", parts)) => {
            parts.iter().any(|part| part.as_string() == Some("") || matches!(part.as_call(), Some(("size", _))))
        }
        Some(("_>_" | "_>=_", [measured, _])) => matches!(measured.as_call(), Some(("size", _))),
        Some((function, _)) => matches!(function, "exists" | "exists_one" | "@in"),
        None => true,
    }
}

/// Whether it asks only which fields there are.
fn is_about_presence(test: &Expr) -> bool {
    match test.as_call() {
        Some(("!_" | "_&&_" | "_||_", parts)) => parts.iter().all(is_about_presence),
        _ => matches!(test.form, Form::Has(..)),
    }
}

/// Whether it reads as the "unless" of a choice, which an absent field meets.
fn is_denial(test: &Expr) -> bool {
    match test.as_call() {
        Some(("_&&_" | "_||_", parts)) => parts.iter().all(is_denial),
        Some((function, _)) => matches!(function, "!_" | "_!=_"),
        None => false,
    }
}

impl<'a> Search<'a> {
    /// A test that another may stand in for, or that a value calls for, may be meant to fail without its field.
    fn test_if(&mut self, is_due: bool, expr: &'a Expr, wanted: bool) -> Expr {
        if is_due || !wanted { self.test(expr, wanted) } else { expr.clone() }
    }

    fn schema_of(&self, expr: &Expr) -> Option<&'a Value> {
        match &expr.form {
            Form::Name(name) => self.variables.iter().rev().find(|(variable, _)| variable == name)?.1,
            Form::Field(operand, name) => self.schema_of(operand)?["properties"].schema(&unescape(name)?),
            _ => None,
        }
    }

    /// Collects a test for each optional field that is read, outermost first. The bodies of macros are left out.
    fn reads(&self, expr: &Expr, guards: &mut Vec<Expr>) {
        let is_lazy = match &expr.form {
            Form::Method(name, parts) => macro_variables(name, parts) > 0,
            Form::Call(name, _) => matches!(name.as_str(), "_?_:_" | "_&&_" | "_||_"),
            _ => false,
        };
        expr.parts().iter().take(if is_lazy { 1 } else { usize::MAX }).for_each(|part| self.reads(part, guards));
        if let Form::Field(operand, name) = &expr.form
            && !self.tested.contains(name.as_str())
            && let Some((holder, plain)) = self.schema_of(operand).zip(unescape(name))
            && holder["properties"].has(&plain)
            && !is_certain(holder, &plain)
            && !matches!(&operand.form, Form::Field(_, above) if above == "metadata")
        {
            let guard = has((**operand).clone(), name);
            if !guards.iter().any(|known| known.to_string() == guard.to_string()) {
                guards.push(guard);
            }
        }
    }

    /// `wanted` is the outcome of this test that lets the rule pass.
    fn test(&mut self, expr: &'a Expr, wanted: bool) -> Expr {
        let mut inner = expr.clone();
        match expr.as_call() {
            Some(("_&&_", [left, right])) => return and(self.test(left, wanted), self.test(right, wanted)),
            Some(("_||_", [left, right])) => {
                let is_unless = is_denial(left) || is_about_presence(left);
                return or(self.test_if(is_unless, left, wanted), self.test_if(is_about_presence(left), right, wanted));
            }
            Some(("!_", [operand])) => return not(self.test(operand, !wanted)),
            Some(("_?_:_", [test, then, otherwise])) => {
                let [then, otherwise] =
                    [then, otherwise].map(|branch| self.test_if(is_about_presence(test), branch, wanted));
                return choose(self.test(test, false), then, otherwise);
            }
            Some((function @ ("all" | "exists"), [list, variable, body])) => {
                let items = self.schema_of(list).and_then(|list| list.schema("items"));
                self.variables.push((variable.as_name().unwrap_or_default(), items));
                // An error in one item does not stop `exists` from finding another.
                let body = if (function == "all") == wanted { self.test(body, wanted) } else { body.clone() };
                inner = method(function, [list.clone(), variable.clone(), body]);
                self.variables.pop();
            }
            _ => {}
        }
        let mut guards = Vec::new();
        if !(wanted && demands_a_value(expr)) {
            self.reads(expr, &mut guards);
        }
        if let Some(Form::Has(operand, name)) = guards.first().map(|guard| &guard.form) {
            self.first.get_or_insert_with(|| field((**operand).clone(), name).to_string());
        }
        guards
            .into_iter()
            .rev()
            .fold(inner, |inner, guard| if wanted { or(not(guard), inner) } else { and(guard, inner) })
    }
}
