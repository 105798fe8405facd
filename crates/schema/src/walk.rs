//! The one way to get from a schema to those inside it.

use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::ReadFields;
use crate::keywords::ADDITIONAL;

/// The way from a schema to one directly inside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Step<'a> {
    Property(&'a str),
    Items,
    Values,
    Branch(&'a str, usize),
    Not,
    /// A member of `definitions` or another map of schemas that no server takes.
    Member(&'a str, &'a str),
    /// A member of `prefixItems`, or of `items` written as a list.
    Element(&'a str, usize),
    /// `additionalItems`.
    Rest,
    /// The schema of `if`, `contains` or another keyword of newer JSON Schema.
    Keyword(&'a str),
}

impl Step<'_> {
    pub fn append_to(self, pointer: &mut PointerBuf) {
        match self {
            Step::Property(name) => ["properties", name].into_iter().for_each(|step| pointer.push_back(step)),
            Step::Items => pointer.push_back("items"),
            Step::Values => pointer.push_back(ADDITIONAL),
            Step::Branch(junctor, index) => {
                pointer.push_back(junctor);
                pointer.push_back(index);
            }
            Step::Not => pointer.push_back("not"),
            Step::Member(keyword, name) => [keyword, name].into_iter().for_each(|step| pointer.push_back(step)),
            Step::Element(keyword, index) => Step::Branch(keyword, index).append_to(pointer),
            Step::Rest => pointer.push_back("additionalItems"),
            Step::Keyword(keyword) => pointer.push_back(keyword),
        }
    }

    pub fn from(self, pointer: &PointerBuf) -> PointerBuf {
        let mut pointer = pointer.clone();
        self.append_to(&mut pointer);
        pointer
    }

    /// For a walk over checks beside the schema that declares their value: the declaration of what this step reaches.
    /// It is null where there is none, and `None` for a step that no value takes.
    pub fn declaration(self, declared: &Value) -> Option<&Value> {
        match self {
            Step::Branch(..) | Step::Not => Some(declared),
            Step::Property(name) => Some(&declared["properties"][name]),
            Step::Items => Some(&declared["items"]),
            Step::Values => Some(&declared[ADDITIONAL]),
            Step::Member(..) | Step::Element(..) | Step::Rest | Step::Keyword(_) => None,
        }
    }

    pub fn is_junctor(self) -> bool {
        matches!(self, Step::Branch(..) | Step::Not)
    }
}

/// Defines the walk over shared and over mutable schemas from one text, so that the two cannot drift apart.
macro_rules! for_each_child {
    ($(#[$doc:meta])* $name:ident $(, $mutable:tt)?) => {
        $(#[$doc])*
        pub fn $name<'a>(schema: &'a $($mutable)? Value, mut visit: impl FnMut(Step<'a>, &'a $($mutable)? Value)) {
            let Value::Object(keywords) = schema else { return };
            let mut visit = |step, child: &'a $($mutable)? Value| if child.is_object() { visit(step, child) };
            for (key, value) in keywords {
                match (key.as_str(), value) {
                    ("properties", Value::Object(properties)) => {
                        properties.into_iter().for_each(|(name, child)| visit(Step::Property(name), child));
                    }
                    ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => {
                        branches.into_iter().enumerate().for_each(|(index, child)| visit(Step::Branch(key, index), child));
                    }
                    ("definitions" | "$defs" | "patternProperties" | "dependencies" | "dependentSchemas", Value::Object(members)) => {
                        members.into_iter().for_each(|(name, child)| visit(Step::Member(key, name), child));
                    }
                    ("items" | "prefixItems", Value::Array(elements)) => {
                        elements.into_iter().enumerate().for_each(|(index, child)| visit(Step::Element(key, index), child));
                    }
                    ("items", child) => visit(Step::Items, child),
                    ("additionalItems", child) => visit(Step::Rest, child),
                    (ADDITIONAL, child) => visit(Step::Values, child),
                    ("not", child) => visit(Step::Not, child),
                    ("if" | "then" | "else" | "contains" | "propertyNames", child) => visit(Step::Keyword(key), child),
                    ("unevaluatedItems" | "unevaluatedProperties", child) => visit(Step::Keyword(key), child),
                    _ => {}
                }
            }
        }
    };
}

for_each_child!(
    /// Visits each schema directly inside this one. Data in `default`, `enum` and `example` is never one.
    children
);
for_each_child!(children_mut, mut);

pub fn any_schema(schema: &Value, test: &impl Fn(&Value) -> bool) -> bool {
    let mut found = test(schema);
    children(schema, |_, child| found = found || any_schema(child, test));
    found
}

/// Visits a schema and all inside it, parents first.
pub fn each_schema<'a>(schema: &'a Value, at: &PointerBuf, visit: &mut impl FnMut(&'a Value, &PointerBuf)) {
    visit(schema, at);
    children(schema, |step, child| each_schema(child, &step.from(at), visit));
}

/// Whether a schema still refers to something; the references of its definitions alone do not count.
pub fn has_references(schema: &Value) -> bool {
    let mut found = schema.field("$ref").is_some_and(Value::is_string);
    children(schema, |step, child| {
        found = found || (!matches!(step, Step::Member("definitions" | "$defs", _)) && has_references(child));
    });
    found
}
