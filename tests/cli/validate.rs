//! `crdfix validate`, and the key `validate`. `recorded.rs` holds their verdicts to those of servers.

use serde_json::{Value, json};

use crate::support::*;

const CRD: &str = include_str!("../../examples/validate/crd.yaml");

fn queue(name: &str, spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Queue\nmetadata:\n  name: {name}\nspec: {spec}\n")
}

fn stream(documents: &[&str]) -> String {
    documents.join("---\n")
}

fn validate(flags: &str, input: impl AsRef<[u8]>) -> Run {
    crdfix(&format!("validate --crds examples/validate/crd.yaml {flags}"), input)
}

fn entries(run: &Run) -> Vec<Value> {
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

fn verdicts(run: &Run) -> Vec<String> {
    entries(run).iter().map(|entry| entry["verdict"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_verdict_has_its_entry_and_its_count() {
    let others = ["apiVersion: v1\nkind: ConfigMap\n", "apiVersion: example.com/v1\nkind: Queu\n"];
    let queues = [queue("a", "{}"), queue("b", "{retension: 1h}"), queue("c", "{partitions: 65, retention: soon}")];
    let input = stream(&[&queues[0], &queues[1], others[0], &queues[2], others[1], CRD]);
    let run = crdfix("validate --json --target 1.34", input).exits(1);
    assert_eq!(verdicts(&run), ["accepted", "trimmed", "rejected", "unknown"]);
    let entries = entries(&run);
    let stored = json!({"apiVersion": "example.com/v1", "kind": "Queue", "metadata": {"name": "b"}, "spec": {"retention": "24h"}});
    assert_eq!(
        entries[1],
        json!({"file": "-", "apiVersion": "example.com/v1", "kind": "Queue", "namespace": null, "name": "b", "verdict": "trimmed",
            "releases": {"1.34": "trimmed"}, "errors": [], "dropped": ["spec.retension"], "stored": stored})
    );
    let fields = Vec::from_iter(entries[2]["errors"].as_array().unwrap().iter().map(|error| &error["field"]));
    assert_eq!(
        (fields, &entries[2]["stored"]),
        (vec![&json!("spec.partitions"), &json!("spec.retention"), &json!("")], &Value::Null)
    );
    run.says("did you mean \"retention\"?")
        .says("did you mean \"Queue\"?")
        .says("<stdin>:11:8")
        .says("4 custom resources on 1.34: 1 accepted, 1 trimmed, 1 rejected, 1 unknown; skipped 2 built-in resources");
}

#[test]
fn trimmed_passes_if_allowed_and_unknown_unless_strict() {
    validate("--allow lossy", queue("a", "{extra: 1}")).exits(0).says("warning[resource-trimmed]");
    let unknown = stream(&["apiVersion: exampel.com/v1\nkind: Queue\n"; 3]);
    let run = validate("", &unknown).exits(0).says("has the group \"example.com\"").says("3 unknown");
    assert_eq!(run.stderr.matches("warning[").count(), 1);
    validate("--strict --quiet", unknown).exits(1).says("resource-unknown");
    validate("--strict", queue("a", "{}")).exits(0);
    validate("--strict", "apiVersion: apps/v1\nkind: Deployment\n").exits(1).says("0 custom resources");
    assert_eq!(validate("--json --quiet", "").exits(0).stdout, "[\n]\n");
}

#[test]
fn in_a_range_the_worst_verdict_counts_and_the_newest_release_stores() {
    let run =
        validate("--json --target 1.15..1.20", queue("a", "{partitions: null}")).exits(1).says("refused by 1.16..1.19");
    let entry = &entries(&run)[0];
    assert_eq!(
        [&entry["verdict"], &entry["releases"]["1.15"], &entry["releases"]["1.20"]],
        ["rejected", "rejected", "accepted"]
    );
    assert_eq!(entry["stored"]["spec"], json!({"retention": "24h"}));
    run.says("its CRD is rejected (apiextensions.k8s.io/v1 is not served)");
}

#[test]
fn a_version_must_be_served_and_a_deprecated_one_warns_once() {
    validate("", queue("a", "{}").replace("/v1", "/v2")).exits(1).says("the version \"v2\" is not served");
    validate("", queue("a", "{}").replace("/v1", "/x/v1")).exits(1).says("the version \"x/v1\" is not served");
    validate("--target 1.21", queue("a", "{}")).exits(0).says("it drops x-kubernetes-validations");
    let crd = CRD.replace("served: true", "served: true\n      deprecated: true");
    let run = crdfix("validate", stream(&[&crd, &queue("a", "{}"), &queue("b", "{}")])).exits(0);
    assert_eq!(run.stderr.matches("example.com/v1 Queue is deprecated").count(), 1);
}

#[test]
fn only_a_namesake_makes_an_update() {
    let sized = |size, names: &[&str]| {
        Vec::from_iter(names.iter().map(|name| queue(&name.replace('/', "\n  namespace: "), size)))
    };
    let old = sized("{partitions: 8}", &["a/default", "a/other", "b/other", "c/one", "c/two"]).join("---\n");
    let new = sized("{partitions: 4}", &["a", "b", "b/third", "c", "c/two"]).join("---\n");
    let folder = Folder::with(&[("crd.yaml", CRD), ("old.yaml", &old), ("new.yaml", &new)]);
    let run = folder.crdfix("validate --json --crds crd.yaml --old old.yaml new.yaml").exits(1);
    assert_eq!(verdicts(&run), ["rejected", "rejected", "accepted", "accepted", "rejected"]);
    run.says("partitions cannot be removed").says("with 3 updates:");
    folder.crdfix("validate --old crd.yaml crd.yaml new.yaml").exits(0).says("no resource has a namesake");
    folder.crdfix("validate --old missing.yaml crd.yaml new.yaml").fails(2, "missing.yaml");
    folder.crdfix("validate --old -").fails(2, "standard input can hold only one");
}

#[test]
fn the_crd_of_the_input_wins_with_a_warning() {
    let input = stream(&[&queue("a", "{partitions: 100}"), &CRD.replace("64", "128")]);
    validate("", input).exits(0).says("differs from one that was read before");
    assert!(!validate("", CRD).exits(0).stderr.contains("warning"));
}

#[test]
fn lists_of_each_form_are_read() {
    let typed = "apiVersion: example.com/v1\nkind: QueueList\nitems:\n- metadata: {name: a}\n- metadata: {name: B}\n";
    assert_eq!(verdicts(&validate("--json", typed)), ["accepted", "rejected"]);
    let nested =
        json!({"kind": "List", "items": [yaml(typed), {"kind": "List", "items": null}, yaml(&queue("c", "{}"))]});
    assert_eq!(verdicts(&validate("--json", nested.to_string())), ["accepted", "rejected", "accepted"]);
    let own =
        stream(&[&CRD.replace("Queue", "AllowList"), &typed.replace("QueueList", "AllowList\nmetadata: {name: a}")]);
    assert_eq!(entries(&crdfix("validate --json", own))[0]["dropped"], json!(["items"]));
}

#[test]
fn unreadable_input_is_named_and_leaves_no_json() {
    let good = queue("a", "{}");
    for (input, cause) in [
        (stream(&[&good, "a: [1\n"]), "<stdin>:"),
        (good.replace("kind", "Kind"), "with an `apiVersion` and a `kind`"),
        (format!("{good}apiVersion: v1\nkind: ConfigMap\n"), "if two files were joined"),
        (resource_list(&[&format!("{good}{}", queue("b", "{}"))], ""), "if two files were joined"),
        (queue("'{{ .Release.Name }}'", "{}"), "Helm template"),
        (queue("a", r#"{retention: "\/"}"#), "kubectl stops at this document"),
        (stream(&[&good, &CRD.replace("k8s.io/v1", "k8s.io/v2")]), "the `apiVersion` of a CRD must be"),
    ] {
        validate("--json", input).fails(2, cause);
    }
    validate("", utf16(&good)).fails(2, "UTF-16");
    crdfix("validate --crds README.md", &good).fails(2, "README.md");
    validate("", queue("a", "{partitions: 99, partitions: 1}")).exits(0).says("has another value");
}

#[test]
fn a_folder_may_hold_other_files_but_no_broken_manifest() {
    let folder = Folder::with(&[
        ("crds/queue.yaml", CRD),
        ("app/queue.yaml", &queue("a", "{}")),
        ("app/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n"),
        ("chart/Chart.yaml", "apiVersion: v2\nname: chart\n"),
        ("chart/templates/queue.yaml", &queue("{{ .Release.Name }}", "{}")),
        ("tsconfig.json", "{ // comment\n"),
    ]);
    let summary = "1 accepted; skipped 1 built-in resource, 1 local configuration, 1 Helm template";
    folder.crdfix("validate .").exits(0).says(summary);
    folder.crdfix("--validate --check .").exits(0).says(summary);
    folder.crdfix("validate --strict .").exits(1);
    folder.crdfix("validate --crds app app").exits(0).says("--crds holds no CRD");
    let alert = queue("a", "\n  summary: |\n    {{ $labels.instance }} is down\n  partitions: 1\n size: 1");
    let untyped = queue("a", "{}").replace("apiVersion", "apiVerison");
    for broken in
        [queue("a", "[").into(), alert.into(), untyped.into(), utf16(&queue("a", "{}")), utf16(&queue("é", "{}"))]
    {
        std::fs::write(folder.path("app/broken.yaml"), broken).unwrap();
        folder.crdfix("validate .").fails(2, "broken.yaml");
        folder.crdfix("--validate --check .").fails(2, "broken.yaml");
    }
    std::fs::write(folder.path("app/broken.yaml"), stream(&[&queue("{{ .Name }}", "{}"), &queue("B", "{}")])).unwrap();
    folder.crdfix("validate .").exits(1).says("1 rejected").says("2 Helm templates");
    folder.crdfix("validate --crds . app/queue.yaml").exits(0);
}

#[cfg(unix)]
#[test]
fn a_symlink_that_is_not_followed_counts_as_unchecked() {
    let folder = Folder::with(&[("crd.yaml", CRD), ("queue.yaml", &queue("a", "{}"))]);
    std::os::unix::fs::symlink("nowhere", folder.path("link.yaml")).unwrap();
    folder.crdfix("validate --strict .").exits(1).says("1 symlink");
}

#[test]
fn a_long_stream_keeps_its_order_and_its_lines() {
    const COUNT: usize = 30_000;
    let spec = |index| if index == COUNT - 1 { "{partitions: 65}" } else { "{partitions: 1}" };
    let queues = Vec::from_iter((0..COUNT).map(|index| queue(&format!("a{index}"), spec(index))));
    let as_json: String = queues.iter().map(|queue| format!("{}\n", yaml(queue))).collect();
    for (input, line) in [(queues.join("---\n\u{feff}"), 6 * COUNT - 1), (as_json, COUNT)] {
        assert!(input.len() > 2 << 20);
        let run =
            validate("--json", &input).exits(1).says(&format!("<stdin>:{line}:")).says("29999 accepted, 1 rejected");
        assert!(entries(&run).iter().enumerate().all(|(index, entry)| entry["name"] == format!("a{index}")));
        validate("", [input.as_bytes(), b"\xff"].concat()).fails(2, &format!("line {} is not UTF-8", line + 1));
    }
}

#[test]
fn a_resource_cannot_steer_the_terminal() {
    let run = validate("", queue("\"a\\e[2J\"", r#"{"\u202e##[x]": 1, retention: "\e[2J"}"#)).exits(1);
    assert!(!run.stderr.contains(['\u{1b}', '\u{202e}']) && !run.stderr.contains("##["), "{}", run.stderr);
}

#[test]
fn a_function_validates_against_the_repaired_crd() {
    let config = "functionConfig: {kind: ConfigMap, data: {target: '1.29', validate: 'true'}}\n";
    let kite = |line: &str| {
        format!("apiVersion: example.com/v1\nkind: Kite\nmetadata: {{name: red, namespace: sky}}\nlines: [{line}]\n")
    };
    let passed = crdfix("", resource_list(&[&kite("{side: left}"), KITE], config)).exits(0).says("1 accepted");
    assert_eq!(yaml(&passed.stdout)["items"][1], yaml(&repaired_kite()));

    let answer = yaml(&crdfix("", resource_list(&[&kite("{length: 1}"), KITE], config)).exits(1).stdout);
    assert_eq!(answer["items"][1], yaml(KITE));
    assert_eq!(
        answer["results"],
        json!([{
            "message": "lines[0].side: Required value (refused by 1.29)",
            "severity": "error",
            "resourceRef": {"apiVersion": "example.com/v1", "kind": "Kite", "name": "red", "namespace": "sky"},
            "field": {"path": "lines[0].side"},
            "tags": {"rule": "resource-rejected"},
        }])
    );
}
