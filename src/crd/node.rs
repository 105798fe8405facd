//! One schema with what its position implies, and the one way to get from a schema to those inside it.

use std::ops::Deref;

use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::fields::KEYWORDS;
use super::*;

/// A set of keywords, and of a few traits of a schema, so that a rule runs only where it may apply.
#[derive(Clone, Copy, PartialEq)]
pub struct Traits(u64);

impl Traits {
    pub const NONE: Traits = Traits(0);
    pub const ROOT: Traits = Traits(1 << 63);
    pub const UNTYPED: Traits = Traits(1 << 62);
    pub const OBJECT: Traits = Traits(1 << 61);
    pub const ARRAY: Traits = Traits(1 << 60);
    /// `type` is set, but not to one of the six names.
    pub const ODD_TYPE: Traits = Traits(1 << 59);
    /// A keyword is unknown, or its value cannot be decoded.
    pub const IRREGULAR: Traits = Traits(1 << 58);

    pub const fn of(mut names: &[&str]) -> Traits {
        let mut set = 0;
        while let [name, rest @ ..] = names {
            // A name that is no keyword runs off the table, which stops the build.
            let mut index = 0;
            while !KEYWORDS[index].name.eq_ignore_ascii_case(name) {
                index += 1;
            }
            set |= 1 << index;
            names = rest;
        }
        Traits(set)
    }

    pub const fn or(self, other: Traits) -> Traits {
        Traits(self.0 | other.0)
    }

    pub fn meets(self, other: Traits) -> bool {
        self.0 & other.0 != 0
    }

    fn read(schema: &Value, position: &Position) -> Traits {
        let mut traits = if position.is_root() { Traits::ROOT.or(Traits::UNTYPED) } else { Traits::UNTYPED };
        for (key, value) in entries(schema) {
            let Some(index) = KEYWORDS.iter().position(|keyword| keyword.name == key) else {
                traits = traits.or(Traits::IRREGULAR);
                continue;
            };
            if !KEYWORDS[index].shape.fits(value) {
                traits = traits.or(Traits::IRREGULAR);
            }
            traits.0 |= u64::from(!value.is_null()) << index;
            if key == "type" && !value.is_null() && value != "" {
                traits = Traits(traits.0 & !Traits::UNTYPED.0).or(match value.as_str() {
                    Some("object") => Traits::OBJECT,
                    Some("array") => Traits::ARRAY,
                    Some("string" | "integer" | "number" | "boolean") => Traits::NONE,
                    _ => Traits::ODD_TYPE,
                });
            }
        }
        traits
    }
}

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
        }
    }

    pub fn from(self, pointer: &PointerBuf) -> PointerBuf {
        let mut pointer = pointer.clone();
        self.append_to(&mut pointer);
        pointer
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
                    ("definitions" | "$defs" | "patternProperties" | "dependencies", Value::Object(members)) => {
                        members.into_iter().for_each(|(name, child)| visit(Step::Member(key, name), child));
                    }
                    ("items" | "prefixItems", Value::Array(elements)) => {
                        elements.into_iter().enumerate().for_each(|(index, child)| visit(Step::Element(key, index), child));
                    }
                    ("items", child) => visit(Step::Items, child),
                    ("additionalItems", child) => visit(Step::Rest, child),
                    (ADDITIONAL, child) => visit(Step::Values, child),
                    ("not", child) => visit(Step::Not, child),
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

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Root,
    RootMetadata,
    Field,
    Item,
    Branch,
}

/// Where a node lies in relation to the `metadata`, `kind` and `apiVersion` of a resource.
#[derive(Clone, Copy, PartialEq)]
pub enum Meta {
    Outside,
    OfRoot,
    OfEmbedded,
    /// Under `additionalProperties` in the metadata of an embedded resource.
    MapOfEmbedded,
}

#[derive(Clone, Copy)]
pub struct Position {
    pub role: Role,
    pub meta: Meta,
    /// At the root: whether the status subresource restricts it.
    pub with_status: bool,
    pub in_junctor: bool,
    pub under_map: bool,
    /// Below a list that is no list-map, where `oldSelf` has no meaning.
    pub is_uncorrelated: bool,
    pub under_cel_rule: bool,
    /// Below a schema without a type, where a server takes CEL rules but never runs them.
    pub under_untyped: bool,
    /// A branch of a schema whose numbers are integers.
    pub of_integer: bool,
    /// How often the node can occur in one resource, if every list and map above it is bounded.
    pub repeats: Option<u64>,
}

impl Position {
    pub fn root(with_status: bool) -> Position {
        Position {
            role: Role::Root,
            meta: Meta::Outside,
            with_status,
            in_junctor: false,
            under_map: false,
            is_uncorrelated: false,
            under_cel_rule: false,
            under_untyped: false,
            of_integer: false,
            repeats: Some(1),
        }
    }

