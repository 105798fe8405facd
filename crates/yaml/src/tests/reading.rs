//! Where Kubernetes reads YAML otherwise than other tools.

use serde_json::json;

use super::*;

#[test]
fn booleans_and_nulls_have_three_spellings_each() {
    assert_eq!(
        value("[y, N, yes, No, ON, off, True, oN, yEs, ~, null, Null, NULL, nULL]"),
        json!([true, false, true, false, true, false, true, "oN", "yEs", null, null, null, null, "nULL"])
    );
}

#[test]
fn numbers_are_those_of_go_yaml() {
    assert_eq!(
        value("[0644, 0o644, 089, 0x1F, 0X1f, 0b101, 1e3, .5, 5., 1_000, 1__0, 1_, -0x10]"),
        json!([420, 420, 89.0, 31, 31, 5, 1e3, 0.5, 5.0, 1000, 10, 1, -16])
    );
    assert_eq!(
        value("[_1, =, '12:30', 1e400, 2001-01-01, 1.2.3, +, 0x]"),
        json!(["_1", "=", "12:30", "1e400", "2001-01-01", "1.2.3", "+", "0x"])
    );
    assert_eq!(
        value("[9223372036854775807, -9223372036854775808, 9223372036854775808]"),
        json!([i64::MAX, i64::MIN, 9223372036854775808.0])
    );
    assert_eq!(value("[!!str 1, !!int '2', !!bool 'on', !!binary aGk=, !other 3]"), json!(["1", 2, true, "hi", "3"]));
    assert!(error("a: .inf").contains("no JSON form"));
}

#[test]
fn keys_are_resolved_and_then_made_strings() {
    assert_eq!(value("y: a\n0644: b\n1.10: c\n'on': d\n"), json!({"true": "a", "420": "b", "1.1": "c", "on": "d"}));
    assert!(error("~: a").contains("key is null"));
    assert!(error("[a]: b").contains("must be a scalar"));
}

#[test]
fn the_last_of_a_repeated_key_wins_whole_and_all_are_removed() {
    let text = "a: {x: 1}\nb: 2\na: {z: 3}\n";
    assert_eq!(value(text), json!({"a": {"z": 3}, "b": 2}));
    assert_eq!(read(text, Syntax::Yaml).unwrap().duplicates.len(), 1);
    assert_eq!(edit(text, json!([{"op": "remove", "path": "/a"}])), "b: 2\n");
}

#[test]
fn a_merge_overrides_the_keys_before_it() {
    let text = "a: &a {k: 1}\nb: &b {k: 2, l: 2}\nc:\n  k: 0\n  <<: [*a, *b]\n  l: 3\n  '<<': 4\n";
    assert_eq!(value(text)["c"], json!({"k": 1, "l": 3, "<<": 4}));
    assert_eq!(read(text, Syntax::Yaml).unwrap().overridden.len(), 1);
    assert!(error("<<: 1").contains("must name a mapping"));
}

#[test]
fn aliases_are_budgeted_in_values_in_bytes_and_in_depth() {
    let nested: String = (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    assert!(error(&format!("a0: &a0 x\n{nested}")).contains("aliases expand"));
    assert!(error(&format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(400))).contains("aliases expand"));
    assert!(error("a: &a [*a]").contains("inside its own anchor"));
    let (open, close) = ("[".repeat(200), "]".repeat(200));
    assert!(error(&format!("a: &a {open}{close}\nb: {open}*a{close}")).contains("nested more than 255"));
}

#[test]
fn a_stream_is_cut_as_kubectl_cuts_it() {
    let pieces =
        |text: &'static str| split_stream(text).unwrap().into_iter().map(|piece| &text[piece.span]).collect::<Vec<_>>();
    assert_eq!(pieces("\u{feff}---\na: 1\n--- # next\n\u{feff}b: 2\n---\n# only this\n---\n"), ["a: 1\n", "b: 2\n"]);
    assert_eq!(pieces("{\"a\": 1}{\"b\": 2}\n{\"c\": 3}"), ["{\"a\": 1}", "{\"b\": 2}", "{\"c\": 3}"]);
    assert_eq!(
        split_stream("a: 1\n...\nb: 2\n").unwrap(),
        [Piece { span: 0..5, syntax: Syntax::Yaml, ignored: Some(9) }]
    );
    assert!(split_stream("--- a: 1\n").unwrap_err().message.contains("after `---`"));
    assert!(error("a: *earlier").contains("invalid YAML"));
}

#[test]
fn a_block_scalar_at_the_end_gains_its_line_break() {
    assert_eq!(value("a: |\n  text"), json!({"a": "text\n"}));
    assert_eq!(edit("a: |\n  text", json!([{"op": "add", "path": "/b", "value": 1}])), "a: |\n  text\nb: 1");
    assert_eq!(edit("a: |\n  text\nb: 1", json!([{"op": "remove", "path": "/b"}])), "a: |\n  text\n");
}

#[test]
fn tabs_may_follow_a_colon_but_not_indent() {
    assert_eq!(value("a:\t1\nb: x\ty\n"), json!({"a": 1, "b": "x\ty"}));
    assert!(error("a:\n\tb: 1\n").contains("invalid YAML"));
    assert_eq!(edit("a: 1\n", json!([{"op": "add", "path": "/b", "value": "\t"}])), "a: 1\nb: \"\\t\"\n");
}

#[test]
fn an_empty_value_in_flow_style_keeps_its_space() {
    assert_eq!(edit("a: {c: }\n", json!([{"op": "add", "path": "/a/d", "value": 1}])), "a: {c: , \"d\": 1 }\n");
}
