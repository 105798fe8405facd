//! Without a webhook, a resource of one version is pruned by the schemas of the others too, when it is stored or read.

use std::collections::HashSet;

use crdfix_interface::Effect::{Looser, Lossy, Same};
use crdfix_schema::edit::{drop_type, take};
use crdfix_schema::field_schema;
use crdfix_schema::is_never_pruned;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, PRESERVE};
use crdfix_schema::types::{Types, int_or_string_branches, is_int_or_string_union};
use crdfix_schema::{ChildPointer, Crd, ReadFields, entries, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::rule::difference::difference;
use crate::rule::patch::{remove, set};
use crate::rule::{Context, Faults, Fix};

/// Stands for the schema of a place that takes any value, such as a field that a version does not declare.
static ANYTHING: Value = Value::Null;

/// More schemas than this for one place count as taking any value, so that the work stays linear.
const MOST_COMPARED: usize = 32;

/// Repairs the places where one version has no room for what another takes.
pub(super) fn keep_data(crd: Crd, context: &Context, faults: &mut Faults) {
    if !context.keeps_unknown || crd.spec["conversion"]["strategy"] == "Webhook" {
        return;
    }
    let (roots, storage) = (crd.roots(), ptr!["spec", "versions", crd.storage_index()]);
    // With this many, each has too many others, so the rest need not be told apart.
    const MOST_DISTINCT: usize = MOST_COMPARED + 2;
    let mut distinct: Vec<&Value> = Vec::new();
    let mut first_alike = |schema| match distinct.iter().find(|&&known| known == schema) {
        Some(&known) => known,
        None if distinct.len() < MOST_DISTINCT => *distinct.push_mut(schema),
        None => schema,
    };
    let firsts = Vec::from_iter(roots.iter().map(|root| first_alike(root.schema)));
    for (root, first) in roots.iter().zip(firsts).filter(|_| distinct.len() > 1) {
        let others = bounded(distinct.iter().copied().filter(|&other| !std::ptr::eq(other, first)));
        let mut comparison =
            Comparison { is_storage: root.pointer.starts_with(&storage), keys: HashSet::new(), faults };
        comparison.fields(root.schema, &others, &root.pointer, true);
    }
}

fn bounded<'v>(schemas: impl Iterator<Item = &'v Value>) -> Vec<&'v Value> {
    let schemas: Vec<_> = schemas.take(MOST_COMPARED + 1).collect();
    if schemas.len() > MOST_COMPARED { vec![&ANYTHING] } else { schemas }
}

struct Comparison<'a, 'f> {
    /// Only the storage version loses nulls and undeclared objects for good. Marking the others would be noise.
    is_storage: bool,
    /// The places of list-map keys, which cannot be nullable.
    keys: HashSet<PointerBuf>,
    faults: &'a mut Faults<'f>,
}

impl Comparison<'_, '_> {
    fn node(&mut self, schema: &Value, others: &[&Value], at: PointerBuf) {
        if others.is_empty() || !schema.is_object() {
            return;
        }
        // A closed object empties the objects under its keys, even beside the mark.
        let is_closed = |schema: &Value| schema[ADDITIONAL] == false;
        let would_be_emptied = |other: &&Value| {
            let has_other_type = !schema.flag(PRESERVE) && Types::declared(other) != Types::declared(schema);
            (has_other_type || (is_closed(schema) && !is_closed(other))) && may_hold_objects(other)
        };
        if others.iter().any(would_be_emptied) {
            self.make_room(schema, &at);
        }
        self.fields(schema, others, &at, schema.flag(EMBEDDED));
        if let Some(items) = schema.schema("items") {
            self.keys.extend(schema.strings(LIST_MAP_KEYS).map(|key| at.at("items").at("properties").at(key)));
            let others = others.iter().filter_map(|other| self.inside(other, other.schema("items"), Types::ARRAY));
            self.node(items, &bounded(others), at.at("items"));
        }
    }

