//! What kustomize and kpt add to a CRD, or need from it.

use std::sync::Arc;

use crdfix_interface::SourcePlace;
use crdfix_repair::Edit;
use crdfix_schema::{ReadFields, ptr};
use crdfix_yaml::{ROOT, Syntax};
use json_patch::{PatchOperation, RemoveOperation};
use serde_json::{Map, Value};

use super::{Form, Outline, shortened};

pub(super) const LOCAL_CONFIG: &str = "config.kubernetes.io/local-config";

/// Whether the host keeps an item away from the cluster.
pub fn is_local(item: &Value) -> bool {
    item["metadata"]["annotations"].field(LOCAL_CONFIG).is_some_and(|value| value != "false" && value != false)
}

/// Whether a host adds this annotation for the run of a function, and removes it afterwards.
fn is_transient(key: &str) -> bool {
    key.starts_with("internal.config.kubernetes.io/")
        || ["config.kubernetes.io/path", "config.kubernetes.io/index", "config.k8s.io/id", "kustomize.config.k8s.io/id"]
            .contains(&key)
}

/// Lets `work` see a CRD as a server will, without the annotations that are only there for the host.
pub(super) fn without_transient_annotations<T>(crd: &mut Value, work: impl FnOnce(&mut Value) -> T) -> T {
    fn annotations(crd: &mut Value) -> Option<&mut Map<String, Value>> {
        crd.get_mut("metadata")?.get_mut("annotations")?.as_object_mut()
    }
    let mut transient = Map::new();
    if let Some(all) = annotations(crd) {
        (transient, *all) = std::mem::take(all).into_iter().partition(|(key, _)| is_transient(key));
    }
    let done = work(crd);
    if let Some(rest) = annotations(crd) {
        rest.append(&mut transient);
    }
    done
}

/// The file and the index in it that a host says an item came from.
pub fn origin(item: &Value) -> Option<(String, usize)> {
    let annotations = &item["metadata"]["annotations"];
    let annotation = |name: &str| {
        ["internal.config.kubernetes.io/", "config.kubernetes.io/"]
            .iter()
            .find_map(|prefix| annotations.text(&[prefix, name].concat()))
    };
    Some((shortened(annotation("path")?), annotation("index").and_then(|index| index.parse().ok()).unwrap_or(0)))
}

/// The file of an object, where a kustomization has `buildMetadata: [originAnnotations]` and the file is a local one.
pub fn source(item: &Value) -> Option<Arc<SourcePlace>> {
    let text = item["metadata"]["annotations"].text("config.kubernetes.io/origin")?;
    let origin = crdfix_yaml::read(text, Syntax::Yaml).ok().filter(|origin| origin.get(ROOT, "repo").is_none())?;
    Some(Arc::new(SourcePlace { path: shortened(origin.string(ROOT, "path")?), line: 0 }))
}

/// Whether some node is a scalar, a list or a map in one version of an item and another of these in the other.
fn changes_a_kind<'a>(old: impl Outline<'a>, new: &Value) -> bool {
    match (old.form(), new) {
        (Form::Map, Value::Object(map)) => {
            old.entries().any(|(key, child)| map.get(key).is_some_and(|new| changes_a_kind(child, new)))
        }
        (Form::List, Value::Array(items)) => old.entries().enumerate().any(|(index, (_, child))| {
            // The host pairs elements by position or by name.
            let namesake =
                child.string("name").and_then(|name| items.iter().take(64).find(|item| item["name"] == name));
            let named = namesake.filter(|item| items.get(index).is_none_or(|other| !std::ptr::eq(*item, other)));
            items.get(index).into_iter().chain(named).any(|new| changes_a_kind(child, new))
        }),
        (Form::Map | Form::List, _) | (_, Value::Object(_) | Value::Array(_)) => true,
        _ => false,
    }
}

/// kustomize and kpt walk the old and the new item together to restore comments, and abort where a node has changed
/// its kind. Without these two annotations they take the item for a new one.
pub(super) fn detach_if_reshaped<'a>(old: impl Outline<'a>, crd: &mut Value) -> Option<Edit> {
    let present = ["internal.config.kubernetes.io/id", "config.k8s.io/id"]
        .into_iter()
        .filter(|name| crd["metadata"]["annotations"].has(name));
    let patch: Vec<_> = present
        .map(|name| PatchOperation::Remove(RemoveOperation { path: ptr!["metadata", "annotations", name] }))
        .collect();
    let is_detached = !patch.is_empty() && changes_a_kind(old, crd) && json_patch::patch(crd, &patch).is_ok();
    is_detached.then(|| Edit { base: ptr![], patch })
}
