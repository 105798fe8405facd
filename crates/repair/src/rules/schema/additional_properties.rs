use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::TypedMaps;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, PRESERVE};
use crdfix_schema::{Node, ReadFields, Triggers, ptr};
use serde_json::json;

use crate::rule::patch::{remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};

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
        schema gives way to `x-kubernetes-preserve-unknown-fields`, so that the extra keys are still stored.",
    example: Example::field(
        "--target 1.34",
        "type: object\nproperties:\n  name: {type: string}\nadditionalProperties: {type: string}\n",
    ),
    checks: &[Check::Node(Phase::Restrictions, Triggers::of(&[ADDITIONAL]), check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let (value, at, has_properties) = (&node[ADDITIONAL], ptr![ADDITIONAL], node.has_members("properties"));
    let problem = match context.is_structural {
        // The rule for junctors needs to see which branches are closed.
        true if node.position.in_junctor => return,
        true if node.position.is_root() => "`additionalProperties` cannot stand at the root",
        true if node.flag(EMBEDDED) => "`additionalProperties` cannot stand on an embedded resource",
        _ if value == true => return,
        _ if !context.target.all(TypedMaps) => "`additionalProperties` can only be true",
        _ if has_properties => "`additionalProperties` cannot stand beside `properties`",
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
