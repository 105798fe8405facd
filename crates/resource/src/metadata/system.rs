//! The fields of metadata that a server writes. Rules and checks see them, so stand-ins take their place.

use std::collections::HashSet;

use crdfix_release::{Capability, Release};
use crdfix_schema::ReadFields;
use serde_json::{Map, Value};

type Fields = Map<String, Value>;

const GENERATED: [&str; 6] = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"];
const OF_DELETION: [&str; 2] = ["deletionTimestamp", "deletionGracePeriodSeconds"];

fn fields_of(resource: &mut Value) -> Option<&mut Fields> {
    let metadata = resource.as_object_mut()?.entry("metadata").or_insert(Value::Null);
    if metadata.is_null() {
        *metadata = Fields::new().into();
    }
    metadata.as_object_mut()
}

fn add_stand_ins(fields: &mut Fields, is_namespaced: bool) {
    let stand_ins = [("uid", "00000000-0000-4000-8000-000000000000"), ("creationTimestamp", "2000-01-01T00:00:00Z")];
    for (key, stand_in) in stand_ins.into_iter().chain(is_namespaced.then_some(("namespace", "default"))) {
        fields.entry(key).or_insert_with(|| stand_in.into());
    }
    fields.entry("generation").or_insert(1.into());
    fields.retain(|key, _| key != "managedFields" && (is_namespaced || key != "namespace"));
}

fn drop_repeated_owners(fields: &mut Fields, release: Release) {
    if let Some(Value::Array(owners)) =
        fields.get_mut("ownerReferences").filter(|_| release.has(Capability::DropsRepeatedOwners))
    {
        let mut seen = HashSet::new();
        owners.retain(|owner| seen.insert(owner.clone()));
    }
}

/// kubectl clears the `resourceVersion` of what it creates, so that goes too.
pub(crate) fn as_created(resource: &mut Value, is_namespaced: bool, release: Release) {
    /// A server cuts the prefix to this, and adds five characters.
    const LONGEST_PREFIX: usize = 58;
    let prefix = resource["metadata"].text("generateName").filter(|_| resource["metadata"].text("name").is_none());
    let name = prefix.map(|prefix| format!("{}xxxxx", &prefix[..prefix.floor_char_boundary(LONGEST_PREFIX)]));
    let Some(fields) = fields_of(resource) else { return };
    fields.retain(|key, _| !GENERATED.contains(&key.as_str()) && !OF_DELETION.contains(&key.as_str()));
    fields.extend(name.map(|name| ("name".to_owned(), name.into())));
    add_stand_ins(fields, is_namespaced);
    drop_repeated_owners(fields, release);
}

/// For the old object of an update.
fn as_stored(resource: &mut Value, is_namespaced: bool) {
    if let Some(fields) = fields_of(resource) {
        add_stand_ins(fields, is_namespaced);
        fields.insert("resourceVersion".into(), "1".into());
    }
}

/// The client is taken to have just read the old object. One without a `uid` of its own fits any.
pub(crate) fn as_updated(resource: &mut Value, old: &mut Value, is_namespaced: bool, release: Release) {
    let others = |resource: &Value| {
        Vec::from_iter(
            resource
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, _)| *key != "metadata")
                .map(|(key, _)| key.clone()),
        )
    };
    let keys = others(resource);
    let is_changed = keys.len() != others(old).len() || keys.iter().any(|key| old.get(key) != resource.get(key));
    let (Some(fields), Some(old_fields)) = (fields_of(resource), fields_of(old)) else { return };
    old_fields.extend(
        fields.get("uid").filter(|_| !old_fields.contains_key("uid")).map(|uid| ("uid".to_owned(), uid.clone())),
    );
    as_stored(old, is_namespaced);
    let old = &old["metadata"];
    for key in ["creationTimestamp", "deletionTimestamp", "resourceVersion"].into_iter().filter(|key| old.has(key)) {
        fields.insert(key.into(), old[key].clone());
    }
    for key in ["uid", "deletionGracePeriodSeconds"].into_iter().filter(|key| old.has(key)) {
        fields.entry(key).or_insert_with(|| old[key].clone());
    }
    let generation = old["generation"].as_i64().unwrap_or(1).max(1).saturating_add(is_changed.into());
    fields.insert("generation".into(), generation.into());
    add_stand_ins(fields, is_namespaced);
    drop_repeated_owners(fields, release);
}

/// Takes the stand-ins out again. `sent` is the metadata as the user wrote it.
pub(crate) fn without_generated(resource: &mut Value, sent: &Value) {
    let is_stand_in =
        |key: &str| GENERATED.contains(&key) || (matches!(key, "name" | "namespace") && sent.text(key).is_none());
    if let Some(fields) = fields_of(resource) {
        fields.retain(|key, _| !is_stand_in(key));
    }
}
