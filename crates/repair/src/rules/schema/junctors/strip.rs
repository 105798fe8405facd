//! Takes out of the branches what may not stand there. A branch only ever comes to accept more.

use crdfix_schema::dialect::takes_everything;
use crdfix_schema::edit::{conjoin, push, take};
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, JUNCTORS, LIST_MAP_KEYS, LIST_TYPE, PRESERVE, VALIDATIONS};
use crdfix_schema::types::{Types, may_be_null, stay_exclusive};
use crdfix_schema::{ReadFields, entries, field_schema, is_never_pruned, probes};
use serde_json::{Value, json};

use super::{Change, Demands, SHAPING};
use crate::rule::Plan;
use crate::rules::shared::untyped::{NULL_ITEMS, confine_format};

/// A closed branch refuses at most so many fields of the others by name.
const MOST_FORBIDDEN: usize = 32;

struct Stripping<'c> {
    demands: Demands,
    /// Without probes, the types of the branches are lost.
    probes_types: bool,
    plan: &'c Plan,
    change: &'c mut Change,
}

fn is_empty(schema: &Value) -> bool {
    entries(schema).next().is_none()
}

pub(super) fn strip(schema: &mut Value, demands: Demands, probes_types: bool, plan: &Plan, change: &mut Change) {
    let declared = schema.clone();
    let refused: Vec<_> = JUNCTORS.into_iter().filter(|junctor| demands.refuses_junctor(&declared, junctor)).collect();
    Stripping { demands, probes_types, plan, change }.junctors(schema, &declared, &refused);
}

/// The types that may pass a branch once it has no `type`. A server converts a number to look for it in an enum.
fn passing_untyped(branch: &Value) -> Types {
    Types::union(branch.list("enum").iter().map(|member| match Types::of_value(member) {
        Types::INTEGER => Types::NUMBER,
        Types::STRING if member.as_str().is_some_and(|text| text.chars().count() == 1) => Types::INT_OR_STRING,
        types => types,
    }))
}

