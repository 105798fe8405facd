//! Options from flags, a file, the functionConfig and annotations.

use crate::support::*;

fn typed(spec: &str) -> String {
    format!("apiVersion: config.crdfix.dev/v1alpha1\nkind: CrdFix\nmetadata: {{name: a}}\nspec: {spec}\n")
}

fn function(config: &str, flags: &str) -> Run {
    let indented: String = config.lines().map(|line| format!("  {line}\n")).collect();
    crdfix(flags, resource_list(&[KITE], &format!("functionConfig:\n{indented}")))
}

#[test]
fn an_unquoted_target_is_read_from_its_text() {
    function(&typed("{target: 1.20}"), "").exits(0).says("for 1.20");
    let folder =
        Folder::with(&[("kite.yaml", KITE), ("config.yaml", &format!("\u{feff}---\r\n{}", typed("{target: 1.30}")))]);
    folder.crdfix("--config config.yaml kite.yaml").exits(0).says("for 1.30");
    assert!(function(&typed("{target: 1.2}"), "").exits(2).stdout.contains("quote it"));
}

#[test]
fn a_config_map_gives_lists_with_commas() {
    let config = "apiVersion: v1\nkind: ConfigMap\ndata: {keyDefaults: 'side=left,other=1', skip: 'integer-bounds, size', quiet: 'true'}";
    let run = function(config, "").exits(0);
    assert!(run.stdout.contains("default: left") && run.stdout.contains("maximum: 120\n"), "{}", run.stdout);
    assert_eq!(run.stderr, "");
}

#[test]
fn flags_win_over_the_configuration() {
    function(&typed("{target: '1.17'}"), "--target 1.31").exits(0).says("for 1.31");
}

#[test]
fn an_unknown_name_is_an_error_with_a_suggestion() {
    function(&typed("{traget: '1.21'}"), "").exits(2).says("did you mean \"target\"?");
    function(&typed("{allow: [loosy]}"), "").exits(2).says("did you mean");
    function("apiVersion: config.crdfix.dev/v1alpha1\nkind: CrdFix\ntarget: '1.21'", "")
        .exits(2)
        .says("options go under `spec`");
    crdfix("--only list-map-key", KITE).fails(2, "did you mean \"list-map-keys\"?");
    crdfix("explain junctor", "").fails(2, "did you mean \"junctors\"?");
}

#[test]
fn an_annotation_chooses_rules_for_one_crd() {
    let annotated =
        |annotation: &str| KITE.replace("metadata:\n", &format!("metadata:\n  annotations: {{{annotation}}}\n"));
    for input in [annotated("crdfix.dev/skip: 'list-map-keys, integer-bounds'"), annotated("crdfix.dev/only: names")] {
        assert_eq!(crdfix("", &input).exits(0).stdout, input);
    }
    crdfix("", annotated("crdfix.dev/skip: nmaes")).fails(2, "did you mean \"names\"?");
}

#[test]
fn an_effect_that_is_not_allowed_is_an_error_that_names_the_option() {
    crdfix("--allow same", KITE).fails(1, "--allow same,stricter");
    crdfix("tests/cases/default-outside-enum.v1.yaml", "").fails(1, "--allow looser,stricter,lossy");
}

#[test]
fn the_default_target_and_one_from_the_future_draw_warnings() {
    crdfix("tests/cases/plain.v1beta1.yaml", "").exits(0).says("--target latest");
    crdfix("--target 1.99", KITE).exits(0).says("counts as 1.37");
}

#[test]
fn bounds_fail_a_check_only_on_request() {
    assert_eq!(crdfix("--check", repaired_kite()).exits(0).stdout, "");
    crdfix("--check --bounds float", repaired_kite()).fails(1, "integer-bounds");
}

#[test]
fn a_check_as_a_function_answers_with_its_items_unchanged() {
    let output = function(&typed("{check: true}"), "").exits(1).stdout;
    assert!(output.starts_with(&resource_list(&[KITE], "")) && output.contains("rule: list-map-keys"), "{output}");
}

#[test]
fn an_option_that_does_nothing_draws_a_warning() {
    crdfix("--key-default Side=left", KITE).exits(0).says("names \"Side\", which is a key of no list-map");
    crdfix("--check --output json", repaired_kite()).exits(0).says("--check writes no output");
    // A key that needs no default any more, or that only one of the files has, is no mistake.
    let folder =
        Folder::with(&[("a.yaml", &repaired_kite()), ("b.json", &crd_with("v1", yaml("type: string")).to_string())]);
    for flags in ["--key-default side=left .", "--check --diff --output json ."] {
        assert!(!folder.crdfix(flags).exits(0).stderr.contains("warning"), "{flags}");
    }
}

#[test]
fn a_key_default_asks_for_v1_only_if_its_rule_runs() {
    let old = crdfix(
        "--target 1.17",
        crd_with("v1beta1", yaml(KITE)["spec"]["versions"][0]["schema"]["openAPIV3Schema"].clone()).to_string(),
    );
    let old = old.exits(0).stdout;
    let api = |flags: &str| {
        yaml(&crdfix(&format!("--target 1.21 --key-default side=left {flags}"), &old).exits(0).stdout)["apiVersion"]
            .clone()
    };
    assert_eq!(api(""), "apiextensions.k8s.io/v1");
    assert_eq!([api("--skip list-map-keys"), api("--only api-version")], ["apiextensions.k8s.io/v1beta1"; 2]);
}