    fn fields(&mut self, schema: &Value, others: &[&Value], at: &PointerBuf, is_resource: bool) {
        let is_pruned = |name: &str| !(is_resource && is_never_pruned(name));
        for (name, property) in entries(&schema["properties"]).filter(|(name, _)| is_pruned(name)) {
            let others = others.iter().filter_map(|other| self.inside(other, field_schema(other, name), Types::OBJECT));
            self.field(property, &bounded(others), at.at("properties").at(name));
        }
        if let Some(values) = schema.schema(ADDITIONAL) {
            let named = others.iter().flat_map(|other| entries(&other["properties"]).map(|(_, property)| property));
            let rest = others.iter().filter_map(|other| self.inside(other, other.schema(ADDITIONAL), Types::OBJECT));
            self.field(values, &bounded(named.chain(rest)), at.at(ADDITIONAL));
        }
    }

    fn field(&mut self, schema: &Value, others: &[&Value], at: PointerBuf) {
        let drops_null = self.is_storage && schema.is_object() && !schema.flag("nullable");
        if drops_null && others.iter().any(|other| other.flag("nullable")) {
            let problem = "another version takes null here, and this one would now drop it";
            let fault = self.faults.needs_change(at.clone(), problem);
            match self.keys.contains(&at) {
                true => fault.fix(Lossy, "let it drop, since a list-map key cannot be nullable", []),
                false => fault.fix(Looser, "made the field nullable", [set(at.at("nullable"), true)]),
            }
        }
        self.node(schema, others, at);
    }

    /// What another version has one step further in, if it takes a `container` here.
    fn inside<'v>(&self, other: &Value, declared: Option<&'v Value>, container: Types) -> Option<&'v Value> {
        let is_open = other.is_null() || (self.is_storage && Types::declared(other).meets(container));
        declared.or(is_open.then_some(&ANYTHING))
    }

    fn make_room(&mut self, schema: &Value, at: &PointerBuf) {
        let (mut patch, mut effect) = (vec![set(at.at(PRESERVE), true)], Same);
        if schema[ADDITIONAL] == false {
            patch.extend([remove(at.at(ADDITIONAL)), set(at.at("maxProperties"), 0)]);
        }
        // A server refuses the mark beside int-or-string.
        if schema.flag(INT_OR_STRING) {
            let (union, is_exact) = as_union(schema, at.as_str().ends_with("/items"));
            patch.splice(..0, difference(schema, &union, at));
            effect = if is_exact { Same } else { Looser };
        }
        let problem = "another version takes objects here, and this one would now prune their fields";
        let action = "marked the field to keep them; --prune leaves this out";
        let fix = Fix { retypes: schema.flag(INT_OR_STRING).then(|| at.clone()), ..Fix::new(effect, action, patch) };
        self.faults.needs_change(at.clone(), problem).offer(fix);
    }
}

/// An int-or-string without the extension, and whether it refuses all that it did.
fn as_union(schema: &Value, is_item: bool) -> (Value, bool) {
    let mut union = schema.clone();
    let format = drop_type(&mut union).filter(|format| format != "int-or-string");
    take(&mut union, INT_OR_STRING);
    let spells_union = |schema: &Value| is_int_or_string_union(schema.list("anyOf"));
    let is_spelled = spells_union(schema) || spells_union(&schema["allOf"][0]);
    if !is_spelled && schema.has_nonzero("anyOf") {
        let first = json!({"anyOf": int_or_string_branches()});
        union["allOf"] = [first].into_iter().chain(schema.list("allOf").iter().cloned()).collect();
    } else if !is_spelled {
        union["anyOf"] = int_or_string_branches();
    }
    // Without a type, null passes in a list.
    (union, format.is_none() && (!is_item || schema.flag("nullable")))
}

fn may_hold_objects(schema: &Value) -> bool {
    Types::declared(schema).meets(Types::OBJECT) || schema.schema("items").is_some_and(may_hold_objects)
}
