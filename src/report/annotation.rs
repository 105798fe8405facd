//! Findings as the formats for code review show them: one for each thing to act on, at its place in the repository.

use std::cmp::Reverse;
use std::collections::HashMap;

use crdfix_interface::printable;
use crdfix_repair::rules::API_VERSION_RULE;
use indexmap::IndexMap;

use super::results::folded_message;
use super::{Identity, Section};
use crate::{Effect, Finding, ProblemKind};

pub struct Annotation<'a> {
    /// The gravest of those that it stands for.
    pub finding: &'a Finding,
    pub message: String,
    /// `None` for standard input.
    pub file: Option<&'a str>,
    /// From 1; 0 if it is not known.
    pub line: usize,
    pub column: usize,
    pub fingerprint: String,
}

impl Annotation<'_> {
    /// Its object and field, where it has them.
    pub fn subject(&self) -> Option<String> {
        let subject = format!("{} {}", self.finding.details.subject.as_ref()?, self.finding.path);
        Some(printable(subject.trim_end()).into_owned())
    }

    /// For a format that has no other place for the object.
    pub fn whole_message(&self) -> String {
        let object = self.finding.details.subject.as_ref().map(|it| format!("{}: ", printable(&it.to_string())));
        object.unwrap_or_default() + &self.message
    }

    pub fn place(&self) -> Option<String> {
        let line = if self.line > 0 { format!(":{}", self.line) } else { String::new() };
        Some(format!("{}{line}", printable(self.file?)))
    }
}

/// The conversion of a CRD is one group, and so are its repairs by one rule that keep the meaning.
fn groups(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let mut groups = IndexMap::<_, Vec<&Finding>>::new();
    for (index, finding) in findings.iter().enumerate() {
        let is_routine = finding.rule == API_VERSION_RULE || finding.effect == Some(Effect::Same);
        let stands_alone = !is_routine || finding.is_error() || finding.kind != ProblemKind::Crd;
        let crd = finding.details.subject.as_ref().map(std::sync::Arc::as_ptr);
        groups
            .entry((crd, finding.rule, finding.is_excused(), stands_alone.then_some(index)))
            .or_default()
            .push(finding);
    }
    groups.values_mut().for_each(|group| group.sort_by_key(|finding| Reverse((finding.level(), finding.fails()))));
    groups.into_values().collect()
}

fn place<'a>(finding: &'a Finding, path: Option<&'a str>) -> (Option<&'a str>, usize, usize) {
    // The lines of a ResourceList are not those of the file that an item came from.
    let annotated = finding.details.subject.as_ref().and_then(|subject| subject.origin.as_ref());
    match (finding.source(), annotated) {
        (Some(source), _) if source.line > 0 || path.is_none() => (Some(&source.path), source.line, 0),
        (_, Some((path, _))) => (Some(path), 0, 0),
        _ => (path, finding.line, finding.column),
    }
}

pub fn all<'a>(sections: &[Section<'a>]) -> Vec<Annotation<'a>> {
    let (mut annotations, mut seen) = (Vec::new(), HashMap::<_, usize>::new());
    for (group, path) in sections.iter().flat_map(|it| groups(it.findings).into_iter().map(|group| (group, it.path))) {
        let (finding, identity) = (group[0], Identity::of(group[0], path));
        let earlier = *seen.entry(identity.clone()).and_modify(|count| *count += 1).or_default();
        let ((file, line, column), fingerprint) = (place(finding, path), identity.fingerprint(earlier));
        let file = file.map(|file| file.trim_start_matches("./"));
        annotations.push(Annotation { finding, message: folded_message(&group), file, line, column, fingerprint });
    }
    annotations
}

/// Without those that the baseline has.
pub fn new<'a>(sections: &[Section<'a>]) -> Vec<Annotation<'a>> {
    all(sections).into_iter().filter(|annotation| !annotation.finding.is_excused()).collect()
}
