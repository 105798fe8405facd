//! The body of a fuzz target. It panics only if a promise is broken.

use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::CelView;
use serde_json::json;

use crate::{Scope, Type};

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
    crate::evaluate(source, &expr, scope, &json!({"s": "a", "i": 1, "d": 0.5, "l": ["a"], "m": {"k": 1}}));
}

#[cfg(test)]
mod tests {
    /// A finding of the fuzzer goes here too.
    #[test]
    fn the_target_holds_on_samples() {
        super::check_cel("self.?s.orValue('') in self.l && self.m.all(k, v, v > 0)");
    }
}
