//! Checks a default against its schema, as a server does when it takes the CRD.
//!
//! That differs from the check of a resource: every format counts, and int-or-string does not.

mod numbers;

use std::collections::HashMap;

use crdfix_gocompat::formats;
use crdfix_gocompat::pattern::Matcher;
use crdfix_release::{Capability, Release, Releases};
use serde_json::Value;

use crate::keywords::ADDITIONAL;
use crate::{ReadFields, equal};
use numbers::Number;

/// The first check that a value fails.
#[derive(Debug)]
pub struct Violation {
    /// From the value, such as `.ports[0]`.
    pub path: String,
    pub keyword: &'static str,
    /// What the schema asks and what it got, where the keyword alone does not say enough.
    pub detail: Option<String>,
}

pub struct Validator {
    release: Release,
    /// A check that could not be made, and was taken as passed.
    pub unchecked: Option<String>,
    matchers: HashMap<String, Matcher>,
    /// How many junctors lie above the schema at hand. In a branch, `additionalProperties` is not looked at.
    in_branch: usize,
}

impl Default for Validator {
    fn default() -> Validator {
        Validator { release: Release::NEWEST, unchecked: None, matchers: HashMap::new(), in_branch: 0 }
    }
}

/// All in which releases differ when they check a default.
const DIFFERENCES: [Capability; 6] = [
    Capability::ChecksNumberRanges,
    Capability::DefaultsHoldFloats,
    Capability::MacsWithoutSeparators,
    Capability::NameFormatsInDefaults,
    Capability::RoundsToNearIntegers,
    Capability::StrictRequiredInDefaults,
];

fn demand(holds: bool, keyword: &'static str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation { path: String::new(), keyword, detail: None }) }
}

fn explained(holds: bool, keyword: &'static str, detail: impl FnOnce() -> String) -> Result<(), Violation> {
    demand(holds, keyword).map_err(|violation| Violation { detail: Some(detail()), ..violation })
}

/// A value as JSON, cut if it is long.
fn shown(value: &Value) -> String {
    const LONGEST: usize = 200;
    let text = value.to_string();
    if text.len() <= LONGEST { text } else { format!("{}...", &text[..text.floor_char_boundary(LONGEST)]) }
}

fn check_size(schema: &Value, size: usize, least: &'static str, most: &'static str) -> Result<(), Violation> {
    let bound = |keyword| schema.field(keyword).and_then(Value::as_f64);
    let detail = |keyword: &str| format!("the limit is {}, and it has {size}", schema[keyword]);
    explained(bound(least).is_none_or(|least| size as f64 >= least), least, || detail(least))?;
    explained(bound(most).is_none_or(|most| size as f64 <= most), most, || detail(most))
}

/// The schema of an object's field, declared by name or for all keys.
pub fn field_schema<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    schema["properties"].schema(key).or_else(|| schema.schema(ADDITIONAL))
}

fn same_data(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| same_data(ours, theirs))
        }
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.len() == theirs.len()
                && ours.iter().all(|(key, ours)| theirs.get(key).is_some_and(|theirs| same_data(ours, theirs)))
        }
        _ => equal(first, second),
    }
}

impl Validator {
    /// Checks the value as each release of the target would.
    pub fn check_on(&mut self, target: Releases, schema: &Value, value: &Value) -> Result<(), Violation> {
        let mut last = None;
        for release in target.iter() {
            let traits = Some(DIFFERENCES.map(|capability| release.has(capability)));
            if std::mem::replace(&mut last, traits) != traits {
                self.release = release;
                self.check(schema, value)?;
            }
        }
        Ok(())
    }

