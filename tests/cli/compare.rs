//! `crdfix compare`. `tests/real` holds its witnesses to servers.

use serde_json::{Value, json};

use crate::support::*;

fn editions(old: &Value, new: &Value) -> Folder {
    Folder::with(&[("old.yaml", &old.to_string()), ("new.yaml", &new.to_string())])
}

fn changes(old: &Value, new: &Value) -> Vec<Value> {
    let run = editions(old, new).crdfix("compare --json --target 1.34 old.yaml new.yaml");
    let mut entries: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    serde_json::from_value(entries[0]["changes"].take()).unwrap()
}

fn changes_of_spec(old: &str, new: &str) -> Vec<Value> {
    changes(&crd_with("v1", yaml(old)), &crd_with("v1", yaml(new)))
}

fn kite(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Kite\nmetadata: {{name: red}}\nspec: {spec}\n")
}

#[test]
fn each_change_has_its_effect_and_each_break_its_witness() {
    let rules = |rule: &str| format!("{{type: integer, x-kubernetes-validations: [{{rule: '{rule}'}}]}}");
    let object = |more: &str| format!("{{type: object, properties: {{a: {{type: string}}}}, {more}}}");
    let list = |more: &str| format!("{{type: array, items: {{type: string}}, {more}}}");
    let embedded = |more: &str| {
        format!(
            "{{type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true, {more}}}"
        )
    };
    let (is_small, only_grows) = (rules("self < 9"), rules("self >= oldSelf"));
    let cases: [(&str, &str, &[&str]); 18] = [
        ("{type: integer}", "{type: integer, description: new}", &["spec same"]),
        ("{type: integer, maximum: 8}", "{type: integer, maximum: 9, exclusiveMaximum: true}", &["spec same"]),
        ("{type: string, pattern: '^[ab]+$'}", "{type: string, pattern: '^(a|b)(a|b)*$'}", &["spec same"]),
        ("{type: integer, maximum: 8}", &is_small, &["spec same"]),
        ("{type: integer}", "{type: number}", &["spec looser"]),
        ("{type: string, enum: [a]}", "{type: string, enum: [a, b]}", &["spec looser"]),
        ("{type: string, pattern: '^a+$'}", "{type: string, pattern: '^a{1,40}$'}", &["spec stricter"]),
        ("{type: string}", "{type: string, format: ipv4}", &["spec stricter"]),
        ("{type: integer}", &is_small, &["spec stricter"]),
        ("{type: integer}", &only_grows, &["spec stricter"]),
        ("{type: string, enum: [a, b]}", "{type: string, enum: [b, c]}", &["spec stricter", "spec looser"]),
        (&object(""), &object("required: [a]"), &["spec.a stricter"]),
        (&object(""), "{type: object}", &["spec.a lossy"]),
        (&object("x-kubernetes-preserve-unknown-fields: true"), &object(""), &["spec lossy"]),
        ("{type: string, nullable: true}", "{type: string}", &["spec lossy"]),
        (&embedded("nullable: true"), &embedded(""), &["spec lossy"]),
        ("{type: string, default: a}", "{type: string, default: b}", &["spec different"]),
        (&list("x-kubernetes-list-type: set"), &list(""), &["spec different", "spec looser"]),
    ];
    for (old, new, expected) in cases {
        let found = changes_of_spec(old, new);
        let summary = |it: &Value| format!("{} {}", it["field"].as_str().unwrap(), it["effect"].as_str().unwrap());
        assert_eq!(Vec::from_iter(found.iter().map(summary)), expected, "{old} to {new}: {found:?}");
        for change in found {
            let is_break = change["effect"] != "same" && change["effect"] != "looser";
            let needs_witness = is_break && !change["message"].as_str().unwrap().contains("merge");
            assert_eq!(change["witness"].is_object(), needs_witness, "{change}");
            assert_eq!(change["update"].is_object(), new == only_grows, "{change}");
        }
    }
}

