//! The way from the root of a resource to a field, for all resources at once.

use std::fmt;

use crdfix_schema::keywords::ADDITIONAL;
use crdfix_schema::{ChildPointer, PointerBuf, ReadFields, entries, field_schema};
use serde_json::Value;

#[derive(Clone, PartialEq)]
pub enum Step {
    Field(String),
    /// Any key that is not declared by name. This one stands for them all.
    OtherKey(String),
    Item,
}

#[derive(Clone, Default, PartialEq)]
pub struct Trail(pub(crate) Vec<Step>);

impl Step {
    pub fn key(&self) -> Option<&str> {
        if let Step::Field(key) | Step::OtherKey(key) = self { Some(key) } else { None }
    }
}

impl Trail {
    /// To the field that the schema at this place in a CRD declares or checks. `None` outside the schemas.
    pub fn to_schema(pointer: &PointerBuf) -> Option<Trail> {
        let mut tokens = pointer.tokens().skip_while(|token| token.encoded() != "openAPIV3Schema");
        let mut steps = tokens.next().map(|_| Vec::new())?;
        while let Some(token) = tokens.next() {
            match token.encoded() {
                "properties" => steps.extend(tokens.next().map(|name| Step::Field(name.decoded().into()))),
                "items" => steps.push(Step::Item),
                ADDITIONAL => steps.push(Step::OtherKey(String::new())),
                _ => {}
            }
        }
        Some(Trail(steps))
    }

    /// To the field that a value of a resource belongs to.
    pub fn to_value(pointer: &PointerBuf, resource: &Value) -> Trail {
        let step = |holder: &mut &Value, token: json_patch::jsonptr::Token<'_>| {
            let (name, value) = (token.decoded(), *holder);
            *holder = name.parse::<usize>().ok().and_then(|index| value.get(index)).unwrap_or(&value[&*name]);
            Some(if value.is_array() { Step::Item } else { Step::Field(name.into()) })
        };
        Trail(pointer.tokens().scan(resource, step).collect())
    }

    /// In a resource that has one item in each list on the way.
    pub(crate) fn pointer(&self) -> PointerBuf {
        PointerBuf::from_tokens(self.0.iter().map(|step| step.key().unwrap_or("0")))
    }

    /// The place of the field's schema below that of the root, or of the last schema on the way to it.
    pub fn place_below(&self, mut schema: &Value, mut place: PointerBuf) -> PointerBuf {
        for step in &self.0 {
            let (inner, inner_place) = match step.key() {
                Some(key) if schema["properties"].has(key) => {
                    (&schema["properties"][key], place.at("properties").at(key))
                }
                Some(_) => (&schema[ADDITIONAL], place.at(ADDITIONAL)),
                None => (&schema["items"], place.at("items")),
            };
            if !inner.is_object() {
                break;
            }
            (schema, place) = (inner, inner_place);
        }
        place
    }
}

/// The schema that a root declares for a field.
pub fn schema_at<'a>(root: &'a Value, trail: &Trail) -> Option<&'a Value> {
    trail.0.iter().try_fold(root, |schema, step| match step {
        Step::Field(name) => field_schema(schema, name),
        Step::OtherKey(_) => schema.schema(ADDITIONAL),
        Step::Item => schema.schema("items"),
    })
}

/// All that a resource has at a field.
pub fn values_at<'a>(resource: &'a Value, trail: &Trail) -> Vec<&'a Value> {
    let inside = |value: &'a Value, step: &Step| match step {
        Step::Field(name) => Vec::from_iter(value.get(name)),
        Step::OtherKey(_) => entries(value).map(|(_, member)| member).collect(),
        Step::Item => value.as_array().into_iter().flatten().collect(),
    };
    trail.0.iter().fold(vec![resource], |values, step| values.into_iter().flat_map(|it| inside(it, step)).collect())
}

impl fmt::Display for Trail {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, step)| {
            let dot = if index == 0 { "" } else { "." };
            match step {
                Step::Field(name) => write!(out, "{dot}{name}"),
                Step::OtherKey(_) => write!(out, "{dot}*"),
                Step::Item => out.write_str("[*]"),
            }
        })
    }
}
