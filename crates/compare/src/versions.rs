//! Pairs the versions of two editions, and compares what stands beside their schemas.

use crdfix_interface::Effect;
use crdfix_resource::{Definition, Version};
use crdfix_schema::{Api, ChildPointer, ReadFields, decode_alike, entries, ptr};
use serde_json::{Value, json};

use crate::Change;
use crate::budget::Budget;
use crate::fields::Walk;
use crate::node::{Node, root_demands};
use crate::trail::{Step, Trail};
use crate::witness::{Claim, Pair, Prover, Wish};

const SCALE_PATHS: [&str; 3] = ["specReplicasPath", "statusReplicasPath", "labelSelectorPath"];

/// All changes but a server's refusal of the update. Both must be served by the same release.
pub fn compare(old: &Definition, new: &Definition) -> Vec<Change> {
    let (mut changes, budget) = (settings(old, new), Budget::default());
    for before in old.versions() {
        match (before.is_served(), new.version(before.name)) {
            (true, Some(after)) if after.is_served() && new.is_unservable && !old.is_unservable => {
                let change = unserved(before, "a server now fails on a default at the root of the CRD", &budget);
                let effect = if change.witness.is_some() { Effect::Stricter } else { change.effect };
                changes.push(Change { effect, new_at: after.pointer(), ..change });
            }
            (true, Some(after)) if after.is_served() => changes.extend(served(before, after, &budget)),
            (true, after) => {
                let at = after.map_or(ptr!["spec", "versions"], |after| after.pointer().at("served"));
                changes.push(Change { new_at: at, ..unserved(before, "the version is no longer served", &budget) });
            }
            (false, _) => {}
        }
    }
    for after in new.versions().filter(|after| after.is_served()) {
        if old.version(after.name).is_none_or(|before| !before.is_served()) {
            let change = Change::of_crd(Effect::Looser, after.pointer(), "the version is new, or served again");
            changes.push(Change { version: Some(after.name.to_owned()), old_at: ptr!["spec", "versions"], ..change });
        }
    }
    changes
}

/// The change that it is to do without a CRD.
pub fn removal(old: &Definition) -> Change {
    let version = old.versions().filter(|version| version.is_served()).max_by_key(|it| it.storage().name == it.name);
    let change = match version {
        Some(version) => unserved(version, "the CRD is gone, and its resources go with it", &Budget::default()),
        None => Change::of_crd(Effect::Same, ptr![], "the CRD is gone, but it served no version"),
    };
    Change { version: None, old_at: ptr!["metadata", "name"], new_at: ptr![], ..change }
}

fn unserved(version: Version<'_>, message: &str, budget: &Budget) -> Change {
    let demands = root_demands(version);
    let roots = Pair { old: Node::root(version, &demands, budget), new: None };
    let prover = Prover { old: version, new: None, roots, writes_status: false };
    let proof = prover.prove(&Claim::new(Effect::Lossy, &Trail::default(), Wish::Any));
    let change = match proof {
        Some(_) => Change::of_crd(Effect::Lossy, version.pointer(), message),
        None => {
            Change::of_crd(Effect::Unknown, version.pointer(), format!("{message}; crdfix found no resource of it"))
        }
    };
    Change { version: Some(version.name.to_owned()), ..change }.shown_by(proof)
}

fn settings(old: &Definition, new: &Definition) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut same = |at, message: String| changes.push(Change::of_crd(Effect::Same, at, message));
    if let Some(api) = Api::of(new.crd()).filter(|&api| Some(api) != Api::of(old.crd())) {
        same(ptr!["apiVersion"], format!("the CRD is now written in {}", api.name()));
    }
    for key in ["shortNames", "categories"]
        .into_iter()
        .filter(|key| old.spec()["names"].list(key) != new.spec()["names"].list(key))
    {
        same(ptr!["spec", "names", key], format!("`{key}` changed, with no effect on resources"));
    }
    let [before, after] = [old, new].map(|crd| crd.versions().next().map(Version::storage));
    if let Some((before, after)) = before.zip(after).filter(|(before, after)| before.name != after.name) {
        same(
            after.pointer().at("storage"),
            format!("the storage version was {}, and is now {}", before.name, after.name),
        );
    }
    for (before, after) in rewritten_stores(old, new).filter(|(before, _)| !before.is_served()) {
        let message = "resources may be stored in this version, and its schema has changed, but no client can write it";
        changes.push(Change {
            version: Some(after.name.to_owned()),
            old_at: before.pointer(),
            ..Change::of_crd(Effect::Unknown, after.pointer(), message)
        });
    }
    let moves_storage = before.zip(after).is_some_and(|(before, after)| before.name != after.name);
    if old.has_webhook() != new.has_webhook() && (old.versions().count() > 1 || moves_storage) {
        let verb = if new.has_webhook() { "now" } else { "no longer" };
        let message = format!("a webhook {verb} converts between the versions, and crdfix cannot know what it does");
        changes.push(Change::of_crd(Effect::Unknown, ptr!["spec", "conversion"], message));
    }
    changes
}

/// The versions that resources may be stored in, and whose new schema may prune them. What is stored in a version is
/// read by its schema, served or not. The storage version of both editions is compared through the served ones, unless a
/// webhook stands between.
pub fn rewritten_stores<'a>(
    old: &'a Definition,
    new: &'a Definition,
) -> impl Iterator<Item = (Version<'a>, Version<'a>)> {
    let is_storage = |version: Version<'_>| version.storage().name == version.name;
    let is_listed = |name: &str| old.crd()["status"].strings("storedVersions").any(|stored| stored == name);
    let stores = old.versions().filter(move |&before| is_storage(before) || is_listed(before.name));
    stores.filter_map(|before| Some((before, new.version(before.name)?))).filter(move |&(before, after)| {
        let is_compared = is_storage(before) && is_storage(after) && !(old.has_webhook() || new.has_webhook());
        new.prunes() && !is_compared && before.written_schema() != after.written_schema() && !keeps_all(after)
    })
}

