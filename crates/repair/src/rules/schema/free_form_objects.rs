use crdfix_interface::Effect::Same;
use crdfix_schema::edit::is_bare_object;
use crdfix_schema::keywords::{ADDITIONAL, INT_OR_STRING};
use crdfix_schema::{Meta, Node, ReadFields, Triggers, ptr};

use crate::rule::patch::keep_fields;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "free-form-objects",
    summary: "Keeps the data of free-form objects in a schema that was written as plain JSON Schema",
    releases: "schemas that prune, from 1.15",
    errors: &["strict decoding error: unknown field \"spec.options.log.level\""],
    details: "In JSON Schema, an object without properties or with `additionalProperties: true` holds any data, as \
        pydantic's `dict[str, Any]` does. Kubernetes empties the first, and the objects inside the second. So they get \
        `x-kubernetes-preserve-unknown-fields`, unless you pass `--prune`.\n\n\
        The rule acts only on a CRD with `$ref`, `prefixItems`, a list of types or the type `null`. No server ever took \
        such a CRD, so nothing relies on its pruning.",
    example: Example::field(
        "--target 1.34",
        "type: object\nproperties:\n  name: {type: [string, \"null\"]}\n  options: {type: object, additionalProperties: true}\n",
    ),
    checks: &[Check::Node(Phase::Marks, Triggers::OBJECT, check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.keeps_free_form
        || node.position.in_junctor
        || node.position.meta != Meta::Outside
        || node.flag(INT_OR_STRING)
    {
        return;
    }
    if node[ADDITIONAL] == true || is_bare_object(node) {
        let patch = keep_fields(node, &ptr![]);
        faults.needs_change(ptr![], "a server would prune the data that this object allows").fix(
            Same,
            "marked the object to keep it; --prune leaves this out",
            patch,
        );
    }
}