#[test]
fn blended_spellings_in_the_old_edition_are_unknown_and_hide_no_break() {
    let list = |more: &str| crd_with("v1", yaml(&format!("{{type: array, items: {{type: string, {more}}}}}")));
    let (old, new) = (list("maxLength: 1, maxlength: 3"), list("maxLength: 1"));
    let on = |release: &str| crdfix::compare(&old, &new, Some(release.parse().unwrap())).unwrap();
    let effects = |release| Vec::from_iter(on(release).changes.iter().map(|change| change.effect));

    assert_eq!(effects("1.22"), [crdfix::Effect::Unknown, crdfix::Effect::Same]);
    assert!(matches!(on("1.22").fate_of(&yaml(&kite("[abc]"))), Ok(crdfix::Fate::Unknown(_))));
    assert_eq!(effects("1.23"), [crdfix::Effect::Same]);

    let broken = crdfix::compare(&old, &list("maxLength: 1, enum: [a]"), Some("1.22".parse().unwrap())).unwrap();
    assert!(broken.changes.iter().any(|change| change.effect == crdfix::Effect::Stricter));
    assert!(matches!(broken.fate_of(&yaml(&kite("[b]"))), Ok(crdfix::Fate::Harmed(_))));
}

#[test]
fn the_search_for_a_witness_ends_if_an_object_needs_more_fields_than_it_keeps() {
    let schema = |more: &str| {
        format!("{{type: object, minProperties: 5000000000, properties: {{a: {{type: string, {more}}}}}}}")
    };
    assert_eq!(changes_of_spec(&schema(""), &schema("maxLength: 1"))[0]["effect"], "unknown");
}

#[test]
fn a_witness_satisfies_all_that_the_old_edition_demands() {
    let schema = |size: &str| {
        format!(
            "{{type: object, required: [id], x-kubernetes-validations: [{{rule: '!has(self.size) || has(self.unit)'}}],
              properties: {{id: {{type: string, pattern: '^k-[0-9]{{3}}$'}}, unit: {{type: string, enum: [cm]}}, size: {size}}}}}"
        )
    };
    let found = changes_of_spec(&schema("{type: integer}"), &schema("{type: integer, maximum: 9}"));
    assert_eq!(found[0]["witness"]["spec"], json!({"id": "k-111", "size": 10, "unit": "cm"}));
}

#[test]
fn a_null_that_is_now_kept_counts_as_a_field() {
    let map = |more| format!("{{type: object, maxProperties: 1, additionalProperties: {{type: string, {more}}}}}");
    let found = changes_of_spec(&map(""), &map("nullable: true"));
    assert!(found.iter().any(|change| change["field"] == "spec" && change["effect"] == "unknown"), "{found:?}");
}

#[test]
fn a_default_that_stops_a_server_refuses_every_resource() {
    let with_root = |root: Value| {
        let mut crd = crd_with("v1", json!({}));
        crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"] = root;
        crd
    };
    let open = json!({"x-kubernetes-preserve-unknown-fields": true});
    let broken = json!({"x-kubernetes-preserve-unknown-fields": true, "default": true});
    assert_eq!(changes(&with_root(open), &with_root(broken))[0]["effect"], "stricter");
}

#[test]
fn negations_that_refer_to_each_other_end() {
    let negated = |name: &str| {
        format!(
            "{{type: object, properties: {{a: {{type: string}}, b: {{type: string}}}}, not: {{not: {{required: [{name}]}}}}}}"
        )
    };
    assert!(changes_of_spec(&negated("a"), &negated("b")).iter().any(|change| change["effect"] == "stricter"));
}

#[test]
fn a_conversion_that_keeps_the_meaning_breaks_nothing() {
    let old = crd_with("v1beta1", yaml("{type: object, properties: {size: {type: integer, maximum: 9}}}"));
    let new = yaml(&crdfix("--target 1.34", old.to_string()).exits(0).stdout);
    let found = changes(&old, &new);
    assert!(!found.is_empty() && found.iter().all(|change| change["effect"] == "same"), "{found:?}");
}

#[test]
fn the_exit_code_follows_the_allowed_effects() {
    let old = crd_with("v1", yaml("{type: integer}"));
    let folder = editions(&old, &crd_with("v1", yaml("{type: integer, maximum: 9}")));
    folder
        .crdfix("compare old.yaml new.yaml")
        .exits(1)
        .says("error[change-stricter]")
        .says("old.yaml:1")
        .says("spec: 10");
    folder.crdfix("compare --allow STRICTER old.yaml new.yaml").exits(0).says("warning[change-stricter]");
    folder.crdfix("compare new.yaml old.yaml").exits(0).says("1 looser");
    folder.crdfix("compare --allow same new.yaml old.yaml").exits(1);
    folder.shell("$0 compare - old.yaml < old.yaml").exits(0).says("0 changes in 1 CRD");

    let mut rescoped = old.clone();
    rescoped["spec"]["scope"] = json!("Cluster");
    editions(&old, &rescoped)
        .crdfix("compare --allow refused old.yaml new.yaml")
        .exits(1)
        .says("error[change-refused]");
}

