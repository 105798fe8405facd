//! `tests/cases` has a CRD for each rule of Kubernetes.

use crdfix::{Effect, Error, Options};
use serde_json::Value;

use crate::support::*;

fn cases() -> Vec<(String, String)> {
    let files = ["tests/cases", "tests/reports"]
        .into_iter()
        .flat_map(|folder| project(folder).read_dir().unwrap())
        .map(|file| file.unwrap().path());
    let read = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(path).unwrap())
    };
    let mut cases: Vec<_> = files
        .map(read)
        .filter(|(name, text)| name.ends_with(".yaml") && text.contains("kind: CustomResourceDefinition"))
        .collect();
    cases.sort();
    cases
}

fn matrix(flags: &str, input: &str) -> Vec<Value> {
    serde_json::from_str(&crdfix(&format!("matrix --json {flags}"), input).exits(0).stdout).unwrap()
}

fn options(target: &str) -> Options {
    let mut options = Options::default();
    options.target = Some(target.parse().unwrap());
    options.allow.push(Effect::Lossy);
    options.bounds = Some(crdfix::Bounds::Keep);
    options
}

#[test]
fn each_repair_is_accepted_whole_and_is_final() {
    let ranges = [(9, 21), (11, 15), (15, 21), (16, 36), (25, 36)];
    for (first, last) in (9..=36).map(|minor| (minor, minor)).chain(ranges) {
        let options = options(&format!("1.{first}..1.{last}"));
        let mut outputs = Vec::new();
        for (name, text) in cases() {
            match crdfix::repair_text(&text, &options) {
                Ok(once) => {
                    assert_eq!(
                        crdfix::repair_text(&once.text, &options).unwrap().text,
                        once.text,
                        "{name} on 1.{first}"
                    );
                    assert!(once.text.starts_with(text.lines().next().unwrap()), "{name} lost its comment");
                    outputs.push(once.text);
                }
                Err(error) => assert!(
                    matches!(error, Error::Unrepairable(_)) && !error.to_string().contains("cannot settle"),
                    "{name}: {error}"
                ),
            }
        }
        assert!(outputs.len() > 180, "only {} cases are repaired for 1.{first}", outputs.len());
        for row in matrix("", &outputs.join("---\n")) {
            (first..=last).for_each(|minor| {
                assert_eq!(row["releases"][format!("1.{minor}")], "accepted", "{} on 1.{minor}", row["name"])
            });
        }
    }
}

#[test]
fn what_a_release_takes_whole_is_left_byte_for_byte() {
    // The server ignores its status, but kubectl refuses it.
    let exempt = ["status-stub.v1beta1.yaml"];
    let rows = matrix("tests/cases", "");
    for (row, release) in
        rows.iter().flat_map(|row| ["1.9", "1.15", "1.21", "1.25", "1.34"].map(|release| (row, release)))
    {
        let file = row["file"].as_str().unwrap();
        if row["releases"][release] == "accepted" && !exempt.iter().any(|name| file.ends_with(name)) {
            let text = std::fs::read_to_string(project(file)).unwrap();
            assert_eq!(crdfix::repair_text(&text, &options(release)).unwrap().text, text, "{file} on {release}");
        }
    }
}

#[test]
fn each_case_has_its_rule_and_effect() {
    let outcome = |text: &str, release| {
        let findings = match crdfix::repair_text(text, &options(release)) {
            Ok(repaired) => repaired.findings,
            Err(error) => return error.to_string().split(':').next().unwrap().to_owned(),
        };
        let effects = findings
            .iter()
            .filter(|finding| finding.rule != "api-version")
            .filter_map(|finding| Some(format!("{}={}", finding.rule, finding.effect?)));
        effects.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>().join(",")
    };
    let line = |(name, text): (String, String)| {
        format!("{name} | {} | {} | {}", outcome(&text, "1.11"), outcome(&text, "1.21"), outcome(&text, "1.34"))
    };
    insta::assert_snapshot!(
        cases().into_iter().map(line).map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    );
}

/// On the last release with a test server that serves the case's apiVersion.
#[test]
fn each_case_has_its_messages_and_its_diff() {
    let run = |(name, text): (String, String)| {
        let target = if name.ends_with(".v1beta1.yaml") { "1.21" } else { "1.34" };
        format!("## {name}\n{}", transcript(&format!("--target {target} --allow looser,stricter,lossy"), &text))
    };
    insta::assert_snapshot!(cases().into_iter().map(run).collect::<Vec<_>>().join("\n"));
}
