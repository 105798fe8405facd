use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::StrictListTypes;
use crdfix_schema::keywords::LIST_TYPE;
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Triggers, ptr};

use crate::rule::patch::{relocate, set};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "unique-items",
    summary: "Replaces `uniqueItems` with the list type `set`",
    releases: "all; a set refuses duplicates from 1.18",
    errors: &["uniqueItems cannot be set to true since the runtime complexity becomes quadratic"],
    details: "A list of scalars in a structural schema becomes a set, which refuses the same duplicates; server-side \
        apply then merges the list instead of replacing it. Elsewhere the check is given up.",
    example: Example::field("--target 1.34", "type: array\nuniqueItems: true\nitems: {type: string}\n"),
    checks: &[Check::Node(Phase::Restrictions, Triggers::of(&["uniqueItems"]), check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    if !node.flag("uniqueItems") {
        return;
    }
    let fault = faults.rejects(ptr!["uniqueItems"], "`uniqueItems` cannot be true");
    let has_sets = context.is_structural && context.target.all(StrictListTypes) && node["type"] == "array";
    let holds_scalars =
        !Types::declared(&node["items"]).meets(Types::ARRAY | Types::OBJECT) && !node["items"].flag("nullable");
    match node.text(LIST_TYPE) {
        Some("set" | "map") if has_sets => fault.remove(Same),
        None if has_sets && holds_scalars => {
            fault.fix(
                Same,
                "made the list a set",
                [relocate(ptr!["uniqueItems"], ptr![LIST_TYPE]), set(ptr![LIST_TYPE], "set")],
            );
        }
        _ => fault.remove(Looser),
    }
}
