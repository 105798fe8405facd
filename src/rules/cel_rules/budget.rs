//! What all the rules of one schema cost together.

use super::*;
use crate::crd::node::{Position, Trail, any_schema, each_node};

/// The cost of each rule and `messageExpression`, with the place to remove and the rule's text if it is one.
fn costs(root: &Root, release: Release) -> Vec<(u64, PointerBuf, Option<String>)> {
    let mut costs = Vec::new();
    each_node(&Node::new(root.schema, Position::root(root.with_status), &Trail::Root(&root.pointer)), &mut |node| {
        for entry in entries_of(node) {
            let compiled = |key, wanted| {
                cel::compile(&cel::parse(entry.value.text(key)?).ok()?, entry.scope(), release, &wanted).ok()
            };
            let at = node.trail.pointer().concat(&entry.at);
            costs.extend(
                compiled("messageExpression", Type::String)
                    .map(|message| (message.cost, at.at("messageExpression"), None)),
            );
            costs.extend(compiled("rule", Type::Bool).map(|rule| (rule.charged, at, Some(entry.rule().to_owned()))));
        }
    });
    costs
}

fn total(costs: &[(u64, PointerBuf, Option<String>)]) -> u64 {
    costs.iter().fold(0, |sum, (cost, ..)| sum.saturating_add(*cost))
}

/// Whether a schema has enough expressions to pass the budget of all without one passing its own.
fn has_many_expressions(schema: &Value) -> bool {
    let count = std::cell::Cell::new(0);
    any_schema(schema, &|schema| {
        count.set(
            count.get()
                + schema
                    .list(VALIDATIONS)
                    .iter()
                    .map(|entry| 1 + u64::from(entry.has("messageExpression")))
                    .sum::<u64>(),
        );
        count.get() * cel::EXPRESSION_BUDGET > cel::SCHEMA_BUDGET
    })
}

pub(super) fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    for root in crd.roots().iter().filter(|root| context.target.all(Cel) && has_many_expressions(root.schema)) {
        let over = context
            .target
            .releases()
            .map(|release| (release, costs(root, release)))
            .find(|(_, costs)| total(costs) > cel::SCHEMA_BUDGET);
        let Some((release, found)) = over else { continue };
        let is_authors = context.retyped_below(&root.pointer).is_empty()
            && releases_with_cel().all(|other| total(&costs(root, other)) > cel::SCHEMA_BUDGET);
        let problem = format!(
            "the rules of this schema have an estimated cost {} together, over the budget of {}; add or lower `maxItems` and `maxLength`",
            total(&found),
            cel::SCHEMA_BUDGET
        );
        // Messages go before rules, and dear ones before cheap ones.
        let mut order: Vec<_> = (0..found.len())
            .filter(|&index| found[index].2.is_some() || found[index].0 > cel::SCHEMA_BUDGET / 1000)
            .collect();
        order.sort_by_key(|&index| (found[index].2.is_some(), std::cmp::Reverse(found[index].0)));
        let mut left = total(&found);
        order.retain(|&index| {
            let rest = left.saturating_sub(found[index].0);
            left > cel::SCHEMA_BUDGET && std::mem::replace(&mut left, rest) > 0
        });
        // In the order found, the rules of a node go last to first.
        order.sort_unstable();
        for (_, at, rule) in order.into_iter().map(|index| &found[index]) {
            let fault = faults
                .rejects(if rule.is_some() { at.at("rule") } else { at.clone() }, &problem)
                .on(crate::Target::only(release));
            match rule {
                Some(rule) => fault.repair(
                    if is_authors { Lossy } else { Looser },
                    format!("dropped the rule {}", quoted(rule)),
                    [remove(at.clone())],
                ),
                None => fault.remove(Same),
            }
        }
    }
}
