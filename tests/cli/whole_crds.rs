//! Repairs whose input is generated, or needs a second file, and so is no fixture of `tests/rules`.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn preserve_unknown_fields_is_written_only_where_an_update_needs_it() {
    let written = |flags: &str, schema| {
        yaml(&crdfix(flags, crd_with("v1beta1", schema).to_string()).exits(0).stdout)["spec"]["preserveUnknownFields"]
            .clone()
    };
    assert_eq!(written("--target 1.22", json!({"type": "string"})), Value::Null);
    assert_eq!(written("--target 1.22 --prune", json!({"type": "string"})), false);
    assert_eq!(written("--target 1.16", json!({"type": "string", "default": "a"})), false);
}

#[test]
fn a_reference_is_resolved_in_the_named_document_or_not_at_all() {
    let document = json!({"definitions": {"Port": {"type": "string", "format": "int-or-string"}}}).to_string();
    let folder = Folder::with(&[
        ("api.json", &document),
        ("in.json", &crd_with("v1", json!({"$ref": "#/definitions/Port"})).to_string()),
    ]);
    assert!(
        folder.crdfix("--openapi api.json in.json").exits(0).stdout.contains(r#""x-kubernetes-int-or-string":true"#)
    );
    folder.crdfix("in.json").fails(1, "--openapi FILE");
    crdfix("", crd_with("v1", json!({"$ref": "https://example.com/a.json"})).to_string()).fails(1, "never fetches");
}

#[test]
fn colliding_boolean_words_are_both_saved() {
    let input = KITE.replace("side:", "n:").replace("length:", "off:").replace("- side", "- 'n'");
    let output = crdfix("--target 1.17 --bounds keep", &input).exits(0).stdout;
    assert_eq!(output, input.replace(" n:", " \"n\":").replace("off:", "\"off\":"));
}

#[test]
fn a_large_crd_draws_a_warning_and_a_huge_one_an_error() {
    let of_size = |bytes| crd_with("v1", json!({"type": "string", "description": "x".repeat(bytes)})).to_string();
    crdfix("", of_size(300_000)).exits(0).says("--max-size apply");
    crdfix("", of_size(1_600_000)).fails(1, "too large to be stored");
}

#[test]
fn a_range_without_a_common_api_version_names_its_two_ends() {
    crdfix("--target 1.15..1.22", KITE).fails(1, "no apiVersion is served by both 1.15 and 1.22");
}

#[test]
fn a_broken_rule_is_not_excused_by_a_repair_of_another_field() {
    let schema = json!({"type": "object", "properties": {"l": {"type": "array"}}, "x-kubernetes-validations": [{"rule": "self.typo == 1"}]});
    crdfix("", crd_with("v1", schema).to_string()).fails(1, "undefined field 'typo'");
}

#[test]
fn definitions_that_all_refer_to_each_other_are_cut_to_fit() {
    let any: Vec<_> = (0..9).map(|kind| json!({"$ref": format!("#/$defs/k{kind}")})).collect();
    let kind = |kind| {
        (
            format!("k{kind}"),
            json!({"type": "object", "properties": {"args": {"type": "array", "items": {"anyOf": any}}}}),
        )
    };
    let mut crd = crd_with("v1", json!({"$ref": "#/$defs/k0"}));
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["$defs"] = Value::Object((0..9).map(kind).collect());
    assert!(!crdfix("", crd.to_string()).exits(0).says("kept unchecked").stdout.contains("$ref"));
    assert_eq!(crdfix("--skip references", crd.to_string()).exits(0).stdout, crd.to_string());
}

#[test]
fn a_kind_of_one_letter_is_refused_where_it_crashes_the_server() {
    let crd = repaired_kite().replace("kind: Kite", "kind: K");
    crdfix("--target 1.18", &crd).fails(1, "crashes the API server");
    crdfix("--target 1.19", &crd).exits(0);
}

#[test]
fn the_unknown_fields_of_many_objects_go_in_one_pass() {
    let mut crd = crd_with("v1", json!({"type": "string"}));
    let column = json!({"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp", "width": 8});
    let version = |index: usize| {
        let mut version = crd["spec"]["versions"][0].clone();
        (version["name"], version["storage"]) = (json!(format!("v{index}")), json!(index == 0));
        version["additionalPrinterColumns"] = json!(vec![&column; 5]);
        version
    };
    crd["spec"]["versions"] = (0..60).map(version).collect();
    assert!(!crdfix("", crd.to_string()).exits(0).stdout.contains("width"));
}

#[test]
fn the_messages_of_many_rules_go_in_one_pass() {
    let rule = json!({"rule": "self > 0", "messageExpression": "self + 1"});
    let crd = crd_with("v1", json!({"type": "integer", "x-kubernetes-validations": vec![rule; 210]}));
    assert!(!crdfix("", crd.to_string()).exits(0).stdout.contains("messageExpression"));
}