    pub fn is_root(&self) -> bool {
        self.role == Role::Root
    }
}

/// What a schema hands down to the positions inside it.
#[derive(Clone, Copy)]
pub struct Heritage {
    base: Position,
    is_embedded: bool,
    is_list_map: bool,
}

impl Heritage {
    pub fn position(&self, step: Step<'_>) -> Position {
        let parent = self.base;
        let mut child = Position { role: Role::Field, with_status: false, of_integer: false, ..parent };
        match step {
            Step::Property(name @ ("metadata" | "kind" | "apiVersion")) if parent.is_root() => {
                child.meta = Meta::OfRoot;
                child.role = if name == "metadata" { Role::RootMetadata } else { Role::Field };
            }
            Step::Property("metadata" | "kind" | "apiVersion") if self.is_embedded && parent.meta == Meta::Outside => {
                child.meta = Meta::OfEmbedded;
            }
            // Like a branch, it gives no value its shape where it stands.
            Step::Member(..) => child.in_junctor = true,
            Step::Property(_) | Step::Element(..) | Step::Rest => {}
            Step::Items => {
                (child.role, child.is_uncorrelated) = (Role::Item, parent.is_uncorrelated || !self.is_list_map)
            }
            Step::Values => {
                child.under_map = true;
                child.meta = if parent.meta == Meta::OfEmbedded { Meta::MapOfEmbedded } else { parent.meta };
            }
            Step::Branch(..) | Step::Not => {
                (child.role, child.in_junctor, child.of_integer) = (Role::Branch, true, parent.of_integer);
            }
        }
        child
    }
}

/// The steps from the CRD to a node, kept on the stack so that a pointer is built only when it is needed.
pub enum Trail<'a> {
    Root(&'a PointerBuf),
    Inside(&'a Trail<'a>, Step<'a>),
}

impl Trail<'_> {
    pub fn pointer(&self) -> PointerBuf {
        match self {
            Trail::Root(pointer) => (*pointer).clone(),
            Trail::Inside(parent, step) => {
                let mut pointer = parent.pointer();
                step.append_to(&mut pointer);
                pointer
            }
        }
    }
}

pub struct Node<'a> {
    pub value: &'a Value,
    pub position: Position,
    pub traits: Traits,
    pub trail: &'a Trail<'a>,
}

impl Deref for Node<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}

impl<'a> Node<'a> {
    pub fn new(value: &'a Value, position: Position, trail: &'a Trail<'a>) -> Node<'a> {
        Node { value, position, traits: Traits::read(value, &position), trail }
    }

    pub fn is(&self, traits: Traits) -> bool {
        self.traits.meets(traits)
    }

    pub fn holds_integers(&self) -> bool {
        self.text("type").map_or(self.position.of_integer, |name| name == "integer") || self.flag(INT_OR_STRING)
    }

    /// What the schemas inside this one inherit, if there are any.
    pub fn heritage(&self) -> Option<Heritage> {
        const HOLDERS: Traits =
            Traits::of(&["properties", "items", ADDITIONAL, "definitions", "patternProperties", "dependencies"]);
        if !self.is(const { HOLDERS.or(Traits::of(&JUNCTORS)).or(Traits::IRREGULAR) }) {
            return None;
        }
        let mut base = self.position;
        base.under_cel_rule |= self.is(const { Traits::of(&[VALIDATIONS]) });
        base.under_untyped |= self.is(Traits::UNTYPED) && !self.position.is_root();
        base.of_integer = self.is(const { Traits::of(&JUNCTORS) }) && self.holds_integers();
        let is_map = self.is(Traits::OBJECT) && self.is(const { Traits::of(&[ADDITIONAL]) });
        if is_map || self.is(Traits::ARRAY) {
            let most = self.count(if is_map { "maxProperties" } else { "maxItems" });
            base.repeats = base.repeats.zip(most).map(|(above, here)| above.saturating_mul(here));
        }
        let is_list_map = self.is(const { Traits::of(&[LIST_TYPE]) }) && self.text(LIST_TYPE) == Some("map");
        Some(Heritage {
            base,
            is_embedded: self.is(const { Traits::of(&[EMBEDDED]) }) && self.flag(EMBEDDED),
            is_list_map,
        })
    }
}

/// Visits a node and all inside it with their positions, parents first.
pub fn each_node(node: &Node<'_>, visit: &mut impl FnMut(&Node<'_>)) {
    visit(node);
    if let Some(heritage) = node.heritage() {
        children(node.value, |step, child| {
            each_node(&Node::new(child, heritage.position(step), &Trail::Inside(node.trail, step)), visit)
        });
    }
}
