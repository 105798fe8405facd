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
fn man_pages_are_written_for_each_subcommand() {
    let folder = Folder::with(&[("taken", "")]);
    folder.crdfix("--man-pages share/man1").exits(0);
    assert!(folder.read("share/man1/crdfix.1").contains(r"\-\-key\-default"));
    assert!(folder.read("share/man1/crdfix-validate.1").contains(r"\-\-crds"));
    assert!(folder.crdfix("--man-pages taken").exits(2).stderr.contains("cannot write the man pages into taken"));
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
        .map(|index| {
            (
                format!("p{index}"),
                json!({"type": "array", "uniqueItems": true, "items": {"type": "string", "nullable": true}}),
            )
        })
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

#[test]
fn no_report_steers_a_terminal_or_a_runner() {
    let name = "::error::a\u{202e}b\u{9b}c\u{200f}\u{e0041}##[error]d##vso[task]";
    let mut crd = crd_with("v1", json!({"type": "object", "properties": {name: {"type": name, name: 1}}}));
    crd["metadata"] = json!({"name": name, "annotations": {"config.kubernetes.io/path": name}});
    let list = json!({"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": [crd]});
    let folder = Folder::with(&[(&format!("crds/{name}.json"), &format!("{crd:#}")), ("list.json", &list.to_string())]);
    let mut texts = vec![folder.crdfix("matrix crds").exits(0).stdout, folder.crdfix("matrix --json crds").stdout];
    for report in ["out.json", "out.sarif"] {
        texts.extend([folder.crdfix(&format!("--check --report {report} crds")).exits(1).stderr, folder.read(report)]);
    }
    let answer = folder.crdfix("list.json").exits(0);
    texts.extend([serde_json::from_str::<Value>(&answer.stdout).unwrap()["results"].to_string(), answer.stderr]);
    texts.extend(crdfix::repair_value(&mut crd, &crdfix::Options::default()).unwrap().iter().map(ToString::to_string));
    for text in texts {
        assert!(text.contains("::error::a") && text.is_ascii(), "{text}");
        assert!(!text.contains("##[") && !text.contains("##vso["), "{text}");
        assert!(!text.lines().any(|line| line.trim_start().starts_with("::")), "{text}");
    }
}

#[test]
fn the_matrix_does_not_count_the_resource_version_of_a_running_crd() {
    let mut crd = yaml(&repaired_kite());
    crd["metadata"]["resourceVersion"] = "4711".into();
    assert!(crdfix("matrix", crd.to_string()).stdout.contains("resourceVersion"));
    crd["metadata"]["uid"] = "0b5e2c52-6f0a-4f0e-9c39-1d1c0a6a7b11".into();
    assert_eq!(crdfix("matrix", crd.to_string()).stdout, crdfix("matrix", repaired_kite()).stdout);
    assert_eq!(crdfix::judge(&crd, "1.34".parse().unwrap()).unwrap()[0].verdict, crdfix::Verdict::Accepted);
}

#[test]
fn the_matrix_says_when_an_annotation_keeps_a_repair_from_being_made() {
    let newest = |skipped: &str| {
        let crd = KITE.replace("metadata:\n", &format!("metadata:\n  annotations: {{crdfix.dev/skip: {skipped}}}\n"));
        crdfix("matrix", crd).exits(0).stdout.lines().last().unwrap().to_owned()
    };
    assert!(newest("list-map-keys").contains("rejected  skipped by annotation"));
    assert!(newest("names").contains("rejected  stricter"));
}

#[test]
fn a_warning_about_the_options_points_at_no_file() {
    let said = Folder::with(&[("a.yaml", &repaired_kite())]).crdfix("--target 1.99 a.yaml").says("counts as").stderr;
    assert!(!said.contains("-->"), "{said}");
}

#[test]
fn a_conversion_that_makes_a_crd_too_large_says_so() {
    let with_description = |bytes: usize| {
        let mut crd = crd_with("v1beta1", json!({"type": "string", "description": "x".repeat(bytes)}));
        let version = |name: &str| json!({"name": name, "served": true, "storage": name == "v1"});
        crd["spec"]["versions"] = json!([version("v1"), version("v2")]);
        crdfix("--target 1.34", crd.to_string()).exits(0).says("too large for client-side").stderr
    };
    assert!(
        with_description(200_000).contains("before the conversion to v1, which repeats the schema in each version")
    );
    assert!(!with_description(300_000).contains("conversion"));
}
