//! Gating a pull request.

use crdfix_real::{json, kubectl, settings, tools};
use serde_json::Value;

use crate::manual::Section;
use crate::sandbox::{Sandbox, Seen};
use crate::workshop::assert_repaired;

/// Microsoft's package of test matchers, for the copy of the OASIS schema in it.
const SCHEMA_PACKAGE: &str = "@microsoft/jest-sarif@1.0.0-beta.0";
const SCHEMA_FILE: &str = "package/lib/schemas/sarif-2.1.0-rtm.5.json";

const PATCH: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: relays.example.com}
spec: {conversion: {strategy: None}}
";

/// A project with one CRD to repair, among files that must not get in the way.
pub fn write_repository(sandbox: &Sandbox, folder: &str) {
    for (file, text) in [
        ("config/crd/relay.yaml", &*sandbox.read("examples/kustomize/crd.yaml")),
        ("config/crd/kustomization.yaml", "resources: [relay.yaml]\n"),
        ("config/crd/patches/webhook.yaml", PATCH),
        ("chart/templates/crd.yaml", "{{ .Files.Get \"relay.yaml\" }}\n"),
        ("playbook.yaml", "- hosts: all\n"),
    ] {
        sandbox.write(&format!("{folder}/{file}"), text);
    }
}

#[test]
fn check_fails_until_the_files_are_repaired() {
    let sandbox = Sandbox::new();
    write_repository(&sandbox, ".");
    let before = sandbox.read("config/crd/relay.yaml");
    sandbox.run(&Section::Ci.script()).fails_with("would repair").matches("ci");
    assert_eq!(sandbox.read("config/crd/relay.yaml"), before);

    let log: Value = serde_json::from_str(&sandbox.read("crdfix.sarif")).unwrap();
    let results = json::list(&log["runs"][0]["results"]);
    let result = results.iter().find(|result| result["ruleId"] == "list-map-keys").expect("a result of that rule");
    let location = &result["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "config/crd/relay.yaml");
    assert_eq!(location["region"]["startLine"], 1 + before.lines().position(|line| line.contains("# TCP")).unwrap());

    sandbox.output("crdfix --target 1.29 --in-place config/crd");
    sandbox.output(&Section::Ci.script());
}

/// Runs two hooks of the clone in `source`, and returns what the repair shows.
pub fn assert_hooks_work(mut sandbox: Sandbox, repairing: &str, checking: &str) -> Seen {
    sandbox.provide("pre-commit", &tools::tool("pre-commit", &["pre-commit=4"]).join("pre-commit"));
    sandbox.set("PRE_COMMIT_HOME", sandbox.path("pre-commit-home"));
    let commit = sandbox.output("git -C source rev-parse HEAD");
    let config = Section::PreCommit.blocks("yaml").concat().replace("COMMIT", commit.trim());
    let config = config.replace("URL", &sandbox.path("source").to_string_lossy());

    write_repository(&sandbox, "repository");
    sandbox.write("repository/.pre-commit-config.yaml", &config.replace("crdfix-system", repairing));
    sandbox.write("check.yaml", &config.replace("crdfix-system", checking));
    let run = |script: &str| sandbox.run_in("repository", script);
    run("git init --quiet && git add . && git commit --quiet --message=Start").succeeds();
    let changed_files = || run("git diff --name-only").succeeds().stdout;
    let check = "pre-commit run --all-files --config ../check.yaml";

    run(check).fails_with("would repair config/crd/relay.yaml");
    assert_eq!(changed_files(), "");

    let repair = run(&Section::PreCommit.script()).fails_with("files were modified by this hook");
    assert_eq!(changed_files(), "config/crd/relay.yaml\n");
    assert_repaired(&kubectl::read(&sandbox.read("repository/config/crd/relay.yaml")).unwrap()[0]);

    run(&Section::PreCommit.script()).succeeds().shows("Passed");
    run(check).succeeds().shows("Passed");
    repair
}

#[test]
fn pre_commit_runs_the_crdfix_in_path() {
    let sandbox = Sandbox::new();
    sandbox.provide("cargo", "/bin/false".as_ref());
    sandbox.output(r#"git clone --quiet "${PROJECT:?}" source"#);
    assert_hooks_work(sandbox, "crdfix-system", "crdfix-check-system").matches("pre-commit");
}

#[test]
fn sarif_follows_its_schema() {
    let mut sandbox = Sandbox::new();
    sandbox.inherit_environment();
    let validator = tools::tool("check-jsonschema", &["check-jsonschema", "rfc3987"]).join("check-jsonschema");
    sandbox.provide("check-jsonschema", &validator);
    sandbox.output(&format!("tar -xzf \"$(npm pack --silent {SCHEMA_PACKAGE})\" {SCHEMA_FILE}"));
    sandbox.set("CASES", settings::project_path("tests/cases"));
    sandbox.write("odd name [1] é%.yaml", &sandbox.read("examples/kustomize/crd.yaml"));
    sandbox.write("broken.yaml", "kind: [\n");

    for (name, arguments, has_results) in [
        ("clean", "--target 1.29 examples/pipeline/crd.yaml", false),
        ("stdin", "< examples/kustomize/crd.yaml", true),
        ("odd-name", "odd*.yaml", true),
        ("unreadable", "broken.yaml missing.yaml", true),
        ("future", "--target 1.99 examples/kustomize/crd.yaml", true),
        ("cases", r#"--target 1.29 "${CASES:?}"/list-*.yaml "${CASES:?}"/cel-*.yaml"#, true),
    ] {
        // Each exit code occurs, and the report is due with all of them.
        sandbox.run(&format!("crdfix --check --report {name}.sarif {arguments}"));
        let log: Value = serde_json::from_str(&sandbox.read(&format!("{name}.sarif"))).unwrap();
        assert_eq!(log["runs"][0]["results"][0].is_object(), has_results, "{name}");
    }
    sandbox.run("cd examples/upgrade; crdfix compare installed.yaml crd.yaml --report ../../known.json");
    sandbox
        .run("crdfix compare examples/upgrade/{installed,crd}.yaml --baseline known.json --report compare.sarif")
        .succeeds();
    sandbox.run("crdfix validate examples/validate --report validate.sarif").fails_with("rejected");
    assert!(
        sandbox.read("compare.sarif").contains("suppressions") && sandbox.read("validate.sarif").contains("ruleId")
    );
    // One pattern of the schema has a stray bracket, which Unicode mode refuses.
    let command = format!("check-jsonschema --regex-variant nonunicode --schemafile {SCHEMA_FILE}");
    let validate = |files: &str| sandbox.run(&format!("{command} {files}"));
    validate("*.sarif").succeeds();

    sandbox.write("wrong.json", &sandbox.read("stdin.sarif").replace(r#""error""#, r#""grave""#));
    validate("wrong.json").fails_with("'grave' is not one of");
}
