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
        ("matches(self.s, '^[a-z]+$')", "1.36", 3),
        ("matches(self.s, '^[a-z]+$')", "1.37", 54),
        ("self.l.sortBy(x, x).all(y, true)", "1.35", 677),
        ("self.n.map(x, x).sum() < 9", "1.29", u64::MAX),
        ("self.l.all(a, self.l.exists_one(b, a == b))", "1.34", 3073),
    ] {
        assert_eq!(cost(rule, release), Ok(expected), "{rule} on {release}");
    }
}

#[test]
fn each_release_takes_the_rules_that_its_server_takes() {
    let schema = serde_json::from_str(include_str!("../../../tests/real/tests/data/cel-fields.json")).unwrap();
    let table = include_str!("../../../tests/real/tests/data/cel-verdicts.txt");
    for row in table.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
        let (range, rule) = row.split_once(' ').unwrap();
        let (first, last) = range.split_once('-').unwrap();
        for minor in 25..=37 {
            let release = format!("1.{minor}").parse::<Releases>().unwrap().first();
            let compiled = parse(rule).and_then(|expr| compile(&expr, scope(&schema), release, &Type::Bool));
            let is_taken = compiled.as_ref().is_ok_and(|compiled| compiled.charged <= EXPRESSION_BUDGET);
            let expected = (first.parse().unwrap()..=last.parse().unwrap()).contains(&minor);
            assert_eq!(is_taken, expected, "{rule} on {release}: {compiled:?}");
        }
    }
}

#[test]
fn a_loop_gets_the_size_of_the_field_that_its_body_reads_last() {
    let list = |most: u64| json!({"type": "array", "maxItems": most, "items": {"type": "integer"}});
    let item = json!({"type": "object", "properties": {"few": list(2), "many": list(1000)}});
    let schema = json!({"type": "object", "properties": {"a": {"type": "array", "maxItems": 1, "items": item}}});
    let rule = parse("self.a.all(x, x.few.all(y, size(x.many) > y))").unwrap();
    let cost =
        |release: &str| compile(&rule, scope(&schema), release.parse::<Releases>().unwrap().first(), &Type::Bool);
    assert_eq!([cost("1.32").unwrap().cost, cost("1.33").unwrap().cost], [9 + 2 * 8, 9 + 1000 * 8]);
}

#[test]
fn the_advised_bound_is_the_largest_that_fits() {
    let rule = parse("self.all(a, self.all(b, a.contains(b)))").unwrap();
    for written in [json!(null), json!(5000)] {
        let list = |items: &Value, length: &Value| json!({"type": "array", "maxItems": items, "items": {"type": "string", "maxLength": length}});
        let newest = crdfix_release::Release::NEWEST;
        let Remedy { most, bounds } =
            fitting_bounds(&rule, scope(&list(&written, &written)), [newest].into_iter()).unwrap();
        let named: Vec<_> = bounds.iter().map(|bound| (bound.path.as_str(), bound.keyword)).collect();
        assert_eq!(named, [("self", "maxItems"), ("self[*]", "maxLength")]);
        let cost =
            |most: u64| compile(&rule, scope(&list(&json!(most), &json!(most))), newest, &Type::Bool).unwrap().cost;
        assert!(cost(most) <= EXPRESSION_BUDGET && cost(most + 1) > EXPRESSION_BUDGET, "{most}");
    }
}

#[test]
fn types_and_expressions_that_keep_doubling_are_errors() {
    for (start, link) in [("[1]", ".map(x, {x: x})"), ("[[]]", ".map(x, {x: x})"), ("self.?i", ".optMap(x, x)")] {
        let rule = format!("{start}{} == null", link.repeat(200));
        assert!(cost(&rule, "latest").unwrap_err().contains("the limit"), "{start}{link}");
    }
    let deepening = format!(".map(x, {}x{})", "[".repeat(200), "]".repeat(200));
    assert!(cost(&format!("[1]{} == []", deepening.repeat(40)), "latest").unwrap_err().contains("the limit"));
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
fn one_release_fails_on_a_computed_format() {
    let taken = ["1.30", "1.31", "1.32"].map(|release| cost("self.s.format([]) == ''", release).is_ok());
    assert_eq!(taken, [true, false, true]);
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
        ("timestamp('2020-01-01T00:00:00+25:00') > timestamp(0)", "invalid timestamp argument"),
        ("'%d%'.format([1]) == ''", "write `%%`"),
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
        nested("(", ")", 249),
        nested("!bool(", ")", 249),
        nested("[", "][0]", 249),
        nested("self.b || ", "", 5000),
        nested("self.b ? false : ", "", 248),
        nested("[1].all(x, ", ")", 248),
    ] {
        assert!(cost(&rule, "latest").is_ok(), "{}", &rule[..12]);
        crate::fuzzing::check_cel(&rule);
    }
    assert!(cost(&nested("(", ")", 250), "latest").is_err());
    assert!(cost(&nested("(", ")", 40), "1.25").is_ok());
    assert!(cost(&nested("(", ")", 41), "1.25").unwrap_err().ends_with("needs 1.28"));
}

#[test]
fn new_constructs_are_lowered() {
    for (rule, expected) in [
        ("self.?o.a.orValue('x') == 'y'", "(has(self.o) && has(self.o.a) ? self.o.a : 'x') == 'y'"),
        ("self.m[?'k'].hasValue()", "'k' in self.m"),
        ("self.?i.optMap(i, i > 1).orValue(true)", "has(self.i) ? self.i > 1 : true"),
        ("self.n.first().orValue(0) > 0", "(0 < size(self.n) ? self.n[0] : 0) > 0"),
        ("self.namespace != self.a__dash__b", "self.__namespace__ != self.a__dash__b"),
        ("type(self.i) in [int, string]", "type(self.i) == int || type(self.i) == string"),
        ("self.m.`k` == ''", "self.m.k == ''"),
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
