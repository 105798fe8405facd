//! `if`, `then` and `else`, and the three spellings of a dependency. Each is an implication, which `anyOf` can say.

use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_schema::dialect::{as_schema, takes_everything};
use crdfix_schema::edit::{conjoin, take};
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, ptr};
use serde_json::{Value, json};

use crate::rule::{Context, Faults, Fix};

pub(super) fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let keywords = ["dependencies", "dependentRequired", "dependentSchemas", "if", "then", "else"];
    let Some(keyword) = keywords.into_iter().find(|keyword| node.has(keyword)) else { return };
    let (removed, choices) = match keyword.starts_with("depend") {
        true => (&[keyword][..], dependencies(node, keyword)),
        false => (&keywords[3..], branches(node)),
    };
    let with = |choices: Vec<Value>| {
        let mut schema = node.value.clone();
        removed.iter().for_each(|keyword| drop(take(&mut schema, keyword)));
        choices.into_iter().for_each(|choice| conjoin(&mut schema, "anyOf", choice));
        schema
    };
    if keyword == "dependencies" {
        let fault = faults.rejects(ptr![keyword], "`dependencies` is not supported");
        return fault.offer(Fix::rewriting(Same, "said the same with `anyOf`", node, &with(choices)));
    }
    let fault = faults.drops(ptr![keyword], format!("there is no `{keyword}`"));
    let effect = if choices.is_empty() { Same } else { context.honouring(Stricter) };
    fault.offer(Fix::rewriting(effect, "said the same with `anyOf`", node, &with(choices.clone())));
    // A choice that every value passes still has its fields declared.
    let idle = choices.iter().map(|choice| json!([{}, choice[1]])).collect();
    fault.offer(Fix::rewriting(Looser, "removed its check, and kept the fields that it described", node, &with(idle)));
}

fn dependencies(node: &Node, keyword: &str) -> Vec<Value> {
    let choice = |(name, needs): (&String, &Value)| {
        let then = match needs {
            Value::Array(names) if !names.is_empty() => json!({"required": names}),
            Value::String(name) => json!({"required": [name]}),
            _ => as_schema(needs).filter(|schema| !takes_everything(schema))?,
        };
        // `required` lets every other type pass.
        let present = match Types::declared(node) == Types::OBJECT && !node.flag("nullable") {
            true => json!({"required": [name]}),
            false => json!({"type": "object", "required": [name]}),
        };
        Some(json!([{"not": present}, then]))
    };
    node.members(keyword).filter_map(choice).collect()
}

fn branches(node: &Node) -> Vec<Value> {
    let [test, then, otherwise] = ["if", "then", "else"].map(|keyword| as_schema(&node[keyword]));
    let (unless, when) = match test {
        Some(test) => (json!({"not": test}), test),
        None => (json!({}), json!({})),
    };
    [(unless, then), (when, otherwise)]
        .into_iter()
        .filter_map(|(escape, demand)| Some(json!([escape, demand?])))
        .collect()
}
