//! Findings as the results of a KRM function.

use std::cmp::Reverse;
use std::io::{self, Write};

use crdfix_interface::{Standing, printable};

use super::{Section, Streamed, count, fold, other_kinds, places, write_json};
use crate::krm::{FieldRef, FileRef, KrmResult, ResourceRef, Tags};
use crate::{Finding, ProblemKind};

/// Results in one ResourceList, which is held whole while they are added.
const MOST_FOLDED: usize = 25_000;

pub(super) fn result(finding: &Finding, path: Option<&str>) -> KrmResult {
    let subject = finding.details.subject.as_deref();
    let file = |path: &str, index| FileRef { path: printable(path).into(), index };
    let annotated = subject.and_then(|subject| subject.origin.as_ref()).map(|(path, index)| file(path, Some(*index)));
    let line = if subject.is_none() && finding.line > 0 { format!("line {}: ", finding.line) } else { String::new() };
    KrmResult {
        message: line + &finding.message(),
        severity: finding.severity,
        resource_ref: subject.map(|subject| ResourceRef {
            api_version: printable(&subject.api_version).into(),
            kind: printable(subject.resource_kind.as_deref().unwrap_or(crdfix_schema::KIND)).into(),
            name: printable(&subject.name).into(),
            namespace: subject.namespace.as_deref().map(|namespace| printable(namespace).into()),
        }),
        field: (!finding.path.is_empty()).then(|| FieldRef { path: printable(&finding.path).into() }),
        file: annotated.or_else(|| path.or(finding.source().map(|source| &*source.path)).map(|path| file(path, None))),
        tags: Tags {
            rule: finding.rule,
            effect: finding.effect,
            count: None,
            level: Some(finding.level()).filter(|&level| level != finding.severity),
            unchecked: finding.details.is_unchecked.then_some("true"),
            baseline: if let Standing::Excused(severity) = finding.details.standing { Some(severity) } else { None },
        },
    }
}

/// The message of a group of findings. It must stand alone, since kpt shows nothing else.
pub(super) fn folded_message(group: &[&Finding]) -> String {
    let others: String = other_kinds(group).iter().map(|other| format!(". Also, {}", other.message())).collect();
    let count = if places(group) > 1 { format!(" ({} places in all)", places(group)) } else { String::new() };
    group[0].message() + &others + &count
}

pub fn folded(section: Section<'_>) -> Vec<KrmResult> {
    let fold_group = |group: Vec<&Finding>| {
        let mut first = result(group[0], section.path);
        if places(&group) > 1 {
            (first.message, first.tags.count) = (folded_message(&group), Some(places(&group).to_string()));
        }
        first
    };
    let (mut groups, mut rest) = (fold(section.findings), None);
    if groups.len() > MOST_FOLDED {
        groups.sort_by_key(|group| Reverse(group[0].severity));
        let (severity, left_out) = (groups[MOST_FOLDED][0].severity, groups.len() - MOST_FOLDED);
        let problem = format!("{} left out, past the limit of {MOST_FOLDED}", count(left_out, "result"));
        rest = Some(
            Finding::about_input(ProblemKind::PastLimit, severity, problem).with_remedy("--report FILE lists all"),
        );
    }
    groups.into_iter().take(MOST_FOLDED).map(fold_group).chain(rest.map(|rest| result(&rest, None))).collect()
}

pub fn write_unfolded(out: &mut dyn Write, sections: &[Section<'_>]) -> io::Result<()> {
    let results =
        sections.iter().flat_map(|section| section.findings.iter().map(|finding| result(finding, section.path)));
    write_json(out, &Streamed(results))
}
