//! What several rules must do when they cannot keep a check where it is.

use super::*;
use crate::cel::{self, Scope, Type};
use crate::crd::node::Position;
use crate::crd::types::{Types, stay_exclusive};

/// Once a branch lets more values pass, a `oneOf` may match twice and a `not` refuses more. This makes up for it.
pub fn relax(schema: &Value, junctor: &str) -> Faults {
    let mut faults = Faults::default();
    let branches = schema.list("oneOf");
    if junctor == "not" {
        faults
            .add(Harm::Refusal, ptr!["not"], "a check inside `not` was given up, so it would refuse good values")
            .remove(Looser);
    } else if !stay_exclusive(branches, branches, Types::declared(schema)) {
        let mut patch = Vec::new();
        let mut place = ptr!["anyOf"];
        if schema.has("anyOf") {
            patch = append(schema, &ptr![], "allOf", vec![json!({})]);
            place = ptr!["allOf", schema.list("allOf").len(), "anyOf"];
        }
        patch.push(relocate(ptr!["oneOf"], place));
        let problem = "a check inside `oneOf` was given up, so good values could match two branches";
        faults.add(Harm::Refusal, ptr!["oneOf"], problem).repair(Looser, "made it `anyOf`", patch);
    }
    faults
}

/// The entry for `x-kubernetes-validations`, if every release of the target takes the rule on this schema and runs it.
pub fn as_cel_rule(rule: &str, message: &str, schema: &Value, position: &Position, plan: &Plan) -> Option<Value> {
    if !plan.target.all(Cel) || position.in_junctor || position.under_untyped || position.role == Role::RootMetadata {
        return None;
    }
    let scope = Scope { schema, is_root: position.is_root(), has_optional_old_self: false, repeats: position.repeats };
    let expr = cel::parse(rule).ok()?;
    let fits = |release| {
        cel::compile(&expr, scope, release, &Type::Bool)
            .is_ok_and(|compiled| compiled.charged <= cel::EXPRESSION_BUDGET)
    };
    plan.target.releases().all(fits).then(|| json!({"rule": rule, "message": message}))
}
