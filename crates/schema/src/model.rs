//! A schema as one release holds it to judge values. It is compiled once, never changes, and is shared by threads.
//!
//! It needs no structure, so it also serves the schemas of v1beta1. What the release would refuse in a CRD is ignored.

mod checks;

use crdfix_release::{Capability, Release};
use indexmap::IndexMap;
use serde_json::Value;

use crate::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, PRESERVE};
use crate::{ReadFields, declares_whole_meta, numbers};
pub use checks::{Bound, Checks, Counts, Format};

/// What a schema is to judge. A server holds the two to slightly different checks.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Resources,
    /// For these, every format counts, and int-or-string does not.
    Defaults,
}

#[derive(Default, PartialEq)]
pub struct Schema {
    pub declared_type: DeclaredType,
    pub is_int_or_string: bool,
    pub is_nullable: bool,
    pub preserves_unknown: bool,
    pub is_embedded: bool,
    /// Whether it declares all the fields that CEL gives every resource.
    pub declares_whole_meta: bool,
    /// As it is written. For CEL it decides the type of a string.
    pub format: String,
    pub default: Option<Value>,
    pub properties: IndexMap<String, Schema, foldhash::fast::RandomState>,
    /// The positions of the properties that have a default.
    pub defaulted: Vec<usize>,
    pub additional: Additional,
    pub items: Option<Box<Schema>>,
    pub list_type: ListType,
    pub checks: Checks,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum DeclaredType {
    #[default]
    None,
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
    /// The oldest releases take any word.
    Other(Box<str>),
}

/// `additionalProperties`.
#[derive(Default, PartialEq)]
pub enum Additional {
    #[default]
    Unsaid,
    Allowed,
    Forbidden,
    Of(Box<Schema>),
}

#[derive(Default, PartialEq)]
pub enum ListType {
    #[default]
    Atomic,
    Set,
    /// With its keys.
    Map(Vec<String>),
}

impl DeclaredType {
    fn named(name: &str) -> DeclaredType {
        use DeclaredType::*;
        [None, Object, Array, String, Integer, Number, Boolean]
            .into_iter()
            .find(|known| known.name() == name)
            .unwrap_or_else(|| Other(name.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            DeclaredType::None => "",
            DeclaredType::Object => "object",
            DeclaredType::Array => "array",
            DeclaredType::String => "string",
            DeclaredType::Integer => "integer",
            DeclaredType::Number => "number",
            DeclaredType::Boolean => "boolean",
            DeclaredType::Other(name) => name,
        }
    }
}

impl Schema {
    pub fn compile(written: &Value, release: Release, subject: Subject) -> Schema {
        Compiler { release, subject, in_branch: false }.schema(written)
    }

    /// The schema of all fields that are not declared by name.
    pub fn values(&self) -> Option<&Schema> {
        if let Additional::Of(values) = &self.additional { Some(values) } else { None }
    }

    /// The schema of a field, declared by name or for all keys.
    pub fn member(&self, key: &str) -> Option<&Schema> {
        self.properties.get(key).or_else(|| self.values())
    }

    /// Whether it passes the test, or any schema that gives a part of its value a shape.
    pub fn any(&self, test: &impl Fn(&Schema) -> bool) -> bool {
        test(self)
            || self.properties.values().chain(self.values()).chain(self.items.as_deref()).any(|inner| inner.any(test))
    }
}

#[derive(Clone, Copy)]
struct Compiler {
    release: Release,
    subject: Subject,
    in_branch: bool,
}

impl Compiler {
    fn schema(self, written: &Value) -> Schema {
        let flag = |keyword, needs| self.release.has(needs) && written.flag(keyword);
        let properties: IndexMap<_, _, _> =
            written.members("properties").map(|(name, property)| (name.clone(), self.schema(property))).collect();
        let mut schema = Schema {
            declared_type: DeclaredType::named(written.text("type").unwrap_or_default()),
            is_int_or_string: flag(INT_OR_STRING, Capability::Pruning),
            is_nullable: flag("nullable", Capability::Nullable),
            preserves_unknown: flag(PRESERVE, Capability::Pruning),
            is_embedded: flag(EMBEDDED, Capability::Pruning),
            declares_whole_meta: properties.contains_key("metadata") && declares_whole_meta(written),
            format: written.text("format").unwrap_or_default().to_owned(),
            default: written.field("default").map(|default| self.constant(default)),
            defaulted: (0..properties.len()).filter(|&index| properties[index].default.is_some()).collect(),
            properties,
            additional: match written.field(ADDITIONAL) {
                _ if self.in_branch && self.subject == Subject::Defaults => Additional::Unsaid,
                None => Additional::Unsaid,
                Some(Value::Bool(false)) => Additional::Forbidden,
                Some(Value::Bool(true)) => Additional::Allowed,
                Some(values) => Additional::Of(Box::new(self.schema(values))),
            },
            items: written.schema("items").map(|items| Box::new(self.schema(items))),
            list_type: match written.text(LIST_TYPE).filter(|_| self.release.has(Capability::ListTypes)) {
                Some("set") => ListType::Set,
                Some("map") => ListType::Map(written.strings(LIST_MAP_KEYS).map(str::to_owned).collect()),
                _ => ListType::Atomic,
            },
            checks: Checks::default(),
        };
        schema.checks = self.checks(written, &schema);
        schema
    }

    /// A default or a member of an `enum`, as a server holds it.
    fn constant(self, written: &Value) -> Value {
        let mut constant = written.clone();
        match self.release.has(Capability::SchemasHoldFloats) {
            true => numbers::make_floats(&mut constant),
            false => numbers::make_as_sent(&mut constant),
        }
        constant
    }
}
