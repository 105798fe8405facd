//! A repair for an old release may remove what a new one refuses, such as a CEL rule that does not compile. A check must
//! tell of that too, since a baseline can waive the repair.

use crdfix_release::Release;
use crdfix_repair::rule::Spelling;
use crdfix_repair::{Diagnosis, PLACEHOLDER, diagnose};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::{Effect, Finding, Severity};

/// `found` holds the findings of the repair of `crd`.
pub(super) fn on(
    release: Release,
    crd: &Value,
    spelling: &dyn Spelling,
    found: &[(PointerBuf, Finding)],
) -> Vec<(PointerBuf, Finding)> {
    let is_dropped = |finding: &Finding| {
        finding.effect == Some(Effect::Looser) && finding.details.failing_level == Some(Severity::Warning)
    };
    let dropped = std::collections::HashSet::<_>::from_iter(
        found.iter().filter(|(_, it)| is_dropped(it)).map(|(at, _)| at.as_ptr()),
    );
    if dropped.is_empty() {
        return Vec::new();
    }
    let Diagnosis::Rejected(mut rejections) = diagnose(crd, release, spelling) else { return Vec::new() };
    rejections.retain(|rejection| {
        let is_known = rejection.at.resolve(crd).is_ok_and(|value| !value.to_string().contains(PLACEHOLDER));
        std::iter::successors(Some(rejection.at.as_ptr()), |at| at.parent()).any(|at| dropped.contains(at)) && is_known
    });
    let finding = |rejection: crdfix_repair::Rejection| {
        let mut finding = Finding::about_crd(rejection.rule, Severity::Warning, rejection.problem);
        finding.effect = Some(Effect::Looser);
        (finding.details.cause, finding.details.failing_level) =
            (Some(format!("refused by {release}")), Some(Severity::Error));
        (rejection.at, finding.with_remedy("it goes with the repair for older releases"))
    };
    rejections.into_iter().map(finding).collect()
}
