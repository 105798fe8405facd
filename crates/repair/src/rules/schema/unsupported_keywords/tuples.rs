//! Lists with a schema for each position.

use crdfix_cel as cel;
use crdfix_interface::Effect::{Looser, Lossy, Same, Stricter};
use crdfix_schema::dialect::{Dialect, as_schema, takes_everything};
use crdfix_schema::edit::{conjoin, take};
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::{Node, ReadFields, Step, children, ptr};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::contains::no_item;
use crate::rule::difference::difference;
use crate::rule::patch::{relocate, set};
use crate::rule::{Context, Faults, Fix, Harm, Problem};
use crate::rules::shared::add_cel_rule;
use crate::rules::shared::data::keep_all_fields;
use crate::rules::shared::untyped::union_of;

/// Beside `prefixItems`, `items` is about the rest only. The older spelling of that is repaired later.
pub(super) fn respell(node: &Node, context: &Context, faults: &mut Faults) {
    let prefix = node.list("prefixItems");
    if prefix.is_empty() {
        return;
    }
    let (at, problem) = (ptr!["prefixItems"], "there is no `prefixItems`");
    let rest = match node.has("items") {
        true => Some(relocate(ptr!["items"], ptr!["additionalItems"])),
        false => (!node.has("unevaluatedItems")).then(|| set(ptr!["additionalItems"], true)),
    };
    let patch = rest.into_iter().chain([relocate(at.clone(), ptr!["items"])]);
    if context.dialect == Dialect::JsonSchema {
        return faults.step(at, problem, patch);
    }
    // A server may have taken the list without the keyword, and held every item to `items`.
    let fault = faults.drops(at, problem);
    if prefix.iter().all(|member| *member == node["items"]) {
        return fault.remove(Same);
    }
    let mut enforced = Fix::new(Stricter, "held the first items to it", patch);
    if let Some(items) = node.schema("items").filter(|items| !takes_everything(items)) {
        // If there can be no later items, `items` goes, and with it the fields that only it declares.
        let goes = node.count("maxItems").is_some_and(|most| most as usize <= prefix.len());
        let (effect, action) = match goes && context.source_prunes && prefix.iter().any(|it| keeps_more(items, it)) {
            true => (Lossy, "removed it, so the fields that only it declares are dropped"),
            false => (Looser, "no longer held the first items to it"),
        };
        let freed = Problem::new(
            Harm::NeedsChange,
            ptr!["items"],
            "beside `prefixItems`, `items` is about the later items only",
        );
        enforced = enforced.also(freed, effect, action);
    }
    fault.offer(enforced);
    fault.remove(Looser);
}

/// Whether `other` may prune a field that `schema` keeps.
fn keeps_more(schema: &Value, other: &Value) -> bool {
    let mut is_found = schema.flag(PRESERVE) && schema != other;
    children(schema, |step, child| {
        let Some(counterpart) = step.declaration(other) else { return };
        let is_lost = matches!(step, Step::Property(_) | Step::Values) && !counterpart.is_object();
        is_found |= is_lost || keeps_more(child, counterpart);
    });
    is_found
}

struct Tuple<'a> {
    node: &'a Node<'a>,
    /// Those that a list can reach.
    members: Vec<Value>,
    /// The schema of the further items, if there can be any.
    rest: Option<Value>,
    /// The node without the tuple.
    plain: Value,
}

pub(super) fn check<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    let written = node.list("items");
    if written.is_empty() {
        return;
    }
    let fault = faults.rejects(ptr!["items"], "there is no schema for each position of a list");
    let (mut plain, rest) = (node.value.clone(), node.field("additionalItems"));
    take(&mut plain, "additionalItems");
    let mut most = node.count("maxItems").map_or(usize::MAX, |most| most as usize);
    if rest == Some(&Value::Bool(false)) && most > written.len() {
        (most, plain["maxItems"]) = (written.len(), written.len().into());
    }
    let schema = |member| as_schema(member).unwrap_or(json!({}));
    let members = Vec::from_iter(written.iter().take(most.max(1)).map(schema));
    let tuple = Tuple { node, members, rest: (most > written.len()).then(|| schema(&node["additionalItems"])), plain };
    let is_uniform = tuple.members.iter().all(|member| *member == tuple.members[0]);
    if is_uniform && tuple.rest.as_ref().is_none_or(|rest| *rest == tuple.members[0]) {
        return fault.offer(tuple.with_first(Same, "used the schema that its members share"));
    } else if is_uniform && rest.is_none() && !node.position.in_junctor {
        // It is a common slip to write the schema of all items as a list.
        let (action, mut guessed) = ("used the schema of its members for every item", tuple.plain.clone());
        guessed["items"] = tuple.members[0].clone();
        keep_all_fields(&mut guessed["items"]);
        fault.offer(match context.keeps_free_form && guessed["items"] != tuple.members[0] {
            true => Fix::rewriting(Stricter, action, node, &guessed).retyping(),
            false => tuple.with_first(Stricter, action),
        });
    }
    fault.offer_lazily(move || tuple.with_union(context));
}

impl Tuple<'_> {
    fn with_first(&self, effect: crdfix_interface::Effect, action: &str) -> Fix {
        let mut patch = difference(self.node, &self.plain, &ptr![]);
        patch.push(match self.node["items"][0].is_object() {
            true => relocate(ptr!["items", 0usize], ptr!["items"]),
            false => set(ptr!["items"], self.members[0].clone()),
        });
        Fix::new(effect, action, patch).retyping()
    }

    fn with_union(&self, context: &Context) -> Fix {
        let kinds = Vec::from_iter(IndexSet::<_>::from_iter(self.members.iter().chain(&self.rest).cloned()));
        let (mut schema, least) = (self.plain.clone(), self.node.count("minItems").unwrap_or(0) as usize);
        schema["items"] = union_of(&kinds, context);
        let (items, mut is_exact) = (schema["items"].clone(), true);
        for (index, member) in self.members.iter().enumerate().filter(|(_, member)| !takes_everything(member)) {
            let rule = cel::holds_of(&format!("self[{index}]"), member, &items);
            let rule =
                rule.map(|holds| if holds == "true" { holds } else { format!("size(self) <= {index} || {holds}") });
            let message = format!("item {index} does not fit its position");
            if !add_cel_rule(rule, &message, &mut schema, &self.node.position, context) {
                is_exact = false;
                match no_item(member, self.node) {
                    none if index < least => conjoin(&mut schema, "not", none),
                    none => conjoin(&mut schema, "anyOf", json!([{"maxItems": index}, {"not": none}])),
                }
            }
        }
        // No rule can count positions in a loop, before the macros with two variables.
        let is_implied =
            |rest: &Value| takes_everything(rest) || cel::holds_of("self", rest, &items).is_some_and(|it| it == "true");
        let (effect, action) = match is_exact && self.rest.as_ref().is_none_or(is_implied) {
            true => (Same, "gave the items one schema, and kept the positions as CEL rules"),
            false => (Looser, "gave the items one schema, and gave up the check of their positions"),
        };
        Fix::rewriting(effect, action, self.node, &schema).retyping()
    }
}
