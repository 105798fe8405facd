//! What every rule is made of.

mod checks;
mod fault;
mod patch;
mod rule;

pub use checks::{as_cel_rule, relax};
pub use fault::{Fault, Faults, Harm, Remedy};
pub use json_patch::PatchOperation;
pub use json_patch::jsonptr::PointerBuf;
pub use patch::*;
pub use rule::{Check, Context, Example, NodeCheck, Plan, Rule, Spelling, Stage};
pub use serde_json::{Value, json};

pub use crate::Effect::{self, *};
pub use crate::crd::node::{Node, Role, Traits};
pub(crate) use crate::crd::*;
pub use crate::release::Capability::*;

/// Users' text in a message: quoted, with control characters escaped, and cut if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 400;
    let cut = &text[..text.floor_char_boundary(LONGEST)];
    format!("{cut:?}{}", if cut.len() < text.len() { "..." } else { "" })
}

/// A lower-case DNS label of RFC 1123.
fn is_label(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with('-')
        && !text.ends_with('-')
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
}

/// A DNS label of RFC 1035, as the names of resources and versions must be.
pub fn is_name(text: &str) -> bool {
    text.len() <= 63 && is_label(text) && !text.starts_with(|first: char| first.is_ascii_digit())
}

pub fn is_subdomain(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label)
}

/// The schema at a path of `.name` and `['name']` steps through properties and maps.
pub fn schema_at_path<'a>(mut schema: &'a Value, mut path: &str) -> Option<&'a Value> {
    while !path.is_empty() {
        let (name, rest) = match path.strip_prefix("['") {
            Some(quoted) => {
                quoted.split_once("']").map(|(name, rest)| (name.replace("\\'", "'").replace("\\\\", "\\"), rest))?
            }
            None => {
                let dotted = path.strip_prefix('.')?;
                let (name, rest) = dotted.split_at(dotted.find(['.', '[', ']']).unwrap_or(dotted.len()));
                Some((name.to_owned(), rest)).filter(|_| !name.is_empty())?
            }
        };
        schema = if schema.has_members("properties") {
            schema["properties"].schema(&name)
        } else {
            schema.field(ADDITIONAL)
        }?;
        path = rest;
    }
    Some(schema)
}

/// Whether a schema still refers to something; the references of its definitions alone do not count.
pub fn has_references(schema: &Value) -> bool {
    let mut found = schema["$ref"].is_string();
    node::children(schema, |step, child| {
        found = found || (!matches!(step, node::Step::Member("definitions" | "$defs", _)) && has_references(child));
    });
    found
}

/// Moves a top-level field of the spec into each version that has none of its own.
pub fn hand_down(crd: Crd<'_>, top: &str, own: &str) -> Vec<PatchOperation> {
    let lacking = crd
        .versions()
        .iter()
        .enumerate()
        .filter(|(_, version)| version.is_object() && !version.sets(own) && crd.spec.sets(top));
    let mut places: Vec<_> = lacking.map(|(index, _)| ptr!["spec", "versions", index, own]).collect();
    let last = places.pop().map_or_else(|| remove(ptr!["spec", top]), |last| relocate(ptr!["spec", top], last));
    places.into_iter().map(|place| copy(ptr!["spec", top], place)).chain([last]).collect()
}
