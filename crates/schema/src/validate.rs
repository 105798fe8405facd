//! Checks, prunes and defaults a value against a schema, as a server does.

use std::collections::HashMap;

use crdfix_gocompat::formats;
use crdfix_gocompat::pattern::Matcher;
use serde_json::Value;

use crate::keywords::{ADDITIONAL, EMBEDDED, PRESERVE};
use crate::types::Types;
use crate::{ReadFields, equal};

/// The first check that a value fails.
#[derive(Debug)]
pub struct Violation {
    pub path: String,
    pub keyword: &'static str,
}

#[derive(Default)]
pub struct Validator {
    /// Whether a required field may be missing if it has a default of its own.
    pub excuses_defaulted: bool,
    /// A check that could not be made, and was taken as passed.
    pub unchecked: Option<String>,
    matchers: HashMap<String, Matcher>,
}

fn demand(holds: bool, keyword: &'static str) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(Violation { path: String::new(), keyword }) }
}

fn check_size(schema: &Value, size: usize, least: &'static str, most: &'static str) -> Result<(), Violation> {
    let bound = |keyword| schema.field(keyword).and_then(Value::as_f64);
    demand(bound(least).is_none_or(|least| size as f64 >= least), least)?;
    demand(bound(most).is_none_or(|most| size as f64 <= most), most)
}

fn check_number(schema: &Value, number: f64) -> Result<(), Violation> {
    // Servers cut the fraction off a bound before they compare an integer with it.
    let cut = |bound: f64| if number.fract() == 0.0 { bound.trunc() } else { bound };
    let bound = |keyword| schema.field(keyword).and_then(Value::as_f64).map(cut);
    let within = |gap: f64, exclusive| gap > 0.0 || (gap == 0.0 && !schema.flag(exclusive));
    demand(bound("minimum").is_none_or(|least| within(number - least, "exclusiveMinimum")), "minimum")?;
    demand(bound("maximum").is_none_or(|most| within(most - number, "exclusiveMaximum")), "maximum")?;
    let divides = |factor: f64| factor > 0.0 && (number / factor - (number / factor).round()).abs() < 1e-9;
    demand(bound("multipleOf").is_none_or(divides), "multipleOf")
}

/// The schema of an object's field, declared by name or for all keys.
pub fn field_schema<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    schema["properties"].schema(key).or_else(|| schema.schema(ADDITIONAL))
}

impl Validator {
    pub fn check(&mut self, schema: &Value, value: &Value) -> Result<(), Violation> {
        let types = Types::declared(schema);
        // Null meets `type` and `enum` only, and no enum takes it.
        if value.is_null() {
            demand(types == Types::ALL || schema.flag("nullable"), "type")?;
            return demand(!schema.has_nonzero("enum"), "enum");
        }
        demand(Types::of_value(value).is_within(types), "type")?;
        // Without a type, a format refuses every value but strings and lists.
        demand(
            types != Types::ALL || !schema.has_nonzero("format") || value.is_string() || value.is_array(),
            "format",
        )?;
        demand(!schema.has_nonzero("enum") || schema.list("enum").iter().any(|member| equal(member, value)), "enum")?;
        match value {
            Value::String(text) => self.check_string(schema, text)?,
            Value::Number(number) => check_number(schema, number.as_f64().unwrap_or_default())?,
            Value::Array(items) => {
                check_size(schema, items.len(), "minItems", "maxItems")?;
                for (index, item) in items.iter().enumerate() {
                    self.check_part(schema.schema("items"), item, || format!("[{index}]"))?;
                }
            }
            Value::Object(map) => {
                check_size(schema, map.len(), "minProperties", "maxProperties")?;
                let excused = |name: &str| self.excuses_defaulted && schema["properties"][name].has("default");
                if let Some(name) = schema.strings("required").find(|name| !map.contains_key(*name) && !excused(name)) {
                    return Err(Violation { path: format!(".{name}"), keyword: "required" });
                }
                for (key, member) in map {
                    let declared = field_schema(schema, key);
                    demand(declared.is_some() || schema[ADDITIONAL] != false, ADDITIONAL)?;
                    self.check_part(declared, member, || format!(".{key}"))?;
                }
            }
            _ => {}
        }
        self.check_junctors(schema, value)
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
        let format = schema.text("format").map(|format| ("format", format, formats::matches(format, text)));
        for (keyword, argument, verdict) in pattern.into_iter().chain(format) {
            match verdict {
                Some(holds) => demand(holds, keyword)?,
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

/// Whether a resource keeps this field of its own, declared or not.
pub fn is_never_pruned(name: &str) -> bool {
    matches!(name, "apiVersion" | "kind" | "metadata")
}

/// Removes the fields that a server would prune.
pub fn prune(schema: &Value, value: &mut Value, is_resource: bool) {
    prune_within(schema, value, is_resource, false);
}

fn prune_within(schema: &Value, value: &mut Value, is_resource: bool, in_preserved_list: bool) {
    let preserves = in_preserved_list || schema.flag(PRESERVE);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| prune_within(&schema["items"], item, false, preserves)),
        Value::Object(map) => map.retain(|key, member| {
            if (is_resource || schema.flag(EMBEDDED)) && is_never_pruned(key) {
                return true;
            }
            let declared = schema["properties"].schema(key).or_else(|| schema.field(ADDITIONAL));
            declared.inspect(|declared| prune_within(declared, member, false, false)).is_some() || preserves
        }),
        _ => {}
    }
}

/// Fills in the defaults of missing fields, at every depth.
pub fn apply_defaults(schema: &Value, value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| apply_defaults(&schema["items"], item)),
        Value::Object(map) => {
            for (name, default) in
                schema.members("properties").filter_map(|(name, field)| Some((name, field.field("default")?)))
            {
                map.entry(name).or_insert_with(|| default.clone());
            }
            for (key, member) in map {
                field_schema(schema, key).inspect(|declared| apply_defaults(declared, member));
            }
        }
        _ => {}
    }
}
