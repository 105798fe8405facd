//! Holds a value to the keywords of OpenAPI.

mod junctors;
mod numbers;
mod objects;

use crdfix_gocompat::numbers::is_nearly_whole;
use crdfix_release::Capability;
use crdfix_schema::effort::Exhausted;
use crdfix_schema::model::{DeclaredType, Format, Schema};
use crdfix_schema::weight;
use serde_json::Value;

use crate::Request;
use crate::errors::FieldError;
use crate::path::Path;
use crate::ratchet::Pair;

type Checked = Result<(), Exhausted>;

impl Request {
    /// With a pair, a failure is forgiven where the value is unchanged.
    pub(crate) fn check(
        &mut self,
        schema: &Schema,
        value: &Value,
        path: &Path<'_>,
        pair: Option<&Pair<'_>>,
    ) -> Checked {
        Checker { request: self, is_trial: false, score: Score::default() }.value(schema, value, path, pair)
    }
}

struct Checker<'r> {
    request: &'r mut Request,
    /// A branch of a junctor is being tried, so that its errors are only counted.
    is_trial: bool,
    score: Score,
}

#[derive(Clone, Copy, Default)]
struct Score {
    failures: usize,
    /// How many checks a server has counted. Of branches that all fail, it blames the one with the most.
    steps: usize,
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_i64() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

impl Checker<'_> {
    fn has(&self, capability: Capability) -> bool {
        self.request.has(capability)
    }

    fn demand(&mut self, holds: bool, error: impl FnOnce() -> FieldError) -> bool {
        if !holds {
            self.score.failures += 1;
            if !self.is_trial {
                self.request.errors.add(error);
            }
        }
        holds
    }

    /// For the checks whose message is what the value "should" do.
    fn expect(&mut self, holds: bool, path: &Path<'_>, value: &Value, should: impl FnOnce() -> String) -> bool {
        self.demand(holds, || FieldError::invalid(path, value, format_args!("{path} in body should {}", should())))
    }

    fn value(&mut self, schema: &Schema, value: &Value, path: &Path<'_>, pair: Option<&Pair<'_>>) -> Checked {
        let (failures, listed) = (self.score.failures, self.request.errors.extent());
        self.keywords(schema, schema.checks.format, value, path, pair)?;
        if self.score.failures > failures && pair.is_some_and(Pair::is_unchanged) {
            self.score.failures = failures;
            self.request.errors.return_to(listed);
        }
        Ok(())
    }

    /// `deciding` is the format that decides whether that of the schema is looked at: its own, but for a quirk.
    fn keywords(
        &mut self,
        schema: &Schema,
        deciding: Option<Format>,
        value: &Value,
        path: &Path<'_>,
        pair: Option<&Pair<'_>>,
    ) -> Checked {
        self.request.effort.visit(1)?;
        self.check_type(schema, value, path);
        if !value.is_null() {
            // The junctors count twice, and the enum and the schema itself once.
            self.score.steps += 4;
            self.junctors(&schema.checks, value, path)?;
        }
        match value {
            Value::String(text) => {
                self.string(schema, text, value, path)?;
                self.format(schema, deciding, text, path)?;
            }
            Value::Number(_) => self.number(schema, value, path),
            Value::Array(items) => self.list(schema, items, path, pair)?,
            _ => {}
        }
        self.membership(&schema.checks.members, value, path)?;
        value.as_object().map_or(Ok(()), |fields| self.object(schema, fields, path, pair))
    }

