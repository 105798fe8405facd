//! Says a schema as a rule, for checks that a structural schema has no place for.

use serde_json::Value;

use super::Type;
use super::ast::*;
use super::declaration::Declaration;
use super::names::escape;
use crdfix_schema::dialect::takes_everything;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, LIST_TYPE, PRESERVE, VALIDATIONS};
use crdfix_schema::types::{Types, may_be_null};
use crdfix_schema::{ReadFields, entries};

const MOST_NODES: usize = 2000;

/// How much of a schema the rule must say.
#[derive(Clone, Copy, PartialEq)]
pub enum Exactness {
    Everything,
    /// Only the types and what tells branches apart, because the other checks stay in the schema.
    TypesAndTags,
}

struct Translation {
    exactness: Exactness,
    depth: usize,
}

/// A rule on `declared`, a structural schema, that accepts exactly the values that `checks` accepts.
pub fn from_schema(checks: &Value, declared: &Value, exactness: Exactness) -> Option<Expr> {
    Translation { exactness, depth: 0 }.holds(checks, &name("self"), declared)
}

/// The text of a test of whether `subject`, which `declared` describes, passes `checks`.
pub fn holds_of(subject: &str, checks: &Value, declared: &Value) -> Option<String> {
    let subject = super::parse(subject).ok()?;
    Translation { exactness: Exactness::Everything, depth: 1 }
        .member_holds(checks, &subject, declared)
        .map(|it| it.to_string())
}

fn constant(value: &Value, of: &Type<'_>) -> Option<Expr> {
    let form = match value {
        Value::String(text) => Form::String(text.clone()),
        Value::Bool(value) => Form::Bool(*value),
        _ if *of == Type::Double => Form::Double(value.as_f64()?),
        _ => Form::Int(
            value.as_i64().or_else(|| value.as_f64().filter(|float| float.fract() == 0.0).map(|float| float as i64))?,
        ),
    };
    Some(form.into())
}

fn is_of(subject: &Expr, types: Types, possible: Types) -> Option<Expr> {
    if possible.is_within(types) || !possible.meets(types) {
        return Some(boolean(possible.is_within(types)));
    }
    let type_name = name(if types.meets(Types::STRING) { "string" } else { "int" });
    (possible == Types::INT_OR_STRING).then(|| call("_==_", [call("type", [subject.clone()]), type_name]))
}

impl Translation {
    /// No rule runs on a null, but one can meet it in a field or an item, and would not treat it as the schema does.
    fn member_holds(&mut self, checks: &Value, subject: &Expr, declared: &Value) -> Option<Expr> {
        if takes_everything(checks) {
            return Some(boolean(true));
        }
        self.holds(checks, subject, declared).filter(|_| !may_be_null(declared))
    }

    fn holds(&mut self, checks: &Value, subject: &Expr, declared: &Value) -> Option<Expr> {
        let possible = Types::declared(declared);
        let mut rule = is_of(subject, Types::declared(checks), possible)?;
        let possible = possible & Types::declared(checks);
        for (keyword, argument) in
            entries(checks).filter(|(keyword, _)| checks.has_nonzero(keyword) || *keyword == ADDITIONAL)
        {
            let constrained = Types::constrained_by(keyword).unwrap_or(Types::ALL);
            if possible.meets(constrained) {
                let check = self.keyword(keyword, argument, checks, subject, declared)?;
                let check = if check.as_bool() == Some(true) {
                    check
                } else {
                    or(not(is_of(subject, constrained, possible)?), check)
                };
                rule = Some(and(rule, check)).filter(|rule| rule.count() <= MOST_NODES)?;
            }
        }
        Some(rule)
    }

