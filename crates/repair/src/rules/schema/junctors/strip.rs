//! Takes out of the branches what may not stand there. A branch only ever comes to accept more.

use crdfix_schema::edit::{conjoin, push, take};
use crdfix_schema::field_schema;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, JUNCTORS, LIST_MAP_KEYS, LIST_TYPE, VALIDATIONS};
use crdfix_schema::types::{Types, stay_exclusive};
use crdfix_schema::{ReadFields, entries};
use serde_json::{Value, json};

use super::{Change, Demands, SHAPING};

struct Stripping<'c> {
    demands: Demands,
    change: &'c mut Change,
}

fn is_empty(schema: &Value) -> bool {
    entries(schema).next().is_none()
}

pub(super) fn strip(schema: &mut Value, demands: Demands, change: &mut Change) {
    let declared = schema.clone();
    let refused: Vec<_> = JUNCTORS.into_iter().filter(|junctor| demands.refuses_junctor(&declared, junctor)).collect();
    let weakens = Stripping { demands, change }.junctors(schema, &declared, &refused);
    change.weakens |= weakens;
}

impl Stripping<'_> {
    /// Returns whether the junctors now accept more values of the `declared` schema.
    fn junctors(&mut self, schema: &mut Value, declared: &Value, chosen: &[&str]) -> bool {
        let mut weakens = false;
        for &junctor in chosen {
            let old = if junctor == "oneOf" { schema.list(junctor).to_vec() } else { Vec::new() };
            let branches = match schema.get_mut(junctor) {
                Some(Value::Array(branches)) => &mut branches[..],
                Some(branch @ Value::Object(_)) => std::slice::from_mut(branch),
                _ => continue,
            };
            let is_weaker =
                branches.iter_mut().map(|branch| usize::from(self.branch(branch, declared, false))).sum::<usize>() > 0;
            let has_empty = branches.iter().any(is_empty);
            weakens |= is_weaker;
            match junctor {
                "not" if is_weaker => drop(take(schema, junctor)),
                "anyOf" if has_empty => drop(take(schema, junctor)),
                "oneOf" if is_weaker && !stay_exclusive(&old, schema.list(junctor), Types::declared(declared)) => {
                    take(schema, junctor)
                        .into_iter()
                        .filter(|_| !has_empty)
                        .for_each(|branches| conjoin(schema, "anyOf", branches));
                }
                "allOf" if has_empty => {
                    let kept =
                        schema.list(junctor).iter().filter(|branch| !is_empty(branch)).cloned().collect::<Vec<_>>();
                    if kept.is_empty() { drop(take(schema, junctor)) } else { schema[junctor] = kept.into() }
                }
                _ => {}
            }
        }
        weakens
    }

    /// `sees_null` says that the branch is a field or an item; null never reaches the branches of a junctor itself.
    fn branch(&mut self, branch: &mut Value, declared: &Value, sees_null: bool) -> bool {
        let (types, outer) = (Types::declared(branch), Types::declared(declared));
        if !types.meets(outer) {
            *branch = json!({"not": {}});
            return false;
        }
        let may_be_null = declared.flag("nullable") || outer == Types::ALL;
        let mut weakens =
            sees_null && may_be_null && types != Types::ALL && !branch.flag("nullable") && !branch.has_nonzero("enum");
        // Null fails every enum, but skips junctors.
        if sees_null && branch.flag("nullable") && branch.list("enum").contains(&Value::Null) {
            take(branch, "enum").into_iter().for_each(|members| push(branch, "allOf", json!({"enum": members})));
        }
        for keyword in SHAPING {
            let Some(value) = self.demands.forbids(branch, keyword).then(|| take(branch, keyword)).flatten() else {
                continue;
            };
            let is_hoisted = declared.field(keyword) == Some(&value);
            match keyword {
                ADDITIONAL => weakens |= value != true && !is_hoisted,
                VALIDATIONS | EMBEDDED | LIST_MAP_KEYS => {
                    weakens |= !is_hoisted;
                    self.change.loses |= !is_hoisted;
                }
                "default" | LIST_TYPE => self.change.loses |= !is_hoisted && value != "atomic",
                _ => {}
            }
        }
        // The branch has lost its type; see `drop_type`. The format of a string stays unless the node has it.
        if branch.has("format") && (branch["format"] == declared["format"] || !types.meets(Types::STRING)) {
            take(branch, "format");
        }
        // A server cuts the fraction off a number before it looks for it among the integers of an enum.
        if types == Types::INTEGER
            && Types::NUMBER.is_within(outer)
            && branch.has_nonzero("enum")
            && !branch.has("multipleOf")
        {
            branch["multipleOf"] = 1.into();
        }
        weakens |= !(outer & Types::own(branch)).is_within(types);
        weakens | self.children(branch, declared) | self.junctors(branch, declared, &JUNCTORS)
    }

    fn children(&mut self, branch: &mut Value, declared: &Value) -> bool {
        let mut weakens = false;
        if let Some(Value::Object(properties)) = branch.get_mut("properties") {
            properties.retain(|name, child| {
                weakens |= self.branch(child, field_schema(declared, name).unwrap_or(&Value::Null), true);
                let is_refused = name == "metadata"
                    || (self.demands.needs_declarations && declared["properties"].schema(name).is_none());
                weakens |= is_refused && !is_empty(child);
                !is_refused && !is_empty(child)
            });
        }
        if let Some(items @ Value::Object(_)) = branch.get_mut("items") {
            weakens |= self.branch(items, &declared["items"], true);
        }
        for keyword in ["properties", "items"] {
            if branch.get(keyword).is_some_and(is_empty) {
                take(branch, keyword);
            }
        }
        weakens
    }
}
