//! What a new edition does to one resource that the user has.

use crdfix_resource::defaults::prune;
use crdfix_resource::{Definition, Version, Written};
use crdfix_schema::{ChildPointer, PointerBuf, ReadFields, entries};
use serde_json::{Value, json};

use crate::versions::rewritten_stores;

const LABEL: &str = "crdfix.dev/trial";

/// What a new edition of its CRD does to a stored resource.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fate {
    /// It keeps its data, and is as open to updates as before.
    Unharmed,
    /// It loses data, or can no longer be updated, even by a label.
    Harmed(Harm),
    /// That cannot be known offline, for this reason.
    Unknown(String),
}

/// How a resource is harmed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Harm {
    /// As a server writes it. Empty for the whole resource.
    pub field: String,
    /// The place of that field in the resource.
    #[doc(hidden)]
    pub pointer: PointerBuf,
    /// What the resource does, such as "loses spec.size".
    pub message: String,
}

fn harmed(message: &str) -> Fate {
    Fate::Harmed(Harm { field: String::new(), pointer: PointerBuf::new(), message: message.to_owned() })
}

fn version_of(resource: &Value) -> &str {
    resource.text("apiVersion").and_then(|text| text.rsplit('/').next()).unwrap_or_default()
}

/// Collects the parts of `before` that `after` lacks.
fn collect_lost(before: &Value, after: &Value, at: (&str, &PointerBuf), lost: &mut Vec<(String, PointerBuf)>) {
    if before == after {
        return;
    }
    let (field, pointer) = at;
    let dot = if field.is_empty() { "" } else { "." };
    let members = entries(before).filter(|(key, _)| !(field.is_empty() && *key == "metadata"));
    let members = members.map(|(key, value)| (value, after.get(key), format!("{field}{dot}{key}"), pointer.at(key)));
    let items = before.as_array().into_iter().flatten().enumerate();
    let items = items.map(|(index, item)| (item, after.get(index), format!("{field}[{index}]"), pointer.at(index)));
    for (part, kept, field, pointer) in members.chain(items) {
        match kept {
            Some(kept) => collect_lost(part, kept, (&field, &pointer), lost),
            None => lost.push((field, pointer)),
        }
    }
}

/// A default that the old edition only filled in on reading is not the resource's own data.
fn loss(given: &Value, before: &Value, after: &Value) -> Option<Fate> {
    let mut lost = Vec::new();
    collect_lost(before, after, ("", &PointerBuf::new()), &mut lost);
    lost.retain(|(_, pointer)| pointer.resolve(given).is_ok());
    let more = if lost.len() > 1 { format!(" and {} more", lost.len() - 1) } else { String::new() };
    let (field, pointer) = lost.into_iter().next()?;
    Some(Fate::Harmed(Harm { message: format!("loses {field}{more}"), field, pointer }))
}

fn refusal(written: &Written, verb: &str) -> Option<Fate> {
    let error = written.errors.first()?;
    let (field, pointer) = (error.place.field.clone(), error.place.pointer.clone());
    let message = format!("{verb}: {field}{}{}", if field.is_empty() { "" } else { ": " }, error.message);
    Some(Fate::Harmed(Harm { field, pointer, message }))
}

/// Reads a stored resource, and gives it a label.
fn labelled(stored: &Value, version: Version<'_>) -> Written {
    let mut read = version.definition.read(stored, version);
    let Some(mut resource) = read.stored.take() else { return read };
    json_patch::merge(&mut resource, &json!({"metadata": {"labels": {LABEL: "a"}}}));
    version.definition.write(&resource, Some(stored))
}

/// An export does not say in which version a resource is stored.
fn harm_in_older_store(resource: &Value, old: &Definition, new: &Definition) -> Option<Fate> {
    let own = version_of(resource);
    let mut others = rewritten_stores(old, new).filter(|(_, after)| after.name != own || !after.is_served());
    others.find_map(|(before, after)| {
        if before.name != own && old.has_webhook() {
            let reason = || format!("it may be stored in {}, whose schema has changed", before.name);
            return (!after.is_served()).then(|| Fate::Unknown(reason()));
        }
        let [was_kept, is_kept] = [before, after].map(|version| {
            let mut kept = resource.clone();
            if version.definition.prunes() {
                prune(version.written_schema(), &mut kept, true);
            }
            kept
        });
        let Fate::Harmed(harm) = loss(resource, &was_kept, &is_kept)? else { return None };
        Some(Fate::Harmed(Harm { message: format!("{} if it is stored in {}", harm.message, before.name), ..harm }))
    })
}

/// Whether a stored resource loses data, or can no longer be updated even by a label. Without `old`, it is taken to be
/// stored as it is written; without `new`, the CRD is gone.
pub fn harm_to_stored(resource: &Value, old: Option<&Definition>, new: Option<&Definition>) -> Fate {
    let Some(new) = new else { return harmed("is deleted with its CRD") };
    let (name, mut before) = (version_of(resource), resource.clone());
    if resource["metadata"].text("name").is_none() {
        json_patch::merge(&mut before, &json!({"metadata": {"name": "generated"}}));
    }
    let mut was_updatable = true;
    if let Some(old) = old {
        let Some(own) = old.version(name) else {
            return Fate::Unknown(format!("the old CRD has no version {name:?}"));
        };
        let Some(read) = old.read(&before, own).stored else {
            return Fate::Unknown("the old CRD cannot read it".into());
        };
        (was_updatable, before) = (!own.is_served() || labelled(&read, own).errors.is_empty(), read);
    }
    if let Some(fate) = old.and_then(|old| harm_in_older_store(&before, old, new)) {
        return fate;
    }
    let served = || new.versions().filter(|version| version.is_served());
    let own = served().find(|version| version.name == name);
    let Some(version) = own.or_else(|| served().max_by_key(|version| version.storage().name == version.name)) else {
        return harmed("is served in no version");
    };
    if own.is_none() && new.has_webhook() {
        return Fate::Unknown(format!("{name} is no longer served, and only the webhook knows how it is converted"));
    }
    let (read, updated) = (new.read(&before, version), labelled(&before, version));
    let mut states = read.stored.iter().chain(&updated.stored);
    let lost = states.find_map(|after| loss(resource, &before, after));
    lost.or_else(|| refusal(&updated, "can no longer be updated").filter(|_| was_updatable)).unwrap_or(Fate::Unharmed)
}

/// Whether a resource that `old` would create is refused by `new`, or loses more there.
pub fn harm_to_manifest(resource: &Value, old: &Definition, new: &Definition) -> Fate {
    let Some(before) = old.write(resource, None).stored else { return Fate::Unharmed };
    let written = new.write(resource, None);
    let lost = written.stored.as_ref().and_then(|after| loss(resource, &before, after));
    lost.or_else(|| refusal(&written, "is now refused")).unwrap_or(Fate::Unharmed)
}
