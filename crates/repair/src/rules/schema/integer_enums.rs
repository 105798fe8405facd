use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::IntegersInEnums;
use crdfix_schema::edit::{conjoin, take};
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Role, Triggers, ptr};
use serde_json::{Value, json};

use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "integer-enums",
    summary: "Writes the whole numbers of an `enum` as bounds",
    releases: "1.9",
    errors: &["in body should be one of [4 6]"],
    details: "1.9 takes the CRD, but finds no whole number of a resource in any `enum`, and so refuses it. Each such \
        member becomes a branch of `anyOf` with equal bounds. An `enum` with whole numbers inside objects or lists, or from \
        2^53 on, is removed.",
    example: Example::crd(
        "--target 1.9 --bounds keep",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  version: v1\n  validation:\n    openAPIV3Schema:\n      properties:\n        spec: {type: integer, enum: [4, 6]}\n",
    ),
    checks: &[Check::Node(Phase::Restrictions, Triggers::of(&["enum"]), check)],
};

/// From here on a bound, being a float, stands for several integers.
const INEXACT: f64 = (1u64 << 53) as f64;

fn holds_integer(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_integer),
        Value::Object(fields) => fields.values().any(holds_integer),
        _ => Types::of_value(value) == Types::INTEGER,
    }
}

fn check<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    if context.target.all(IntegersInEnums) || !node.list("enum").iter().any(holds_integer) {
        return;
    }
    let problem = format!("{} refuses the whole numbers of this `enum` in a resource", context.target.first());
    faults.needs_change(ptr!["enum"], problem).offer_lazily(|| as_bounds(node));
}

fn as_bounds(node: &Node) -> Fix {
    let (integers, others): (Vec<_>, Vec<_>) = node.list("enum").iter().partition(|member| holds_integer(member));
    if !integers.iter().all(|member| member.as_f64().is_some_and(|number| number.abs() < INEXACT)) {
        return Fix::removing(Looser, ptr!["enum"]);
    }
    // Bounds let other types pass.
    let needs_type = !Types::declared(node).is_within(Types::NUMBER);
    let only = |number: &Value| match needs_type {
        true => json!({"type": "number", "minimum": number, "maximum": number}),
        false => json!({"minimum": number, "maximum": number}),
    };
    let rest = (!others.is_empty()).then(|| json!({"enum": others}));
    let mut schema = node.value.clone();
    take(&mut schema, "enum");
    conjoin(&mut schema, "anyOf", integers.into_iter().map(only).chain(rest).collect());
    // Null fails every enum, but skips junctors.
    let admits_null = Types::declared(node) == Types::ALL && node.position.role != Role::Branch;
    let (effect, action) =
        if admits_null { (Looser, "wrote them as bounds; null now passes") } else { (Same, "wrote them as bounds") };
    Fix::rewriting(effect, action, node, &schema)
}
