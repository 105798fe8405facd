//! `kustomize build`, `kubectl kustomize`, and `kustomize fn run`, which edits files through the same library as kpt.

use crdfix_real::release::Release;
use crdfix_real::server::Server;
use crdfix_real::{corpus, kubectl};
use serde_json::{Value, json};

use crate::examples::{REFUSAL, REQUIRED_KEYS};
use crate::manual::Section;
use crate::sandbox::Sandbox;

const BUILD: &str = "kustomize build --enable-alpha-plugins --enable-exec .";
const FN_RUN: &str = "kustomize fn run package --enable-exec --exec-path crdfix";
const OTHER_RESOURCE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: other\ndata:\n  maximum: \"1.20\"\n";

/// `package/` holds the example's CRD and a ConfigMap, and the kustomization passes both to `function.yaml`.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("package/crd.yaml", &sandbox.read("examples/kustomize/crd.yaml"));
    sandbox.write("package/other.yaml", OTHER_RESOURCE);
    sandbox.write(
        "kustomization.yaml",
        "resources: [package/crd.yaml, package/other.yaml]\ntransformers: [function.yaml]",
    );
    sandbox
}

/// Adds a line under `spec`.
fn configure(sandbox: &Sandbox, option: &str) {
    sandbox.write("function.yaml", &format!("{}  {option}\n", sandbox.read("function.yaml")));
}

fn edit_crd(sandbox: &Sandbox, old: &str, new: &str) {
    let crd = sandbox.read("package/crd.yaml");
    assert!(crd.contains(old), "the CRD has no {old:?}");
    sandbox.write("package/crd.yaml", &crd.replace(old, new));
}

/// The CRD of a build, which must have kept the other resource as it was.
fn crd_of(build: &str) -> Value {
    let [crd, other] = kubectl::read(build).unwrap().try_into().expect("two resources");
    assert_eq!([other], *kubectl::read(OTHER_RESOURCE).unwrap());
    crd
}

#[test]
fn function_yaml_works_unchanged_as_a_transformer() {
    let sandbox = project();
    sandbox.write("crd.yaml", &sandbox.read("package/crd.yaml"));
    sandbox.write("kustomization.yaml", &Section::Kustomize.blocks("yaml")[0]);
    let seen = sandbox.run(&Section::Kustomize.script()).succeeds();
    assert_eq!(kubectl::read(&seen.stdout).unwrap()[0].pointer(REQUIRED_KEYS), Some(&json!(["port", "protocol"])));
    seen.matches("kustomize-build");
}

