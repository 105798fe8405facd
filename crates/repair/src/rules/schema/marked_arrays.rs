use crdfix_interface::Effect::Same;
use crdfix_release::Capability::PublishesBrokenArrays;
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::types::Types;
use crdfix_schema::{ChildPointer, Crd, ReadFields, Trail, children};
use serde_json::Value;

use crate::rule::patch::relocate;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "marked-arrays",
    summary: "Moves `x-kubernetes-preserve-unknown-fields` from an array to its items",
    releases: "1.15 to 1.19.4",
    errors: &["array should have exactly one sub-item"],
    details: "These servers take the CRD, and then publish the array without `items`. kubectl cannot read that, and \
        fails for every file, even unrelated ones. On the items, the mark keeps the same data.",
    example: Example::field(
        "--target 1.16",
        "type: array\nx-kubernetes-preserve-unknown-fields: true\nitems:\n  type: object\n",
    ),
    checks: &[Check::Crd(Phase::Publication, check)],
};

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    if context.target.any(PublishesBrokenArrays) {
        crd.roots().iter().for_each(|root| visit(root.schema, &Trail::Root(&root.pointer), faults));
    }
}

fn visit(schema: &Value, trail: &Trail, faults: &mut Faults) {
    // Nothing below a nullable or marked schema is published.
    if schema.flag("nullable") {
        return;
    }
    if schema.flag(PRESERVE) {
        if let Some(items) = schema.schema("items").filter(|_| schema["type"] == "array") {
            let at = trail.pointer();
            let (from, to) = (at.at(PRESERVE), at.at("items").at(PRESERVE));
            let may_hold_fields = Types::declared(items).meets(Types::OBJECT | Types::ARRAY);
            let fault = faults.needs_change(from.clone(), "a marked array breaks kubectl for the whole cluster");
            match may_hold_fields && !items.flag(PRESERVE) {
                true => fault.fix(Same, "moved the mark to the items", [relocate(from, to)]),
                false => fault.remove(Same),
            }
        }
        return;
    }
    children(schema, |step, child| {
        if !step.is_junctor() {
            visit(child, &Trail::Inside(trail, step), faults);
        }
    });
}
