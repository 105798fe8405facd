//! Going up without a webhook, no version may prune the objects of another.

use serde_json::{Value, json};

use crate::support::*;

/// A v1beta1 CRD with the properties of its storage version, and of a second one.
fn convert(stored: Value, other: Value, flags: &str) -> Run {
    let version = |name: &str, properties: Value| {
        let schema = json!({"type": "object", "properties": properties});
        json!({"name": name, "served": true, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}})
    };
    let mut crd = crd_with("v1beta1", json!({}));
    crd["spec"].as_object_mut().unwrap().remove("validation");
    crd["spec"]["versions"] = json!([version("v1", stored), version("v2", other)]);
    crdfix(&format!("--target latest {flags}"), crd.to_string())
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

#[test]
fn an_int_or_string_declares_that_it_cannot_keep_objects() {
    let either = || json!({"a": {"x-kubernetes-int-or-string": true}});
    convert(either(), json!({"a": {"type": "object"}}), "").fails(1, "an int-or-string cannot keep them");
    assert_eq!(marks(convert(either(), json!({}), "").says("declare the field in every version")), [false, false]);
}

#[test]
fn a_property_that_is_no_schema_gets_one_error() {
    convert(json!({"a": 5}), json!({"a": {"type": "object"}}), "").fails(1, "1 error");
}
