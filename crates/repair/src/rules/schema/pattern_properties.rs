use crdfix_cel as cel;
use crdfix_interface::Effect::{Looser, Same};
use crdfix_schema::edit::{keep_free_form, push, take};
use crdfix_schema::keywords::{ADDITIONAL, PRESERVE, VALIDATIONS};
use crdfix_schema::{Node, ReadFields, Triggers, ptr};
use serde_json::{Value, json};

use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};
use crate::rules::shared::as_cel_rule;

pub const RULE: Rule = Rule {
    name: "pattern-properties",
    summary: "Turns `patternProperties` into a map, with a CEL rule for its keys",
    releases: "all",
    errors: &["patternProperties is not supported"],
    details: "An object that allows only keys that match becomes a map of the same values. From 1.25 a CEL rule keeps \
        the check of the keys, if it fits the budget. Any other object keeps the fields that the patterns described, \
        unchecked: removing the keyword alone would have them pruned.",
    example: Example::field(
        "--target 1.34",
        "type: object\npatternProperties:\n  ^x-: {type: string}\nadditionalProperties: false\n",
    ),
    checks: &[Check::Node(Phase::Dialect, Triggers::of(&["patternProperties"]), check)],
};

fn check<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    if let Some((_, first)) = node.members("patternProperties").next() {
        let fault = faults.rejects(ptr!["patternProperties"], "`patternProperties` is not supported");
        fault.offer_lazily(move || rework(node, first, context));
    }
}

/// `first` is the schema of the first pattern.
fn rework(node: &Node, first: &Value, context: &Context) -> Fix {
    let members: Vec<_> = node.members("patternProperties").collect();
    let matches_all = members.iter().any(|(pattern, _)| matches!(pattern.as_str(), "" | "^" | ".*" | "^.*" | "^.*$"));
    let is_map = !node.has_members("properties") && (matches_all || node[ADDITIONAL] == false);
    let is_uniform = members.iter().all(|(_, values)| *values == first);
    let mut schema = node.value.clone();
    take(&mut schema, "patternProperties");
    take(&mut schema, ADDITIONAL);
    let (mut effect, mut action) = (Looser, "kept its fields without their checks");
    if is_map {
        schema[ADDITIONAL] = if is_uniform {
            first.clone()
        } else {
            json!({"anyOf": members.iter().map(|(_, values)| values).collect::<Vec<_>>()})
        };
        if context.prunes && schema[ADDITIONAL].is_object() {
            keep_free_form(&mut schema[ADDITIONAL], &Value::Null, false);
        }
        let tests: Vec<_> =
            members.iter().map(|(pattern, _)| format!("key.matches({})", cel::quote(pattern))).collect();
        let rule = format!("self.all(key, {})", tests.join(" || "));
        let rule = as_cel_rule(&rule, "every key must match the pattern of this map", &schema, &node.position, context)
            .filter(|_| !matches_all);
        effect = if is_uniform && (matches_all || rule.is_some()) { Same } else { Looser };
        action =
            if rule.is_some() { "made it a map, with a CEL rule for the keys" } else { "made it a map with any keys" };
        rule.into_iter().for_each(|rule| push(&mut schema, VALIDATIONS, rule));
    } else if context.prunes {
        schema[PRESERVE] = true.into();
    }
    Fix::rewriting(effect, action, node, &schema).retyping()
}
