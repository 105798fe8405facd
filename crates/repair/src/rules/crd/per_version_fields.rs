use crdfix_interface::Effect::{Looser, Lossy, Same};
use crdfix_release::Capability::PerVersionFields;
use crdfix_schema::keywords::{ADDITIONAL, ANNOTATIONS};
use crdfix_schema::{Api, Crd, ReadFields, SHARED_FIELDS, decode_alike, entries, ptr};
use json_patch::PatchOperation;
use serde_json::{Value, json};

use crate::rule::difference::difference;
use crate::rule::patch::{hand_down, relocate, remove};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "per-version-fields",
    summary: "Puts the schema, subresources and columns of v1beta1 at the top or in the versions",
    releases: "v1beta1; per-version fields exist from 1.15",
    errors: &[
        "per-version schemas may not all be set to identical values",
        "top-level and per-version schemas are mutually exclusive",
    ],
    details: "In v1beta1 each of the three stands at the top or in the versions, never both, and only at the top if all \
        versions agree. Before 1.15 a server drops them from versions and ends up with no schema at all. There, \
        differing schemas become one that keeps the checks they share, and the status subresource stays if any version \
        has it.",
    example: Example::crd(
        "--target 1.15",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  versions:\n  - name: v1\n    served: true\n    storage: true\n    subresources: {status: {}}\n",
    ),
    checks: &[Check::Crd(Phase::Layout, place), Check::Crd(Phase::AcrossVersions, unite)],
};

fn has_own(version: &Value, own: &str) -> bool {
    version.has_nonzero(own) || version.schema(own).is_some()
}

/// Moves one version's value to the top, and removes the others.
fn hoist(crd: Crd, chosen: Option<usize>, top: &str, own: &str) -> Vec<PatchOperation> {
    let holders = crd.versions().iter().enumerate().filter(|(_, version)| version.get(own).is_some());
    let step = |(index, _)| {
        let at = ptr!["spec", "versions", index, own];
        if chosen == Some(index) { relocate(at, ptr!["spec", top]) } else { remove(at) }
    };
    holders.map(step).collect()
}

fn place(crd: Crd, context: &Context, faults: &mut Faults) {
    let versions = crd.versions();
    for (top, own) in SHARED_FIELDS.into_iter().filter(|_| context.api == Api::V1beta1) {
        let Some(first) = versions.iter().position(|version| has_own(version, own)) else { continue };
        if has_own(crd.spec, top) {
            let fault = faults.rejects(ptr!["spec", top], format!("`{own}` stands both at the top and in a version"));
            fault.fix(Same, "gave the top-level value to the versions that had none", hand_down(crd, top, own));
        } else if crd.versions_share(own) {
            let patch = hoist(crd, Some(first), top, own);
            let problem = format!("`{own}` is the same in every version");
            match context.source_api {
                Api::V1 => faults.step(ptr!["spec", "versions", first, own], &problem, patch),
                Api::V1beta1 => faults.rejects(ptr!["spec", "versions", first, own], problem).fix(
                    Same,
                    "moved it to the top",
                    patch,
                ),
            }
        }
    }
}

fn unite(crd: Crd, context: &Context, faults: &mut Faults) {
    if context.api != Api::V1beta1 || context.target.all(PerVersionFields) {
        return;
    }
    let storage = crd.storage_index();
    let served =
        crd.versions().iter().enumerate().filter(|(index, version)| *index != storage && version.flag("served"));
    let used: Vec<_> =
        crd.versions().get(storage).map(|version| (storage, version)).into_iter().chain(served).collect();
    for (top, own) in SHARED_FIELDS {
        let Some(first) = crd.versions().iter().position(|version| version.get(own).is_some()) else { continue };
        let values = || used.iter().map(|(_, version)| &version[own]);
        let with_status = used.iter().find(|(_, version)| own == "subresources" && version[own].has("status"));
        let chosen =
            with_status.or_else(|| used.iter().find(|(_, version)| has_own(version, own))).map(|(index, _)| *index);
        let kept = chosen.map_or(&Value::Null, |index| &crd.versions()[index][own]);
        let mut patch = hoist(crd, chosen, top, own);
        let (effect, action) = match own {
            _ if values().all(|value| decode_alike(own, value, kept)) => (Same, "moved it to the top"),
            "schema" => {
                let common = values().fold(kept["openAPIV3Schema"].clone(), |common, other| {
                    shared_checks(&common, &other["openAPIV3Schema"])
                });
                patch.extend(difference(kept, &json!({"openAPIV3Schema": common}), &ptr!["spec", top]));
                (Looser, "wrote one schema with the checks that all served versions share")
            }
            "subresources" if with_status.is_some() && values().any(|value| !value.has("status")) => {
                (Lossy, "gave every version the status subresource, so that `status` is ignored on create and update")
            }
            "subresources" => (Looser, "gave every version those of one"),
            _ => (Same, "gave every version those of one"),
        };
        let fault =
            faults.drops(ptr!["spec", "versions", first, own], format!("a version cannot have its own `{own}` yet"));
        fault.on(context.target.part(PerVersionFields, false)).fix(effect, action, patch);
    }
}

/// A schema that accepts whatever either of the two accepts.
fn shared_checks(first: &Value, second: &Value) -> Value {
    let mut shared = json!({});
    for (key, ours) in entries(first) {
        let theirs = &second[key];
        shared[key] = match (key.as_str(), ours, theirs) {
            // The format goes with the type, as in `drop_type`.
            ("format", ..) if first["type"] != second["type"] => continue,
            _ if ours == theirs || ANNOTATIONS.contains(&key.as_str()) => ours.clone(),
            ("items" | ADDITIONAL, Value::Object(_), Value::Object(_)) => shared_checks(ours, theirs),
            ("properties", Value::Object(ours), Value::Object(theirs)) => Value::Object(
                ours.iter()
                    .filter_map(|(name, ours)| Some((name.clone(), shared_checks(ours, theirs.get(name)?))))
                    .collect(),
            ),
            ("required" | "enum", Value::Array(ours), Value::Array(theirs)) => {
                let (smaller, larger) = if key == "enum" { (theirs, ours) } else { (ours, theirs) };
                let known: std::collections::HashSet<_> = larger.iter().collect();
                let chosen = smaller.iter().filter(|member| known.contains(member) == (key == "required"));
                larger.iter().filter(|_| key == "enum").chain(chosen).cloned().collect()
            }
            _ => continue,
        };
    }
    if first.flag("nullable") || second.flag("nullable") {
        shared["nullable"] = true.into();
    }
    shared
        .as_object_mut()
        .into_iter()
        .for_each(|map| map.retain(|key, value| key != "required" || value != &json!([])));
    shared
}
