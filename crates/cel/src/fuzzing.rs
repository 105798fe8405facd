//! The body of a fuzz target. It panics only if a promise is broken.

use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::CelView;
use crdfix_schema::effort::Effort;
use crdfix_schema::keywords::VALIDATIONS;
use crdfix_schema::model::{self, Schema};
use serde_json::{Value, json};

use crate::{Evaluation, Rules, Scope, Subject, Type};

/// Nothing panics, and printing an expression keeps its meaning as far as the checker can tell.
pub fn check_cel(source: &str) {
    let schema = json!({"type": "object", "required": ["s"], "properties": {
        "s": {"type": "string", "maxLength": 8},
        "i": {"type": "integer"},
        "d": {"type": "number"},
        "b": {"type": "boolean"},
        "x": {"x-kubernetes-int-or-string": true},
        "namespace": {"type": "string", "enum": ["a"]},
        "l": {"type": "array", "maxItems": 4, "items": {"type": "string"}},
        "m": {"type": "object", "additionalProperties": {"type": "integer"}},
        "o": {"type": "object", "properties": {"t": {"type": "string", "format": "date-time"}}},
    }});
    let scope = Scope {
        schema: &schema,
        view: CelView::Own,
        has_optional_old_self: source.len().is_multiple_of(5),
        repeats: Some(1),
    };
    let compile = |expr: &crate::Expr, release| crate::compile(expr, scope, release, &Type::Bool);
    let flaw = crate::parse(source).and_then(|expr| compile(&expr, Release::NEWEST)).err();
    assert!(flaw.and_then(|flaw| flaw.offset).is_none_or(|offset| source.is_char_boundary(offset)));
    let Ok(expr) = crate::parse(source) else { return };
    Release::all().for_each(|release| drop(compile(&expr, release)));
    if compile(&expr, Release::NEWEST).is_err() {
        return;
    }
    if let Ok(again) = crate::parse(&expr.to_string()) {
        assert!(compile(&again, Release::NEWEST).is_ok(), "{source:?} was printed as {expr}");
    }
    let oldest = Releases::only(Release::oldest_with(Capability::Cel));
    crate::lower(&expr, scope, oldest);
    crate::without_optional_old_self(&expr, scope, oldest);
    crate::to_schema(&expr, scope);
    run(source, &schema, &json!({"s": "a", "i": 1, "d": 0.5, "l": ["a"], "m": {"k": 1}}), Release::NEWEST);
}

/// What a rule says of a value that replaces itself; `None` if it does not compile.
pub(crate) fn run(source: &str, schema: &Value, value: &Value, release: Release) -> Option<Evaluation<bool>> {
    let mut written = schema.clone();
    written[VALIDATIONS] = json!([{"rule": source}]);
    let (rules, schema) =
        (Rules::compile(&written, false, release)?, &Schema::compile(schema, release, model::Subject::Resources));
    let subject = Subject { value, old: Some(value), schema, is_root: false, release, effort: &Effort::default() };
    Some(subject.test(rules.own.first()?.program.as_ref().ok()?, false))
}

#[cfg(test)]
mod tests {
    /// A finding of the fuzzer goes here too.
    #[test]
    fn the_target_holds_on_samples() {
        super::check_cel("self.?s.orValue('') in self.l && self.m.all(k, v, v > 0)");
    }
}