    fn keyword(
        &mut self,
        keyword: &str,
        argument: &Value,
        checks: &Value,
        subject: &Expr,
        declared: &Value,
    ) -> Option<Expr> {
        let of = Declaration::of(declared).cel_type().unwrap_or(Type::Dyn);
        let present = |name: &str| {
            Some(has(subject.clone(), &escape(name)?)).filter(|_| !declared["properties"][name].flag("nullable"))
        };
        let size = |operator| Some(call(operator, [call("size", [subject.clone()]), constant(argument, &Type::Int)?]));
        let bound = |operator| Some(call(operator, [subject.clone(), constant(argument, &of)?]));
        let branches = checks.list(keyword);
        if branches.len() > MOST_NODES / 8 || checks.members(keyword).count() > MOST_NODES / 8 {
            return None;
        }
        match keyword {
            "enum" => {
                let possible =
                    branches.iter().filter(|member| Types::of_value(member).meets(Types::declared(declared)));
                possible.into_iter().try_fold(boolean(false), |rule, member| {
                    Some(or(rule, call("_==_", [subject.clone(), constant(member, &of)?])))
                })
            }
            "required" => checks.strings(keyword).try_fold(boolean(true), |rule, name| Some(and(rule, present(name)?))),
            "properties" => checks.members(keyword).try_fold(boolean(true), |rule, (name, inner)| {
                let holds =
                    self.member_holds(inner, &field(subject.clone(), &escape(name)?), &declared["properties"][name])?;
                let is_known =
                    holds.as_bool() == Some(true) || checks.strings("required").any(|required| required == name);
                Some(and(rule, if is_known { holds } else { or(not(present(name)?), holds) }))
            }),
            ADDITIONAL | "items" if takes_everything(argument) => Some(boolean(true)),
            ADDITIONAL if argument == false && (declared.flag(PRESERVE) || declared.has(ADDITIONAL)) => None,
            ADDITIONAL if argument != false && checks.has_members("properties") => None,
            "items" if !argument.is_object() => None,
            "patternProperties" | "propertyNames" | "contains" | "uniqueItems" | LIST_TYPE | VALIDATIONS | EMBEDDED
                if declared.field(keyword) != Some(argument) && argument != "atomic" =>
            {
                None
            }
            ADDITIONAL if argument == false => {
                let mut others = declared.members("properties").filter(|(name, _)| !checks["properties"].has(name));
                others.try_fold(boolean(true), |rule, (name, _)| Some(and(rule, not(present(name)?))))
            }
            "items" | ADDITIONAL => {
                self.depth += 1;
                let variable = name(&format!("v{}", self.depth));
                let member = if keyword == "items" {
                    variable.clone()
                } else {
                    call("_[_]", [subject.clone(), variable.clone()])
                };
                let holds = self.member_holds(argument, &member, &declared[keyword])?;
                Some(if holds.as_bool() == Some(true) {
                    holds
                } else {
                    method("all", [subject.clone(), variable, holds])
                })
            }
            "allOf" => branches
                .iter()
                .try_fold(boolean(true), |rule, branch| Some(and(rule, self.holds(branch, subject, declared)?))),
            "anyOf" | "oneOf" | "not" => self.alternatives(keyword, argument, subject, declared),
            "format" if argument == &declared["format"] || !Types::declared(checks).meets(Types::STRING) => {
                Some(boolean(true))
            }
            _ if keyword != "format" && Types::constrained_by(keyword).is_none() => Some(boolean(true)),
            _ if self.exactness == Exactness::TypesAndTags => Some(boolean(true)),
            "pattern" => Some(method("matches", [subject.clone(), string(argument.as_str()?)])),
            "minLength" | "maxLength" if of == Type::Bytes => None,
            "minLength" | "minItems" | "minProperties" => size("_>=_"),
            "maxLength" | "maxItems" | "maxProperties" => size("_<=_"),
            "minimum" => bound(if checks.flag("exclusiveMinimum") { "_>_" } else { "_>=_" }),
            "maximum" => bound(if checks.flag("exclusiveMaximum") { "_<_" } else { "_<=_" }),
            "exclusiveMinimum" | "exclusiveMaximum" => Some(boolean(true)),
            "multipleOf" => Some(call("_==_", [bound("_%_")?, int(0)])),
            _ => None,
        }
    }

    fn alternatives(&mut self, junctor: &str, argument: &Value, subject: &Expr, declared: &Value) -> Option<Expr> {
        // Only the outermost union is known to keep its other checks with branches that exclude each other.
        let is_outermost = subject.as_name() == Some("self") && self.depth == 0;
        let exactness = self.exactness;
        self.depth += 1;
        if !is_outermost || junctor == "not" {
            self.exactness = Exactness::Everything;
        }
        let branches = argument.as_array().map_or(std::slice::from_ref(argument), Vec::as_slice);
        let rules: Option<Vec<_>> = branches.iter().map(|branch| self.holds(branch, subject, declared)).collect();
        let is_exclusive = std::mem::replace(&mut self.exactness, exactness) == Exactness::TypesAndTags;
        let rules = rules?.into_iter();
        match junctor {
            "not" => rules.map(not).next(),
            "oneOf" if !is_exclusive => {
                let count =
                    rules.map(|rule| choose(rule, int(1), int(0))).reduce(|sum, term| call("_+_", [sum, term]))?;
                Some(call("_==_", [count, int(1)]))
            }
            _ => rules.reduce(or),
        }
    }
}
