//! What Helm, kustomize and kpt need. `tests/real` runs the hosts themselves.

use serde_json::{Value, json};

use crate::support::*;

/// Runs a script in a shell whose program is called `helm`. `$0` is the command.
fn under_helm(script: &str) -> Run {
    let folder = Folder::with(&[("done.yaml", &repaired_kite()), ("script", &format!("{script}\nexit $?\n"))]);
    folder.shell("cp /bin/sh helm && ./helm -c \"$(cat script)\" \"$0\" < done.yaml")
}

#[test]
fn a_post_renderer_never_answers_with_no_documents() {
    for flags in ["--check", "--diff", "--check -", "--check /dev/stdin", "--check done.yaml", "--in-place done.yaml"] {
        under_helm(&format!("\"$0\" --target 1.29 {flags}")).fails(2, "helm would take our output");
    }
    under_helm(r#"sh -c '"$0" --check; exit $?' "$0""#).fails(2, "helm would take our output");
}

#[test]
fn a_post_renderer_may_repair_and_its_script_may_check_a_file() {
    assert_eq!(under_helm("\"$0\" --target 1.29").exits(0).stdout, repaired_kite());
    let script = r#"sh -c 'cat > all.yaml; "$0" --check all.yaml && cat all.yaml' "$0""#;
    assert_eq!(under_helm(script).exits(0).stdout, repaired_kite());
}

#[test]
fn the_output_of_helm_can_be_piped_into_a_check() {
    let folder = Folder::with(&[("done.yaml", &format!("---\n# Source: a/templates/a.yaml\n{}", repaired_kite()))]);
    let run = folder.shell("cp /bin/sh helm && ./helm -c 'cat done.yaml' | \"$0\" --check").exits(0);
    assert_eq!(run.says("0 of 1 CRD").stdout, "");
}

fn annotated(annotations: Value) -> Value {
    let mut crd = yaml(&repaired_kite());
    crd["metadata"]["annotations"] = annotations;
    crd
}

fn in_resource_list(crd: &Value) -> String {
    json!({"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": [crd]}).to_string()
}

#[test]
fn the_annotations_of_a_host_count_toward_no_limit() {
    let of_host = json!({
        "kustomize.config.k8s.io/id": "kind: CustomResourceDefinition\nname: kites.example.com\n",
        "config.kubernetes.io/index": "0",
        "internal.config.kubernetes.io/id": "1",
        "config.k8s.io/id": "1",
    });
    let size = yaml(&repaired_kite()).to_string().len();
    let list = in_resource_list(&annotated(of_host.clone()));
    assert_eq!(crdfix(&format!("--target 1.29 --max-size {size}"), &list).exits(0).stdout, list);
    crdfix(&format!("--target 1.29 --max-size {}", size - 1), &list).exits(0).says("repaired 1 of 1");

    let mut full = annotated(of_host);
    full["metadata"]["annotations"]["note"] = "x".repeat((256 << 10) - "note".len()).into();
    let answer = yaml(&crdfix("", in_resource_list(&full)).exits(0).stdout);
    assert_eq!(answer["items"][0]["metadata"], full["metadata"]);
    crdfix("", full.to_string()).fails(1, "may not be more than 262144 bytes");
}

#[test]
fn a_local_crd_is_left_alone_under_a_host_only() {
    let broken = |value: &str| {
        let mut crd = annotated(json!({"config.kubernetes.io/local-config": value}));
        crd["spec"]["group"] = "example".into();
        crd
    };
    let answer = yaml(&crdfix("", in_resource_list(&broken("true"))).exits(0).stdout);
    assert_eq!((&answer["items"][0], &answer["results"][0]["severity"]), (&broken("true"), &json!("info")));
    crdfix("", in_resource_list(&broken("false"))).exits(1);
    crdfix("", broken("true").to_string()).exits(1);
}

#[test]
fn results_in_their_first_form_are_added_to() {
    let earlier = "results:\n  name: lint\n  items:\n  - message: earlier\n";
    let results = &yaml(&crdfix("--target 1.29", resource_list(&[KITE], earlier)).exits(0).stdout)["results"];
    assert_eq!((&results["name"], &results["items"][0]), (&json!("lint"), &json!({"message": "earlier"})));
    assert_eq!(results["items"][1]["tags"]["rule"], "list-map-keys");
}

#[test]
fn a_misspelt_resource_list_is_an_error() {
    for kind in [
        "kind: resourceList",
        "kind: RESOURCELIST",
        "kind: 'ResourceList '",
        "kind: Resource List",
        "Kind: ResourceList",
    ] {
        crdfix("", resource_list(&[KITE], "").replace("kind: ResourceList", kind))
            .fails(2, "write `kind: ResourceList`");
    }
    crdfix("", "apiVersion: example.com/v1\nkind: Resourcelist\nnote: no ResourceList\n").exits(0);
}
