//! The documents that are made from the code stay current. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::crd::entries;

fn project_file(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn assert_current(name: &str, expected: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(project_file(name), expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(project_file(name)).unwrap() == expected,
        "{name} is stale; run UPDATE_DOCS=1 cargo test"
    );
}

#[test]
fn every_rule_takes_part_in_its_own_example() {
    for rule in rules::ALL {
        let (after, took_part) = reference::run_example(rule, &example_options(rule).unwrap()).unwrap();
        assert!(took_part && after != rule.example.yaml, "{}", rule.name);
    }
}

#[test]
fn the_rule_reference_is_current() {
    let rules = reference::by_name();
    let rows: String = rules.iter().map(|rule| format!("| [`{0}`](#{0}) | {1} |\n", rule.name, rule.summary)).collect();
    let sections: Vec<_> = rules.iter().map(|rule| explain(rule).unwrap()).collect();
    let head = "# Rules\n\n`crdfix explain RULE` prints each section of this page, which is generated from `src/rules/`. An example shows\neither the schema of one field of a v1 CRD, or the parts of a CRD that matter.";
    assert_current(
        "docs/rules.md",
        &format!("{head}\n\n| Rule | What it does |\n|---|---|\n{rows}\n{}", sections.join("\n")),
    );
}

#[test]
fn the_schema_of_the_configuration_is_current() {
    let path = "docs/crdfix.schema.json";
    let mut schema: Value = serde_json::from_str(&std::fs::read_to_string(project_file(path)).unwrap()).unwrap();
    let keys = &schema["properties"]["spec"]["properties"];
    assert_eq!(entries(keys).map(|(key, _)| key.as_str()).collect::<Vec<_>>(), config::KEYS);
    for (key, example) in entries(keys).map(|(key, property)| (key, &property["examples"][0])) {
        assert!(!example.is_null(), "{key}");
        config::from_value(&json!({"apiVersion": schema["properties"]["apiVersion"]["const"], "kind": "CrdFix", "spec": {key: example}})).unwrap();
    }
    schema["definitions"]["rule"]["enum"] = reference::by_name().iter().map(|rule| rule.name).collect();
    assert_current(path, &crate::yaml::to_json(&schema));
}

#[test]
fn the_help_and_the_manual_name_every_key() {
    let manual = std::fs::read_to_string(project_file("docs/configuration.md")).unwrap();
    let help = Arguments::command().render_help().to_string();
    for key in config::KEYS {
        assert!(manual.contains(&format!("`{key}`")) && help.contains(key), "{key}");
    }
}
