//! Without a webhook, a resource of one version is pruned by the schemas of the others too, when it is stored or read.

use super::*;
use crate::crd::types::Types;
use crate::crd::validate::field_schema;

/// Marks the places where one version has no room for the objects that another declares.
pub(super) fn keep_objects(crd: Crd, context: &Context, faults: &mut Faults) {
    if !context.keeps_unknown || crd.spec["conversion"]["strategy"] == "Webhook" {
        return;
    }
    let roots = crd.roots();
    for root in &roots {
        let others = roots.iter().filter(|other| other.pointer != root.pointer && other.schema != root.schema);
        compare(root.schema, &others.map(|other| other.schema).collect::<Vec<_>>(), &root.pointer, faults);
    }
}

fn compare(schema: &Value, others: &[&Value], at: &PointerBuf, faults: &mut Faults) {
    if others.is_empty() {
        return;
    }
    let would_be_emptied = |other: &&Value| other["type"] != schema["type"] && may_hold_objects(other);
    // A server refuses the mark beside int-or-string.
    if !schema.flag(PRESERVE) && !schema.flag(INT_OR_STRING) && others.iter().any(would_be_emptied) {
        let problem = "another version has objects here, and this one would now prune their fields";
        let action = "marked the field to keep them; --prune leaves this out";
        faults.add(Harm::Refusal, at.clone(), problem).repair(Same, action, [set(at.at(PRESERVE), true)]);
    }
    for (name, property) in entries(&schema["properties"]) {
        let others: Vec<_> = others.iter().filter_map(|other| field_schema(other, name)).collect();
        compare(property, &others, &at.at("properties").at(name), faults);
    }
    if let Some(values) = schema.schema(ADDITIONAL) {
        let named = others.iter().flat_map(|other| entries(&other["properties"]).map(|(_, property)| property));
        let others: Vec<_> = named.chain(others.iter().filter_map(|other| other.schema(ADDITIONAL))).collect();
        compare(values, &others, &at.at(ADDITIONAL), faults);
    }
    if let Some(items) = schema.schema("items") {
        let others: Vec<_> = others.iter().filter_map(|other| other.schema("items")).collect();
        compare(items, &others, &at.at("items"), faults);
    }
}

fn may_hold_objects(schema: &Value) -> bool {
    Types::declared(schema).meets(Types::OBJECT) || schema.schema("items").is_some_and(may_hold_objects)
}
