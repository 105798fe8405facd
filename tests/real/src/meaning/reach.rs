//! What the path of a finding, which points into the input CRD, says about places in a resource.

use serde_json::Value;

use super::place::Step;
use crate::json::text;

const JUNCTORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];

#[derive(Debug, PartialEq)]
pub enum Reach {
    Schema(InSchema),
    /// The CRD no longer prunes.
    Pruning,
    /// A version is no longer served.
    Versions,
    /// All versions now have one schema.
    SharedSchema,
    Subresources,
    /// A part of the CRD that decides nothing about a resource, such as a printer column.
    Nothing,
}

#[derive(Debug, PartialEq)]
pub struct InSchema {
    /// None for a schema that all versions share.
    pub version: Option<String>,
    /// Inside a junctor, this is the node that has the junctor, since a server reports there.
    node: Vec<Selector>,
    pub about: About,
}

#[derive(Debug, PartialEq)]
pub enum About {
    Node,
    Junctor,
    /// With its entry of `x-kubernetes-validations`, or the list of all.
    Rule(Value),
    Keyword(String),
}

#[derive(Debug, PartialEq)]
enum Selector {
    Field(String),
    AnyField,
    AnyItem,
}

impl Reach {
    pub fn of(path: &str, crd: &Value) -> Self {
        let keys = keys(path);
        let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
        let version_at = |index: &str| &crd["spec"]["versions"][index.parse::<usize>().expect("an index")];
        match keys[..] {
            ["spec", "validation", "openAPIV3Schema", ref rest @ ..] => {
                Self::Schema(InSchema::of(None, &crd["spec"]["validation"]["openAPIV3Schema"], rest))
            }
            ["spec", "versions", index, "schema", "openAPIV3Schema", ref rest @ ..] => {
                let version = version_at(index);
                let name = text(&version["name"]).to_owned();
                Self::Schema(InSchema::of(Some(name), &version["schema"]["openAPIV3Schema"], rest))
            }
            ["spec", "versions", _, "schema"] => Self::SharedSchema,
            ["apiVersion"] | ["spec", "preserveUnknownFields"] => Self::Pruning,
            ["spec", "versions"] | ["spec", "conversion", ..] => Self::Versions,
            ["spec", "subresources", ..] | ["spec", "versions", _, "subresources", ..] => Self::Subresources,
            _ => Self::Nothing,
        }
    }
}

impl InSchema {
    fn of(version: Option<String>, mut schema: &Value, mut keys: &[&str]) -> Self {
        let mut node = Vec::new();
        let about = loop {
            let selector;
            (selector, schema, keys) = match keys {
                [] => break About::Node,
                ["properties", name, rest @ ..] => (Selector::Field((*name).into()), &schema["properties"][name], rest),
                [key @ "items", rest @ ..] if schema[key].is_object() => (Selector::AnyItem, &schema[key], rest),
                [key @ "additionalProperties", rest @ ..] if schema[key].is_object() => {
                    (Selector::AnyField, &schema[key], rest)
                }
                [key, ..] if JUNCTORS.contains(key) => break About::Junctor,
                [key @ "x-kubernetes-validations", rest @ ..] => {
                    let index = rest.first().and_then(|index| index.parse::<usize>().ok());
                    break About::Rule(index.map_or(&schema[key], |index| &schema[key][index]).clone());
                }
                [key, ..] => break About::Keyword((*key).to_owned()),
            };
            node.push(selector);
        };
        Self { version, node, about }
    }

    /// The steps from the node to the place, if that lies in the node's subtree.
    pub fn steps_to<'a>(&self, place: &'a [Step]) -> Option<&'a [Step]> {
        let (own, rest) = place.split_at_checked(self.node.len())?;
        let fits = |pair: (&Selector, &Step)| match pair {
            (Selector::Field(wanted), Step::Field(name)) => wanted == name,
            (Selector::AnyField, Step::Field(_)) | (Selector::AnyItem, Step::Item(_)) => true,
            _ => false,
        };
        self.node.iter().zip(own).all(fits).then_some(rest)
    }
}

/// Takes apart a path such as `spec.versions[0].properties["x.y"]`.
fn keys(mut path: &str) -> Vec<String> {
    let mut keys = Vec::new();
    loop {
        path = path.trim_start_matches(['.', '[', ']']);
        let (key, length) = if path.starts_with('"') {
            let mut quoted = serde_json::Deserializer::from_str(path).into_iter::<String>();
            (quoted.next().and_then(Result::ok).expect("a quoted key"), quoted.byte_offset())
        } else {
            let length = path.find(['.', '[', ']']).unwrap_or(path.len());
            (path[..length].to_owned(), length)
        };
        if length == 0 {
            return keys;
        }
        keys.push(key);
        path = &path[length..];
    }
}
