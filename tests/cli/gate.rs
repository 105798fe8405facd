//! What must not pass a check, and what a baseline lets pass.

use serde_json::{Value, json};

use crate::support::*;

const RESOURCE: &str =
    "apiVersion: example.com/v1\nkind: Kite\nmetadata: {name: red}\nlines: [{side: left, length: 121}]\n";

#[test]
fn every_target_counts_and_no_release_between_them() {
    let with_rule =
        crd_with("v1", yaml("{type: string, x-kubernetes-validations: [{rule: 'self.size() < 9'}]}")).to_string();
    for targets in ["-t 1.21 -t 1.34", "-t 1.34,1.21", "-t 1.21,1.29..1.34"] {
        crdfix(&format!("--check {targets}"), &with_rule).exits(1).says("1.21");
    }
    crdfix("--check -t 1.25 -t 1.34", &with_rule).exits(0).says("for 1.25,1.34");
    let answers =
        yaml(&crdfix("validate --json -t 1.34 -t 1.21", format!("{}---\n{RESOURCE}", repaired_kite())).stdout);
    assert_eq!(answers[0]["releases"], json!({"1.21": "rejected", "1.34": "rejected"}));
    let matrix = crdfix("matrix --target 1.17,1.34", KITE).exits(0).stdout;
    assert!(matrix.contains("1.17 ") && matrix.contains("1.34 ") && !matrix.contains("1.18"), "{matrix}");
}

#[test]
fn names_that_collide_in_a_group_are_errors() {
    let kite = repaired_kite();
    let other = |names: &str| kite.replace("kites", "sails").replace("kind: Kite", names);
    for names in
        ["kind: Kite", "kind: Sail\n    shortNames: [kites]", "kind: KiteList", "kind: Sail\n    singular: kite"]
    {
        let folder = Folder::with(&[("a.yaml", &kite), ("b.yaml", &other(names))]);
        folder.crdfix("--check .").exits(1).says("error[names]").says("b.yaml:");
        folder.crdfix("compare a.yaml .").exits(1).says("error[names]");
        folder.crdfix("--installed a.yaml b.yaml").fails(1, "kites.example.com has the name");
    }
    for harmless in [kite.clone(), other("kind: Sail"), kite.replace("example.com", "example.org")] {
        crdfix("--check", format!("{kite}---\n{harmless}")).exits(0);
    }
}