    fn check_type(&mut self, schema: &Schema, value: &Value, path: &Path<'_>) {
        let (declared, is_either) = (&schema.declared_type, schema.checks.takes_int_or_string);
        let wanted = if is_either { "integer,string" } else { declared.name() };
        let has_format = schema.checks.format.is_some();
        if wanted.is_empty() && !has_format {
            self.score.steps += usize::from(value.is_null());
            return;
        }
        let takes_integers = is_either || matches!(declared, DeclaredType::Integer | DeclaredType::Number);
        let found = type_name(value);
        let fits = match value {
            Value::Null => wanted.is_empty() || wanted == found || schema.is_nullable,
            Value::Number(number) if takes_integers => {
                wanted == found
                    || number.is_i64()
                    || is_nearly_whole(number.as_f64().unwrap_or_default(), self.request.release)
            }
            // A format takes the place of the type, for strings and for lists.
            Value::String(_) | Value::Array(_) if has_format && !takes_integers => true,
            Value::String(_) if is_either => true,
            _ => wanted == found,
        };
        let own_format = match found {
            "integer" => "int64",
            "number" => "float64",
            _ => "",
        };
        let blames_format = has_format && !matches!(found, "null" | "string" | "array") && schema.format != own_format;
        let error = || match blames_format {
            true => FieldError::wrong_type(path, &schema.format, own_format),
            false => FieldError::wrong_type(path, wanted, found),
        };
        self.score.steps += usize::from(self.demand(fits, error)) + usize::from(!value.is_null());
    }

    /// Only the first of these checks that fails is reported.
    fn string(&mut self, schema: &Schema, text: &str, value: &Value, path: &Path<'_>) -> Checked {
        self.score.steps += 1;
        let bounds = schema.checks.length;
        if bounds.least > 0 || bounds.most < text.len() as i64 {
            self.request.effort.read(text.len())?;
            let length = text.chars().count() as i64;
            if !self.demand(length <= bounds.most, || FieldError::too_long(path, bounds.most))
                || !self
                    .expect(length >= bounds.least, path, value, || format!("be at least {} chars long", bounds.least))
            {
                return Ok(());
            }
        }
        if let Some(matcher) = &schema.checks.pattern {
            let matches = self.request.effort.automaton(matcher, text)?.is_match(text);
            self.expect(matches, path, value, || format!("match '{}'", matcher.pattern));
        }
        Ok(())
    }

    fn format(&mut self, schema: &Schema, deciding: Option<Format>, text: &str, path: &Path<'_>) -> Checked {
        if deciding.is_some_and(|format| format.test.is_some()) {
            self.score.steps += 1;
            self.request.effort.visit(text.len() / 4)?;
            let passes = schema.checks.format.and_then(|own| own.test).is_some_and(|test| test(text));
            self.demand(passes, || FieldError::wrong_type(path, &schema.format, text));
        }
        Ok(())
    }

    fn list(&mut self, schema: &Schema, items: &[Value], path: &Path<'_>, pair: Option<&Pair<'_>>) -> Checked {
        self.score.steps += 2;
        if let Some(declared) = &schema.items {
            for (index, item) in items.iter().enumerate() {
                self.value(declared, item, &path.index(index), pair.and_then(|pair| pair.item(index)).as_ref())?;
            }
        }
        let (bounds, count) = (schema.checks.items, items.len() as i64);
        self.expect(count >= bounds.least, path, &count.into(), || format!("have at least {} items", bounds.least));
        self.demand(count <= bounds.most, || FieldError::too_many(path, items.len(), bounds.most));
        Ok(())
    }

    /// Null is a member of nothing. Older releases crash when they come to a null member.
    fn membership(&mut self, members: &[Value], value: &Value, path: &Path<'_>) -> Checked {
        if members.is_empty() {
            return Ok(());
        }
        self.request.effort.spend(members.len().saturating_mul(weight(value)))?;
        let (converts, takes_null) = (self.has(Capability::IntegersInEnums), self.has(Capability::NullInEnums));
        let stops_rules = self.has(Capability::EnumStopsRules);
        let is_match = |member: &Value| member == value || (converts && numbers::converts_to(value, member));
        let mut reached = members.iter().take_while(|member| takes_null || !converts || !member.is_null());
        self.demand(!value.is_null() && reached.any(is_match), || FieldError {
            stops_rules,
            ..FieldError::unsupported(path, value, members)
        });
        Ok(())
    }
}
