use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::SelectorUnderSpec;
use crdfix_schema::{ChildPointer, Crd, ReadFields};

use crate::rule::patch::remove;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "scale-paths",
    summary: "Checks the paths of the scale subresource",
    releases: "1.11 and later; a selector may lie under `.spec` from 1.15",
    errors: &[
        "should be a json path under .spec",
        "should be a json path under .status",
        "must be a simple json path starting with .",
    ],
    details: "The replica paths must lie under `.spec` and `.status`. A missing dot is added. A selector path that the \
        target cannot have is removed, and autoscalers lose it. Only the author can move a replica count.",
    example: Example::crd(
        "--target 1.15",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  version: v1\n  subresources:\n    scale:\n      specReplicasPath: spec.replicas\n      statusReplicasPath: .status.replicas\n",
    ),
    checks: &[Check::Crd(Phase::Settings, check)],
};

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let selector_roots: &[&str] =
        if context.target.all(SelectorUnderSpec) { &[".status.", ".spec."] } else { &[".status."] };
    for (at, holder) in crd.holders() {
        let Some(scale) = holder["subresources"].schema("scale") else { continue };
        for (key, roots) in [
            ("specReplicasPath", &[".spec."][..]),
            ("statusReplicasPath", &[".status."]),
            ("labelSelectorPath", selector_roots),
        ] {
            let (path, is_selector) = (scale.text(key).unwrap_or_default(), key == "labelSelectorPath");
            let is_valid = |path: &str| roots.iter().any(|root| path.starts_with(root));
            if is_valid(path) || (is_selector && path.is_empty()) {
                continue;
            }
            let dotted = format!(".{}", path.trim_start_matches(['$', '.']));
            let fault = faults.rejects(
                at.at("subresources").at("scale").at(key),
                format!("`{key}` must start with {}", roots.join(" or ")),
            );
            match (is_valid(&dotted), is_selector) {
                (true, _) => fault.write(Same, dotted),
                (false, true) => fault.fix(
                    Looser,
                    "removed it, so autoscalers cannot find the pods",
                    [remove(fault.problem.at.clone())],
                ),
                (false, false) => {
                    fault.help(format!("name a field there, such as {}replicas, or remove `scale`", roots[0]))
                }
            }
        }
    }
}
