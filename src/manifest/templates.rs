//! Tells a Helm template from a broken manifest.

use super::{Form, Outline};
use crate::{Finding, ProblemKind, Severity};

/// The offset of the template action that made a document unreadable: one on the line of the error, or an earlier one
/// that opens a line or a value. Descriptions and alerts often quote templates, but seldom in those places, unless in a
/// block of text.
pub fn action_before_error(document: &str, error_offset: usize) -> Option<usize> {
    let (mut start, mut block_holder) = (0, None);
    for line in document.split_inclusive('\n') {
        let (content, end) = (line.trim(), start + line.len());
        let indent = line.len() - line.trim_start_matches(' ').len();
        let is_last = end > error_offset || end == document.len();
        block_holder = block_holder.filter(|&holder| indent > holder || content.is_empty());
        let opens_value = |offset: &usize| {
            let before = line[..*offset].trim_end_matches(' ');
            block_holder.is_none() && (before.is_empty() || before.ends_with([':', '-']))
        };
        let action = line.match_indices("{{").map(|(offset, _)| offset).find(|offset| is_last || opens_value(offset));
        if action.is_some() || is_last {
            return action.map(|offset| start + offset);
        }
        block_holder = block_holder.or(content.trim_end_matches(['-', '+']).ends_with(['|', '>']).then_some(indent));
        start = end;
    }
    None
}

/// The error for a template that happens to be valid YAML: it has an action in a value that can hold none.
pub(super) fn templated_value<'a>(crd: impl Outline<'a>) -> Option<Finding> {
    let parts = [
        ("metadata", "name"),
        ("metadata", "labels"),
        ("spec", "group"),
        ("spec", "names"),
        ("spec", "scope"),
        ("spec", "conversion"),
    ];
    action_in(crd, &parts)
}

/// The error for an action at or below one of these pairs of keys.
pub fn action_in<'a>(object: impl Outline<'a>, parts: &[(&str, &str)]) -> Option<Finding> {
    let mut pending: Vec<_> = parts.iter().filter_map(|(outer, inner)| object.get(outer)?.get(inner)).collect();
    while let Some(node) = pending.pop() {
        if matches!(node.form(), Form::Text(text) if text.contains("{{")) {
            return Some(error(node.span().map(|span| span.start)));
        }
        pending.extend(node.entries().map(|(_, child)| child));
    }
    None
}

pub fn error(offset: Option<usize>) -> Finding {
    let mut finding =
        Finding::about_input(ProblemKind::Template, Severity::Error, "this is a Helm template, not a manifest");
    finding.details.span = offset.map(|offset| offset..offset + "{{".len());
    finding.with_remedy("render it first, as in `helm template CHART | crdfix`")
}
