//! The commands in the README of each example.

use crdfix_real::release::Release;
use crdfix_real::server::{Server, Verdict};
use crdfix_real::{json, kubectl};
use serde_json::json;

use crate::manual::{self, Section};
use crate::sandbox::{Sandbox, Seen};

/// What the repair changes in `examples/kustomize/crd.yaml`.
pub const REQUIRED_KEYS: &str =
    "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/ports/items/required";

/// Why a server refuses that CRD.
pub const REFUSAL: &str = "so it must have a default or be a required property";

fn follow_readme(sandbox: &Sandbox, example: &str) -> Seen {
    let folder = format!("examples/{example}");
    sandbox.run_in(&folder, &manual::script_of(&format!("{folder}/README.md"))).succeeds()
}

#[test]
fn every_example_has_a_test() {
    assert_eq!(Sandbox::new().output("ls examples"), "gate\nkpt\nkustomize\npipeline\nupgrade\nvalidate\n");
}

#[test]
fn kustomize_example_gives_the_key_a_default() {
    follow_readme(&Sandbox::new(), "kustomize").shows("default: TCP").matches("example-kustomize");
}

#[test]
fn kpt_example_loses_the_root_type_and_nothing_else() {
    let sandbox = Sandbox::new();
    let (crd, kptfile) = (sandbox.read("examples/kpt/crd.yaml"), sandbox.read("examples/kpt/Kptfile"));
    follow_readme(&sandbox, "kpt").matches("example-kpt");
    assert_eq!(sandbox.read("examples/kpt/crd.yaml"), crd.replacen("      type: object\n", "", 1));
    assert_eq!(sandbox.read("examples/kpt/Kptfile"), kptfile);
}

#[test]
fn pipeline_example_shows_both_cures() {
    let seen = follow_readme(&Sandbox::new(), "pipeline");
    seen.shows(r#""maximum": 8192.0"#).shows("maximum: 8192.5").matches("example-pipeline");
}

#[test]
fn validate_example_shows_a_default_and_three_faults() {
    let seen = follow_readme(&Sandbox::new(), "validate");
    seen.shows(r#""retention":"24h""#).shows("exit 1").matches("example-validate");
}

#[test]
fn upgrade_example_is_refused_until_it_is_repaired() {
    follow_readme(&Sandbox::new(), "upgrade").shows("change-refused").shows("served: false");
}

#[test]
fn the_upgrade_of_the_manual_goes_through_and_keeps_the_stored_resource() {
    let mut sandbox = Sandbox::new();
    let server = Server::start(Release::NEWEST);
    sandbox.connect(&server);
    let run = |script: &str| sandbox.run_in("examples/upgrade", script);
    run(r#"yq 'del(.status) | .spec.versions[] |= (.storage = (.name == "v1alpha1"))' installed.yaml | kubectl apply -f -
           yq 'del(.status)' installed.yaml | kubectl apply -f -
           kubectl wait --for condition=Established crd/queues.example.com
           kubectl create namespace shop
           for try in {1..20}; do kubectl apply -f stored.yaml && exit; sleep 0.5; done; false"#)
    .succeeds();
    run("kubectl apply -f crd.yaml").fails_with("status.storedVersions[0]: Invalid value");

    run(&Section::Upgrade.script()).succeeds().shows("not as it is").shows("queues.example.com configured");
    run("kubectl label --namespace shop queue orders team=shop -o yaml").succeeds().shows("partitions: 100");
}

#[test]
fn bounds_stay_floats_at_the_end_of_a_pipeline() {
    let sandbox = Sandbox::new();
    sandbox.write("kustomization.yaml", "resources: [examples/pipeline/crd.yaml]");
    sandbox.output(&Section::Kubecfg.script());
    assert!(sandbox.read("all.json").contains(r#""maximum": 8192.0"#));

    let through_kustomize = |mode: &str| {
        sandbox.output(&format!("crdfix --target 1.21 --bounds {mode} examples/pipeline/crd.yaml > crd.yaml"));
        sandbox.write("kustomization.yaml", "resources: [crd.yaml]");
        sandbox.output("kustomize build .")
    };
    assert!(through_kustomize("float").contains("maximum: 8192\n"));
    assert!(through_kustomize("half-step").contains("maximum: 8192.5\n"));
}

#[test]
fn the_newest_server_takes_the_kustomize_example_only_after_the_repair() {
    let sandbox = Sandbox::new();
    let read = |script: &str| kubectl::read(&sandbox.output(script)).unwrap().remove(0);
    let before = read("cat examples/kustomize/crd.yaml");
    let piped = read("crdfix --target 1.29 examples/kustomize/crd.yaml");
    let built = read("kustomize build --enable-alpha-plugins --enable-exec examples/kustomize");
    assert_eq!(piped.pointer(REQUIRED_KEYS), Some(&json!(["port", "protocol"])));
    assert_eq!(json::differences(&before, &built).len(), 1);

    let server = Server::start(Release::NEWEST);
    assert!(matches!(server.judge(&before), Verdict::Rejected(refusal) if refusal.mentions(REFUSAL)));
    assert_eq!([server.judge(&piped), server.judge(&built)], [Verdict::Accepted, Verdict::Accepted]);
}
