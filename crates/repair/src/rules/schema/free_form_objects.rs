use crdfix_interface::Effect::{Looser, Same};
use crdfix_schema::edit::is_bare_object;
use crdfix_schema::keywords::{ADDITIONAL, INT_OR_STRING, JUNCTORS, PRESERVE};
use crdfix_schema::{Meta, Node, ReadFields, Step, Trail, Triggers, ptr};

use crate::rule::patch::keep_fields;
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};
use crate::rules::shared::data::{keep_allowed_data, keep_others};

pub const RULE: Rule = Rule {
    name: "free-form-objects",
    summary: "Keeps the data of free-form objects, or warns that a server empties them",
    releases: "schemas that prune, from 1.15",
    errors: &["strict decoding error: unknown field \"spec.options.log.level\""],
    details: "In JSON Schema, an object without properties or with `additionalProperties: true` holds any data, as \
        pydantic's `dict[str, Any]` does. Kubernetes empties the first, and the objects inside the second. In a CRD that \
        uses JSON Schema, such as `$ref`, `const` or a list of types, they get `x-kubernetes-preserve-unknown-fields`, and \
        each field that only a check names is declared, unless you pass `--prune`.\n\n\
        In any other CRD this is a hazard. An object that has a description, and one that does not speak of free \
        data, is taken to be empty on purpose. So are `spec`, `status`, `emptyDir` and `selfSigned`.",
    example: Example::field(
        "--target 1.34",
        "type: object\nproperties:\n  name: {type: [string, \"null\"]}\n  options: {type: object, additionalProperties: true}\n",
    ),
    checks: &[
        Check::Node(Phase::KeptData, OBJECTS.or(Triggers::of(&JUNCTORS)).or(Triggers::of(&["enum"])), keep_data),
        Check::Node(Phase::Hazards, OBJECTS, check_hazard),
    ],
};

const OBJECTS: Triggers = Triggers::OBJECT.or(Triggers::of(&[ADDITIONAL]));

const WORDS_FOR_FREE_DATA: [&str; 10] = [
    "arbitrary",
    "free-form",
    "free form",
    "freeform",
    "unstructured",
    "raw ",
    "any json",
    "any valid",
    "key-value",
    "map of",
];

fn is_pruned(node: &Node) -> bool {
    !node.position.in_junctor && node.position.meta == Meta::Outside && !node.flag(INT_OR_STRING)
}

fn keep_data(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.keeps_free_form || !is_pruned(node) {
        return;
    }
    let mut schema = node.value.clone();
    let declares_nothing = node["type"] == "object" && !node.has_members("properties") && !node.has(ADDITIONAL);
    if node[ADDITIONAL] == true || declares_nothing {
        keep_others(&mut schema);
    }
    keep_allowed_data(&mut schema, node, node.position.is_root());
    if schema != *node.value {
        let fault = faults.needs_change(ptr![], "a server would prune data that this schema allows");
        let action = "marked or declared what keeps it; --prune leaves this out";
        fault.offer(Fix::rewriting(context.honouring(Looser), action, node, &schema));
        fault.fix(Same, "left it, as a server has always pruned here", []);
    }
}

fn check_hazard(node: &Node, context: &Context, faults: &mut Faults) {
    let is_bare = !node.has("properties") && is_bare_object(node);
    let is_emptied = (is_bare && !node.position.in_marked_list) || (node[ADDITIONAL] == true && !node.flag(PRESERVE));
    if !is_emptied || !context.prunes || context.keeps_unknown || context.options.prune || !is_pruned(node) {
        return;
    }
    let speaks_of_data = |text: &str| WORDS_FOR_FREE_DATA.iter().any(|words| text.to_lowercase().contains(words));
    let is_known = matches!(
        node.trail,
        Trail::Root(_) | Trail::Inside(_, Step::Property("spec" | "status" | "metadata" | "emptyDir" | "selfSigned"))
    );
    let is_empty_on_purpose =
        is_known || node.count("maxProperties") == Some(0) || !node.text("description").is_none_or(speaks_of_data);
    if !(is_bare && is_empty_on_purpose) {
        let problem =
            if is_bare { "a server empties this object" } else { "a server empties the objects inside this one" };
        let fault = faults.hazard(ptr![], problem, &format!("add `{PRESERVE}: true`"));
        fault.fix(Looser, "marked it to keep its data", keep_fields(node, &ptr![]));
    }
}
