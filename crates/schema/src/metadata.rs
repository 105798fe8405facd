//! What a server demands of the metadata of any object, be it a CRD or a resource embedded in a default.

use std::collections::HashSet;

use crdfix_gocompat::names::{is_kind, is_label_value, is_qualified_name, is_short_name, split_api_version};
use crdfix_release::size_limits::ANNOTATIONS_LIMIT;
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::fields::{METADATA, Shape};
use crate::{ReadFields, ptr};

const NAME_HELP: &str = "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";

pub struct Objection {
    /// From the metadata.
    pub at: PointerBuf,
    pub problem: String,
    pub help: &'static str,
}

/// What is wrong with the labels, annotations, finalizers and owners.
pub fn objections(metadata: &Value, drops_repeated_owners: bool) -> Vec<Objection> {
    let mut found = Vec::new();
    let mut object = |at, problem: &str, help| found.push(Objection { at, problem: problem.to_owned(), help });
    for (key, value) in metadata.members("labels") {
        if !is_qualified_name(key) || value.as_str().is_some_and(|value| !value.is_empty() && !is_label_value(value)) {
            object(ptr!["labels", key], "the key or the value of this label is not allowed", NAME_HELP);
        }
    }
    for (key, _) in metadata.members("annotations").filter(|(key, _)| !is_qualified_name(&key.to_ascii_lowercase())) {
        object(ptr!["annotations", key], "the key of this annotation is not allowed", NAME_HELP);
    }
    let bytes: usize =
        metadata.members("annotations").map(|(key, value)| key.len() + value.as_str().map_or(0, str::len)).sum();
    if bytes > ANNOTATIONS_LIMIT {
        let problem = format!("the annotations take {bytes} bytes, and at most {ANNOTATIONS_LIMIT} are allowed");
        object(ptr!["annotations"], &problem, "remove or shorten the largest");
    }

    for (index, finalizer) in metadata.list("finalizers").iter().enumerate() {
        if !is_qualified_name(finalizer.as_str().unwrap_or_default()) {
            object(ptr!["finalizers", index], "this finalizer is not allowed", "write one such as example.com/cleanup");
        }
    }
    if ["orphan", "foregroundDeletion"].iter().all(|name| metadata.strings("finalizers").any(|other| other == *name)) {
        object(ptr!["finalizers"], "`orphan` and `foregroundDeletion` exclude each other", "remove one of the two");
    }

    let (mut has_controller, mut seen) = (false, HashSet::new());
    let owners = metadata.list("ownerReferences").iter().enumerate();
    for (index, owner) in owners.filter(|(_, owner)| !drops_repeated_owners || seen.insert(*owner)) {
        let at = ptr!["ownerReferences", index];
        let api = owner.text("apiVersion").and_then(split_api_version).filter(|(_, version)| !version.is_empty());
        if api.is_none() || !["kind", "name", "uid"].iter().all(|key| owner.text(key).is_some()) {
            let problem = "an owner needs a valid `apiVersion`, a `kind`, a `name` and a `uid`";
            object(at, problem, "write them, or remove the owner");
        } else if api == Some(("", "v1")) && owner["kind"] == "Event" {
            object(at, "an Event cannot be an owner", "remove it");
        } else if owner.flag("controller") && std::mem::replace(&mut has_controller, true) {
            object(at, "only one owner can be the controller", "remove `controller` from the others");
        }
    }
    found
}

/// What is wrong with the `apiVersion`, `kind` or `metadata` of an embedded resource.
pub fn objection_to_embedded(key: &str, value: &Value) -> Option<String> {
    let text = value.as_str().unwrap_or_default();
    match key {
        "apiVersion" if text.is_empty() || split_api_version(text).is_none() => {
            Some("an `apiVersion` such as apps/v1 is needed".into())
        }
        "kind" if !is_kind(text) => Some("a `kind` such as Deployment is needed".into()),
        "metadata" => objection_to_embedded_metadata(value),
        _ => None,
    }
}

fn objection_to_embedded_metadata(metadata: &Value) -> Option<String> {
    let mut undecodable = None;
    Shape::Object(METADATA).walk(metadata, &ptr!["metadata"], &mut |shape, value, at| {
        undecodable = undecodable.take().or_else(|| (!shape.admits(value)).then(|| at.to_string()));
        true
    });
    if let Some(at) = undecodable {
        return Some(format!("`{}` has a value that cannot be read", at[1..].replace('/', ".").escape_debug()));
    }
    let has_separator = |key| metadata.text(key).is_some_and(|name| name.contains(['/', '%']));
    let has_operation = |manager: &Value| matches!(manager.text("operation"), Some("Apply" | "Update"));
    let is_manager =
        |manager: &Value| has_operation(manager) && matches!(manager.text("fieldsType"), None | Some("FieldsV1"));
    let demands = [
        (
            !has_separator("name") && !matches!(metadata.text("name"), Some("." | "..")),
            "the name must be a path segment",
        ),
        (!has_separator("generateName"), "`generateName` must be a path segment"),
        (metadata.text("namespace").is_none_or(is_short_name), "the namespace must be a DNS label"),
        (metadata["generation"].as_i64().is_none_or(|generation| generation >= 0), "`generation` cannot be negative"),
        (metadata.list("managedFields").iter().all(is_manager), "`managedFields` is not as a server writes it"),
    ];
    let unmet = demands.into_iter().find(|(holds, _)| !holds).map(|(_, problem)| problem.to_owned());
    unmet.or_else(|| objections(metadata, false).into_iter().next().map(|first| first.problem))
}
