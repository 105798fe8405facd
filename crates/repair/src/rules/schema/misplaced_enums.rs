use crdfix_interface::Effect::Looser;
use crdfix_schema::keywords::ADDITIONAL;
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Triggers, ptr};

use crate::rule::patch::{relocate, remove};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "misplaced-enums",
    summary: "Warns of an `enum` on a list or a map that is meant for its members",
    releases: "all",
    errors: &["Unsupported value: []"],
    details: "This is a hazard. The list is compared with each member of the `enum` as a whole, so every list is \
        refused. controller-gen writes this for an `Enum` marker on a slice. The fix moves the `enum` to the items.",
    example: Example::field(
        "--target 1.34 --fix misplaced-enums",
        "type: array\nitems:\n  type: string\nenum: [rose, tulip]\n",
    ),
    // Before the defaults, which such an `enum` refuses too.
    checks: &[Check::Node(Phase::Restrictions, Triggers::of(&["enum"]), check)],
};

fn check(node: &Node, _: &Context, faults: &mut Faults) {
    let (keyword, noun) = match node.text("type") {
        Some("array") => ("items", "list"),
        Some("object") => (ADDITIONAL, "map"),
        _ => return,
    };
    let members = Types::union(node.list("enum").iter().map(Types::of_value));
    let inner = node.schema(keyword).filter(|inner| Types::declared(inner).meets(members));
    if let Some(inner) = inner.filter(|_| !members.meets(Types::declared(node))) {
        let fault = faults.hazard(
            ptr!["enum"],
            format!("this `enum` refuses every {noun}"),
            &format!("move it to `{keyword}`"),
        );
        let edit = if inner.has_nonzero("enum") {
            remove(ptr!["enum"])
        } else {
            relocate(ptr!["enum"], ptr![keyword, "enum"])
        };
        fault.fix(Looser, format!("left the members to `{keyword}`"), [edit]);
    }
}
