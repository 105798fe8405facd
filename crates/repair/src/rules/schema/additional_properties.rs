use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::TypedMaps;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, PRESERVE};
use crdfix_schema::{Node, ReadFields, Triggers, ptr};
use serde_json::json;

use crate::rule::patch::{remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};
use crate::rules::shared::keys;

pub const RULE: Rule = Rule {
    name: "additional-properties",
    summary: "Removes `additionalProperties` where it cannot stand, and keeps the data",
    releases: "all; there are no typed maps before 1.11",
    errors: &[
        "additionalProperties and properties are mutual exclusive",
        "additionalProperties cannot be set to false",
        "additionalProperties: Forbidden: must not be used at the root",
    ],
    details: "The keyword cannot be `false` or a schema beside `properties`, and cannot stand at the root or on an \
        embedded resource. `false` is removed: a server that prunes then drops extra keys instead of refusing them. A \
        schema makes the object a map, if all its values are scalars and every check can be kept. Otherwise it gives way \
        to `x-kubernetes-preserve-unknown-fields`, so that the extra keys are still stored.",
    example: Example::field(
        "--target 1.34",
        "type: object\nproperties:\n  name: {type: string}\nadditionalProperties: {type: string}\n",
    ),
    checks: &[
        Check::Node(Phase::Restrictions, Triggers::of(&[ADDITIONAL]), check),
        Check::Node(Phase::Collections, Triggers::of(&[ADDITIONAL]), check_rest),
    ],
};

const BESIDE: &str = "`additionalProperties` cannot stand beside `properties`";

fn is_rest(node: &Node, context: &Context) -> bool {
    let is_for_junctors = context.is_structural && node.position.in_junctor;
    node.schema(ADDITIONAL).is_some() && node.has_members("properties") && !is_for_junctors
}

fn check_rest<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    if is_rest(node, context) && !node.has_members("patternProperties") {
        keys::offer_fixes(node, context, faults.rejects(ptr![ADDITIONAL], BESIDE));
    }
}

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let (value, at, has_properties) = (&node[ADDITIONAL], ptr![ADDITIONAL], node.has_members("properties"));
    let problem = match context.is_structural {
        _ if context.uses_json_schema() && (node.has_members("patternProperties") || is_rest(node, context)) => return,
        // The rule for junctors needs to see which branches are closed.
        true if node.position.in_junctor => return,
        true if node.position.is_root() => "`additionalProperties` cannot stand at the root",
        true if node.flag(EMBEDDED) => "`additionalProperties` cannot stand on an embedded resource",
        _ if value == true => return,
        _ if !context.target.all(TypedMaps) => "`additionalProperties` can only be true",
        _ if has_properties => BESIDE,
        _ => return,
    };
    let fault = faults.rejects(at.clone(), problem);
    let effect = if value == true || *value == json!({}) { Same } else { Looser };
    if value == false && !has_properties && !context.is_structural {
        fault.fix(Same, "wrote `maxProperties: 0` instead", [remove(at), set(ptr!["maxProperties"], 0)]);
    } else if value == false && context.prunes && !context.keeps_unknown {
        fault.fix(Looser, "removed it, so extra keys are pruned instead of refused", [remove(at)]);
    } else if value != false && context.prunes {
        fault.offer(
            Fix::new(effect, "kept the extra keys unchecked", [remove(at), set(ptr![PRESERVE], true)]).retyping(),
        );
    } else {
        fault.remove(effect);
    }
}
