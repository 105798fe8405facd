//! `examples/gate`: each command passes, and fails on each fault that is planted for it and on no other.

use crate::manual;
use crate::sandbox::Sandbox;

const CHART: &str = "chart/templates/crd.yaml";
const BASE: &str = "kustomize/base/crd.yaml";
const XRD: &str = "crossplane/xrd.yaml";

/// A file, a text in it, what replaces that, and what the gate then says.
const FAULTS: [(&str, &str, &str, &str); 14] = [
    (CHART, "x-kubernetes-list-type: set", "uniqueItems: true", "error[unique-items]"),
    (CHART, "  type: string", "  type: text", "--> chart/templates/crd.yaml:32"),
    (
        CHART,
        "    helm.sh/resource-policy: keep\n",
        "    a: b\n  {{- else }}\n  labels: {/: a}\n",
        "{{- if .Values.crds.keep }}",
    ),
    (CHART, "apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1", "error[api-version]"),
    (BASE, "self % 2", "self.size() % 2", "from kustomize/base/crd.yaml:25"),
    (BASE, "self % 2 == 1", "'[self].sum() % 2 == 1 && isSemver(\"1.0.0\")'", "refused by 1.29\n"),
    (BASE, "kind: CustomResourceDefinition", "kind: CustomResourceDefintion", "did you mean CustomResourceDefinition"),
    ("kustomize/base/cache.yaml", "  replicas: 1", "  replicas: 1\n  colour: red", "from kustomize/base/cache.yaml:7"),
    ("kustomize/overlays/dev/kustomization.yaml", "value: 32", "value: small", "in Cache dev/pages"),
    ("kustomize/overlays/staging/kustomization.yaml", "value: 512", "value: 5120", "in Cache staging/pages"),
    ("kustomize/overlays/prod/kustomization.yaml", "value: 3", "value: 4", "must be odd"),
    (XRD, "                type: string\n", "", "error[missing-type]"),
    ("crossplane/database.yaml", "size: small", "size: huge", "error[resource-rejected]"),
    ("crossplane/database.yaml", "kind: Database", "kind: Databse", "error[resource-unknown]"),
];

#[test]
fn each_gate_fails_on_its_own_faults_and_on_nothing_else() {
    let (sandbox, script) = (Sandbox::new(), manual::script_of("examples/gate/README.md"));
    let gates = Vec::from_iter(["chart/", "kustomize/", "crossplane/"].into_iter().zip(script.lines()));
    assert_eq!(script.lines().count(), 3);
    for (_, command) in &gates {
        let seen = sandbox.run_in("examples/gate", command).succeeds();
        assert!(seen.stderr.lines().all(|line| line.starts_with("crdfix: ")), "{}", seen.stderr);
    }
    for (file, good, bad, message) in FAULTS {
        let path = format!("examples/gate/{file}");
        let text = sandbox.read(&path);
        assert!(text.contains(good), "{file} lacks {good:?}");
        sandbox.write(&path, &text.replacen(good, bad, 1));
        for (folder, command) in &gates {
            let seen = sandbox.run_in("examples/gate", command);
            drop(if file.starts_with(folder) { seen.fails_with(message) } else { seen.succeeds() });
        }
        sandbox.write(&path, &text);
    }
}
