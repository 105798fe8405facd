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
    details: "A list in a structural schema becomes a set, which refuses the same duplicates; server-side \
        apply then merges the list instead of replacing it. Elsewhere, and where its items are nullable, the check is given up.",
    example: Example::field("--target 1.34", "type: array\nuniqueItems: true\nitems: {type: string}\n"),
    checks: &[Check::Node(Phase::Collections, Triggers::of(&["uniqueItems"]), check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    if !node.flag("uniqueItems") || node["items"].is_array() {
        return;
    }
    let fault = faults.rejects(ptr!["uniqueItems"], "`uniqueItems` cannot be true");
    let has_sets = context.is_structural && context.target.all(StrictListTypes) && node["type"] == "array";
    let items = &node["items"];
    let is_nullable = items.flag("nullable") || (context.takes_null(items) && Types::admitted(items) != Types::ALL);
    match node.text(LIST_TYPE) {
        _ if !Types::declared(node).meets(Types::ARRAY) => fault.remove(Same),
        Some("set" | "map") if has_sets => fault.remove(Same),
        None if has_sets && !is_nullable => {
            fault.fix(
                Same,
                "made the list a set",
                [relocate(ptr!["uniqueItems"], ptr![LIST_TYPE]), set(ptr![LIST_TYPE], "set")],
            );
        }
        _ => fault.remove(Looser),
    }
}
