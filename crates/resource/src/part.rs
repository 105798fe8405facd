//! One part of a resource, judged by the schema at its place and by nothing above that.

use std::cell::Cell;

use crdfix_cel::{Rule, Rules, Subject};
use crdfix_release::{Capability, Release};
use crdfix_schema::model::Schema;
use crdfix_schema::weight;
use serde_json::Value;

use crate::Request;
use crate::path::Path;
use crate::rules::{Flawed, Site};

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub schema: &'a Schema,
    pub rules: Option<&'a Rules>,
    pub release: Release,
    pub is_root: bool,
    pub prunes: bool,
    /// It is an item of a list that preserves unknown fields.
    pub is_preserved: bool,
    /// The steps of all work on it are added to this.
    pub steps: &'a Cell<usize>,
}

impl Part<'_> {
    fn with_request<T>(self, value: &Value, work: impl FnOnce(&mut Request) -> T) -> T {
        let mut request = Request::new(self.release);
        let answer = work(&mut request);
        self.steps.set(self.steps.get().saturating_add(request.effort.steps()).saturating_add(weight(value)));
        answer
    }

    /// The value as the checks see it: pruned, and with defaults.
    pub fn decoded(self, value: &Value) -> Value {
        self.with_request(value, |request| {
            let mut value = value.clone();
            if self.prunes {
                request.prune_within(Some(self.schema), &mut value, &Path::ROOT, self.is_root, self.is_preserved);
                request.drop_nulls(self.schema, &mut value);
            }
            let _ = request.fill(self.schema, &mut value);
            value
        })
    }

    /// Whether a decoded value passes the keywords of OpenAPI in a schema, such as one of the branches here.
    pub fn passes_keywords(self, schema: &Schema, value: &Value) -> bool {
        self.with_request(value, |request| {
            request.check(schema, value, &Path::ROOT, None).is_ok() && request.errors.count() == 0
        })
    }

    /// Whether a decoded value passes one of the rules here. `old` is the value that it replaces.
    pub fn passes_rule(self, rule: &Rule, value: &Value, old: Option<&Value>) -> bool {
        if value.is_null() || (rule.uses_old_self && old.is_none() && !rule.has_optional_old_self) {
            return true;
        }
        self.with_request(value, |Request { effort, .. }| {
            let Part { schema, is_root, release, .. } = self;
            let subject = Subject { value, old, schema, is_root, release, effort };
            rule.program
                .as_ref()
                .is_ok_and(|program| subject.test(program, rule.has_optional_old_self).result == Ok(true))
        })
    }

    /// Whether a decoded value passes all checks at and below this place.
    pub fn passes(self, value: &Value, old: Option<&Value>) -> bool {
        self.with_request(value, |request| {
            let (schema, path) = (self.schema, &Path::ROOT);
            let _ = request.check(schema, value, path, None);
            if !request.has(Capability::IgnoresDuplicates) {
                let _ = request.check_list_types(schema, value, path);
            }
            if let Some(rules) = self.rules.filter(|_| request.errors.count() == 0) {
                let site = Site { schema, value, old, path, is_root: self.is_root };
                let _ = request.run_rules(rules, site, None, Flawed::Fails);
            }
            request.errors.count() == 0 && !request.effort.is_exhausted()
        })
    }
}
