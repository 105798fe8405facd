//! `contains`, with `minContains` and `maxContains`.

use crdfix_cel as cel;
use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_schema::dialect::as_schema;
use crdfix_schema::edit::{conjoin, take};
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Step, children, ptr};
use serde_json::{Value, json};

use crate::rule::{Context, Faults, Fix};
use crate::rules::shared::add_cel_rule;

const KEYWORDS: [&str; 3] = ["contains", "minContains", "maxContains"];

/// Takes the lists in which every item fails a schema.
pub(super) fn no_item(wanted: &Value, holder: &Value) -> Value {
    match holder["type"] == "array" && !holder.flag("nullable") {
        true => json!({"items": {"not": wanted}}),
        false => json!({"type": "array", "items": {"not": wanted}}),
    }
}

fn names_undeclared(branch: &Value, declared: &Value) -> bool {
    let mut is_found = false;
    children(branch, |step, child| {
        let outer = step.declaration(declared).unwrap_or(declared);
        is_found |= (matches!(step, Step::Property(_)) && !outer.is_object()) || names_undeclared(child, outer);
    });
    is_found
}

pub(super) fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let Some(keyword) = KEYWORDS.into_iter().find(|keyword| node.has(keyword) && !node["items"].is_array()) else {
        return;
    };
    let (fault, mut rest) = (faults.drops(ptr![keyword], format!("there is no `{keyword}`")), node.value.clone());
    KEYWORDS.iter().for_each(|keyword| drop(take(&mut rest, keyword)));
    let Some(wanted) = as_schema(&node["contains"]).filter(|_| Types::declared(node).meets(Types::ARRAY)) else {
        return fault.offer(Fix::rewriting(Same, "removed it", node, &rest));
    };
    let (least, most) = (node.count("minContains").unwrap_or(1), node.count("maxContains"));
    // A choice that every value passes still has its fields declared.
    let mut idle = rest.clone();
    conjoin(&mut idle, "anyOf", json!([{}, {"items": wanted}]));
    if (least, most) == (0, None) {
        return fault.offer(Fix::rewriting(Same, "removed it, as every list passes it", node, &idle));
    }

    let mut ruled = if names_undeclared(&wanted, &node["items"]) { idle.clone() } else { rest.clone() };
    let enforced = context.honouring(Stricter);
    let rule = cel::holds_of("item", &wanted, &node["items"]).map(|holds| match (least, most) {
        (1, None) => format!("self.exists(item, {holds})"),
        (_, None) => format!("self.filter(item, {holds}).size() >= {least}"),
        (0, Some(most)) => format!("self.filter(item, {holds}).size() <= {most}"),
        (_, Some(most)) => {
            format!("[self.filter(item, {holds}).size()].all(count, count >= {least} && count <= {most})")
        }
    });
    let count = most.map_or(format!("at least {least}"), |most| format!("{least} to {most}"));
    let message = format!("must contain {count} of the items that its schema asks for");
    if add_cel_rule(rule, &message, &mut ruled, &node.position, context) {
        fault.offer(Fix::rewriting(enforced, "kept it as a CEL rule", node, &ruled).retyping());
    } else if least > 0 {
        conjoin(&mut rest, "not", no_item(&wanted, node));
        let is_exact = (least, most) == (1, None);
        if !is_exact {
            conjoin(&mut rest, "minItems", least.into());
        }
        let action =
            if is_exact { "said the same with `not`" } else { "demanded one such item, and gave up the count" };
        fault.offer(Fix::rewriting(if is_exact { enforced } else { Looser }, action, node, &rest));
    }
    fault.offer(Fix::rewriting(Looser, "removed its check, and kept the fields that it described", node, &idle));
}
