//! The formats of a report. `tests/real` holds SARIF to its schema.

use serde_json::{Value, json};

use crate::support::*;

const FORMATS: [&str; 6] = ["json", "sarif", "junit", "github", "gitlab", "markdown"];

fn sarif_results(run: Run) -> Vec<Value> {
    serde_json::from_value(yaml(&run.stdout)["runs"][0]["results"].take()).unwrap()
}

#[test]
fn each_format_keeps_hostile_text_as_text() {
    let hostile = r#""a<b>&\"`x`, 5%0A\n::error::@all [l](u) ]]>""#;
    let text =
        KITE.replace("lines:", &format!("{hostile}:")) + "---\napiVersion: apiextensions.k8s.io/v1\nkind: " + hostile;
    let folder = Folder::with(&[("a,b: <c>.yaml", &text)]);
    for format in &FORMATS[2..] {
        let run = folder.crdfix(&format!("--check -t 1.34 --report-format {format} .")).exits(1);
        insta::assert_snapshot!(format!("report-{format}"), run.stdout);
    }
}

#[test]
fn each_job_writes_each_format_and_may_replace_its_own_report() {
    let resource = "apiVersion: example.com/v1\nkind: Kite\nmetadata: {name: apiVersion}\nlines: 3\n";
    let folder = Folder::with(&[("old.yaml", KITE), ("new.yaml", &repaired_kite()), ("kite.yaml", resource)]);
    let jobs = [
        ("--check old.yaml", "list-map-keys"),
        ("validate new.yaml kite.yaml", "resource-rejected"),
        ("compare old.yaml new.yaml", "change-stricter"),
    ];
    for ((job, rule), format) in jobs.into_iter().flat_map(|job| FORMATS.map(|format| (job, format))) {
        folder.crdfix(&format!("{job} --report-format {format} --report out")).exits(1);
        let printed = folder.crdfix(&format!("{job} --report-format {format} --report -")).exits(1).stdout;
        assert!(printed.contains(rule) && printed == folder.read("out"), "{job} as {format}: {printed}");
    }
    folder.crdfix("validate --json --report - kite.yaml").fails(2, "where --json would go");
    folder.crdfix("--report-format github old.yaml").fails(2, "where the documents would go");
}

#[test]
fn in_a_check_what_a_server_refuses_is_an_error_and_a_conversion_is_one_result() {
    let fields = Value::from_iter((0..20).map(|number| (format!("a{number}"), json!({"type": "object"}))));
    let old = crd_with("v1beta1", json!({"type": "object", "properties": fields})).to_string();
    let results = sarif_results(crdfix("--check -t 1.34 --report-format sarif", &old));
    assert_eq!(Vec::from_iter(results.iter().map(|it| [&it["ruleId"], &it["level"]])), [["api-version", "error"]]);
    let folder = Folder::with(&[("crd.yaml", &old)]);
    assert_eq!(sarif_results(folder.crdfix("-i -t 1.34 --report-format sarif crd.yaml"))[0]["level"], "note");
}

#[test]
fn a_fingerprint_outlives_a_move_and_tells_findings_apart() {
    let fingerprints = |text: String| {
        let issues = yaml(&crdfix("--check -t 1.34 --report-format gitlab", text).stdout);
        Vec::from_iter(issues.as_array().unwrap().iter().map(|issue| issue["fingerprint"].clone()))
    };
    let twice = fingerprints(format!("# Moved.\n{KITE}---\n{KITE}"));
    assert!(twice.len() == 2 && twice[0] != twice[1]);
    assert_eq!(fingerprints(KITE.to_owned()), twice[..1]);
}

#[test]
fn rendered_input_is_located_in_its_source() {
    let origin = "metadata:\n  annotations:\n    config.kubernetes.io/origin: |\n      path: ../../base/crd.yaml\n";
    let folder = Folder::with(&[
        ("deploy/templates/crd.yaml", &format!("{{{{- if .Values.a }}}}\n\n{KITE}{{{{- end }}}}\n")),
        ("config/base/crd.yaml", KITE),
        ("helm.txt", &format!("---\n# Source: kites/templates/crd.yaml\n{KITE}")),
        ("kustomize.txt", &KITE.replace("metadata:\n", origin)),
        ("far.txt", &format!("---\n# Source: far/templates/away.yaml\n{KITE}")),
    ]);
    for (input, file, line) in [
        ("helm.txt", "deploy/templates/crd.yaml", json!(32)),
        ("kustomize.txt", "config/base/crd.yaml", json!(30)),
        ("far.txt", "far/templates/away.yaml", json!(null)),
    ] {
        let results = sarif_results(
            folder.shell(&format!("\"$0\" --check --report-format sarif < {input}")).says(&format!("from {file}")),
        );
        let place = &results[0]["locations"][0]["physicalLocation"];
        assert_eq!((&place["artifactLocation"]["uri"], &place["region"]["startLine"]), (&json!(file), &line));
    }
}
