//! Holds a repair that declares no change to what `compare` can prove.

use crdfix::{Effect, Finding};
use serde_json::Value;

use super::{Disagreement, disagreement};
use crate::release::Release;

/// `taken` is what the judge kept of the input, so a keyword that it dropped counts as new.
pub(super) fn check_no_undeclared_change(
    taken: &Value,
    output: &Value,
    findings: &[Finding],
    release: Release,
) -> Result<(), Disagreement> {
    let repairs = Vec::from_iter(findings.iter().filter(|finding| finding.effect.is_some()));
    let is_repaired_by = |rule: &str| repairs.iter().any(|finding| finding.rule == rule);
    // Checks that stand for CEL rules keep what newer releases do, which the test `effects` holds them to.
    let replaces_rules = release < Release(25) && is_repaired_by("cel-rules");
    if replaces_rules || repairs.iter().any(|finding| finding.effect != Some(Effect::Same)) {
        return Ok(());
    }
    // From 1.36 such bounds refuse every value, and the rule must give them the meaning of the release before.
    let target = if is_repaired_by("number-ranges") { release.min(Release(35)) } else { release }.target();
    let mut input = output.clone();
    (input["apiVersion"], input["spec"]) = (taken["apiVersion"].clone(), taken["spec"].clone());
    // Only a break has a witness, so what has become looser is proven on the way back.
    for (old, new) in [(&input, output), (output, &input)] {
        let comparison =
            crdfix::compare(old, new, Some(target)).map_err(|error| disagreement("no comparison", "", error))?;
        if let Some(change) = comparison.changes.iter().find(|change| change.witness.is_some()) {
            let kind = "a repair changes the meaning, and does not say so";
            return Err(disagreement(kind, &change.message, format!("{change:?}")));
        }
    }
    Ok(())
}
