//! Tables of what kubectl takes and refuses, where parsers differ.

use serde_json::json;

use super::*;

/// The documents of a file that are not empty, and the file respelled.
fn read_file(text: &str) -> Result<(Value, String), Error> {
    let (mut documents, mut respelled, mut copied) = (Vec::new(), String::new(), 0);
    for Piece { span, syntax, .. } in split_stream(text)? {
        properties::readers_agree(&text[span.clone()]);
        let tree = read(&text[span.clone()], syntax)?;
        documents.extend(Some(tree.value(ROOT)).filter(|value| !value.is_null()));
        respelled.extend([&text[copied..span.start], &tree.respelled()?]);
        copied = span.end;
    }
    Ok((documents.into(), respelled + &text[copied..]))
}

#[test]
fn what_kubectl_takes_has_its_value_and_can_be_edited() {
    let table = [
        (r#"a: "\'\_\N\x41\	""#, json!("'\u{a0}\u{85}A\t")),
        ("a: \"b\"#c", json!("b")),
        ("a: [b]#c", json!(["b"])),
        ("a: [b,#c\n d]", json!(["b", "d"])),
        ("a: |#c\n  b", json!("b\n")),
        ("a: [-]", json!(["-"])),
        ("a: [-, b:, c:d]", json!(["-", "b:", "c:d"])),
        ("a: {c:, d: 1}", json!({"c:": null, "d": 1})),
        ("a: [?b, \"c\":d]", json!([{"b": null}, {"c": "d"}])),
        ("a: [!!str :b]", json!([{"": "b"}])),
        ("a: &b:c d", json!(":c d")),
        ("a: &b [&b 1, *b]", json!([1, 1])),
        ("a: [\nb,\n\tc\n]", json!(["b", "c"])),
        ("a: 'b\nc'", json!("b c")),
        ("a:\n|\n b", json!("b\n")),
        ("a: b\n \t\n", json!("b")),
        ("a: b\n \tc", json!("b c")),
        ("a: |\n  b\n    \n", json!("b\n  \n")),
        ("a: |+\n  b\n ", json!("b\n\n")),
        ("a: >\n  b\n  \tc\n  d\n  e", json!("b\n\tc\nd e\n")),
        ("? a\n: b: c", json!({"b": "c"})),
        ("a: # b\u{2028}  c: 1\r  d: 2\u{85}", json!({"c": 1, "d": 2})),
        ("a: 'b\u{85} c\u{2028} d'", json!("b c\u{2028}d")),
        ("a: |\r\r\n  b\r\r\n  c\u{2029}", json!("b\nc\u{2029}")),
        ("a: {.inf: 1, -1e39: 2, 1e6: 3}", json!({".inf": 1, "-.inf": 2, "1e+06": 3})),
        ("a: [0b-1, .5_0, ._5, +0xFFFFFFFFFFFFFFFF]", json!([-1, 0.5, "._5", "+0xFFFFFFFFFFFFFFFF"])),
        ("a: [!!%69nt '1', !<tag:yaml.org,2002:bool> 'y', ! 1]", json!([1, true, "1"])),
        ("a: [!!binary 4oI=, !!binary aGl=, !!timestamp 2000-2-29]", json!(["\u{fffd}\u{fffd}", "hi", "2000-2-29"])),
        ("a: {! '<<': {b: 1}}", json!({"b": 1})),
    ];
    for (text, meant) in table {
        assert_eq!(read_file(text), Ok((json!([{"a": meant}]), text.to_owned())), "{text:?}");
        let patch = json!([{"op": "add", "path": "/z", "value": {}}, {"op": "move", "from": "/a", "path": "/z/a"}]);
        assert_eq!(try_edit(text, patch).map(|text| value(&text)), Ok(json!({"z": {"a": meant}})), "{text:?}");
    }
}

#[test]
fn files_are_cut_as_kubectl_cuts_them() {
    let table = [
        ("a: 1\n---# c\nb: 2", json!([{"a": 1}, {"b": 2}])),
        ("a: 1\n---\u{a0}\n\u{feff}b: 2", json!([{"a": 1}, {"b": 2}])),
        ("---\n...\n---\na: 1", json!([{"a": 1}])),
        ("a: 1\n---\n\u{feff}--- {b: 2}", json!([{"a": 1}, {"b": 2}])),
        ("{\"a\": \"\\/\\ud83d\"}\nb: 2", json!([{"a": "/\u{fffd}"}, {"b": 2}])),
        ("{\"a\": 1}{b: 2}", json!([{"a": 1}, {"b": 2}])),
        ("{\"a\": 9223372036854775808}", json!([{"a": 9223372036854775808.0}])),
        ("{}nullnull{}", json!([{}, {}])),
        ("\t{a: 1}", json!([{"a": 1}])),
    ];
    for (text, meant) in table {
        assert_eq!(read_file(text), Ok((meant, text.to_owned())), "{text:?}");
    }
}

#[test]
fn what_kubectl_refuses_is_respelled_if_its_meaning_is_plain() {
    let table = [
        (r#"a: "b\/c\\/""#, r#"a: "b/c\\/""#),
        (r#"a: "\ud83d\uDE00""#, r#"a: "\U0001F600""#),
        ("---\n{\"a\": \"\\/\"}", "---\n{\"a\": \"/\"}"),
        ("a: {b: ^c's?\\d, d?: ?e}", "a: {b: '^c''s?\\d', 'd?': '?e'}"),
        ("a: [::1, b ? c]", "a: ['::1', 'b ? c']"),
        ("a: 1\n\t\nb: 2", "a: 1\n\nb: 2"),
        ("a: ''\n \t \r\n\t# c\nb: 2", "a: ''\n\r\n# c\nb: 2"),
        ("a: |\n  b\n\t\n  c\n\t# d\n", "a: |\n  b\n\n  c\n# d\n"),
        ("a:\n-\tb\n- \t\n  c", "a:\n- b\n- \n  c"),
        ("a: [b\n\t]", "a: [b\n ]"),
        ("a:\n  b: |-\n    \tc", "a:\n  b: |2-\n    \tc"),
        ("a: 1\n---\n\t\n---\nb: 2", "a: 1\n---\n\n---\nb: 2"),
        ("---# c\na: 1", "--- # c\na: 1"),
        ("---\n\u{feff}a: \"\u{feff}\"", "---\na: \"\\uFEFF\""),
    ];
    for (text, meant) in table {
        let (documents, respelled) = read_file(text).expect(text);
        assert_eq!(respelled, meant);
        assert_eq!(read_file(meant), Ok((documents, respelled)));
    }
}

#[test]
fn all_else_that_kubectl_refuses_or_drops_is_an_error() {
    let long_key = format!("a: 1\n{}: 2", "é".repeat(1025));
    let aliases = format!("a: &a [{}]\nb: [{}]", "1,    ".repeat(300), "*a,".repeat(150));
    let table = [
        ("a:\n\tb: 1", "a tab cannot indent"),
        ("a:\n-\tb: 1", "a tab cannot indent"),
        ("a: b\n\tc", "a tab cannot indent"),
        ("a: |\n \t\n b", "remove the tab"),
        ("a: |\n    \n  b", "expected a key"),
        ("a: | b", "on the next line"),
        (r#"a: "\d""#, "no such escape"),
        (r#"a: "\ud83d""#, "no Unicode character"),
        (r#"a: "\u+123""#, "4 hexadecimal digits"),
        ("a: 'b", "not closed"),
        ("a: &b.c 1", "name of an anchor"),
        ("a: &é 1", "name of an anchor"),
        ("a: !e!int 1", "this tag"),
        ("a: !%C3 1", "this tag"),
        ("a: !!timestamp 2001-2-29", "no !!timestamp"),
        ("a: !!binary a Gk=", "no !!binary"),
        ("a: !!float 18446744073709551615", "no !!float"),
        ("18446744073709551615: a", "past int64"),
        ("a: {b\n  : 1}", "follows no key"),
        ("a: [: b]", "follows no key"),
        ("a: b: c", "follows no key"),
        ("a: [b\n  ? c]", "expected `,` or `]`"),
        ("a: 1 # \u{7f}", "U+007F"),
        ("a: b\u{feff}", "byte order mark"),
        ("a: 1\n\u{feff}---\nb: 2", "byte order mark"),
        ("a: 1\n----\nb: 2", "after `---`"),
        ("a: 1\n---\n...\n", "after an empty document"),
        ("\n\u{feff}\n\u{feff}# c\n...\n", "after an empty document"),
        ("%YAML 1.1\n---\na: 1", "directive"),
        ("{}{}\nb: 2", "invalid JSON"),
        ("{}\n#", "invalid JSON"),
        ("  a: 1\nb: 2", "ignores or refuses"),
        ("---\n\u{2028}...\nb", "ignores or refuses"),
        ("---\n{\"a\": 1}\n{\"b\": 2}", "ignores or refuses"),
        (&long_key, "expected a key"),
        (&aliases, "limit of kubectl"),
    ];
    for (text, cause) in table {
        let message = read_file(text).expect_err(text).message;
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}
