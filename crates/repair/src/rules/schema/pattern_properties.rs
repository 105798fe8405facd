use crdfix_cel as cel;
use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_schema::dialect::{as_schema, takes_everything};
use crdfix_schema::edit::take;
use crdfix_schema::keywords::ADDITIONAL;
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Triggers, ptr};
use serde_json::json;

use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};
use crate::rules::shared::data::keep_others;
use crate::rules::shared::untyped::union_of;
use crate::rules::shared::{add_cel_rule, keys};

pub const RULE: Rule = Rule {
    name: "pattern-properties",
    summary: "Turns `patternProperties` and `propertyNames` into a map, with CEL rules for its keys",
    releases: "all",
    errors: &["patternProperties is not supported"],
    details: "An object whose keys have their schemas by pattern becomes a map of the same values. From 1.25, CEL rules \
        keep the checks of the keys, if the values have a type for CEL and the rules fit the budget. Where nothing is said \
        of the keys that match no pattern, they get the same schema, which is stricter. Any other object keeps the \
        fields that the patterns described, unchecked: removing the keyword alone would have them pruned.",
    example: Example::field(
        "--target 1.34",
        "type: object\npatternProperties:\n  ^x-: {type: string}\nadditionalProperties: false\n",
    ),
    checks: &[
        Check::Node(Phase::Collections, Triggers::of(&["patternProperties"]), check_patterns),
        Check::Node(Phase::Collections, Triggers::IRREGULAR, check_names),
    ],
};

fn check_patterns<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    if node.has_members("patternProperties") {
        keys::offer_fixes(
            node,
            context,
            faults.rejects(ptr!["patternProperties"], "`patternProperties` is not supported"),
        );
    }
}

fn check_names(node: &Node, context: &Context, faults: &mut Faults) {
    let is_unsettled = node.has_members("patternProperties")
        || (node.has_members("properties") && node.schema(ADDITIONAL).is_some() && !node.position.in_junctor);
    let Some(written) = node.field("propertyNames").filter(|_| !is_unsettled) else { return };
    let fault = faults.drops(ptr!["propertyNames"], "there is no `propertyNames`");
    let (mut schema, names) = (node.value.clone(), as_schema(written).unwrap_or(json!({})));
    take(&mut schema, "propertyNames");
    if !Types::declared(node).meets(Types::OBJECT) {
        return fault.remove(Same);
    }
    let mut unchecked = schema.clone();
    if !node.has(ADDITIONAL) && node.position.in_junctor {
        unchecked[ADDITIONAL] = true.into();
    } else if !node.has(ADDITIONAL) && context.prunes {
        keep_others(&mut unchecked);
    }
    let holds = cel::holds_of("key", &names, &json!({"type": "string"}));
    if takes_everything(&names) || holds.as_deref() == Some("true") {
        // A server that dropped the keyword has pruned the fields that are now kept.
        let effect = if unchecked != schema && context.source_prunes { context.honouring(Looser) } else { Same };
        return fault.offer(Fix::rewriting(effect, "removed it, as every key passes it", node, &unchecked));
    }
    if let Some(values) = node.schema(ADDITIONAL) {
        schema[ADDITIONAL] = union_of(std::slice::from_ref(values), context);
        let rule = holds.map(|holds| format!("self.all(key, {holds})"));
        if add_cel_rule(rule, "has a key that this map does not allow", &mut schema, &node.position, context) {
            fault.offer(Fix::rewriting(context.honouring(Stricter), "kept it as a CEL rule", node, &schema).retyping());
        }
    }
    fault.offer(Fix::rewriting(Looser, "removed it, so the keys go unchecked", node, &unchecked));
}