#[test]
fn what_goes_unchecked_is_counted_and_fails_a_strict_run() {
    let kite = repaired_kite();
    for (flags, input, message) in [
        ("", String::new(), "no CRD was found"),
        (
            "",
            format!("{kite}---\n{}", kite.replace("Definition", "Defintion")),
            "did you mean CustomResourceDefinition",
        ),
        ("", format!("{kite}---\n{}", kite.replace("apiextensions", "apiextension")), "did you mean"),
        ("", format!("{kite}---\n{RESOURCE}"), "not validated: 1 custom resource"),
        ("--skip list-map-keys --verbose", KITE.to_owned(), "`--skip list-map-keys` turns rules off"),
    ] {
        crdfix(&format!("--check {flags}"), &input).exits(0).says(message).says("; 1 unchecked");
        crdfix(&format!("--check --strict {flags}"), &input).exits(1).says(message);
        crdfix(&format!("--strict {flags}"), &input).fails(1, message);
        assert!(crdfix(&format!("--check --report - {flags}"), &input).stdout.contains(r#""unchecked": "true""#));
    }
    crdfix("--check --strict", &kite).exits(0);
    Folder::with(&[]).crdfix("--check --strict .").exits(1).says("no CRD was found");
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", &KITE.replace("Definition", "Defintion"))]);
    folder.crdfix("--strict --in-place .").exits(1);
    assert_eq!(folder.read("a.yaml"), KITE);
}

#[test]
fn stored_resources_without_a_crd_in_the_input_are_named() {
    let folder = Folder::with(&[("crd.yaml", KITE), ("stored.yaml", &RESOURCE.replace("Kite", "Sail"))]);
    folder
        .crdfix("--resources stored.yaml crd.yaml")
        .exits(0)
        .says("no CRD for 1 stored resource: Sail of example.com");
}

#[test]
fn a_baseline_excuses_its_findings_wherever_they_move_and_no_others() {
    let folder = Folder::with(&[("crd.yaml", KITE)]);
    let write = |text: String| std::fs::write(folder.path("crd.yaml"), text).unwrap();
    folder.crdfix("--check -t 1.34 --report known.json crd.yaml").exits(1);
    let check = || folder.crdfix("--check -t 1.34 --baseline known.json crd.yaml");

    write(format!("# More\n# lines.\n{KITE}"));
    check().exits(0).says("would repair 0 of 1 CRD for 1.34; 1 in the baseline");
    assert_eq!(
        folder.crdfix("-t 1.34 --baseline known.json crd.yaml").stdout,
        folder.crdfix("-t 1.34 crd.yaml").stdout
    );
    write(KITE.replace("maximum: 120", "const: 120"));
    assert!(!check().exits(1).says("const").stderr.contains("list-map-keys]"));
    for moved in [KITE.replace("lines:", "cords:"), KITE.replace("example.com", "example.org")] {
        write(moved);
        check().exits(1).says("error[list-map-keys]").says("stale entry");
    }
    write(repaired_kite());
    check()
        .exits(0)
        .says("stale entry: list-map-keys in CustomResourceDefinition kites.example.com, at spec.versions[0]");
}

#[test]
fn a_baseline_lets_no_broken_crd_out_of_a_repair() {
    let folder = Folder::with(&[("crd.yaml", &repaired_kite().replace("group: example.com", "group: example"))]);
    folder.crdfix("--check --report known.json crd.yaml").exits(1);
    folder.crdfix("--check --baseline known.json crd.yaml").exits(0);
    folder.crdfix("--baseline known.json crd.yaml").fails(1, "error[names]");
}

#[test]
fn a_baseline_serves_validations_and_comparisons() {
    let without = |fields: &[&str]| {
        let kept = ["a", "b", "c"]
            .into_iter()
            .filter(|name| !fields.contains(name))
            .map(|name| (name, json!({"type": "string"})));
        crd_with("v1", json!({"type": "object", "properties": Value::from_iter(kept)})).to_string()
    };
    let folder = Folder::with(&[
        ("crd.yaml", &repaired_kite()),
        ("red.yaml", RESOURCE),
        ("blue.yaml", &RESOURCE.replace("red", "blue")),
        ("old.yaml", &without(&[])),
        ("a.yaml", &without(&["a"])),
        ("b.yaml", &without(&["b"])),
    ]);
    for (command, known, new) in
        [("validate --crds crd.yaml", "red.yaml", "blue.yaml"), ("compare old.yaml", "a.yaml", "b.yaml")]
    {
        folder.crdfix(&format!("{command} {known} --report known.json")).exits(1);
        folder
            .crdfix(&format!("{command} {known} --baseline known.json --report next.json"))
            .exits(0)
            .says("1 in the baseline");
        folder.crdfix(&format!("{command} {known} --baseline next.json")).exits(0);
        folder.crdfix(&format!("{command} {new} --baseline known.json")).exits(1).says("stale entry");
    }
}

#[test]
fn a_missing_or_malformed_baseline_is_a_misuse() {
    let folder = Folder::with(&[
        ("crd.yaml", &repaired_kite()),
        ("empty.json", ""),
        ("object.json", "{}"),
        ("other.json", "[{}]"),
    ]);
    for command in ["--check crd.yaml", "validate crd.yaml", "compare crd.yaml crd.yaml"] {
        for baseline in ["missing.json", "empty.json", "object.json", "other.json", "crd.yaml"] {
            folder.crdfix(&format!("{command} --baseline {baseline}")).fails(2, &format!("--baseline {baseline}"));
        }
    }
}

#[test]
fn a_function_takes_its_baseline_and_strictness_from_its_configuration() {
    let list = |keys: &str| {
        resource_list(
            &[KITE],
            &format!("functionConfig: {{kind: ConfigMap, apiVersion: v1, data: {{check: 'true', {keys}}}}}\n"),
        )
    };
    let folder = Folder::with(&[
        ("a.yaml", &list("")),
        ("b.yaml", &list("baseline: known.json")),
        ("c.yaml", &list("strict: 'true', skip: list-map-keys")),
    ]);
    folder.crdfix("--report known.json a.yaml").exits(1);
    folder.crdfix("b.yaml").exits(0);
    folder.crdfix("c.yaml").exits(1);
}

#[test]
fn a_known_warning_excuses_no_error_at_its_field_and_waives_no_rule() {
    let with_rule =
        |rule| crd_with("v1", json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule}]})).to_string();
    let resource = "apiVersion: example.com/v1\nkind: Kite\nmetadata: {name: red}\nspec: 9\n";
    let folder = Folder::with(&[
        ("good.yaml", &with_rule("self % 2 == 0")),
        ("bad.yaml", &with_rule("self %")),
        ("red.yaml", resource),
        ("junk.yaml", "["),
    ]);
    folder.crdfix("--check -t 1.21,1.34 --report known.json good.yaml").exits(1);
    let check = |rest: &str| folder.crdfix(&format!("--check -t 1.21,1.34 --baseline known.json {rest}"));
    check("--report known.json good.yaml").exits(0);
    check("--report known.json junk.yaml").exits(2);
    check("good.yaml").exits(0);
    check("bad.yaml").exits(1).says("error[cel-rules]");
    check("--validate good.yaml red.yaml").exits(1).says("error[resource-rejected]");
}

#[test]
fn a_near_miss_is_seen_in_a_folder() {
    for heading in [
        "apiVersion: \"apiextensions.k8s.io/v1\"\nkind: CustomResourceDefintion",
        "apiVersion: apiextensions.crossplane.io/v2\nkind: CompositeResourceDefintion",
        "apiVersion: crossplane.io/v1\nkind: CompositeResourceDefinition",
        "apiVersion: templates.gatekeeper.sh/v1\nkind: ConstraintTemplte",
    ] {
        Folder::with(&[("a.yaml", &repaired_kite()), ("b.yaml", heading)])
            .crdfix("--check --strict .")
            .exits(1)
            .says("did you mean");
    }
}
