//! What kustomize, kpt and Helm add to a CRD, or need from it.

use json_patch::jsonptr::Pointer;
use json_patch::{PatchOperation, RemoveOperation};
use serde_json::Value;

use crate::crd::{Read, ptr};
use crate::engine::Journal;
use crate::yaml::{Id, Kind, Tree};
use crate::{Finding, Severity};

/// The file and the index in it that a host says an item came from.
pub(super) fn origin(crd: &Value) -> Option<(String, usize)> {
    let annotations = &crd["metadata"]["annotations"];
    let annotation = |name: &str| {
        ["internal.config.kubernetes.io/", "config.kubernetes.io/"]
            .iter()
            .find_map(|prefix| annotations.text(&[prefix, name].concat()))
    };
    Some((annotation("path")?.to_owned(), annotation("index").and_then(|index| index.parse().ok()).unwrap_or(0)))
}

/// Whether some node is a scalar, a list or a map in one version of an item and another of these in the other.
fn changes_a_kind(tree: &Tree<'_>, old: Id, new: &Value) -> bool {
    match (tree.kind(old), new) {
        (Kind::Map, Value::Object(map)) => {
            tree.elements(old).any(|child| map.get(tree.key(child)).is_some_and(|new| changes_a_kind(tree, child, new)))
        }
        (Kind::List, Value::Array(items)) => {
            // The host pairs elements by position or by name.
            let namesake = |child| {
                tree.string(child, "name").and_then(|name| items.iter().take(64).find(|item| item["name"] == name))
            };
            tree.elements(old).enumerate().any(|(index, child)| {
                let named =
                    namesake(child).filter(|item| items.get(index).is_none_or(|other| !std::ptr::eq(*item, other)));
                items.get(index).into_iter().chain(named).any(|new| changes_a_kind(tree, child, new))
            })
        }
        (Kind::Map | Kind::List, _) | (_, Value::Object(_) | Value::Array(_)) => true,
        _ => false,
    }
}

/// kustomize and kpt walk the old and the new item together to restore comments, and abort where a node has changed
/// its kind. Without these two annotations they take the item for a new one.
pub(super) fn detach_if_reshaped(id: Id, crd: &mut Value, journal: &mut Journal<'_, '_>) {
    let present = ["internal.config.kubernetes.io/id", "config.k8s.io/id"]
        .into_iter()
        .filter(|name| crd["metadata"]["annotations"].has(name));
    let patch: Vec<_> = present
        .map(|name| PatchOperation::Remove(RemoveOperation { path: ptr!["metadata", "annotations", name] }))
        .collect();
    // Should the value and the text fall out of step here, reading back will tell.
    if !patch.is_empty() && changes_a_kind(journal.tree, id, crd) && json_patch::patch(crd, &patch).is_ok() {
        journal.apply(Pointer::root(), &patch);
    }
}

/// The offset of the template action that made a document unreadable: one that opens a line or a value, no later than
/// the line of the error. Descriptions often quote templates, but seldom in those places.
pub(super) fn template_action(document: &str, error_offset: usize) -> Option<usize> {
    let error_offset = document.floor_char_boundary(error_offset);
    let line_end = document[error_offset..].find('\n').map_or(document.len(), |found| error_offset + found);
    let error_line = document[..error_offset].rfind('\n').unwrap_or(0);
    document[..line_end].match_indices("{{").map(|(offset, _)| offset).find(|&offset| {
        let before = document[..offset].trim_end_matches(' ');
        offset >= error_line || before.is_empty() || before.ends_with(['\n', ':', '-'])
    })
}

/// The offset of a template action in a value that can hold none, for a template that happens to be valid YAML.
pub(super) fn templated_value(tree: &Tree<'_>, crd: Id) -> Option<usize> {
    let parts = [
        ("metadata", "name"),
        ("metadata", "labels"),
        ("spec", "group"),
        ("spec", "names"),
        ("spec", "scope"),
        ("spec", "conversion"),
    ];
    let mut pending: Vec<Id> =
        parts.iter().filter_map(|(outer, inner)| tree.get(tree.get(crd, outer)?, inner)).collect();
    while let Some(id) = pending.pop() {
        if matches!(tree.kind(id), Kind::Text(text) if text.contains("{{")) {
            return Some(tree.span(id).start);
        }
        pending.extend(tree.children(id));
    }
    None
}

pub(super) fn template_error(offset: usize) -> Finding {
    let problem = "this is a Helm template, not a manifest".into();
    let remedy = "render it first, as in `helm template CHART | crdfix`".into();
    Finding { remedy, ..Finding::about_input(Severity::Error, Some(offset..offset + 2), problem) }
}
