//! The exact text that edits give.

use serde_json::json;

use super::*;

fn moved(from: &str, path: &str) -> Value {
    json!({"op": "move", "from": from, "path": path})
}

fn added(path: &str, value: Value) -> Value {
    json!({"op": "add", "path": path, "value": value})
}

fn removed(path: &str) -> Value {
    json!({"op": "remove", "path": path})
}

#[test]
fn an_edit_reaches_into_a_subtree_that_was_moved_before() {
    let patch = json!([moved("/a", "/b/a"), added("/b/a/x", json!(2))]);
    assert_eq!(edit("a:\n  x: 1 # one\nb:\n  c: 1\n", patch), "b:\n  c: 1\n  a:\n    x: 2 # one\n");
}

#[test]
fn headers_anchors_tags_and_empty_values_belong_to_their_entry() {
    let text = "a:\n  é: &k !!str 1\n  f: >- # head\n    é\n  e:\n  l:\n  - 1\n  # below\nb: {}\n";
    let expected = "  # below\nb:\n  a:\n    é: &k !!str 1\n    f: >- # head\n      é\n    e:\n    l:\n    - 1\n";
    assert_eq!(edit(text, json!([moved("/a", "/b/a")])), expected);
}

#[test]
fn subtrees_shift_whole_and_dashes_are_handed_on() {
    let text = "a: |2\n    deep\n\n  text\nb:\n- k: 1\n  l: 2\n";
    assert_eq!(
        edit(text, json!([moved("/a", "/b/0/a"), removed("/b/0/k")])),
        "b:\n- l: 2\n  a: |2\n      deep\n\n    text\n"
    );
    assert_eq!(edit("a:\n  b: 1\nc:\n- 1\n", json!([removed("/a/b"), removed("/c/0")])), "a: {}\nc: []\n");
    assert_eq!(edit("a: {} # none\n", json!([added("/a/b", json!(1))])), "a: # none\n  b: 1\n");
}

#[test]
fn loose_lines_do_not_join_a_block_scalar_that_is_new_above_them() {
    assert_eq!(
        edit("a: |\n  text\nb: 1\n      # deep\nc: 2\n", json!([removed("/b")])),
        "a: |\n  text\n# deep\nc: 2\n"
    );
    assert_eq!(edit("a: |+\n  text\nb: 1\n\nc: 2\n", json!([removed("/b")])), "a: |+\n  text\nc: 2\n");
}

#[test]
fn an_edit_stays_on_its_side_of_an_alias() {
    let text = "a: &a\n  k: 1\nb: *a\nc:\n  <<: *a\n  l: 2\n";
    assert_eq!(
        edit(text, json!([added("/a/k", json!(5))])),
        "a: &a\n  k: 5\nb:\n  k: 1\nc:\n  <<:\n    k: 1\n  l: 2\n"
    );
    assert_eq!(edit(text, json!([added("/b/k", json!(5))])), "a: &a\n  k: 1\nb:\n  k: 5\nc:\n  <<: *a\n  l: 2\n");
    assert_eq!(edit(text, json!([removed("/c/k")])), "a: &a\n  k: 1\nb: *a\nc:\n  l: 2\n");
    assert_eq!(edit(text, json!([added("/c/l", json!(3))])), text.replace("l: 2", "l: 3"));
    assert_eq!(edit("a: &a 1\nb: *a\n", json!([moved("/a", "/b"), added("/c", json!(1))])), "b: &a 1\nc: 1\n");
    assert_eq!(edit("a: &a 1\nb: *a\n", json!([removed("/a")])), "b: 1\n");
}

#[test]
fn comments_travel_with_their_entry_and_outlive_it() {
    let text = "a:\r\n  # above\r\n  x: 1 # beside\r\n  z: 2\r\nb:\r\n  k: 1\r\n";
    assert_eq!(
        edit(text, json!([moved("/a/x", "/b/x")])),
        "a:\r\n  z: 2\r\nb:\r\n  k: 1\r\n  # above\r\n  x: 1 # beside\r\n"
    );
    assert_eq!(edit(text, json!([removed("/a/x")])), "a:\r\n  # above\r\n  # beside\r\n  z: 2\r\nb:\r\n  k: 1\r\n");
}

#[test]
fn comments_outlive_a_copy_that_goes_with_its_original() {
    let copied = |from, path| json!({"op": "copy", "from": from, "path": path});
    let text = "a:\n  x: 1 # one\nb:\n  z: 2 # two\nc: 3\n";
    let patch = json!([copied("/a", "/b/a"), copied("/b", "/a/b"), removed("/a"), removed("/b")]);
    assert_eq!(edit(text, patch), "c: 3\n# one\n# two\n");
    let into_itself = json!([copied("/a", "/a/b"), added("/a", json!(1))]);
    assert_eq!(edit("a:\n  x: 1 # last\n", into_itself), "a: 1\n# last\n");
    assert_eq!(edit(text, json!([copied("/a", "/d"), removed("/a")])), "b:\n  z: 2 # two\nc: 3\nd:\n  x: 1 # one\n");
}

