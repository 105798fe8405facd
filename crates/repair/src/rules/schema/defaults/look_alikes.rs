//! Versions whose schemas differ only in how a default spells the metadata of a resource.
//!
//! A server stores equal schemas once. It respells such metadata only after that, finds the schemas equal after all,
//! and refuses them for being stored twice.

use crdfix_interface::Effect::Same;
use crdfix_resource::defaults::respell_metadata;
use crdfix_schema::keywords::EMBEDDED;
use crdfix_schema::{Api, Crd, ReadFields, Step, children_mut, is_never_pruned, ptr};
use serde_json::Value;

use crate::rule::difference::difference;
use crate::rule::{Context, Faults};

pub(super) fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let has_resource_default = || {
        crd.roots().iter().any(|root| root.schema.has("default"))
            || (crd.any_schema(&|schema| schema.flag(EMBEDDED)) && crd.any_schema(&|schema| schema.has("default")))
    };
    if context.api != Api::V1 || crd.versions().len() < 2 || crd.versions_share("schema") || !has_resource_default() {
        return;
    }
    let mut respelled = crd.value.clone();
    for root in crd.roots() {
        root.pointer.resolve_mut(&mut respelled).into_iter().for_each(|schema| respell_defaults(schema, true));
    }
    if Crd::new(&respelled).versions_share("schema") {
        let problem = "the schemas of the versions differ only in metadata of a default that a server does not keep";
        let patch = difference(crd.value, &respelled, &ptr![]);
        faults.rejects(ptr!["spec", "versions"], problem).fix(Same, "wrote that metadata as a server does", patch);
    }
}

/// A server looks neither under a map nor into the `metadata` of a resource.
fn respell_defaults(schema: &mut Value, is_root: bool) {
    if let Some(mut default) = schema.field("default").cloned() {
        respell_metadata(schema, &mut default, is_root);
        schema["default"] = default;
    }
    let is_resource = is_root || schema.flag(EMBEDDED);
    children_mut(schema, |step, child| match step {
        Step::Property(name) if is_resource && is_never_pruned(name) => {}
        Step::Property(_) | Step::Items => respell_defaults(child, false),
        _ => {}
    });
}
