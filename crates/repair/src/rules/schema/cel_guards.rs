use crdfix_cel as cel;
use crdfix_interface::Effect::Looser;
use crdfix_release::Capability::Cel;
use crdfix_schema::keywords::VALIDATIONS;
use crdfix_schema::{Node, ReadFields, Triggers, ptr};

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "cel-guards",
    summary: "Warns of a CEL rule that reads an optional field without `has`",
    releases: "1.25 and later",
    errors: &["no such key"],
    details: "This is a hazard. Reading a field that is absent is an error, so the rule refuses each resource without \
        it. The warning is left out where a rule of the same schema tests for the field, and where the rule may \
        be meant to demand it, as in `self.a > 0 || self.b > 0`. The fix lets the test that reads the field pass when it is absent.",
    example: Example::field(
        "--target 1.34 --fix cel-guards",
        "type: object\nproperties:\n  size: {type: integer}\nx-kubernetes-validations:\n- rule: self.size != 13\n",
    ),
    checks: &[Check::Node(Phase::Hazards, Triggers::of(&[VALIDATIONS]), check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.target.all(Cel) || node.position.in_junctor || node.position.under_untyped {
        return;
    }
    let rules = node.list(VALIDATIONS).iter().map(|entry| cel::parse(entry.text("rule")?).ok()).collect::<Vec<_>>();
    let tested = cel::tested_fields(rules.iter().flatten());
    for (index, rule) in rules.iter().enumerate() {
        let Some(cel::Guarded { rule, field }) = rule.as_ref().and_then(|rule| cel::guarded(rule, node, &tested))
        else {
            continue;
        };
        let (at, rule) = (ptr![VALIDATIONS, index, "rule"], rule.to_string());
        let problem = format!("this rule fails with \"no such key\" where the optional {} is absent", quoted(&field));
        let fault = faults.hazard(at.clone(), problem, "require the field, or test for it with `has`");
        fault.fix(Looser, format!("rewrote it as {}", quoted(&rule)), [set(at, rule)]);
    }
}
