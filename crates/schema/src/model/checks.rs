//! The keywords that refuse values, apart from those that give them a shape.

use crdfix_gocompat::formats;
use crdfix_gocompat::pattern::Matcher;
use crdfix_release::Capability;
use serde_json::Value;

use super::{Compiler, DeclaredType, Schema, Subject};
use crate::ReadFields;

#[derive(Default, PartialEq)]
pub struct Checks {
    /// Whether integers and strings pass, whatever the type says.
    pub takes_int_or_string: bool,
    /// Unless the release ignores it.
    pub format: Option<Format>,
    pub members: Vec<Value>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<f64>,
    pub pattern: Option<Box<Matcher>>,
    pub length: Counts,
    pub items: Counts,
    pub fields: Counts,
    pub required: Vec<String>,
    pub all_of: Vec<Schema>,
    pub any_of: Vec<Schema>,
    pub one_of: Vec<Schema>,
    pub not: Option<Box<Schema>>,
}

#[derive(Clone, Copy)]
pub struct Format {
    /// `None` for a name that the release does not know. That still loosens the check of the type.
    pub test: Option<formats::Test>,
}

/// The name of a format stands in its schema.
impl PartialEq for Format {
    fn eq(&self, other: &Format) -> bool {
        self.test.is_some() == other.test.is_some()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Bound {
    pub limit: f64,
    pub is_exclusive: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Counts {
    pub least: i64,
    pub most: i64,
}

impl Default for Counts {
    fn default() -> Counts {
        Counts { least: 0, most: i64::MAX }
    }
}

impl Compiler {
    pub(super) fn checks(self, written: &Value, shape: &Schema) -> Checks {
        let number = |keyword| written.field(keyword).and_then(Value::as_f64);
        let bound =
            |keyword, exclusive| number(keyword).map(|limit| Bound { limit, is_exclusive: written.flag(exclusive) });
        let count = |keyword| written.field(keyword)?.as_i64().or_else(|| Some(number(keyword)? as i64));
        let counts = |least, most| Counts { least: count(least).unwrap_or(0), most: count(most).unwrap_or(i64::MAX) };
        let branch = |written| Compiler { in_branch: true, ..self }.schema(written);
        let branches = |junctor| written.list(junctor).iter().map(branch).collect();
        Checks {
            takes_int_or_string: shape.is_int_or_string && self.subject == Subject::Resources,
            format: self.format(shape),
            members: written.list("enum").iter().map(|member| self.constant(member)).collect(),
            minimum: bound("minimum", "exclusiveMinimum"),
            maximum: bound("maximum", "exclusiveMaximum"),
            multiple_of: number("multipleOf"),
            pattern: written.text("pattern").map(|pattern| Box::new(Matcher::new(pattern))),
            length: counts("minLength", "maxLength"),
            items: counts("minItems", "maxItems"),
            fields: counts("minProperties", "maxProperties"),
            required: written
                .list("required")
                .iter()
                .map(|name| name.as_str().unwrap_or_default().to_owned())
                .collect(),
            all_of: branches("allOf"),
            any_of: branches("anyOf"),
            one_of: branches("oneOf"),
            not: written.schema("not").map(|written| Box::new(branch(written))),
        }
    }

    fn format(self, shape: &Schema) -> Option<Format> {
        let name = Some(shape.format.as_str()).filter(|name| !name.is_empty())?;
        let test = formats::test_of(name, self.release);
        let is_too_new = name.replace('-', "").starts_with("k8s") && !self.release.has(Capability::NameFormats);
        let is_kept = match shape.declared_type {
            _ if self.subject == Subject::Defaults || self.release.has(Capability::ChecksInt32WithoutType) => true,
            _ if shape.is_int_or_string || !self.release.has(Capability::FormatsFollowTypes) => {
                test.is_some() && !is_too_new
            }
            DeclaredType::None | DeclaredType::String => test.is_some(),
            DeclaredType::Integer => matches!(name, "int32" | "int64"),
            DeclaredType::Number => matches!(name, "float" | "double"),
            _ => false,
        };
        is_kept.then_some(Format { test })
    }
}
