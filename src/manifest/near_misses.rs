//! Objects that were probably meant as CRDs, and would otherwise pass for some other resource.

use crdfix_schema::{GROUP, KIND};

use super::{Carrier, Outline, kind_of, shortened};
use crate::{Finding, ProblemKind, Severity};

const MOST_SLIPS: usize = 3;

fn is_near(written: &str, meant: &str) -> bool {
    written.len().abs_diff(meant.len()) <= MOST_SLIPS
        && strsim::damerau_levenshtein(&written.to_lowercase(), &meant.to_lowercase()) <= MOST_SLIPS
}

/// For an object that is no CRD and carries none.
pub fn near_miss<'a>(object: impl Outline<'a>) -> Option<Finding> {
    let (group, kind) = kind_of(object)?;
    let is_meant_as_crd =
        (is_near(kind, KIND) || (is_near(group, GROUP) && kind != "ConversionReview")) && !kind.ends_with("List");
    let is_meant = |carrier: &Carrier| {
        let project = carrier.group().split_once('.').map_or("", |(_, project)| project);
        is_near(kind, carrier.kind()) && (is_near(group, carrier.group()) || group.ends_with(project))
    };
    let (meant_group, meant_kind) = match Carrier::ALL.into_iter().find(is_meant) {
        Some(carrier) => (carrier.group(), carrier.kind()),
        None => is_meant_as_crd.then_some((GROUP, KIND))?,
    };
    let problem = shortened(&format!("the kind {kind:?} of the group {group:?} is not checked"));
    let mut warning = Finding::about_input(ProblemKind::Input, Severity::Warning, problem).unchecked();
    warning.details.span = object.get(if kind == meant_kind { "apiVersion" } else { "kind" })?.span();
    Some(warning.with_remedy(&format!("did you mean {meant_kind} of {meant_group}?")))
}

/// A quick test of whether a text can hold one.
#[cfg(feature = "cli")]
pub fn may_hold_near_miss(text: &str) -> bool {
    let parts = ["apiextension", "ResourceDefin", "templates.gatekeeper", "ConstraintTemp"];
    parts.iter().any(|part| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some())
}
