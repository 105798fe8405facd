use crdfix_gocompat::urls::Url;
use crdfix_interface::Effect::Same;
use crdfix_schema::{Api, ChildPointer, Crd, ReadFields, ptr};
use serde_json::json;

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "protected-group",
    summary: "Marks a CRD in a Kubernetes group as unapproved",
    releases: "v1",
    errors: &["protected groups must have approval annotation \"api-approved.kubernetes.io\""],
    details: "The groups `k8s.io` and `kubernetes.io`, and their subdomains, need an annotation with the URL of the API \
        review, or a text that starts with `unapproved`. The rule writes the latter; it never invents a URL.",
    example: Example::crd("--target 1.34 --only protected-group", "spec:\n  group: kites.k8s.io\n"),
    checks: &[Check::Crd(Phase::Settings, check)],
};

const ANNOTATION: &str = "api-approved.kubernetes.io";

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let group = format!(".{}", crd.spec.text("group").unwrap_or_default());
    let metadata = &crd.value["metadata"];
    if context.api != Api::V1
        || !(group.ends_with(".k8s.io") || group.ends_with(".kubernetes.io"))
        || !metadata.is_object()
    {
        return;
    }
    let written = metadata["annotations"].text(ANNOTATION);
    let is_url = |text: &str| Url::of_request(text).is_some_and(|url| !url.host.is_empty());
    let is_valid = |text: &str| text.starts_with("unapproved") || is_url(text);
    // An update may leave it missing, or leave it invalid.
    let before = context.installed.map(|installed| installed.crd.value["metadata"]["annotations"].text(ANNOTATION));
    if written.is_some_and(is_valid) || before.is_some_and(|before| before.map(is_valid) == written.map(is_valid)) {
        return;
    }
    let problem = format!("this group needs a valid `{ANNOTATION}`");
    if let Some(url) = written.map(str::trim).filter(|trimmed| is_url(trimmed)) {
        return faults.rejects(ptr!["metadata", "annotations", ANNOTATION], problem).write(Same, url);
    }
    let (at, mark) =
        (ptr!["metadata", "annotations"], format!("unapproved, {}", written.unwrap_or("no API review is on record")));
    let patch = if metadata["annotations"].is_object() {
        set(at.at(ANNOTATION), mark)
    } else {
        set(at.clone(), json!({ANNOTATION: mark}))
    };
    faults.rejects(at.at(ANNOTATION), problem).fix(Same, "marked the CRD as unapproved", [patch]);
}