#[test]
fn a_block_that_moves_into_flow_style_stays_a_block() {
    let text = "a:\n  # above\n  x: '1'\nb:\n- {k: 1} # beside\n";
    assert_eq!(edit(text, json!([moved("/a", "/b/0/a")])), "b:\n- # beside\n  k: 1\n  a:\n    # above\n    x: '1'\n");
}

#[test]
fn comments_left_in_flow_style_share_one_column() {
    let text = "a: {x: [ # one\n  # two\n  # three\n  1], z: 2}\n";
    assert_eq!(edit(text, json!([removed("/a/x")])), "a: { # one\n  # two\n  # three\n z: 2}\n");
}

#[test]
fn new_text_follows_the_style_around_it() {
    let patch = || json!([added("/a/n", json!({"l": ["x"]}))]);
    assert_eq!(
        edit("a:\n    l:\n      - 1\n", patch()),
        "a:\n    l:\n      - 1\n    \"n\":\n        l:\n          - x\n"
    );
    assert_eq!(edit("a: {k: 1}\n", patch()), "a: {k: 1, \"n\": {\"l\": [\"x\"]}}\n");
    assert_eq!(edit("{\"a\":{\"k\":1}}", patch()), "{\"a\":{\"k\":1,\"n\":{\"l\":[\"x\"]}}}");
    let tabs = "{\n\t\"a\": {\n\t\t\"k\": 1,\n\t\t\"n\": {\n\t\t\t\"l\": [\n\t\t\t\t\"x\"\n\t\t\t]\n\t\t}\n\t}\n}";
    assert_eq!(edit("{\n\t\"a\": {\n\t\t\"k\": 1\n\t}\n}", patch()), tabs);
    let pretty = "{\n  \"b\": {\n    \"k\": 1\n  },\n  \"a\": {}\n}";
    assert_eq!(
        edit(pretty, json!([moved("/b", "/a/b")])),
        "{\n  \"a\": {\n    \"b\": {\n      \"k\": 1\n    }\n  }\n}"
    );
    assert_eq!(
        edit("a: 'x'\nb: \"x\"\n", json!([added("/a", json!("it's")), added("/b", json!("z"))])),
        "a: 'it''s'\nb: \"z\"\n"
    );
}

#[test]
fn odd_spellings_do_not_spoil_an_edit() {
    let table = [
        ("a:\tb\nc:\n- d\n", moved("/a", "/c/1"), "c:\n- d\n- b\n"),
        ("a: \"b\"#c\n", added("/a", json!(1)), "a: 1 #c\n"),
        ("? a\n# b\n: c\n", moved("/a", "/d"), "# b\nd: c\n"),
        ("&k a: 1\nb:\n  c: *k\n", removed("/a"), "b:\n  c: a\n"),
        ("a: &k b\n*k : 1\n", removed("/a"), "b: 1\n"),
        ("a: b\n \t# c\n", added("/a", json!("1")), "a: \"1\"\n # c\n"),
        (
            "{\n  \"a\": [\n    \"\u{2028}\"],\n  \"b\": {}\n}",
            moved("/a", "/b/a"),
            "{\n  \"b\": {\n    \"a\": [\n      \"\u{2028}\"]\n  }\n}",
        ),
        ("{a: , b: 1}", added("/a", json!("c")), "{a: \"c\" , b: 1}"),
        ("- []\t# a\n", added("/0/0", json!(1)), "- # a\n  - 1\n"),
        ("a: [b:]\n", added("/a/1", json!(1)), "a: [\"b:\", 1]\n"),
        ("a: 1\u{85}b: 2\n", removed("/b"), "a: 1\u{85}\n"),
    ];
    for (text, operation, meant) in table {
        assert_eq!(edit(text, json!([operation])), meant);
    }
}

#[test]
fn an_edit_must_not_change_how_the_file_is_read() {
    let check = |text: &str| check_first_yaml(text, &split_stream(text).unwrap(), 0, "{\"a\": 1}\n");
    assert!(check("{\"a\": b}\n...\n").unwrap_err().message.contains("take this for JSON"));
    assert_eq!((check("---\n{\"a\": b}\n...\n"), check("{\"a\": b}\n")), (Ok(()), Ok(())));
}

#[test]
fn keys_keep_their_order_whatever_the_patched_value_has() {
    assert_eq!(edit("a: 1\nb: 2\nc: 3\nd: 4\n", json!([removed("/a"), moved("/c", "/z")])), "b: 2\nz: 3\nd: 4\n");
}

#[test]
fn text_that_reads_back_as_something_else_is_an_error() {
    let tree = read("a: 8192\n", Syntax::Yaml).unwrap();
    let refusal = Editor::new(&tree).finish(&json!({"a": 8192.0})).unwrap_err();
    assert!(refusal.message.contains("does not read back"));
}
