//! Tells a Helm template from a broken manifest.

use super::{Form, Outline};
use crate::{Finding, ProblemKind, Severity};

/// The offset of the template action that made a document unreadable: one that opens a line or a value, no later than
/// the line of the error. Descriptions often quote templates, but seldom in those places.
pub fn action_before_error(document: &str, error_offset: usize) -> Option<usize> {
    let error_offset = document.floor_char_boundary(error_offset);
    let line_end = document[error_offset..].find('\n').map_or(document.len(), |found| error_offset + found);
    let error_line = document[..error_offset].rfind('\n').unwrap_or(0);
    document[..line_end].match_indices("{{").map(|(offset, _)| offset).find(|&offset| {
        let before = document[..offset].trim_end_matches(' ');
        offset >= error_line || before.is_empty() || before.ends_with(['\n', ':', '-'])
    })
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