impl Stripping<'_> {
    /// Returns true, as the branch then accepts more.
    fn lose(&mut self, what: &'static str) -> bool {
        self.change.lost.insert(what);
        true
    }

    /// Returns whether the junctors now accept more values of the `declared` schema.
    fn junctors(&mut self, schema: &mut Value, declared: &Value, chosen: &[&str]) -> bool {
        let (mut weakens, mut relaxed) = (false, None);
        for &junctor in chosen {
            let old = if junctor == "oneOf" { schema.list(junctor).to_vec() } else { Vec::new() };
            let branches = match schema.get_mut(junctor) {
                Some(Value::Array(branches)) => &mut branches[..],
                Some(branch @ Value::Object(_)) => std::slice::from_mut(branch),
                _ => continue,
            };
            let is_weaker =
                branches.iter_mut().fold(false, |is_weaker, branch| self.branch(branch, declared) | is_weaker);
            let has_empty = branches.iter().any(is_empty);
            weakens |= is_weaker;
            match junctor {
                "not" if is_weaker => drop(take(schema, junctor)),
                "anyOf" if has_empty => drop(take(schema, junctor)),
                "oneOf" if is_weaker && !stay_exclusive(&old, schema.list(junctor), Types::declared(declared)) => {
                    relaxed = take(schema, junctor).filter(|_| !has_empty);
                }
                "allOf" if has_empty => {
                    let kept = Vec::from_iter(schema.list(junctor).iter().filter(|branch| !is_empty(branch)).cloned());
                    if kept.is_empty() { drop(take(schema, junctor)) } else { schema[junctor] = kept.into() }
                }
                _ => {}
            }
        }
        relaxed.into_iter().for_each(|branches| conjoin(schema, "anyOf", branches));
        weakens
    }

    /// Null is left to the schema above.
    fn branch(&mut self, branch: &mut Value, declared: &Value) -> bool {
        let (types, outer) = (Types::own(branch), Types::declared(declared));
        if !types.meets(outer) {
            *branch = json!({"not": {}});
            return false;
        }
        let (is_closed, has_type) =
            (self.demands.forbids(branch, ADDITIONAL) && branch[ADDITIONAL] == false, branch.has("type"));
        let names = Vec::from_iter(branch.members("properties").filter(|_| is_closed).map(|(name, _)| name.clone()));
        let mut weakens = self.shaping(branch, declared);
        let (is_weaker, not_null) = self.children(branch, declared);
        weakens |= is_weaker | self.junctors(branch, declared, &JUNCTORS);

        // The branch has lost its type; see `drop_type`. The format of a string stays unless the node has it.
        if branch.has("format") && (branch["format"] == declared["format"] || !(types & outer).meets(Types::STRING)) {
            take(branch, "format");
        } else if outer != Types::STRING && !(has_type && types == Types::STRING) && !self.plan.was_taken_loosely() {
            confine_format(branch);
        }
        // Without the type, it would pass for a sign that null is meant to pass.
        if let Some(Value::Array(members)) = branch.get_mut("enum").filter(|_| has_type) {
            members.retain(|member| !member.is_null());
        }
        let possible = outer & passing_untyped(branch);
        if self.probes_types {
            probes::demand(branch, types, possible);
            not_null.iter().for_each(|name| conjoin(branch, "not", probes::null_in(name, types & outer)));
        } else if !possible.is_within(types) || !not_null.is_empty() {
            weakens = self.lose("their types");
        }
        if is_closed && types.meets(Types::OBJECT) && !self.close(branch, &names, declared) {
            weakens = self.lose("`additionalProperties: false`");
        }
        weakens
    }

    fn shaping(&mut self, branch: &mut Value, declared: &Value) -> bool {
        let mut weakens = false;
        for keyword in SHAPING {
            let value = self.demands.forbids(branch, keyword).then(|| take(branch, keyword)).flatten();
            let Some(value) = value.filter(|value| declared.field(keyword) != Some(value)) else { continue };
            match keyword {
                ADDITIONAL if value == false || takes_everything(&value) => {}
                ADDITIONAL => weakens = self.lose("the schema of `additionalProperties`"),
                VALIDATIONS => weakens = self.lose("a CEL rule"),
                EMBEDDED => weakens = self.lose("the checks of an embedded resource"),
                LIST_TYPE | LIST_MAP_KEYS if value != "atomic" => weakens = self.lose("the uniqueness of items"),
                "default" => drop(self.lose("a default")),
                _ => {}
            }
        }
        weakens
    }

    /// Has a branch refuse the fields that it does not name. Returns whether it refuses all that it did.
    fn close(&mut self, branch: &mut Value, names: &[String], declared: &Value) -> bool {
        let is_resource = declared.flag(EMBEDDED) || (self.demands.needs_declarations && declared["type"] == "object");
        let is_other = |name: &&String| !(names.contains(name) || (is_resource && is_never_pruned(name)));
        let others = Vec::from_iter(declared.members("properties").map(|(name, _)| name).filter(is_other));
        let keeps_unknown =
            declared.flag(PRESERVE) || declared.has(ADDITIONAL) || Types::declared(declared) == Types::ALL;
        let are_required = names.iter().all(|name| branch.strings("required").any(|required| required == name));
        if are_required && !is_resource && (keeps_unknown || !others.is_empty()) {
            conjoin(branch, "maxProperties", names.len().into());
            return keeps_unknown
                && branch.strings("required").all(|required| names.iter().any(|name| name == required));
        }
        if others.len() <= MOST_FORBIDDEN {
            for name in others {
                branch["properties"][name] = json!({"not": {}});
                if may_be_null(&declared["properties"][name]) {
                    conjoin(branch, "not", probes::null_in(name, Types::declared(declared)));
                }
            }
        }
        false
    }

    /// Also returns the fields that refused null, and now need the branch to do that.
    fn children(&mut self, branch: &mut Value, declared: &Value) -> (bool, Vec<String>) {
        let (mut weakens, mut not_null) = (false, Vec::new());
        if let Some(Value::Object(properties)) = branch.get_mut("properties") {
            properties.retain(|name, child| {
                let (is_weaker, lets_null_slip) =
                    self.child(child, field_schema(declared, name).unwrap_or(&Value::Null));
                let is_refused = name == "metadata"
                    || (self.demands.needs_declarations && declared["properties"].schema(name).is_none());
                weakens |= is_weaker
                    | (is_refused
                        && !is_empty(child)
                        && self.lose("the checks of `metadata`, or of an undeclared field"));
                not_null.extend((lets_null_slip && !is_refused).then(|| name.clone()));
                !is_refused && !is_empty(child)
            });
        }
        // Hoisting has declared the items of whatever can be a list.
        if self.demands.needs_declarations && declared.schema("items").is_none() {
            take(branch, "items");
        }
        if let Some(items @ Value::Object(_)) = branch.get_mut("items") {
            let (is_weaker, lets_null_slip) = self.child(items, &declared["items"]);
            weakens |= is_weaker | (lets_null_slip && self.lose(NULL_ITEMS));
        }
        for keyword in ["properties", "items"] {
            if branch.get(keyword).is_some_and(is_empty) {
                take(branch, keyword);
            }
        }
        (weakens, not_null)
    }

    /// For a field or an item, which unlike a branch sees null. Also returns whether null now passes wrongly.
    fn child(&mut self, child: &mut Value, declared: &Value) -> (bool, bool) {
        let takes_null = self.plan.takes_null(child);
        let weakens = self.branch(child, declared);
        // Null fails every enum, but skips junctors.
        if takes_null {
            take(child, "enum").into_iter().for_each(|members| push(child, "allOf", json!({"enum": members})));
        }
        (weakens, may_be_null(declared) && !takes_null && !child.has_nonzero("enum"))
    }
}
