//! What the command says.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn help_names_every_option() {
    insta::assert_snapshot!(crdfix("-h", "").exits(0).stdout);
    assert_eq!(crdfix("--version", "").exits(0).stdout, format!("crdfix {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn rules_are_listed_and_explained() {
    insta::assert_snapshot!(
        crdfix("rules", "").exits(0).stdout + "\n" + &crdfix("explain legacy-root", "").exits(0).stdout
    );
}

#[test]
fn completions_are_printed_for_each_shell() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(crdfix(&format!("completions {shell}"), "").exits(0).stdout.contains("key-default"), "{shell}");
    }
}

#[test]
fn the_matrix_merges_equal_neighbours() {
    let files = ["list-map-key-not-required.v1beta1", "cel-optional-syntax.v1", "group-without-dot.v1"]
        .map(|case| format!("tests/cases/{case}.yaml"));
    insta::assert_snapshot!(crdfix(&format!("matrix {}", files.join(" ")), "").exits(0).stdout);
}

#[test]
fn an_error_points_into_its_expression_or_names_the_missing_bound() {
    insta::assert_snapshot!(
        crdfix("--target 1.34 tests/cases/cel-undefined-field.v1.yaml tests/cases/cel-cost-unbounded.v1.yaml", "")
            .exits(1)
            .stderr
    );
}

#[test]
fn thousands_of_like_changes_are_a_few_messages() {
    let lists: serde_json::Map<_, _> = (0..2000)
        .map(|index| (format!("p{index}"), json!({"type": "array", "uniqueItems": true, "items": {"type": "object"}})))
        .collect();
    let crd = serde_yaml::to_string(&crd_with("v1", json!({"type": "object", "properties": lists}))).unwrap();
    let said = crdfix("", vec![crd; 8].join("---\n"))
        .exits(0)
        .says("2000 places in all")
        .says("6000 more places like this (looser) in 3 CRDs")
        .stderr;
    assert_eq!(said.matches("warning[").count(), 6);
}

#[test]
fn hostile_names_stay_text_everywhere() {
    let name = "a\"b'c\n\u{1b}[31m~1/d\u{9b}{0}[x](y)";
    let items = json!({"type": "object", "properties": {name: {"type": "string"}}});
    let list =
        json!({"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": [name], "items": items});
    let map =
        json!({"type": "object", "patternProperties": {"^'\\\\\n": {"type": "string"}}, "additionalProperties": false});
    let crd = crd_with("v1", json!({"type": "object", "properties": {name: list, "map": map}}));
    let folder = Folder::with(&[("a b.yaml", &serde_yaml::to_string(&crd).unwrap())]);
    let run = folder.crdfix("--verbose --report out.sarif .").exits(0);
    let fields =
        &yaml(&run.stdout)["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"];
    assert_eq!(fields[name]["items"]["required"], json!([name]));
    assert_eq!(fields["map"]["x-kubernetes-validations"][0]["rule"], r"self.all(key, key.matches('^\'\\\\\u000a'))");
    assert!(!run.stderr.contains(|character: char| character.is_control() && character != '\n'), "{:?}", run.stderr);
    let log: Value = serde_json::from_str(&folder.read("out.sarif")).unwrap();
    let result = log["runs"][0]["results"]
        .as_array()
        .unwrap()
        .iter()
        .find(|result| result["ruleId"] == "list-map-keys")
        .unwrap();
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20b.yaml");
    assert!(result["message"]["text"].as_str().unwrap().contains(r"{{0}}[x\](y)"), "{result}");
}
