//! The output has the shape of the input.

use serde_json::{Value, json};

use crate::support::*;

const OTHER: &str = "apiVersion: v1\nkind:   ConfigMap   # odd\nmetadata: {name: a}\ndata: {maximum: '1', y: on}\n";
const CONFIG: &str = "functionConfig:\n  apiVersion: v1\n  kind: ConfigMap\n  data:\n    target: 1.20\n";

#[test]
fn other_kinds_pass_through_a_stream_byte_for_byte() {
    let stream = |crd: &str| format!("---\n{OTHER}--- # next\n{crd}---\n{OTHER}");
    assert_eq!(crdfix("--target 1.20", stream(KITE)).exits(0).stdout, stream(&repaired_kite()));
}

#[test]
fn a_resource_list_is_answered_with_results() {
    let annotated = KITE.replace("metadata:\n", "metadata:\n  annotations:\n    internal.config.kubernetes.io/path: crds/kite.yaml\n    internal.config.kubernetes.io/index: '2'\n");
    let run = crdfix("", resource_list(&[&annotated, OTHER], CONFIG)).exits(0);
    insta::assert_snapshot!(format!("{}--- standard error\n{}", run.stdout, run.stderr));
}

#[test]
fn a_failed_resource_list_keeps_its_items_and_lists_every_problem() {
    let items = [KITE, &KITE.replace("group: example.com", "group: example"), &KITE.replace("name: v1", "name: V1")];
    let input = resource_list(&items, CONFIG);
    let output = crdfix("", &input).exits(1).stdout;
    let results = yaml(output.strip_prefix(&input).unwrap())["results"].clone();
    let summary = |result: &Value| format!("{} {}", result["severity"], result["field"]["path"]);
    assert_eq!(
        results.as_array().unwrap().iter().map(summary).collect::<Vec<_>>(),
        [r#""error" "spec.group""#, r#""error" "spec.versions[0].name""#]
    );
}

#[test]
fn like_results_are_folded_except_in_the_report() {
    let bounds: serde_json::Map<_, _> =
        (0..50).map(|index| (format!("p{index}"), json!({"type": "integer", "maximum": index}))).collect();
    let list = json!({"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": [crd_with("v1", json!({"type": "object", "properties": bounds}))]});
    let folder = Folder::with(&[("list.json", &list.to_string())]);
    let output: Value = serde_json::from_str(&folder.crdfix("--report report.json list.json").exits(0).stdout).unwrap();
    assert_eq!(output["results"].as_array().unwrap().len(), 1);
    assert_eq!(output["results"][0]["tags"], json!({"rule": "integer-bounds", "effect": "same", "count": "50"}));
    assert_eq!(yaml(&folder.read("report.json")).as_array().unwrap().len(), 50);
}

#[test]
fn paths_point_into_the_input_after_a_conversion() {
    let folder = Folder::with(&[(
        "in.json",
        &crd_with("v1beta1", json!({"type": "array", "uniqueItems": true, "items": {}})).to_string(),
    )]);
    folder.crdfix("--target latest --report report.json in.json").exits(0);
    let report = yaml(&folder.read("report.json"));
    let result = report.as_array().unwrap().iter().find(|result| result["tags"]["rule"] == "unique-items").unwrap();
    assert_eq!(result["field"]["path"], "spec.validation.openAPIV3Schema.properties.spec.uniqueItems");
    assert_eq!(result["resourceRef"]["apiVersion"], "apiextensions.k8s.io/v1beta1");
}

#[test]
fn only_an_item_whose_node_changes_its_kind_loses_the_hosts_id() {
    let annotated = KITE.replace("metadata:\n", "metadata:\n  annotations:\n    config.k8s.io/id: '1'\n    internal.config.kubernetes.io/id: '1'\n    config.kubernetes.io/index: '0'\n");
    let reshaped = annotated.replace("type: integer", "type: [integer, 'null']");
    let items = yaml(&crdfix("", resource_list(&[&annotated, &reshaped], "")).exits(0).stdout)["items"].clone();
    assert_eq!(items[0]["metadata"]["annotations"].as_object().unwrap().len(), 3);
    assert_eq!(items[1]["metadata"]["annotations"], json!({"config.kubernetes.io/index": "0"}));
}

#[test]
fn an_empty_resource_list_and_empty_input_come_back_as_they_are() {
    for input in ["", "# nothing\n", "---\n", "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems: []\n"] {
        assert_eq!(crdfix("", input).exits(0).stdout, input);
    }
}

#[test]
fn json_output_is_one_value_and_keeps_the_point_of_a_float() {
    let one = crdfix("--output json", KITE).exits(0).stdout;
    assert!(one.starts_with("{\n  \"apiVersion\"") && one.contains("\"maximum\": 120.0"), "{one}");
    let list: Value =
        serde_json::from_str(&crdfix("--output json", format!("{KITE}---\n{OTHER}")).exits(0).stdout).unwrap();
    assert_eq!((&list["kind"], &list["items"][1]["data"]), (&json!("List"), &json!({"maximum": "1", "true": true})));
    assert_eq!(yaml(&crdfix("--output yaml", &one).exits(0).stdout), yaml(&one));
}

#[test]
fn several_files_make_one_stream() {
    let folder =
        Folder::with(&[("a.json", "{\"kind\": \"A\"}"), ("b.yaml", "\u{feff}kind: B"), ("c.yaml", "---\nkind: C\n")]);
    assert_eq!(
        folder.crdfix("a.json b.yaml c.yaml").exits(0).stdout,
        "---\n{\"kind\": \"A\"}\n---\nkind: B\n---\nkind: C\n"
    );
}
