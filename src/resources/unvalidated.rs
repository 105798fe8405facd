//! Tells of the resources that a check passes over, although their CRDs are in its input.

use std::collections::HashSet;

use super::UNKNOWN;
use crate::input::{Input, Outcome, TextNode};
use crate::manifest::{self, GroupKind, kind_of};
use crate::report::count;
use crate::{Finding, Severity};

/// One warning for a text.
pub fn warning(text: &str, kinds: &HashSet<GroupKind<'_>>, groups: &HashSet<&str>) -> Option<Finding> {
    let mut api_versions = text.match_indices('/').map(|(end, _)| {
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '.' | '-');
        &text[text[..end].trim_end_matches(is_part).len()..end]
    });
    if !api_versions.any(|group| groups.contains(group)) {
        return None;
    }
    let marks = |document: TextNode<'_>| {
        let mut resources = manifest::search(document).others;
        resources.retain(|&resource| kind_of(resource).is_some_and(|kind| kinds.contains(&kind)));
        let mark =
            |resource: &TextNode<'_>| Finding::about_resource(UNKNOWN, Severity::Warning, "").at(resource.bytes());
        (
            vec![resources.len()],
            Outcome { findings: resources.first().map(mark).into_iter().collect(), ..Outcome::default() },
        )
    };
    let (counts, outcome) = Input::parse(text).ok()?.gather(marks);
    let mut first = outcome.findings.into_iter().find(|finding| finding.rule == UNKNOWN)?;
    first.details.problem = format!("not validated: {}", count(counts.iter().sum(), "custom resource")).into();
    Some(first.with_remedy("pass --validate").unchecked())
}
