//! The documents that are made from the code stay current. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::path::Path;

use clap::CommandFactory;
use crdfix_repair::rules;
use crdfix_schema::entries;
use serde_json::json;

use super::arguments::Arguments;
use super::commands::explain::{explain, run_example};
use super::config;
use super::settings::Settings;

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
        let (after, took_part) = run_example(rule).unwrap();
        assert!(took_part && after != rule.example.yaml, "{}", rule.name);
    }
}

#[test]
fn the_rule_reference_is_current() {
    let rules = rules::ALL;
    assert!(rules.is_sorted_by_key(|rule| rule.name));
    let rows: String = rules.iter().map(|rule| format!("| [`{0}`](#{0}) | {1} |\n", rule.name, rule.summary)).collect();
    let sections: Vec<_> = rules.iter().map(|rule| explain(rule).unwrap()).collect();
    let head = "# Rules\n\n`crdfix explain RULE` prints each section of this page, which is generated from the rules. An example shows\neither the schema of one field of a v1 CRD, or the parts of a CRD that matter.";
    assert_current(
        "docs/rules.md",
        &format!("{head}\n\n| Rule | What it does |\n|---|---|\n{rows}\n{}", sections.join("\n")),
    );
}

#[test]
fn the_schema_of_the_configuration_is_current() {
    let keys = Settings::schemas();
    for (key, schema) in entries(&keys) {
        let spec = json!({key: schema["examples"][0]});
        config::from_value(&json!({"apiVersion": config::API_VERSION, "kind": "CrdFix", "spec": spec})).unwrap();
    }
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "CrdFix",
        "description": "The configuration of the crdfix function.",
        "type": "object",
        "required": ["apiVersion", "kind"],
        "additionalProperties": false,
        "properties": {
            "apiVersion": {"const": config::API_VERSION},
            "kind": {"const": "CrdFix"},
            "metadata": {"type": "object"},
            "spec": {"type": ["object", "null"], "additionalProperties": false, "properties": keys},
        },
        "definitions": {"rule": {"enum": Vec::from_iter(rules::ALL.iter().map(|rule| rule.name))}},
    });
    assert_current("docs/crdfix.schema.json", &crdfix_yaml::to_json(&schema));
}

#[test]
fn the_help_and_the_manual_name_every_key() {
    let manual = std::fs::read_to_string(project_file("docs/configuration.md")).unwrap();
    let help = Arguments::command().render_help().to_string();
    for key in Settings::KEYS {
        assert!(manual.contains(&format!("`{key}`")) && help.contains(key), "{key}");
    }
}
