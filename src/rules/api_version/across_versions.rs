//! Without a webhook, a resource of one version is pruned by the schemas of the others too, when it is stored or read.

use super::*;
use crate::crd::types::Types;
use crate::crd::validate::field_schema;

/// Stands for the schema of a field that a version does not declare, and so takes with any value.
static UNDECLARED: Value = Value::Null;

/// Marks the places where one version has no room for the objects that another takes.
pub(super) fn keep_objects(crd: Crd, context: &Context, faults: &mut Faults) {
    if !context.keeps_unknown || crd.spec["conversion"]["strategy"] == "Webhook" {
        return;
    }
    let (roots, storage) = (crd.roots(), ptr!["spec", "versions", crd.storage_index()]);
    for root in &roots {
        let others = roots.iter().filter(|other| other.pointer != root.pointer && other.schema != root.schema);
        let others: Vec<_> = others.map(|other| other.schema).collect();
        let mut comparison = Comparison { is_storage: root.pointer.starts_with(&storage), faults };
        comparison.fields(root.schema, &others, &root.pointer, true);
    }
}

struct Comparison<'a> {
    /// Only the storage version loses undeclared objects for good. Marking the others for them would be noise.
    is_storage: bool,
    faults: &'a mut Faults,
}

impl Comparison<'_> {
    fn node(&mut self, schema: &Value, others: &[&Value], at: PointerBuf) {
        let would_be_emptied =
            |other: &&&Value| Types::declared(other) != Types::declared(schema) && may_hold_objects(other);
        if schema.is_object()
            && !schema.flag(PRESERVE)
            && let Some(other) = others.iter().filter(would_be_emptied).min_by_key(|other| other.is_null())
        {
            self.make_room(schema, !other.is_null(), &at);
        }
        self.fields(schema, others, &at, schema.flag(EMBEDDED));
        if let Some(items) = schema.schema("items") {
            let others = others.iter().filter_map(|other| self.inside(other, other.schema("items"), Types::ARRAY));
            self.node(items, &others.collect::<Vec<_>>(), at.at("items"));
        }
    }

    fn fields(&mut self, schema: &Value, others: &[&Value], at: &PointerBuf, is_resource: bool) {
        if others.is_empty() {
            return;
        }
        let is_pruned = |name: &str| !(is_resource && matches!(name, "apiVersion" | "kind" | "metadata"));
        for (name, property) in entries(&schema["properties"]).filter(|(name, _)| is_pruned(name)) {
            let others = others.iter().filter_map(|other| self.inside(other, field_schema(other, name), Types::OBJECT));
            self.node(property, &others.collect::<Vec<_>>(), at.at("properties").at(name));
        }
        if let Some(values) = schema.schema(ADDITIONAL) {
            let named = others.iter().flat_map(|other| entries(&other["properties"]).map(|(_, property)| property));
            let rest = others.iter().filter_map(|other| self.inside(other, other.schema(ADDITIONAL), Types::OBJECT));
            self.node(values, &named.chain(rest).collect::<Vec<_>>(), at.at(ADDITIONAL));
        }
    }

    /// What another version has one step further in, if it takes a `container` here.
    fn inside<'v>(&self, other: &Value, declared: Option<&'v Value>, container: Types) -> Option<&'v Value> {
        declared.or((self.is_storage && Types::declared(other).meets(container)).then_some(&UNDECLARED))
    }

    fn make_room(&mut self, schema: &Value, is_declared: bool, at: &PointerBuf) {
        let what = if is_declared { "has objects here" } else { "takes any value here" };
        let problem = format!("another version {what}, and this one would now prune the fields of an object");
        // A server refuses the mark beside int-or-string.
        if !schema.flag(INT_OR_STRING) {
            let action = "marked the field to keep them; --prune leaves this out";
            self.faults.add(Harm::Refusal, at.clone(), problem).repair(Same, action, [set(at.at(PRESERVE), true)]);
        } else if is_declared {
            let action = "left it, as an int-or-string cannot keep them";
            self.faults.add(Harm::Refusal, at.clone(), problem).repair(Lossy, action, []);
        } else {
            let help = "an int-or-string cannot keep them; declare the field in every version";
            self.faults.warns(at.clone(), problem).help(help);
        }
    }
}

fn may_hold_objects(schema: &Value) -> bool {
    Types::declared(schema).meets(Types::OBJECT) || schema.schema("items").is_some_and(may_hold_objects)
}
