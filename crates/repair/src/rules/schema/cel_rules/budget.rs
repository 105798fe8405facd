//! What all the rules of one schema cost together.

use crdfix_cel::{self as cel, Type};
use crdfix_interface::Effect::{Looser, Lossy, Same};
use crdfix_release::Capability::Cel;
use crdfix_release::{Release, Releases};
use crdfix_schema::keywords::{ADDITIONAL, INT_OR_STRING, VALIDATIONS};
use crdfix_schema::{ChildPointer, Crd, Node, Position, ReadFields, Root, Trail, any_schema, children_mut, each_node};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::{entries_of, releases_with_cel};
use crate::rule::patch::remove;
use crate::rule::{Context, Faults, quoted};

/// A rule or a `messageExpression`, with what it is charged.
struct Expression {
    cost: u64,
    /// What to remove to be rid of it.
    at: PointerBuf,
    /// The text of a rule; `None` for a message.
    rule: Option<String>,
}

/// The rules of one node come last to first, each after its message, so that they can be removed in this order.
fn expressions(root: &Root, release: Release) -> Vec<Expression> {
    let mut found = Vec::new();
    each_node(&Node::new(root.schema, Position::root(root.with_status), &Trail::Root(&root.pointer)), &mut |node| {
        for entry in entries_of(node) {
            let compiled = |key, wanted| {
                cel::compile(&cel::parse(entry.value.text(key)?).ok()?, entry.scope(), release, &wanted).ok()
            };
            let at = node.trail.pointer().concat(&entry.at);
            if let Some(message) = compiled("messageExpression", Type::String) {
                found.push(Expression { cost: message.cost, at: at.at("messageExpression"), rule: None });
            }
            if let Some(rule) = compiled("rule", Type::Bool) {
                found.push(Expression { cost: rule.charged, at, rule: Some(entry.rule().to_owned()) });
            }
        }
    });
    found
}

fn total(expressions: &[Expression]) -> u64 {
    expressions.iter().fold(0, |sum, expression| sum.saturating_add(expression.cost))
}

/// The expressions that must go for the rest to fit, in their own order. Messages go before rules, and dear ones before
/// cheap ones.
fn to_give_up(expressions: &[Expression]) -> impl Iterator<Item = &Expression> {
    const CHEAP_MESSAGE: u64 = cel::SCHEMA_BUDGET / 1000;
    let mut candidates: Vec<_> = expressions.iter().enumerate().collect();
    candidates.retain(|(_, expression)| expression.rule.is_some() || expression.cost > CHEAP_MESSAGE);
    candidates.sort_by_key(|(_, expression)| (expression.rule.is_some(), std::cmp::Reverse(expression.cost)));
    let (mut left, mut chosen) = (total(expressions), Vec::new());
    for (index, expression) in candidates {
        if left <= cel::SCHEMA_BUDGET {
            break;
        }
        left = left.saturating_sub(expression.cost);
        chosen.push(index);
    }
    chosen.sort_unstable();
    chosen.into_iter().map(|index| &expressions[index])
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

/// Gives each list, map and string a bound of at most `most`.
fn bound_all(schema: &mut Value, most: u64) {
    let keyword = match schema.text("type") {
        Some("array") => Some("maxItems"),
        Some("object") => schema.has(ADDITIONAL).then_some("maxProperties"),
        name => (name == Some("string") || schema.flag(INT_OR_STRING)).then_some("maxLength"),
    };
    if let Some(keyword) = keyword {
        schema[keyword] = schema.count(keyword).map_or(most, |written| written.min(most)).into();
    }
    children_mut(schema, |_, child| bound_all(child, most));
}

fn advice(root: &Root, target: Releases) -> String {
    let fitting = cel::largest_bound(|most| {
        let mut schema = root.schema.clone();
        bound_all(&mut schema, most);
        let bounded = Root { schema: &schema, pointer: root.pointer.clone(), ..*root };
        target.iter().all(|release| total(&expressions(&bounded, release)) <= cel::SCHEMA_BUDGET).then_some(())
    });
    match fitting {
        Some((most, ())) => {
            format!("they fit if no `maxItems`, `maxProperties` or `maxLength` is missing or above {most}")
        }
        None => "simplify them, since no bound makes them fit".to_owned(),
    }
}

pub(super) fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    for root in crd.roots().iter().filter(|root| context.target.all(Cel) && has_many_expressions(root.schema)) {
        let over = context
            .target
            .iter()
            .map(|release| (release, expressions(root, release)))
            .find(|(_, found)| total(found) > cel::SCHEMA_BUDGET);
        let Some((release, found)) = over else { continue };
        let is_authors = context.retyped.at_or_below(&root.pointer).is_empty()
            && releases_with_cel().all(|other| total(&expressions(root, other)) > cel::SCHEMA_BUDGET);
        let problem = format!(
            "the rules of this schema have an estimated cost {} together, over the budget of {}; {}",
            total(&found),
            cel::SCHEMA_BUDGET,
            advice(root, context.target)
        );
        for Expression { at, rule, .. } in to_give_up(&found) {
            let fault = faults
                .rejects(if rule.is_some() { at.at("rule") } else { at.clone() }, &problem)
                .on(Releases::only(release));
            match rule {
                Some(rule) => fault.fix(
                    if is_authors { Lossy } else { Looser },
                    format!("dropped the rule {}", quoted(rule)),
                    [remove(at.clone())],
                ),
                None => fault.remove(Same),
            }
        }
    }
}
