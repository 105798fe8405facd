//! What several rules must do when they cannot keep a check where it is.

pub mod data;
pub mod keys;
pub mod untyped;

use crdfix_cel::{self as cel, Scope, Type};
use crdfix_gocompat::numbers::fits_format;
use crdfix_interface::Effect;
use crdfix_interface::Effect::Looser;
use crdfix_release::Capability::{Cel, ChecksNumberRanges};
use crdfix_release::Releases;
use crdfix_schema::dialect::admits_null;
use crdfix_schema::edit::{conjoin, push, take};
use crdfix_schema::keywords::{INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, VALIDATIONS};
use crdfix_schema::types::{Types, stay_exclusive};
use crdfix_schema::{Position, ReadFields, Role, ptr};
use serde_json::{Value, json};

use super::schema::cel_rules::breaks_rules_below;
use crate::rule::patch::{append, relocate, remove};
use crate::rule::{Faults, Fix, Plan};

/// Once a branch lets more values pass, a `oneOf` may match twice and a `not` refuses more. This makes up for it.
pub fn relax(schema: &Value, junctor: &str, plan: &Plan) -> Faults<'static> {
    let mut faults = Faults::default();
    let branches = schema.list("oneOf");
    let may_match_null_twice = plan.uses_json_schema() && branches.iter().filter(|it| admits_null(it)).count() > 1;
    if junctor == "not" {
        let fault =
            faults.needs_change(ptr!["not"], "a check inside `not` was given up, so it would refuse good values");
        if plan.keeps_free_form && data::names_fields(&schema["not"]) {
            // A choice that every value passes still has its fields declared.
            let mut idle = schema.clone();
            let negated = take(&mut idle, "not");
            conjoin(&mut idle, "anyOf", json!([{}, {"not": negated}]));
            fault.offer(Fix::rewriting(Looser, "removed its check, and kept the fields that it named", schema, &idle));
        }
        fault.remove(Looser);
    } else if may_match_null_twice || !stay_exclusive(branches, branches, Types::declared(schema)) {
        let mut patch = Vec::new();
        let mut place = ptr!["anyOf"];
        if schema.has("anyOf") {
            patch = append(schema, &ptr![], "allOf", vec![json!({})]);
            place = ptr!["allOf", schema.list("allOf").len(), "anyOf"];
        }
        patch.push(relocate(ptr!["oneOf"], place));
        let problem = "a check inside `oneOf` was given up, so good values could match two branches";
        faults.needs_change(ptr!["oneOf"], problem).fix(Looser, "made it `anyOf`", patch);
    }
    faults
}

/// The entry for `x-kubernetes-validations`, if every release of the target takes the rule on this schema and runs it,
/// and still takes the rules below.
pub fn as_cel_rule(rule: &str, message: &str, schema: &Value, position: &Position, plan: &Plan) -> Option<Value> {
    if !plan.target.all(Cel) || position.in_junctor || position.under_untyped || position.role == Role::RootMetadata {
        return None;
    }
    let scope = Scope::new(schema, position);
    let expr = cel::parse(rule).ok()?;
    let fits = |release| {
        cel::compile(&expr, scope, release, &Type::Bool)
            .is_ok_and(|compiled| compiled.charged <= cel::EXPRESSION_BUDGET)
    };
    let is_first = !position.under_cel_rule && schema.list(VALIDATIONS).is_empty();
    let is_harmless = || !(is_first && breaks_rules_below(schema, *position, plan.target));
    (plan.target.iter().all(fits) && is_harmless()).then(|| json!({"rule": rule, "message": message}))
}

/// Adds a rule about the members of a list or a map, if it is one that [`as_cel_rule`] takes. A rule that says nothing
/// is left out.
pub fn add_cel_rule(rule: Option<String>, message: &str, schema: &mut Value, position: &Position, plan: &Plan) -> bool {
    let Some(rule) = rule else { return false };
    // On an int-or-string, it would compile, and then fail on each value.
    let is_collection = !schema.flag(INT_OR_STRING);
    let entry = (rule != "true").then(|| as_cel_rule(&rule, message, schema, position, plan).filter(|_| is_collection));
    entry.is_none_or(|entry| entry.map(|entry| push(schema, VALIDATIONS, entry)).is_some())
}

/// Gives up the list type of a schema.
pub fn plain_list(schema: &Value, effect: Effect) -> Fix {
    let written = [LIST_TYPE, LIST_MAP_KEYS].into_iter().filter(|key| schema.get(key).is_some());
    Fix::new(effect, "made it a plain list", written.map(|key| remove(ptr![key]))).retyping()
}

/// The format that has room for a number, if some release of the target refuses it for the schema's own.
pub fn wider_format(schema: &Value, number: f64, target: Releases) -> Option<&'static str> {
    let (type_name, format) = (schema.text("type")?, schema.text("format")?);
    let wider = if type_name == "integer" { "int64" } else { "double" };
    let is_cured = !fits_format(number.trunc(), type_name, format) && fits_format(number.trunc(), type_name, wider);
    (target.any(ChecksNumberRanges) && is_cured).then_some(wider)
}

/// Go reads a list of numbers as bytes too.
pub fn as_bytes(value: &Value) -> Option<Vec<u8>> {
    value.as_array()?.iter().map(|byte| if byte.is_null() { Some(0) } else { byte.as_u64()?.try_into().ok() }).collect()
}
