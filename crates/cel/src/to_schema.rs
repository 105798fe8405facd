//! Says a rule as schema checks, for releases without CEL.
//!
//! A rule is true, false or an error, and only true passes. So each subexpression is translated to the schema of the
//! values that make it true, or to that of the values that make it false; neither holds where it is an error.

use std::cell::Cell;

use serde_json::{Value, json};

use super::ast::{Expr, Form};
use super::declaration::Declaration;
use super::names::unescape;
use super::{Scope, Type};
use crdfix_gocompat::pattern;
use crdfix_schema::ReadFields;

mod constants;
mod logic;

use constants::*;
use logic::{all_of, any_of, negate, one_of};

/// Conditions are translated twice, so nested ones double the work.
const MOST_STEPS: usize = 400;

/// The variable that a schema can speak of, and its own schema.
struct Translation<'a> {
    variable: &'a str,
    schema: &'a Value,
    steps: &'a Cell<usize>,
    may_be_looser: bool,
}

/// A field below the variable.
struct Subject<'a> {
    names: Vec<String>,
    schema: &'a Value,
}

/// A schema that accepts exactly the values that the rule accepts. The rule must compile.
pub fn to_schema(expr: &Expr, scope: Scope<'_>) -> Option<Value> {
    Translation { variable: "self", schema: scope.schema, steps: &Cell::new(0), may_be_looser: false }
        .outcome(expr, true)
}

/// The same, but it may accept more: a format stands in for the function that comes closest.
pub fn to_looser_schema(expr: &Expr, scope: Scope<'_>) -> Option<Value> {
    Translation { variable: "self", schema: scope.schema, steps: &Cell::new(0), may_be_looser: true }
        .outcome(expr, true)
}

impl<'a> Subject<'a> {
    fn cel_type(&self) -> Option<Type<'a>> {
        Declaration::of(self.schema).cel_type()
    }

    /// The field is there, and passes `check`, or with `passes` false fails it.
    fn checked(&self, check: Value, passes: bool) -> Value {
        let check = if passes { check } else { negate(check) };
        let wrap = |inner, name: &String| all_of(vec![json!({"required": [name]}), logic::property(name, inner)]);
        self.names.iter().rev().fold(check, wrap)
    }
}

