//! A verdict on a resource as findings, each at its line.

use crdfix_interface::nearest_name;
use crdfix_release::Releases;
use serde_json::Value;

use super::search::Resource;
use super::{Check, built_in};
use crate::manifest::{GroupKind, Outline, bystanders, shortened, subject_of_resource};
use crate::validation::CRD_IS_REJECTED;
use crate::{FieldProblem, Finding, Severity, Validation, Validator, Verdict};

const REJECTED: &str = "resource-rejected";
const TRIMMED: &str = "resource-trimmed";
pub const UNKNOWN: &str = "resource-unknown";
const REMARK: &str = "resource-remark";
const FORGIVEN: &str = "resource-forgiven";

/// The name of each kind of finding, with a summary.
pub const RULES: [(&str, &str); 6] = [
    (REJECTED, "A server refuses the custom resource"),
    (TRIMMED, "A server drops a field of the custom resource"),
    (UNKNOWN, "The resource is not checked, mostly because no CRD was given for its kind"),
    (REMARK, "The version of the custom resource is deprecated, or less is checked than its CRD says"),
    (FORGIVEN, "A rule fails on a value that the update leaves as it is"),
    (bystanders::HARMED, "A new edition of its CRD drops data of the custom resource, or refuses it"),
];

/// Whether all resources of a kind or version get the same finding.
pub fn is_about_kind(finding: &Finding) -> bool {
    [UNKNOWN, REMARK].contains(&finding.rule)
}

pub(super) fn of(resource: &Resource<'_>, value: &Value, validation: &Validation, check: Check<'_>) -> Vec<Finding> {
    let placed = |rule, severity, verb: &str, problem: &FieldProblem| {
        let is_named = problem.field.is_empty() || rule == TRIMMED;
        let text = if is_named { problem.message.clone() } else { format!("{}: {}", problem.field, problem.message) };
        let mut finding =
            Finding::about_resource(rule, severity, text).at(resource.node.nearest(&problem.pointer).bytes());
        finding.details.cause =
            Releases::of(problem.releases.iter().copied()).map(|releases| format!("{verb} {releases}"));
        finding.path = problem.field.clone();
        finding
    };
    let mut findings = Vec::from_iter(validation.errors.iter().map(|error| {
        let is_of_crd = error.message.starts_with(CRD_IS_REJECTED);
        let remedy =
            if is_of_crd { "run crdfix on the CRD with this --target, to see the place or to repair it" } else { "" };
        placed(REJECTED, Severity::Error, "refused by", error).with_remedy(remedy)
    }));
    findings.extend(validation.dropped.iter().map(|dropped| {
        let severity = if check.allows_loss { Severity::Warning } else { Severity::Error };
        let remedy = match &dropped.nearest {
            Some(nearest) => format!("did you mean {nearest:?}?"),
            None if check.allows_loss => String::new(),
            None => "remove it, declare it in the CRD, or accept its loss with --allow lossy".to_owned(),
        };
        placed(TRIMMED, severity, "dropped by", dropped).with_remedy(&remedy)
    }));
    findings.extend(
        validation
            .forgiven
            .iter()
            .map(|rule| placed(FORGIVEN, Severity::Warning, "unchanged, and so forgiven by", rule)),
    );
    findings.extend(validation.remarks.iter().map(|remark| placed(REMARK, Severity::Warning, "on", remark)));
    if validation.verdict == Verdict::Unknown {
        let place = resource.node.get("kind").unwrap_or(resource.node);
        findings.push(unknown(resource.group_kind(), check).at(place.bytes()));
    }
    if !findings.is_empty() {
        let subject = subject_of_resource(value);
        findings.iter_mut().for_each(|finding| finding.details.subject = Some(subject.clone()));
        findings.sort_by_key(|finding| (finding.path.is_empty(), finding.details.span.as_ref().map(|span| span.start)));
    }
    findings
}

fn unknown((group, kind): GroupKind<'_>, check: Check<'_>) -> Finding {
    let (group, kind) = (&shortened(group), &shortened(kind));
    let problem = format!("no CRD was given for the kind {kind:?} of the group {group:?}, so it is not checked");
    let standard = if check.follows_repair { "add its CRD to the input" } else { "name its CRD with --crds" };
    let remedy = suggestion((group, kind), check.validator).unwrap_or_else(|| standard.to_owned());
    Finding::about_resource(UNKNOWN, Severity::Warning, problem).with_remedy(&remedy).unchecked()
}

fn suggestion((group, kind): GroupKind<'_>, validator: &Validator) -> Option<String> {
    let of_group = validator.kinds().filter(|(own, _)| *own == group).map(|(_, kind)| kind);
    let other_group = || validator.kinds().find(|(_, own)| own.eq_ignore_ascii_case(kind)).map(|(group, _)| group);
    match nearest_name(kind, built_in::kinds_of(group).map(|kind| kind as &str).chain(of_group)) {
        Some(kind) => Some(format!("did you mean {kind:?}?")),
        None => other_group().map(|group| format!("the CRD of that name has the group {group:?}; did you mean that?")),
    }
}
