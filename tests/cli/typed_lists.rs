//! The items of a CustomResourceDefinitionList take their type from it.

use crdfix::Options;
use serde_json::{Value, json};

use crate::support::*;

const V1: &str = "apiextensions.k8s.io/v1";
const BETA: &str = "apiextensions.k8s.io/v1beta1";

fn typed_list(api: &str, mut items: Vec<Value>) -> Value {
    for item in &mut items {
        item.as_object_mut().unwrap().retain(|key, _| !["apiVersion", "kind"].contains(&key.as_str()));
    }
    json!({"apiVersion": api, "kind": "CustomResourceDefinitionList", "items": items})
}

/// The repair, which must be the same for YAML, JSON and a value, and final.
fn repaired(list: &Value, target: &str) -> Value {
    let mut options = Options::default();
    options.target = Some(target.parse().unwrap());
    let mut value = list.clone();
    crdfix::repair_value(&mut value, &options).unwrap();
    for text in [serde_yaml::to_string(list).unwrap(), list.to_string()] {
        let output = crdfix(&format!("--target {target}"), text).exits(0).stdout;
        assert_eq!(yaml(&output), value);
        crdfix(&format!("--target {target} --check"), output).exits(0);
    }
    value
}

#[test]
fn an_item_is_repaired_and_stays_without_a_type() {
    assert_eq!(repaired(&typed_list(V1, vec![yaml(KITE)]), "1.34"), typed_list(V1, vec![yaml(&repaired_kite())]));
}

#[test]
fn the_list_follows_its_items_to_another_api_version() {
    let old = crd_with("v1beta1", json!({"type": "string"}));
    for (from, crd, target, to) in [(BETA, old, "1.34", V1), (V1, yaml(KITE), "1.15", BETA)] {
        let alone = repaired(&crd, target);
        let expected = json!({"apiVersion": to, "kind": "CustomResourceDefinitionList", "items": [alone, alone]});
        assert_eq!(repaired(&typed_list(from, vec![crd.clone(), crd]), target), expected);
    }
}

#[test]
fn where_only_some_items_are_converted_those_get_a_type() {
    let [plain, defaulted] = [json!({"type": "string"}), json!({"type": "string", "default": "a"})];
    let list = repaired(&typed_list(BETA, vec![crd_with("v1beta1", plain), crd_with("v1beta1", defaulted)]), "1.21");
    assert_eq!(
        [&list, &list["items"][0], &list["items"][1]].map(|node| node["apiVersion"].as_str()),
        [Some(BETA), None, Some(V1)]
    );
    assert_eq!(list["items"][1]["kind"], "CustomResourceDefinition");
}

#[test]
fn the_items_are_found_in_a_folder_and_by_the_matrix() {
    let folder = Folder::with(&[("list.json", &typed_list(V1, vec![yaml(KITE)]).to_string())]);
    folder.crdfix("--check .").exits(1).says("1 of 1 CRD");
    assert_eq!(folder.crdfix("matrix .").exits(0).stdout, crdfix("matrix", KITE).stdout);
}

#[test]
fn items_that_move_into_a_plain_list_take_their_type_along() {
    let stream = format!("{}\n{}", typed_list(V1, vec![yaml(KITE)]), json!({"kind": "Note"}));
    let joined = yaml(&crdfix("--target 1.34 --output json", stream).exits(0).stdout);
    assert_eq!(joined["items"], json!([yaml(&repaired_kite()), {"kind": "Note"}]));
}
