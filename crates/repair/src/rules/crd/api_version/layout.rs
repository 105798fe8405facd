//! Moves fields to where the apiVersion of the output has them, one step a call.

use crdfix_interface::Effect::{Same, Stricter};
use crdfix_schema::{Api, ChildPointer, Crd, ReadFields, SHARED_FIELDS, ptr};
use json_patch::PatchOperation;
use serde_json::json;

use crate::rule::patch::{hand_down, relocate, remove, set};
use crate::rule::{Context, Faults};

type Patch = Vec<PatchOperation>;

const OTHER_LAYOUT: &str = "the CRD still has the layout of the other apiVersion";

pub(super) fn rearrange(crd: Crd, context: &Context, faults: &mut Faults) {
    if !crd.spec.is_object() {
        return;
    }
    let is_converted = context.source_api != context.api;
    let steps: &[fn(Crd) -> Patch] = match context.api {
        Api::V1 => &[list_versions, share_out, nest_webhook],
        Api::V1beta1 => &[flatten_webhook],
    };
    match steps.iter().map(|step| step(crd)).find(|patch| !patch.is_empty()) {
        Some(patch) if is_converted => faults.step(ptr!["spec"], OTHER_LAYOUT, patch),
        Some(patch) => {
            let problem =
                format!("the CRD is labelled {}, but has the layout of the other apiVersion", context.api.name());
            // If the server took the CRD, it did so without these fields.
            let effect = if context.api == Api::V1 && context.source_prunes && crd.spec.has("subresources") {
                Stricter
            } else {
                Same
            };
            faults.drops(ptr!["spec"], problem).fix(effect, "moved the fields to their places", patch);
        }
        None if is_converted => faults.step(ptr!["spec"], OTHER_LAYOUT, finish_conversion(crd, context.api)),
        None => {}
    }
}

fn list_versions(crd: Crd) -> Patch {
    let (old, first) = (ptr!["spec", "version"], ptr!["spec", "versions", 0usize]);
    match crd.spec.text("version") {
        Some(_) if crd.versions().is_empty() => vec![
            set(ptr!["spec", "versions"], json!([{}])),
            relocate(old, first.at("name")),
            set(first.at("served"), true),
            set(first.at("storage"), true),
        ],
        Some(name) if crd.versions().iter().any(|version| version["name"] == name) => vec![remove(old)],
        _ => Vec::new(),
    }
}

/// Gives each version that has none of its own the top-level schema, subresources and columns.
fn share_out(crd: Crd) -> Patch {
    let mut patch = Vec::new();
    for (top, own) in SHARED_FIELDS.into_iter().filter(|(top, _)| crd.spec.has(top) && !crd.versions().is_empty()) {
        patch.extend(hand_down(crd, top, own));
    }
    patch
}

fn nest_webhook(crd: Crd) -> Patch {
    let (conversion, at) = (&crd.spec["conversion"], ptr!["spec", "conversion"]);
    let moves = [("webhookClientConfig", "clientConfig"), ("conversionReviewVersions", "conversionReviewVersions")];
    let moves = moves.into_iter().filter(|(old, new)| conversion.has(old) && !conversion["webhook"].has(new));
    let mut patch: Patch = moves.map(|(old, new)| relocate(at.at(old), at.at("webhook").at(new))).collect();
    if conversion.has("webhookClientConfig")
        && !patch.is_empty()
        && !conversion.has_nonzero("conversionReviewVersions")
        && !conversion.has("webhook")
    {
        patch.push(set(at.at("webhook").at("conversionReviewVersions"), json!(["v1beta1"])));
    }
    if !patch.is_empty() && conversion.schema("webhook").is_none() {
        patch.insert(0, set(at.at("webhook"), json!({})));
    }
    patch
}

fn flatten_webhook(crd: Crd) -> Patch {
    let (conversion, at) = (&crd.spec["conversion"], ptr!["spec", "conversion"]);
    let moves = [("clientConfig", "webhookClientConfig"), ("conversionReviewVersions", "conversionReviewVersions")];
    let moves = moves.into_iter().filter(|(old, new)| conversion["webhook"].has(old) && !conversion.has(new));
    let mut patch: Patch = moves.map(|(old, new)| relocate(at.at("webhook").at(old), at.at(new))).collect();
    if !patch.is_empty() {
        patch.push(remove(at.at("webhook")));
    }
    patch
}

/// Respells the paths of columns, and writes out what only one apiVersion has or defaults.
fn finish_conversion(crd: Crd, api: Api) -> Patch {
    let (old, new) = if api == Api::V1 { ("JSONPath", "jsonPath") } else { ("jsonPath", "JSONPath") };
    let mut patch = Vec::new();
    for (at, holder) in crd.holders() {
        let columns = holder.list("additionalPrinterColumns").iter().enumerate();
        for (index, _) in columns.filter(|(_, column)| column.has(old) && !column.has(new)) {
            let column = at.at("additionalPrinterColumns").at(index);
            patch.push(relocate(column.at(old), column.at(new)));
        }
    }
    match (api, crd.versions().first().and_then(|version| version.text("name"))) {
        (Api::V1, _) if !crd.spec.has_nonzero("scope") => patch.push(set(ptr!["spec", "scope"], "Namespaced")),
        (Api::V1beta1, Some(name)) if !crd.spec.has("version") => patch.push(set(ptr!["spec", "version"], name)),
        _ => {}
    }
    patch
}
