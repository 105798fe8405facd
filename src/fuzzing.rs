//! The bodies of the fuzz targets. Each panics only if a promise is broken.

use serde_json::json;

use crate::cel::{self, Scope, Type};
use crate::release::Release;
use crate::yaml::{self, properties};
use crate::{Effect, Options, Target, pattern};

/// The readers agree, and a patch that is spliced loses no comment. The first 16 bytes describe the patch.
pub fn splice(data: &[u8]) {
    let Some((choices, Ok(text))) = data.split_at_checked(16).map(|(choices, text)| (choices, str::from_utf8(text)))
    else {
        return;
    };
    for piece in yaml::split_stream(text).unwrap_or_default().into_iter().filter(|_| !text.contains('\0')) {
        properties::readers_agree(&text[piece.span.clone()]);
        // A refusal is allowed; wrong output is not.
        let _ = properties::splice(&text[piece.span], piece.syntax, choices.as_chunks().0);
    }
}

/// The scanner never panics, and what it makes of look-aheads is taken by Go.
pub fn scan_pattern(text: &str) {
    for target in [Release::OLDEST, Release::NEWEST].map(Target::only) {
        if pattern::check(text, target).is_ok() {
            pattern::matches(text, "sample");
        }
        for (_, part) in pattern::split_lookaheads(text, target).unwrap_or_default() {
            assert_eq!(pattern::check(&part, target), Ok(()), "{text:?} gave {part:?}");
        }
        assert!(pattern::check(&pattern::quote(text), target).is_ok());
    }
}

/// Nothing in `cel` panics, and printing an expression keeps its meaning as far as the checker can tell.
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
        is_root: false,
        has_optional_old_self: source.len().is_multiple_of(5),
        repeats: Some(1),
    };
    let compile = |expr: &cel::Expr, release| cel::compile(expr, scope, release, &Type::Bool);
    cel::locate(source, |expr| compile(expr, Release::NEWEST).err());
    let Ok(expr) = cel::parse(source) else { return };
    Release::all().for_each(|release| drop(compile(&expr, release)));
    if compile(&expr, Release::NEWEST).is_err() {
        return;
    }
    if let Ok(again) = cel::parse(&expr.to_string()) {
        assert!(compile(&again, Release::NEWEST).is_ok(), "{source:?} was printed as {expr}");
    }
    let oldest = Target::only(Release::oldest_with(crate::release::Capability::Cel));
    cel::lower(&expr, scope, oldest);
    cel::without_optional_old_self(&expr, scope, oldest);
    cel::to_schema(&expr, scope);
    cel::evaluate(source, &expr, scope, &json!({"s": "a", "i": 1, "d": 0.5, "l": ["a"], "m": {"k": 1}}));
}

/// The whole function never panics or gives up, and a second run changes nothing. The first byte chooses the target.
pub fn repair(data: &[u8]) {
    let Some((&choice, Ok(text))) = data.split_first().map(|(choice, text)| (choice, str::from_utf8(text))) else {
        return;
    };
    let target = Release::all().nth(usize::from(choice % 32)).map(Target::only);
    let options =
        Options { target, allow: vec![Effect::Looser, Effect::Stricter, Effect::Lossy], ..Options::default() };
    match crate::repair_text(text, &options) {
        Ok(once) => {
            let twice =
                crate::repair_text(&once.text, &options).unwrap_or_else(|error| panic!("{error}\nin {}", once.text));
            assert_eq!(once.text, twice.text);
        }
        Err(error) => assert!(!error.to_string().contains("cannot settle"), "{error}"),
    }
}

#[cfg(test)]
mod tests {
    /// The targets keep working on ordinary input. A finding of the fuzzer goes here too.
    #[test]
    fn the_targets_hold_on_samples() {
        super::splice(b"\x04\x01\x01\x01\x02\x02\0\0\0\0\0\0\0\0\0\0a: &a {k: 1} # one\nb:\n  <<: *a\n");
        super::splice(b"---\xec\xff\xd1C\x1d\xb7]0us\x06\x92\xe5# top\na: &anchor #   text\"\n\n    empty:\nb:\n- x: 1 # one\n  z  own: {}\nflow: {\n  one: 1, # first\n  # before two\n  two: [ ],\n}\nlist:\n    - !!str tagged\n    -\nlast: |\n  end\n");
        super::repair(
            b"\x06apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: a}\n",
        );
        super::scan_pattern(r"^(?!a)\u0041{2000}");
        super::check_cel("self.?s.orValue('') in self.l && self.m.all(k, v, v > 0)");
        super::repair(&[b"\x19", &include_bytes!("../tests/reports/tagged-union.1.34.yaml")[..]].concat());
    }
}