#[test]
fn a_crd_on_one_side_is_reported_and_a_side_without_any_is_an_error() {
    let (kites, bad) = (crd_with("v1", yaml("{type: integer}")).to_string(), "a: [");
    let (birds, none) =
        (kites.replace("kite", "bird").replace("Kite", "Bird"), "{apiVersion: v1, kind: List, items: []}");
    let folder = Folder::with(&[("kites", &kites), ("birds", &birds), ("bad", bad), ("none", none), ("empty", "")]);
    folder.crdfix("compare kites birds").exits(1).says("the CRD is gone").says("1 looser, 1 lossy");
    folder.crdfix("compare --allow same,looser --json empty birds").fails(2, "OLD holds no CRD");
    folder.crdfix("compare kites empty").fails(2, "NEW holds no CRD");
    folder.crdfix("compare kites missing").fails(2, "missing");
    folder.crdfix("compare --json bad kites").fails(2, "nothing was compared");
    folder.crdfix("compare - -").fails(2, "standard input");
    folder.crdfix("compare none kites").exits(0).says("1 looser");
}

#[test]
fn with_resources_only_harm_to_them_counts() {
    let old = crd_with("v1", yaml("{type: object, properties: {size: {type: integer}, tail: {type: boolean}}}"));
    let folder =
        editions(&old, &crd_with("v1", yaml("{type: object, properties: {size: {type: integer, maximum: 9}}}")));
    let compare = |target: &str, spec: &str| {
        std::fs::write(folder.path("stored.yaml"), kite(spec)).unwrap();
        folder.crdfix(&format!("compare --json --target {target} --resources stored.yaml old.yaml new.yaml"))
    };
    compare("1.29", "{size: 9}").exits(0).says("0 of 1 stored resource harmed");
    compare("1.29", "{size: 10}").exits(1).says("can no longer be updated");
    compare("1.30", "{size: 10}").exits(0);
    let harmed = yaml(&compare("1.30", "{tail: true}").exits(1).stdout)[0]["harmed"].take();
    assert_eq!((&harmed[0]["name"], &harmed[0]["field"]), (&json!("red"), &json!("spec.tail")));
}

#[test]
fn an_unchanged_check_is_not_passed_where_it_sees_other_values() {
    let immutable =
        |more: &str| format!("{{type: string, x-kubernetes-validations: [{{rule: self == oldSelf}}], {more}}}");
    let choice = |more: &str| {
        format!(
            "{{type: object, oneOf: [{{required: [a]}}, {{required: [b]}}], properties: {{a: {{type: string, {more}}}, b: {{type: string}}}}}}"
        )
    };
    for (old, new) in [(immutable("format: duration"), immutable("")), (choice(""), choice("nullable: true"))] {
        let found = changes_of_spec(&old, &new);
        assert!(found.iter().any(|it| it["effect"] == "stricter" || it["effect"] == "unknown"), "{new}: {found:?}");
    }
}

#[test]
fn a_version_that_is_only_stored_keeps_its_schema() {
    let mut old = crd_with("v1", yaml("{type: object, properties: {a: {type: string}}}"));
    let mut retired = old["spec"]["versions"][0].clone();
    json_patch::merge(&mut retired, &json!({"name": "v0", "served": false, "storage": false}));
    old["spec"]["versions"].as_array_mut().unwrap().push(retired);
    let mut new = old.clone();
    new["spec"]["versions"][1]["schema"]["openAPIV3Schema"]["properties"]["spec"] = json!({"type": "object"});
    old["status"] = json!({"storedVersions": ["v0", "v1"]});
    assert_eq!(changes(&old, &new)[0]["effect"], "unknown");

    let folder = editions(&old, &new);
    let with_stored = |text: &str| {
        std::fs::write(folder.path("stored.yaml"), text).unwrap();
        folder.crdfix("compare --resources stored.yaml old.yaml new.yaml")
    };
    with_stored(&kite("{a: x}")).exits(1).says("loses spec.a if it is stored in v0");
    with_stored(&kite("{}")).exits(0);
    with_stored("").fails(2, "holds no custom resource");
}
