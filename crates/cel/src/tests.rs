use serde_json::{Value, json};

use super::*;
use crdfix_release::Releases;

fn schema() -> Value {
    let text = json!({"type": "string", "maxLength": 64});
    json!({"type": "object", "properties": {
        "s": text, "namespace": text, "a-b": text,
        "u": {"type": "string"},
        "i": {"type": "integer"},
        "d": {"type": "number"},
        "b": {"type": "boolean"},
        "o": {"type": "object", "properties": {"a": text}},
        "n": {"type": "array", "maxItems": 10, "items": {"type": "integer"}},
        "p": {"type": "array", "maxItems": 2, "items": {"type": "integer"}},
        "l": {"type": "array", "maxItems": 10, "items": text},
        "m": {"type": "object", "maxProperties": 10, "additionalProperties": text},
        "any": {"x-kubernetes-preserve-unknown-fields": true},
    }})
}

fn scope(schema: &Value) -> Scope<'_> {
    Scope { schema, view: crdfix_schema::CelView::Own, has_optional_old_self: false, repeats: Some(1) }
}

fn cost(rule: &str, release: &str) -> Result<u64, String> {
    let release = release.parse::<Releases>().unwrap().first();
    let compiled = parse(rule).and_then(|expr| compile(&expr, scope(&schema()), release, &Type::Bool));
    compiled.map(|compiled| compiled.cost).map_err(|flaw| flaw.message)
}

#[test]
fn costs_are_those_that_servers_print() {
    for (rule, release, expected) in [
        ("self.i > 0", "1.34", 3),
        ("has(self.o.a)", "1.34", 2),
        ("self.s == self.s", "1.34", 30),
        ("self.u == self.u", "1.25", 314_577),
        ("self.s.startsWith('abc')", "1.29", 3),
        ("self.s.matches('^[a-z]+$')", "1.34", 54),
        ("self.u.matches('^[a-z]+$')", "1.34", 629_148),
        ("self.s.contains('abc')", "1.34", 28),
        ("isQuantity(self.u)", "1.29", 3),
        ("isQuantity(self.u)", "1.30", 314_575),
        ("self.n.all(x, x > 0)", "1.34", 53),
        ("self.n.map(x, x).sum() < 9", "1.29", u64::MAX),
        ("self.l.all(a, self.l.exists_one(b, a == b))", "1.34", 3073),
    ] {
        assert_eq!(cost(rule, release), Ok(expected), "{rule} on {release}");
    }
}

#[test]
fn each_feature_arrives_with_its_release() {
    for (rule, before, first) in [
        ("self.?s.hasValue()", "1.28", "1.29"),
        ("self.i < self.d", "1.28", "1.29"),
        ("sets.contains(self.l, ['a'])", "1.29", "1.30"),
        ("'%s'.format([self.s, 1]) == ''", "1.29", "1.30"),
        ("cidr(self.s).ip().family() == 4", "1.30", "1.31"),
        ("self.namespace == ''", "1.31", "1.32"),
        ("self.m.all(k, v, k != v)", "1.32", "1.33"),
        ("isSemver(self.s)", "1.33", "1.34"),
        ("self.n.distinct() == self.n", "1.34", "1.35"),
    ] {
        assert!(cost(rule, before).unwrap_err().ends_with(&format!("needs {first}")), "{rule}");
        assert!(cost(rule, first).is_ok(), "{rule}");
    }
}

#[test]
fn mistakes_are_refused_everywhere() {
    for (rule, expected) in [
        ("has(self.any)", "undefined field 'any'"),
        ("self.s == null", "no matching overload"),
        ("self.i == 1.0", "no matching overload"),
        ("[1, 'a'].size() == 2", "expected type 'int'"),
        ("self.s.matches('(?!a)')", "invalid matches argument"),
        ("duration('1d') > duration('1h')", "invalid duration argument"),
        ("math.abs(self.i) == 1", "undeclared reference"),
        ("self.n.existsOne(x, x == 1)", "write `exists_one`"),
        ("self.i", "must evaluate to a bool"),
    ] {
        assert!(cost(rule, "latest").unwrap_err().contains(expected), "{rule}");
    }
}

