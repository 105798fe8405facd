use crdfix_cel::{Scope, parse, to_schema};
use crdfix_release::{Release, Releases};
use crdfix_schema::CelView;
use serde_json::{Value, json};

use crate::defaults::{Holder, judge, passes_keywords};

/// Every object with each field absent, or with one of its two values.
fn objects() -> Vec<Value> {
    let choices = json!({"s": ["", "ab"], "i": [0, 3], "b": [true, false], "o": [{}, {"a": "x"}], "n": [[], [1, 5]]});
    crdfix_schema::entries(&choices).fold(vec![json!({})], |objects, (name, values)| {
        let with = |object: &Value, index: usize| {
            let mut object = object.clone();
            object[name] = values[index].clone();
            object
        };
        objects.iter().flat_map(|object| [object.clone(), with(object, 0), with(object, 1)]).collect()
    })
}

#[test]
fn schema_checks_accept_exactly_what_their_rule_accepts() {
    let (text, target) = (json!({"type": "string", "maxLength": 64}), Releases::only(Release::NEWEST));
    let mut schema = json!({"type": "object", "properties": {
        "s": text,
        "i": {"type": "integer"},
        "b": {"type": "boolean"},
        "o": {"type": "object", "properties": {"a": text}},
        "n": {"type": "array", "maxItems": 10, "items": {"type": "integer"}},
    }});
    let checks_for = |rule, schema: &Value| {
        let scope = Scope { schema, view: CelView::Own, has_optional_old_self: false, repeats: Some(1) };
        to_schema(&parse(rule).unwrap(), scope)
    };
    assert_eq!(checks_for("self.i < self.n[0]", &schema), None);
    for rule in [
        "self.i > 0",
        "!has(self.s) || size(self.s) >= 2",
        "has(self.s) != has(self.i)",
        "!(self.i == 3 && self.b)",
        "self.b ? has(self.o.a) : !(self.s in ['ab', 'c'])",
        "(has(self.s) ? 1 : 0) + (has(self.i) ? 1 : 0) + (has(self.o.a) ? 1 : 0) == 1",
        "[has(self.s), has(self.i), has(self.b)].filter(x, x).size() <= 1",
        "[has(self.s), has(self.i)].exists_one(x, x)",
        "self.n.all(x, x < 3) || self.s.startsWith('a')",
        "!self.n.exists(x, x == 5) && self.s.matches('^a')",
        "1 in self.n || 0 >= self.i",
        "(has(self.s) ? self.s : '') != 'ab' && (has(self.i) ? self.i : 1) > 0",
    ] {
        let checks = checks_for(rule, &schema).expect(rule);
        schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
        for object in objects() {
            let passes_rule = judge(&schema, &object, &Holder::Field, target).is_ok();
            assert_eq!(passes_keywords(&checks, &object, target), passes_rule, "{rule} on {object} as {checks}");
        }
    }
}
