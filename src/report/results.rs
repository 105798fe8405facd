//! Findings as the results of a KRM function.

use super::{Section, fold, other_kinds};
use crate::Finding;
use crate::krm::{FieldRef, FileRef, KrmResult, ResourceRef, Tags};

fn result(finding: &Finding, path: Option<&str>) -> KrmResult {
    let subject = finding.details.subject.as_deref();
    let annotated =
        subject.and_then(|subject| subject.origin.clone()).map(|(path, index)| FileRef { path, index: Some(index) });
    let line = if subject.is_none() && finding.line > 0 { format!("line {}: ", finding.line) } else { String::new() };
    KrmResult {
        message: line + &finding.message(),
        severity: finding.severity,
        resource_ref: subject.map(|subject| ResourceRef {
            api_version: subject.api_version.clone(),
            kind: crdfix_schema::KIND,
            name: subject.name.clone(),
        }),
        field: (!finding.path.is_empty()).then(|| FieldRef { path: finding.path.clone() }),
        file: annotated.or_else(|| path.map(|path| FileRef { path: path.to_owned(), index: None })),
        tags: Tags { rule: finding.rule, effect: finding.effect, count: None },
    }
}

/// The message of a group of findings. It must stand alone, since kpt shows nothing else.
pub(super) fn folded_message(group: &[&Finding]) -> String {
    let others: String = other_kinds(group).iter().map(|other| format!(". Also, {}", other.message())).collect();
    let count = if group.len() > 1 { format!(" ({} places in all)", group.len()) } else { String::new() };
    group[0].message() + &others + &count
}

pub fn folded(section: Section<'_>) -> Vec<KrmResult> {
    let fold_group = |group: Vec<&Finding>| {
        let mut first = result(group[0], section.path);
        if group.len() > 1 {
            (first.message, first.tags.count) = (folded_message(&group), Some(group.len().to_string()));
        }
        first
    };
    fold(section.findings).into_iter().map(fold_group).collect()
}

pub fn unfolded(sections: &[Section<'_>]) -> Vec<KrmResult> {
    sections.iter().flat_map(|section| section.findings.iter().map(|finding| result(finding, section.path))).collect()
}
