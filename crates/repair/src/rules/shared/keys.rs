//! An object whose keys have different schemas, by name or by pattern. A server knows either names or one schema for all.

use crdfix_cel as cel;
use crdfix_gocompat::pattern::{self, Search, TextQuery};
use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_release::Capability::TypedMaps;
use crdfix_schema::dialect::{as_schema, takes_everything, takes_nothing};
use crdfix_schema::edit::{push, take};
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, VALIDATIONS};
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, any_schema, ptr};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::add_cel_rule;
use super::data::{keep_all, keep_all_fields, keep_others, names_fields};
use super::untyped::union_of;
use crate::rule::{Context, Fault, Fix, Harm, Problem};

struct Keyed<'a> {
    node: &'a Node<'a>,
    context: &'a Context<'a>,
    patterns: Vec<(&'a str, Value)>,
    /// The schema of the keys that have no other; `None` if every key matches a pattern.
    rest: Option<Value>,
}

/// A key with a line break is left aside, as authors do.
fn matches_every_key(written: &str) -> bool {
    let (matching, not_matching) = (vec![r"^[^\n]*$".to_owned()], vec![written.to_owned()]);
    TextQuery { matching, not_matching, shortest: 0, longest: 1 << 20 }.search(&mut 0) == Search::Impossible
}

/// For a schema with `patternProperties`, or with `additionalProperties` beside `properties`.
pub fn offer_fixes<'a>(node: &'a Node<'a>, context: &'a Context<'a>, fault: &mut Fault<'a>) {
    let keyed = move || {
        let written = node.members("patternProperties");
        let patterns = Vec::from_iter(written.filter_map(|(key, values)| Some((key.as_str(), as_schema(values)?))));
        let has_rest = !patterns.iter().any(|(pattern, _)| matches_every_key(pattern));
        Keyed { node, context, patterns, rest: has_rest.then(|| as_schema(&node[ADDITIONAL]).unwrap_or(json!({}))) }
    };
    fault.offer_lazily(move || keyed().as_map());
    fault.offer_lazily(move || keyed().unchecked());
}