impl<'a> Translation<'a> {
    fn subject(&self, expr: &Expr) -> Option<Subject<'a>> {
        match &expr.form {
            Form::Name(name) if name == self.variable => Some(Subject { names: Vec::new(), schema: self.schema }),
            Form::Field(operand, field) => {
                let mut subject = self.subject(operand)?;
                let name = unescape(field)?.into_owned();
                // CEL and schemas disagree about null, and no junctor may name `metadata`.
                let declared = subject.schema["properties"]
                    .schema(&name)
                    .filter(|field| !field.flag("nullable") && name != "metadata");
                subject.schema = declared?;
                subject.names.push(name);
                Some(subject)
            }
            _ => None,
        }
    }

    /// The schema of the values for which the expression evaluates to `wanted`.
    fn outcome(&self, expr: &Expr, wanted: bool) -> Option<Value> {
        self.steps.set(Some(self.steps.get() + 1).filter(|&steps| steps <= MOST_STEPS)?);
        let (function, parts) = match &expr.form {
            Form::Bool(value) => return Some(if *value == wanted { json!({}) } else { negate(json!({})) }),
            Form::Has(operand, field) => {
                let name = self.subject(&super::ast::field((**operand).clone(), field))?.names.pop()?;
                return Some(self.subject(operand)?.checked(json!({"required": [name]}), wanted));
            }
            Form::Name(_) | Form::Field(..) => {
                let subject = self.subject(expr).filter(|subject| subject.cel_type() == Some(Type::Bool))?;
                return Some(subject.checked(json!({"enum": [wanted]}), true));
            }
            _ => expr.as_call()?,
        };
        match (function, parts) {
            ("!_", [operand]) => self.outcome(operand, !wanted),
            ("_&&_" | "_||_", _) => {
                let operands = parts.iter().map(|part| self.outcome(part, wanted)).collect::<Option<_>>()?;
                Some(if (function == "_&&_") == wanted { all_of(operands) } else { any_of(operands) })
            }
            ("_?_:_", [condition, then, otherwise]) => {
                let branch =
                    |taken, branch| Some(all_of(vec![self.outcome(condition, taken)?, self.outcome(branch, wanted)?]));
                Some(any_of(vec![branch(true, then)?, branch(false, otherwise)?]))
            }
            ("_!=_", [left, right]) => self.comparison("_==_", left, right, !wanted),
            ("_==_" | "_<_" | "_<=_" | "_>_" | "_>=_", [left, right]) => self.comparison(function, left, right, wanted),
            ("@in", [member, Expr { form: Form::List(constants), .. }]) => {
                let subject = self.subject(member)?;
                Some(subject.checked(member_of(&subject.cel_type()?, constants)?, wanted))
            }
            ("@in", [member, collection]) => {
                let subject = self.subject(collection).filter(|subject| !subject.schema["items"].flag("nullable"))?;
                match subject.cel_type()? {
                    Type::List(of) => {
                        let lacks = json!({"items": negate(member_of(&of, std::slice::from_ref(member))?)});
                        Some(subject.checked(lacks, !wanted))
                    }
                    Type::Map(..) => Some(subject.checked(json!({"required": [member.as_string()?]}), wanted)),
                    _ => None,
                }
            }
            ("isIP" | "isCIDR" | "isURL", [text]) if wanted && self.may_be_looser => {
                let subject = self.subject(text).filter(|subject| subject.cel_type() == Some(Type::String))?;
                let formats: &[&str] = match function {
                    "isIP" => &["ipv4", "ipv6"],
                    "isCIDR" => &["cidr"],
                    _ => &["uri"],
                };
                Some(subject.checked(
                    json!({"anyOf": Vec::from_iter(formats.iter().map(|name| json!({"format": name})))}),
                    true,
                ))
            }
            ("matches" | "startsWith" | "endsWith" | "contains", [text, argument]) => {
                let (subject, argument) = (self.subject(text)?, argument.as_string().filter(|text| !text.is_empty())?);
                let pattern = match function {
                    "matches" => argument.to_owned(),
                    "startsWith" => format!("^{}", pattern::quote(argument)),
                    "endsWith" => format!("{}$", pattern::quote(argument)),
                    _ => pattern::quote(argument),
                };
                (subject.cel_type()? == Type::String).then(|| subject.checked(json!({"pattern": pattern}), wanted))
            }
            ("all" | "exists" | "exists_one", [Expr { form: Form::List(conditions), .. }, variable, body])
                if body.as_name() == variable.as_name() =>
            {
                let holds = |count| match function {
                    "all" => count == conditions.len(),
                    "exists" => count > 0,
                    _ => count == 1,
                };
                self.count(conditions.iter().collect(), |count| holds(count) == wanted)
            }
            ("all" | "exists", [list, variable, body]) => {
                let subject = self.subject(list)?;
                let schema = subject.schema.schema("items").filter(|items| !items.flag("nullable"))?;
                let item = Translation { variable: variable.as_name()?, schema, ..*self }.outcome(body, wanted)?;
                let needs_every = (function == "all") == wanted;
                Some(subject.checked(json!({"items": if needs_every { item } else { negate(item) }}), needs_every))
            }
            _ => None,
        }
    }

    fn comparison(&self, operator: &str, left: &Expr, right: &Expr, wanted: bool) -> Option<Value> {
        let with_constant = self.against_constant(operator, left, right, wanted);
        with_constant.or_else(|| self.against_constant(mirrored(operator), right, left, wanted)).or_else(|| {
            let case =
                |value: bool| Some(all_of(vec![self.outcome(left, value)?, self.outcome(right, value == wanted)?]));
            Some(any_of(vec![case(true)?, case(false)?])).filter(|_| operator == "_==_")
        })
    }

    fn against_constant(&self, operator: &str, measured: &Expr, constant: &Expr, wanted: bool) -> Option<Value> {
        if let Some(conditions) = counted_conditions(measured) {
            let limit = whole(constant)?;
            return self.count(conditions, |count| satisfies(operator, (count as i64).cmp(&limit)) == wanted);
        }
        if let Some(("_?_:_", [condition, then, otherwise])) = measured.as_call() {
            let branch = |taken, value| {
                Some(all_of(vec![
                    self.outcome(condition, taken)?,
                    self.against_constant(operator, value, constant, wanted)?,
                ]))
            };
            return Some(any_of(vec![branch(true, then)?, branch(false, otherwise)?]));
        }
        if let Some(holds) = compare_constants(operator, measured, constant) {
            return self.outcome(&super::ast::boolean(holds), wanted);
        }
        if let Some(("size", [sized])) = measured.as_call() {
            let subject = self.subject(sized)?;
            return Some(subject.checked(compare_size(operator, whole(constant)?, &subject.cel_type()?)?, wanted));
        }
        let subject = self.subject(measured)?;
        let check = match (subject.cel_type()?, operator) {
            (of @ (Type::String | Type::Bool | Type::Int), "_==_") => member_of(&of, std::slice::from_ref(constant))?,
            (Type::Int | Type::Double, _) => compare_number(operator, whole(constant)?)?,
            _ => return None,
        };
        Some(subject.checked(check, wanted))
    }

    /// The values for which the number of true conditions is one that `allows`.
    fn count(&self, conditions: Vec<&Expr>, allows: impl Fn(usize) -> bool) -> Option<Value> {
        let each =
            |wanted| conditions.iter().map(|condition| self.outcome(condition, wanted)).collect::<Option<Vec<_>>>();
        let (trues, falses) = (each(true)?, each(false)?);
        let many = conditions.len() > 1 && allows(2);
        if (2..=conditions.len()).any(|count| allows(count) != many) {
            return None;
        }
        let (none, one) = (negate(any_of(trues.clone())), one_of(trues.clone()));
        let counted = match (allows(0), allows(1), many) {
            (false, true, true) => any_of(trues.clone()),
            (zero, single, false) => {
                any_of([none].into_iter().filter(|_| zero).chain([one].into_iter().filter(|_| single)).collect())
            }
            (zero, single, true) => negate(any_of(
                [none].into_iter().filter(|_| !zero).chain([one].into_iter().filter(|_| !single)).collect(),
            )),
        };
        // An error in any condition fails the whole.
        let decided = trues.into_iter().zip(falses).map(|(yes, no)| any_of(vec![yes, no]));
        Some(all_of(decided.chain([counted]).collect()))
    }
}

/// The conditions that `(a ? 1 : 0) + (b ? 1 : 0)` or `[a, b].filter(x, x).size()` counts.
fn counted_conditions(expr: &Expr) -> Option<Vec<&Expr>> {
    match expr.as_call()? {
        ("_+_", [left, right]) => Some([counted_conditions(left)?, counted_conditions(right)?].concat()),
        ("_?_:_", [condition, then, otherwise]) if (whole(then), whole(otherwise)) == (Some(1), Some(0)) => {
            Some(vec![condition])
        }
        ("size", [filtered]) => {
            let ("filter", [Expr { form: Form::List(conditions), .. }, variable, body]) = filtered.as_call()? else {
                return None;
            };
            let kept = match body.as_call() {
                Some(("_==_", [kept, truth])) if truth.as_bool() == Some(true) => kept,
                _ => body,
            };
            (kept.as_name() == variable.as_name()).then(|| conditions.iter().collect())
        }
        _ => None,
    }
}