    pub fn check(&mut self, schema: &Value, value: &Value) -> Result<(), Violation> {
        let number = Number::of(value, self.release);
        self.check_type(schema, value, number)?;
        let is_member = |member: &Value| match number {
            Some(number) => number.converts_to(member, self.release),
            None => !value.is_null() && same_data(member, value),
        };
        let is_listed = !schema.has_nonzero("enum") || schema.list("enum").iter().any(is_member);
        explained(is_listed, "enum", || format!("{} is not in {}", shown(value), shown(&schema["enum"])))?;
        if let Some(number) = number {
            number.check(schema, self.release)?;
        }
        match value {
            // Null meets `type` and `enum` only.
            Value::Null => return Ok(()),
            Value::String(text) => self.check_string(schema, text)?,
            Value::Array(items) => {
                check_size(schema, items.len(), "minItems", "maxItems")?;
                for (index, item) in items.iter().enumerate() {
                    self.check_part(schema.schema("items"), item, || format!("[{index}]"))?;
                }
            }
            Value::Object(map) => {
                check_size(schema, map.len(), "minProperties", "maxProperties")?;
                let excuses_defaulted = !self.release.has(Capability::StrictRequiredInDefaults);
                let excused = |name: &str| excuses_defaulted && schema["properties"][name].has("default");
                if let Some(name) = schema.strings("required").find(|name| !map.contains_key(*name) && !excused(name)) {
                    return Err(Violation { path: format!(".{name}"), keyword: "required", detail: None });
                }
                for (key, member) in map {
                    let declared = field_schema(schema, key);
                    demand(declared.is_some() || schema[ADDITIONAL] != false || self.in_branch > 0, ADDITIONAL)?;
                    self.check_part(declared, member, || format!(".{key}"))?;
                }
            }
            _ => {}
        }
        self.in_branch += 1;
        let checked = self.check_junctors(schema, value);
        self.in_branch -= 1;
        checked
    }

    fn check_type(&self, schema: &Value, value: &Value, number: Option<Number>) -> Result<(), Violation> {
        let (wanted, format) = (schema.text("type"), schema.text("format"));
        let actual = match (value, number) {
            (_, Some(Number::Integer(_))) => "integer",
            (_, Some(Number::Float(_))) => "number",
            (Value::Bool(_), _) => "boolean",
            (Value::String(_), _) => "string",
            (Value::Array(_), _) => "array",
            (Value::Object(_), _) => "object",
            _ => "null",
        };
        let fits = match (wanted, format) {
            _ if value.is_null() => wanted.is_none() || schema.flag("nullable"),
            (Some("number"), _) => number.is_some(),
            (Some("integer"), _) => number.is_some_and(|number| number.is_whole(self.release)),
            // A format takes the place of the type, for strings and for lists.
            (_, Some(_)) if value.is_string() || value.is_array() => true,
            (None, Some(format)) => {
                let detail = || format!("without a `type`, the format {format:?} refuses every {actual}");
                return explained(false, "format", detail);
            }
            (None, None) => true,
            (Some(wanted), _) => wanted == actual,
        };
        explained(fits, "type", || {
            format!("it must be of type {}, not {actual}", wanted.unwrap_or_default().escape_debug())
        })
    }

    fn check_part(
        &mut self,
        schema: Option<&Value>,
        value: &Value,
        step: impl Fn() -> String,
    ) -> Result<(), Violation> {
        let checked = schema.map_or(Ok(()), |schema| self.check(schema, value));
        checked.map_err(|violation| Violation { path: step() + &violation.path, ..violation })
    }

    fn check_string(&mut self, schema: &Value, text: &str) -> Result<(), Violation> {
        check_size(schema, text.chars().count(), "minLength", "maxLength")?;
        let pattern = schema.text("pattern").map(|pattern| {
            let matcher = self.matchers.entry(pattern.to_owned()).or_insert_with(|| Matcher::new(pattern));
            ("pattern", pattern, matcher.matches(text))
        });
        let format =
            schema.text("format").map(|format| ("format", format, formats::matches(format, text, self.release)));
        for (keyword, argument, verdict) in pattern.into_iter().chain(format) {
            let detail =
                || format!("{} does not match {}", shown(&text.into()), shown(&argument.into()).replace("\\\\", "\\"));
            match verdict {
                Some(holds) => explained(holds, keyword, detail)?,
                None => self.unchecked = Some(format!("the {keyword} {argument:?}")),
            }
        }
        Ok(())
    }

    fn check_junctors(&mut self, schema: &Value, value: &Value) -> Result<(), Violation> {
        schema.list("allOf").iter().try_for_each(|branch| self.check(branch, value))?;
        let mut matching =
            |junctor| schema.list(junctor).iter().filter(|branch| self.check(branch, value).is_ok()).count();
        let (any, one) = (matching("anyOf"), matching("oneOf"));
        let negated = schema.schema("not").is_some_and(|branch| self.check(branch, value).is_ok());
        demand(any > 0 || !schema.has_nonzero("anyOf"), "anyOf")?;
        // A check that was taken as passed may have made a branch match that does not.
        demand(one == 1 || !schema.has_nonzero("oneOf") || (one > 1 && self.unchecked.is_some()), "oneOf")?;
        demand(!negated || self.unchecked.is_some(), "not")
    }
}