impl Keyed<'_> {
    fn without_keywords(&self) -> Value {
        let mut schema = self.node.value.clone();
        take(&mut schema, "patternProperties");
        take(&mut schema, ADDITIONAL);
        schema
    }

    fn as_map(&self) -> Option<Fix> {
        let (node, context) = (self.node, self.context);
        let is_open = self.rest.as_ref().is_some_and(takes_everything);
        // pydantic means the pattern for all keys, and does not say so.
        let is_guess = is_open && !node.has(ADDITIONAL) && !node.position.in_junctor && !node.has_members("properties");
        if node.position.is_root() || node.flag(EMBEDDED) || !context.target.all(TypedMaps) || (is_open && !is_guess) {
            return None;
        }
        let rest = self.rest.iter().filter(|_| !is_open);
        let all = self
            .patterns
            .iter()
            .map(|(_, values)| values)
            .chain(rest)
            .chain(node.members("properties").map(|(_, it)| it));
        let kinds = Vec::from_iter(IndexSet::<_>::from_iter(
            all.filter(|it| !takes_nothing(it) || context.takes_null(it)).cloned(),
        ));
        // Under `not`, a pattern that forbids its keys asks for one of them, so they must be kept.
        if kinds.is_empty() && node.position.in_junctor && !self.patterns.is_empty() {
            return None;
        }
        let mut schema = self.without_keywords();
        schema[ADDITIONAL] = if kinds.is_empty() { json!({"not": {}}) } else { union_of(&kinds, context) };
        if is_guess && context.prunes {
            keep_all_fields(&mut schema[ADDITIONAL]);
        }
        let named = take(&mut schema, "properties").filter(|_| node.has_members("properties"));
        let has_names = named.is_some();
        named.into_iter().for_each(|named| push(&mut schema, "allOf", json!({"properties": named})));
        let is_exact = self.add_rules(&mut schema, kinds.len() > 1, is_open);
        let needs_shape =
            any_schema(node, &|it| it.has("default") || it.has(VALIDATIONS)) || node.position.under_cel_rule;
        let is_plain = !Types::declared(&schema[ADDITIONAL]).meets(Types::OBJECT | Types::ARRAY);
        if has_names && (!is_exact || needs_shape || !is_plain) {
            return None;
        }
        let (effect, action) = match (is_guess, is_exact) {
            (true, _) => (Stricter, "made it a map, so that the keys which match no pattern have such values too"),
            (false, true) if has_names => (Same, "made it a map that checks the named keys in `allOf`"),
            (false, true) => (Same, "made it a map"),
            (false, false) => (Looser, "made it a map with any keys"),
        };
        let fix = Fix::rewriting(effect, action, node, &schema).retyping();
        let problem = Problem::new(Harm::NeedsChange, ptr!["patternProperties"], "the patterns have different schemas");
        Some(if is_guess && !is_exact { fix.also(problem, Looser, "let each key have any of them") } else { fix })
    }

    /// Returns whether each check of a key has its rule.
    fn add_rules(&self, schema: &mut Value, has_several_kinds: bool, is_open: bool) -> bool {
        let (values, target) = (schema[ADDITIONAL].clone(), self.context.target);
        let matching = |written: &str| {
            Some(format!("key.matches({})", cel::quote(written))).filter(|_| pattern::check(written, target).is_ok())
        };
        let holds = |checks: &Value| match takes_nothing(checks) && !self.context.takes_null(checks) {
            true => Some("false".to_owned()),
            false if has_several_kinds => cel::holds_of("self[key]", checks, &values),
            false => Some("true".to_owned()),
        };
        let mut add = |exempt: Option<String>, checks: &Value, message: &str| {
            let rule = holds(checks).and_then(|holds| match holds.as_str() {
                "true" => Some(holds),
                "false" => Some(format!("self.all(key, {})", exempt?)),
                _ => Some(format!("self.all(key, {} || {holds})", exempt?)),
            });
            add_cel_rule(rule, message, schema, &self.node.position, self.context)
        };
        let mut is_exact = true;
        for (written, checks) in &self.patterns {
            let message = format!("the keys that match {} have the wrong kind of value", written.escape_debug());
            is_exact &= add(matching(written).map(|test| format!("!{test}")), checks, &message);
        }
        if let Some(rest) = self.rest.as_ref().filter(|_| !is_open) {
            let names = self.node.members("properties").map(|(name, _)| Some(format!("key == {}", cel::quote(name))));
            let tests: Option<Vec<_>> =
                self.patterns.iter().map(|(written, _)| matching(written)).chain(names).collect();
            let message = if takes_nothing(rest) {
                "every key must match the pattern of this map"
            } else {
                "a further key has the wrong kind of value"
            };
            is_exact &= add(tests.map(|tests| tests.join(" || ")), rest, message);
        }
        is_exact
    }

    fn unchecked(&self) -> Fix {
        let mut schema = self.without_keywords();
        let all = || self.patterns.iter().map(|(_, values)| values).chain(&self.rest);
        if self.node.position.in_junctor {
            // A choice that every value passes still has its fields declared.
            let naming = Vec::from_iter(all().filter(|values| names_fields(values)).cloned());
            if self.context.keeps_free_form && !naming.is_empty() {
                push(&mut schema, "allOf", json!({ADDITIONAL: {"anyOf": [{}, {"not": {"anyOf": naming}}]}}));
            }
            schema[ADDITIONAL] = true.into();
        } else if self.context.prunes {
            keep_others(&mut schema);
            self.patterns.iter().for_each(|(_, values)| keep_all(&mut schema, &json!({ADDITIONAL: values}), false));
        }
        let effect = if all().all(takes_everything) { Same } else { Looser };
        Fix::rewriting(effect, "kept the extra keys unchecked", self.node, &schema).retyping()
    }
}