#[test]
fn the_comments_of_function_yaml_show_every_key_with_a_valid_value() {
    let sandbox = project();
    let template = sandbox.read("function.yaml");
    let key_of = |line: &str| {
        let (key, _) = line.strip_prefix("  # ")?.split_once(": ")?;
        key.chars().all(char::is_alphabetic).then(|| key.to_owned())
    };
    let mut keys: Vec<String> = template.lines().filter_map(key_of).collect();
    let uncomment = |line: &str| if key_of(line).is_some() { line.replacen("# ", "", 1) } else { line.to_owned() };
    sandbox.write("function.yaml", &template.lines().map(|line| uncomment(line) + "\n").collect::<String>());
    sandbox.write("swagger.json", r#"{"definitions": {"Name": {"type": "string"}}}"#);
    for export in ["crds.yaml", "stored.yaml"] {
        sandbox.write(export, "{apiVersion: v1, kind: List, items: []}\n");
    }
    sandbox.write("baseline.json", "[]");
    sandbox.run(BUILD).succeeds().shows("default: TCP");

    let schema: Value = serde_json::from_str(&sandbox.output(r#"cat "${PROJECT:?}/docs/crdfix.schema.json""#)).unwrap();
    let mut known: Vec<String> =
        schema["properties"]["spec"]["properties"].as_object().unwrap().keys().cloned().collect();
    keys.sort();
    known.sort();
    assert_eq!(keys, known);
}

#[test]
fn without_enable_exec_the_function_is_skipped_in_silence() {
    let sandbox = project();
    for command in ["kustomize build --enable-alpha-plugins .", "kubectl kustomize --enable-alpha-plugins ."] {
        let seen = sandbox.run(command).succeeds();
        assert_eq!(crd_of(&seen.stdout).pointer(REQUIRED_KEYS), Some(&json!(["port"])));
        assert_eq!(seen.stderr, "");
    }
}

#[test]
fn the_kubebuilder_crd_gets_into_1_18_by_each_route() {
    let mut sandbox = project();
    sandbox.write("package/crd.yaml", &corpus::project("kubebuilder-v2.3.1")[0].sample.text);
    configure(&sandbox, r#"target: "1.18""#);
    let server = Server::start(Release(18));
    sandbox.connect(&server);
    sandbox.run("kubectl create -f package/crd.yaml").fails_with(REFUSAL);

    let in_place = format!("{FN_RUN} -- target=1.18 && cat package/crd.yaml");
    for route in ["crdfix --target 1.18 < package/crd.yaml", BUILD, &in_place] {
        sandbox.write("repaired.yaml", &sandbox.output(route));
        sandbox.output(
            "kubectl create -f repaired.yaml
             until kubectl get --raw /apis/batch.tutorial.kubebuilder.io/v1/cronjobs; do
               (( SECONDS < 180 )) && sleep 0.1 || exit
             done
             kubectl delete -f repaired.yaml",
        );
    }
}

#[test]
fn a_repair_may_change_the_kind_of_a_node() {
    let sandbox = project();
    edit_crd(&sandbox, "  ports:\n", "  note: {type: [string, \"null\"]}\n                ports:\n");
    let built = crd_of(&sandbox.output(BUILD));
    sandbox.output(FN_RUN);
    assert_eq!(sandbox.output("ls package"), "crd.yaml\nother.yaml\n");
    assert_eq!(sandbox.read("package/other.yaml"), OTHER_RESOURCE);
    assert!(sandbox.read("package/crd.yaml").contains("# TCP or UDP"));

    for crd in [built, kubectl::read(&sandbox.read("package/crd.yaml")).unwrap().remove(0)] {
        let note = crd.pointer("/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/note");
        assert_eq!(note, Some(&json!({"type": "string", "nullable": true})));
        assert_eq!(crd["metadata"], json!({"name": "relays.example.com"}));
    }
}

#[test]
fn a_repair_may_change_the_api_version() {
    let sandbox = project();
    sandbox.write("package/crd.yaml", &sandbox.read("examples/kpt/crd.yaml"));
    configure(&sandbox, "target: latest");
    let built = crd_of(&sandbox.output(BUILD));
    assert_eq!(built["apiVersion"], "apiextensions.k8s.io/v1");
    sandbox.output(&format!("{FN_RUN} -- target=latest"));
    assert_eq!(kubectl::read(&sandbox.read("package/crd.yaml")).unwrap(), [built]);
}

#[test]
fn an_unquoted_1_20_is_never_taken_for_1_2() {
    let sandbox = project();
    configure(&sandbox, "target: 1.20");
    sandbox.run(BUILD).fails_with("quot").matches("kustomize-unquoted-target");
    sandbox.run("crdfix --config function.yaml package/crd.yaml").succeeds().shows("CRD for 1.20");
    sandbox.run(&format!("{FN_RUN} -- target=1.20")).succeeds().shows("CRD for 1.20");
}

#[test]
fn check_fails_the_host_until_the_crd_is_repaired() {
    let sandbox = project();
    configure(&sandbox, "check: true");
    let (before, fn_check) = (sandbox.read("package/crd.yaml"), format!("{FN_RUN} -- check=true"));
    sandbox.run(BUILD).fails_with("would repair 1 of 1 CRD").matches("kustomize-check");
    sandbox.run(&fn_check).fails_with("would repair 1 of 1 CRD");
    assert_eq!(sandbox.read("package/crd.yaml"), before);

    sandbox.output("crdfix --in-place package");
    let repaired = kubectl::read(&sandbox.read("package/crd.yaml")).unwrap();
    assert_eq!([crd_of(&sandbox.output(BUILD))], *repaired);
    sandbox.output(&fn_check);
    assert_eq!(kubectl::read(&sandbox.read("package/crd.yaml")).unwrap(), repaired);
}

#[test]
fn a_refusal_stops_the_host_and_says_why() {
    let sandbox = project();
    configure(&sandbox, "allow: [same]");
    let before = sandbox.read("package/crd.yaml");
    sandbox.run(BUILD).fails_with("stricter").matches("kustomize-refusal");
    sandbox.run(&format!("{FN_RUN} -- allow=same")).fails_with("stricter");
    assert_eq!(sandbox.read("package/crd.yaml"), before);
}

#[test]
fn kubectl_kustomize_runs_it_as_a_legacy_plugin() {
    let sandbox = project();
    let config = Section::KubectlKustomize.blocks("yaml").concat();
    sandbox.write("function.yaml", &config);
    let crd = crd_of(&sandbox.output(&Section::KubectlKustomize.script()));
    assert_eq!(crd.pointer(REQUIRED_KEYS), Some(&json!(["port", "protocol"])));
    assert_eq!(crd["metadata"], json!({"name": "relays.example.com"}));

    let build = "KUSTOMIZE_PLUGIN_HOME=$PWD/plugins kubectl kustomize --enable-alpha-plugins .";
    configure(&sandbox, "check: true");
    sandbox.run(build).fails_with("would repair 1 of 1 CRD for 1.29");
    // Empty output would drop every resource.
    sandbox.output("crdfix --in-place package");
    assert_eq!(crd_of(&sandbox.output(build)), crd);
}
