//! Scalars are written so that every reader gets them back.

use serde_json::json;

use super::*;

#[test]
fn a_string_is_plain_only_if_no_reader_could_mistake_it() {
    for text in
        ["y", "off", "null", "<<", "=", "2001-01-01", "1_000", "0o17", "a: b", "a #b", "a:", "a ", "", "é", "-a", "*a"]
    {
        assert_eq!(to_yaml(&json!({text: text})), format!("{text:?}: {text:?}\n"));
    }
    assert_eq!(to_yaml(&json!({"a.b/c": "it's a:b#c"})), "a.b/c: it's a:b#c\n");
}

#[test]
fn controls_and_line_breaks_are_escaped_but_slashes_and_emoji_are_not() {
    let text = "\u{1b}\u{7f}\u{85}\u{2028}\u{2029}\u{feff}/😀";
    assert_eq!(to_yaml(&json!([text])), "- \"\\u001b\\u007f\\u0085\\u2028\\u2029\\ufeff/😀\"\n");
    assert_eq!(serde_json::from_str::<Value>(&to_json(&json!(text))).unwrap(), text);
}

#[test]
fn integers_and_floats_stay_apart_and_untouched_numbers_keep_their_text() {
    let patch = json!([{"op": "replace", "path": "/a", "value": 8192.0}]);
    assert_eq!(
        edit("a: 8192\nb: 0x10\nc: 9223372036854775807\n", patch),
        "a: 8192.0\nb: 0x10\nc: 9223372036854775807\n"
    );
}

#[test]
fn a_very_long_key_is_written_as_an_explicit_one() {
    let document = json!({"k".repeat(2000): {"a": 1}});
    assert_eq!(value(&to_yaml(&document)), document);
}
