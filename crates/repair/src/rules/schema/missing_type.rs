use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_schema::dialect::Dialect;
use crdfix_schema::edit::{admit_null, set_null};
use crdfix_schema::keywords::{INT_OR_STRING, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS};
use crdfix_schema::{Node, ReadFields, Role, Triggers, ptr};
use serde_json::json;

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule, quoted};
use crate::rules::shared::untyped::{NULL_ITEMS, declare_implied_type, lets_null_slip, suggested_type};

pub const RULE: Rule = Rule {
    name: "missing-type",
    summary: "Gives every node a type or a mark that it takes any value, and every array its items",
    releases: "structural schemas, from 1.15",
    errors: &[
        "type: Required value: must not be empty for specified object fields",
        "type: Required value: must not be empty at the root",
        "must not be empty for specified array items",
        "items: Required value: must be specified",
        "must be object at the root",
    ],
    details: "A node without a type takes any value, null included, and that is kept: it gets \
        `x-kubernetes-preserve-unknown-fields` and `nullable`, and its other checks stay; a `format` goes on checking strings only. A type is written only where \
        the schema implies it, as an `enum` of strings does, or where a list type or a CEL rule needs one; the latter \
        is stricter.",
    example: Example::field(
        "--target 1.34",
        "type: object\nproperties:\n  value:\n    description: Anything.\n  mode:\n    enum: [fast, safe]\n",
    ),
    checks: &[
        Check::Node(Phase::MissingTypes, Triggers::ROOT, check_root),
        Check::Node(Phase::MissingTypes, Triggers::UNTYPED, check_untyped),
        Check::Node(Phase::MissingTypes, Triggers::ARRAY.or(Triggers::of(&[INT_OR_STRING])), check_typed),
    ],
};

fn check_root(node: &Node, context: &Context, faults: &mut Faults) {
    match node.text("type") {
        _ if !context.is_structural => {}
        // CEL has a type for an int-or-string, but none for a mere mark.
        None if !node.flag(INT_OR_STRING) && (!node.flag(PRESERVE) || node.has_nonzero(VALIDATIONS)) => {
            faults.rejects(ptr!["type"], "the root needs a type").write(Same, "object")
        }
        Some(name) if name != "object" => {
            let help = "a resource is an object; write `type: object`, and move this schema under `properties.spec`";
            faults.rejects(ptr!["type"], format!("the root cannot have the type {}", quoted(name))).help(help);
        }
        _ => {}
    }
}

fn check_untyped(node: &Node, context: &Context, faults: &mut Faults) {
    let is_unread =
        context.has_branches_as_written && context.dialect == Dialect::JsonSchema && !node.position.in_junctor;
    if is_unread
        && node.flag(PRESERVE)
        && !node.flag(INT_OR_STRING)
        && lets_null_slip(node, node.position.role)
        && !context.takes_null(node)
    {
        faults.needs_change(ptr![], "null skips the junctors of an item").fix(
            Looser,
            format!("gave up {NULL_ITEMS}"),
            [],
        );
    }
    if !context.is_structural
        || node.position.in_junctor
        || node.position.is_root()
        || node.flag(PRESERVE)
        || node.flag(INT_OR_STRING)
        || node.has("$ref")
    {
        return;
    }
    let fault = faults.rejects(ptr![], "a structural schema needs a type here");
    let (mut schema, role) = (node.value.clone(), node.position.role);
    let takes_null = if context.uses_json_schema() { context.takes_null(node) } else { !node.has_nonzero("enum") };
    let needs_type = node.position.under_cel_rule
        || [VALIDATIONS, LIST_TYPE, MAP_TYPE].iter().any(|keyword| node.has_nonzero(keyword));
    if declare_implied_type(&mut schema, context) {
        set_null(&mut schema, context.takes_null(node));
        fault.offer(Fix::rewriting(Same, "declared the type that the schema implies", node, &schema));
    } else if let Some(name) = suggested_type(node).filter(|_| needs_type) {
        fault.fix(Stricter, format!("inferred `type: {name}`, which its extensions need"), [set(ptr!["type"], name)]);
    } else {
        // From 1.20 a null in a field that is not nullable is dropped. One in a list stays.
        if takes_null && role != Role::Item {
            admit_null(&mut schema);
        }
        let (effect, action) = match !takes_null && lets_null_slip(&schema, role) {
            true => (Looser, format!("marked it to keep any value, but gave up {NULL_ITEMS}")),
            false => (Same, "marked it to take and keep any value".to_owned()),
        };
        fault.offer(Fix::rewriting(effect, action, node, &schema).retyping());
    }
}

fn check_typed(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.is_structural || node.position.in_junctor {
        return;
    }
    if node.is(Triggers::ARRAY) && node.schema("items").is_none() && !node.position.is_root() {
        // The mark goes on the items: 1.16 to 1.18 publish a marked array without them, which breaks kubectl.
        faults
            .rejects(ptr!["items"], "an array needs `items`")
            .offer(Fix::writing(Same, ptr!["items"], json!({PRESERVE: true})).retyping());
    }
    if node.flag(INT_OR_STRING) && node.flag(PRESERVE) {
        faults.rejects(ptr![PRESERVE], "an int-or-string has no fields to preserve").remove(Same);
    }
}
