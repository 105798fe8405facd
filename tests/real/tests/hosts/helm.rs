//! crdfix as the post-renderer of Helm 3 and as a plugin of Helm 4.

use crdfix_real::release::Release;
use crdfix_real::server::Server;
use crdfix_real::{kubectl, tools};

use crate::examples::REFUSAL;
use crate::manual::Section;
use crate::sandbox::Sandbox;

const INSTALL_PLUGIN: &str = "helm plugin install helm-plugin";

/// Helm of that major version, and a chart with the example's CRD in the folder named.
pub fn chart(major: u32, folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let helm = match major {
        3 => tools::tool("helm-3", &["kubernetes-helm=3.19"]).join("helm"),
        _ => tools::program("helm"),
    };
    sandbox.provide("helm", &helm);
    assert!(sandbox.output("helm version --short").starts_with(&format!("v{major}.")));
    sandbox.write("chart/Chart.yaml", "apiVersion: v2\nname: relay\nversion: 1.0.0\n");
    sandbox.write(&format!("chart/{folder}/relay.yaml"), &sandbox.read("examples/kustomize/crd.yaml"));
    sandbox
}

fn installs_a_crd_from_templates(major: u32, section: Section) {
    let mut sandbox = chart(major, "templates");
    sandbox.write(
        "chart/templates/other.yaml",
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n",
    );
    let server = Server::start(Release::NEWEST);
    sandbox.connect(&server);
    sandbox.run("helm install demo ./chart").fails_with(REFUSAL);
    sandbox.output("helm uninstall demo");

    if major == 4 {
        sandbox.output(INSTALL_PLUGIN);
    }
    sandbox.run(&section.script()).succeeds().shows("STATUS: deployed");
    sandbox.output("kubectl get crd/relays.example.com configmap/demo");
    sandbox.run("helm get manifest demo").succeeds().matches(&format!("helm-{major}"));

    let refused = sandbox.run("helm template ./chart --post-renderer crdfix --post-renderer-args --allow=same");
    let refused = refused.fails_with("crdfix");
    assert_eq!(refused.stderr.contains("list-map-keys"), major == 3, "only Helm 3 shows why: {}", refused.stderr);
}

#[test]
fn helm_3_installs_a_crd_from_templates() {
    installs_a_crd_from_templates(3, Section::Helm3);
}

#[test]
fn helm_4_installs_a_crd_from_templates() {
    installs_a_crd_from_templates(4, Section::Helm4);
}

#[test]
fn the_crds_folder_needs_its_own_recipe() {
    let server = Server::start(Release::NEWEST);
    for major in [3, 4] {
        let mut sandbox = chart(major, "crds");
        sandbox.write("chart/crds/key.yaml", &sandbox.read("examples/pipeline/crd.yaml"));
        sandbox.connect(&server);
        if major == 4 {
            sandbox.output(INSTALL_PLUGIN);
        }
        sandbox.run("helm install demo ./chart --post-renderer crdfix").fails_with(REFUSAL);

        let [show_crds, template] = Section::CrdsFolder.blocks("sh").try_into().expect("two recipes");
        if major == 3 {
            sandbox.run(&show_crds).fails_with("so nothing was changed");
        }
        for recipe in [template].into_iter().chain((major == 4).then_some(show_crds)) {
            sandbox.run(&recipe).succeeds().shows("STATUS: deployed");
            sandbox.output("kubectl delete crd relays.example.com signingkeys.example.com && helm uninstall demo");
        }
    }
}

/// Such a chart sends the post-renderer nothing, and Helm 4 takes an empty answer for a failure.
#[test]
fn a_chart_with_only_crds_passes_the_post_renderer() {
    for major in [3, 4] {
        let sandbox = chart(major, "crds");
        if major == 4 {
            sandbox.output(INSTALL_PLUGIN);
        }
        let rendered = sandbox.output("helm template ./chart --post-renderer crdfix");
        assert_eq!(rendered.replace("---", "").trim(), "");
        let with_crds = sandbox.output("helm template ./chart --include-crds --post-renderer crdfix");
        let crd = kubectl::read(&with_crds).unwrap().remove(0);
        let is_repaired = crd.pointer(crate::examples::REQUIRED_KEYS).unwrap()[1] == "protocol";
        assert_eq!(is_repaired, major == 3, "only Helm 3 sends crds/, and only here");
    }
}

#[test]
fn helm_4_can_leave_a_report_in_place_of_the_messages_that_it_hides() {
    let sandbox = chart(4, "templates");
    sandbox.output(INSTALL_PLUGIN);
    let seen = sandbox.run("helm template ./chart --post-renderer crdfix --post-renderer-args --report=crdfix.json");
    assert_eq!(seen.succeeds().stderr, "");
    assert!(sandbox.read("crdfix.json").contains("list-map-keys"));
}

/// Helm 3 would take the empty output of a check that passes for a release without resources.
#[test]
fn a_check_fails_as_a_post_renderer_and_works_in_a_pipe() {
    for major in [3, 4] {
        let sandbox = chart(major, "templates");
        sandbox.output("crdfix --target 1.34 --in-place chart");
        if major == 4 {
            sandbox.output(INSTALL_PLUGIN);
        }
        for flag in ["--check", "--diff"] {
            let script = format!("helm template ./chart --post-renderer crdfix --post-renderer-args {flag}");
            sandbox.run(&script).fails_with(if major == 3 { "would take our output" } else { "crdfix" });
            assert_eq!(sandbox.output(&format!("helm template ./chart | crdfix --target 1.34 {flag}")), "");
        }
        if major == 3 {
            sandbox.write("gate", "#!/bin/sh\ncrdfix --check\nexit $?\n");
            sandbox
                .run("chmod +x gate; helm template ./chart --post-renderer ./gate")
                .fails_with("would take our output");
        }
    }
}

#[test]
fn only_helm_4_sends_hooks_to_the_post_renderer() {
    for major in [3, 4] {
        let sandbox = chart(major, "templates");
        sandbox.output(r#"yq -i '.metadata.annotations["helm.sh/hook"] = "pre-install"' chart/templates/relay.yaml"#);
        if major == 4 {
            sandbox.output(INSTALL_PLUGIN);
        }
        let crd = kubectl::read(&sandbox.output("helm template ./chart --post-renderer crdfix")).unwrap().remove(0);
        assert_eq!(crd.pointer(crate::examples::REQUIRED_KEYS).unwrap()[1] == "protocol", major == 4);
    }
}