#[test]
fn huge_and_deep_expressions_are_errors() {
    let chains =
        [" + 1", ".a", "[0]", ".f()", " == 1", " ? 1 : 1"].map(|link| format!("x{}", link.repeat(99_000 / link.len())));
    let nests = [("(", ")"), ("[", "]"), ("f(", ")"), ("!(", ")"), ("{1:", "}")]
        .map(|(open, close)| format!("{}1{}", open.repeat(20_000), close.repeat(20_000)));
    for rule in chains.into_iter().chain(nests).chain(["a".repeat(200_000)]) {
        assert!(cost(&rule, "latest").unwrap_err().contains("the limit"), "{}", &rule[..12]);
    }
}

#[test]
fn an_expression_just_within_the_limit_compiles() {
    let nested = |open: &str, close: &str, times| format!("{}true{}", open.repeat(times), close.repeat(times));
    for rule in [
        nested("(", ")", 240),
        nested("!(", ")", 120),
        nested("self.b || ", "", 5000),
        nested("self.b ? false : ", "", 120),
    ] {
        assert!(cost(&rule, "latest").is_ok(), "{}", &rule[..12]);
    }
}

#[test]
fn new_constructs_are_lowered() {
    for (rule, expected) in [
        ("self.?o.a.orValue('x') == 'y'", "(has(self.o) && has(self.o.a) ? self.o.a : 'x') == 'y'"),
        ("self.m[?'k'].hasValue()", "'k' in self.m"),
        ("self.?i.optMap(i, i > 1).orValue(true)", "has(self.i) ? self.i > 1 : true"),
        ("self.n.first().orValue(0) > 0", "(0 < size(self.n) ? self.n[0] : 0) > 0"),
        ("self.namespace != self.a__dash__b", "self.__namespace__ != self.a__dash__b"),
        ("sets.contains(self.l, ['a'])", "['a'].all(x, x in self.l)"),
        ("self.m.all(k, v, k != v)", "self.m.all(k, k != self.m[k])"),
        ("self.l.existsOne(i, v, v == 'a')", "self.l.exists_one(v, v == 'a')"),
        ("self.p.all(i, v, v >= i)", "[0, 1].all(i, !(i < size(self.p)) || self.p[i] >= i)"),
        ("self.d > 0 && self.i <= self.d", "self.d > 0.0 && double(self.i) <= self.d"),
    ] {
        let lowered = lower(&parse(rule).unwrap(), scope(&schema()), "1.25".parse().unwrap()).unwrap().to_string();
        assert_eq!(lowered, expected);
        assert!(cost(&lowered, "1.25").is_ok(), "{lowered}");
    }
}

#[test]
fn a_replacement_is_never_captured_by_an_inner_variable() {
    let rule = parse("self.m.all(k, v, self.l.all(k, k != v))").unwrap();
    assert!(lower(&rule, scope(&schema()), "1.25".parse().unwrap()).is_none());
}

#[test]
fn schema_checks_accept_exactly_what_their_rule_accepts() {
    let schema = schema();
    let choices = [
        ("s", json!(["", "ab"])),
        ("i", json!([0, 3])),
        ("b", json!([true, false])),
        ("o", json!([{}, {"a": "x"}])),
        ("n", json!([[], [1, 5]])),
    ];
    let objects = choices.iter().fold(vec![json!({})], |objects, (name, values)| {
        let with = |object: &Value, value: &Value| {
            Value::Object(
                crdfix_schema::entries(object)
                    .map(|(key, value)| (key.clone(), value.clone()))
                    .chain([(name.to_string(), value.clone())])
                    .collect(),
            )
        };
        objects.iter().flat_map(|object| [object.clone(), with(object, &values[0]), with(object, &values[1])]).collect()
    });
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
        let expr = parse(rule).unwrap();
        let checks = to_schema(&expr, scope(&schema)).expect(rule);
        for object in &objects {
            let passes = crdfix_schema::validate::Validator::default().check(&checks, object).is_ok();
            assert_eq!(Some(passes), evaluate(rule, &expr, scope(&schema), object), "{rule} on {object} as {checks}");
        }
    }
    assert_eq!(to_schema(&parse("self.i < self.n[0]").unwrap(), scope(&schema)), None);
}