fn keeps_all(version: Version<'_>) -> bool {
    version.schema().preserves_unknown && version.schema().properties.is_empty()
}

fn served(old: Version<'_>, new: Version<'_>, budget: &Budget) -> Vec<Change> {
    let mut changes = Vec::new();
    let displays = ["additionalPrinterColumns", "selectableFields", "deprecated", "deprecationWarning"];
    for key in displays.into_iter().filter(|key| !are_alike(old.setting(key, key), new.setting(key, key))) {
        let change = Change::of_crd(
            Effect::Same,
            new.pointer_to(key, key),
            format!("`{key}` changed, with no effect on resources"),
        );
        changes.push(Change { version: Some(new.name.to_owned()), old_at: old.pointer_to(key, key), ..change });
    }
    // With a webhook, a resource is taken to stay in its own version.
    let has_webhook = old.definition.has_webhook() || new.definition.has_webhook();
    let [old_storage, new_storage] = [old, new].map(|version| if has_webhook { version } else { version.storage() });
    let is_unchanged = |old: Version<'_>, new: Version<'_>| {
        old.definition.prunes() == new.definition.prunes() && old.written_schema() == new.written_schema()
    };
    let has_same_subresources = decode_alike("subresources", subresources(old), subresources(new));
    if has_same_subresources && is_unchanged(old, new) && is_unchanged(old_storage, new_storage) {
        return changes;
    }
    let demands = root_demands(old);
    let root = |version| Node::root(version, &demands, budget);
    let prover = |writes_status| Prover {
        old,
        new: Some(new),
        roots: Pair { old: root(old), new: Some(root(new)) },
        writes_status,
    };
    let main = prover(true);
    let mut walk = Walk::new(&main, new, (old_storage.name != old.name).then(|| root(old_storage)));
    walk.roots(&root(new));
    if old_storage.name != old.name || new_storage.name != new.name {
        walk.storage(&[root(old), root(new)], &[root(old_storage), root(new_storage)], new_storage.name);
    }
    changes.append(&mut walk.changes);
    if !has_same_subresources {
        let (own, at) = (changes.len(), |version: Version<'_>| version.pointer_to("subresources", "subresources"));
        changes.extend(status(&prover(false), new));
        changes.extend(scale(&main, new));
        changes[own..].iter_mut().for_each(|change| (change.old_at, change.new_at) = (at(old), at(new)));
    }
    changes
}

fn subresources(version: Version<'_>) -> &Value {
    version.setting("subresources", "subresources")
}

/// v1beta1 spells the path of a column with capitals.
fn are_alike(old: &Value, new: &Value) -> bool {
    let respelled = |value: &Value| match value.as_array() {
        Some(items) => items
            .iter()
            .map(|it| Value::from_iter(entries(it).map(|(key, it)| (key.to_lowercase(), it.clone()))))
            .collect(),
        None if *value == false => json!([]),
        None => value.as_null().map_or_else(|| value.clone(), |()| json!([])),
    };
    respelled(old) == respelled(new)
}

fn status(prover: &Prover<'_>, new: Version<'_>) -> Vec<Change> {
    let mut walk = Walk::new(prover, new, None);
    walk.trail = Trail(vec![Step::Field("status".to_owned())]);
    let trail = walk.trail.clone();
    let (effect, message) = match [prover.old, new].map(|version| version.subresource("status").is_some()) {
        [false, true] => {
            (Effect::Lossy, "the status subresource is new, so a status that is sent with the rest is dropped")
        }
        [true, false] => {
            (Effect::Different, "the status subresource is gone, so writes to it fail, and others set the status")
        }
        _ => return Vec::new(),
    };
    match (prover.roots.at(&trail.0[0]), new.schema().properties.get("status").and_then(|it| it.default.as_ref())) {
        (Some(Pair { new: Some(_), .. }), default) => {
            let effect = if default.is_some() { Effect::Different } else { effect };
            walk.claim(Claim::new(effect, &trail, Wish::Filled), "", message)
        }
        _ => walk.note(Effect::Same, "", "the status subresource has changed, but one edition keeps no status"),
    }
    walk.changes
}

fn scale(prover: &Prover<'_>, new: Version<'_>) -> Vec<Change> {
    let mut walk = Walk::new(prover, new, None);
    let [before, after] = [prover.old, new].map(|version| version.subresource("scale").unwrap_or(&Value::Null));
    if !before.is_null() && SCALE_PATHS.iter().any(|key| before.has(key) && before.text(key) != after.text(key)) {
        let message =
            "the scale subresource is gone or reads other fields; no resource shows what that does to autoscalers";
        walk.note(Effect::Unknown, "", message);
    }
    for (key, path) in
        SCALE_PATHS.iter().filter_map(|key| Some((key, after.text(key).filter(|&it| Some(it) != before.text(key))?)))
    {
        walk.trail = Trail(path.trim_start_matches('.').split('.').map(|name| Step::Field(name.to_owned())).collect());
        let wanted = match *key {
            "labelSelectorPath" => json!({"type": "string"}),
            _ => json!({"type": "integer", "minimum": 0, "maximum": i32::MAX}),
        };
        walk.demand_beside_schema(&wanted, "the scale subresource now reads the field");
    }
    walk.changes
}
