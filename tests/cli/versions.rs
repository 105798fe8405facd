//! Versions with different schemas must not lose or refuse each other's data.

use serde_json::{Value, json};

use crate::support::*;

fn convert(stored: Value, other: Value, flags: &str) -> Run {
    crdfix(&format!("--target latest {flags}"), two_versions(stored, other))
}

/// Whether the property `a` is marked in each version.
fn marks(run: Run) -> [bool; 2] {
    let output = yaml(&run.exits(0).stdout);
    let schema = |index: usize| &output["spec"]["versions"][index]["schema"]["openAPIV3Schema"];
    [0, 1].map(|index| schema(index)["properties"]["a"]["x-kubernetes-preserve-unknown-fields"] == true)
}

#[test]
fn a_field_is_marked_where_another_version_has_objects() {
    let (text, object) = (|| json!({"a": {"type": "string"}}), || json!({"a": {"type": "object"}}));
    let list_of = |items: &str| json!({"a": {"type": "array", "items": {"type": items}}});
    assert_eq!(marks(convert(text(), object(), "")), [true, true]);
    assert_eq!(marks(convert(object(), text(), "")), [true, true]);
    assert_eq!(marks(convert(text(), list_of("object"), "")), [true, false]);
    assert_eq!(marks(convert(text(), list_of("string"), "")), [false, false]);
    assert_eq!(marks(convert(text(), object(), "--prune")), [false, false]);
}

#[test]
fn only_the_storage_version_is_marked_for_what_another_leaves_undeclared() {
    let [a, b] = ["a", "b"].map(|name| json!({name: {"type": "string"}}));
    assert_eq!(marks(convert(a.clone(), b.clone(), "")), [true, false]);
    assert_eq!(marks(convert(b, a, "")), [false, false]);
}

/// The property `a` of the storage version.
fn stored(run: Run) -> Value {
    yaml(&run.exits(0).stdout)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["a"].clone()
}

#[test]
fn what_cannot_have_the_mark_is_spelled_otherwise() {
    let beside_an_object = |a| stored(convert(json!({"a": a}), json!({"a": {"type": "object"}}), "--allow same"));
    assert_eq!(
        beside_an_object(json!({"x-kubernetes-int-or-string": true})),
        yaml("{x-kubernetes-preserve-unknown-fields: true, anyOf: [{type: integer}, {type: string}]}")
    );
    assert_eq!(
        beside_an_object(json!({"type": "object", "additionalProperties": false})),
        yaml("{type: object, x-kubernetes-preserve-unknown-fields: true, maxProperties: 0}")
    );
}

#[test]
fn the_storage_version_keeps_the_null_of_another() {
    let nullable = json!({"type": "string", "nullable": true});
    let run = convert(json!({"a": {"type": "string"}}), json!({"a": nullable}), "");
    assert_eq!(stored(run.says("effect: looser")), nullable);
}

#[test]
fn a_property_that_is_no_schema_gets_one_error() {
    convert(json!({"a": 5}), json!({"a": {"type": "object"}}), "").fails(1, "1 error");
}

#[test]
fn one_schema_for_all_versions_takes_the_null_of_any() {
    let nullable = json!({"a": {"type": "string", "nullable": true}});
    let run = crdfix("--target 1.14", two_versions(json!({"a": {"type": "string"}}), nullable.clone()));
    assert_eq!(yaml(&run.exits(0).stdout)["spec"]["validation"]["openAPIV3Schema"]["properties"], nullable);
}

#[test]
fn a_rule_goes_with_the_int_or_string_that_it_reads() {
    let rule = json!([{"rule": "self.b == 1"}]);
    let field = json!({"type": "object", "x-kubernetes-validations": rule, "properties": {"b": {"x-kubernetes-int-or-string": true}}});
    let kept = stored(convert(json!({"a": field}), json!({}), "").says("effect: looser"));
    assert_eq!(kept["properties"]["b"]["x-kubernetes-preserve-unknown-fields"], true);
    assert_eq!(kept["x-kubernetes-validations"], Value::Null);
}

#[test]
fn a_list_map_key_declares_that_it_drops_the_null_of_another_version() {
    let list =
        |id: Value| json!({"type": "array", "items": {"type": "object", "required": ["id"], "properties": {"id": id}}});
    let (mut keyed, plain) = (list(json!({"type": "string"})), list(json!({"type": "string", "nullable": true})));
    keyed["x-kubernetes-list-type"] = json!("map");
    keyed["x-kubernetes-list-map-keys"] = json!(["id"]);
    convert(json!({"a": keyed}), json!({"a": plain}), "").fails(1, "a list-map key cannot be nullable");
}
