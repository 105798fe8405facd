//! One document, as text or as a value: finds its CRDs, hands each to the engine, and places what comes back.

mod allowance;
pub mod bystanders;
pub mod carriers;
mod cluster;
mod hidden_faults;
pub mod hosts;
pub mod names;
mod near_misses;
mod outline;
pub mod placeholders;
mod search;
mod task;
pub mod templates;
pub mod typed_lists;

use std::sync::Arc;

use crdfix_interface::Subject;
use crdfix_repair::Bulk;
use crdfix_schema::{Api, ReadFields, ptr};
use crdfix_yaml::limits;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

pub use allowance::{Allowance, Share};
pub use carriers::Carrier;
#[cfg(feature = "cli")]
pub use near_misses::may_hold_near_miss;
pub use near_misses::near_miss;
pub use outline::{Form, Outline};
pub use search::{Found, is_crd, is_list, no_object, search};
pub use task::Task;

use crate::{Error, Finding, ProblemKind, Severity};

// What references expand to must be readable again.
const _: () = assert!(crdfix_repair::limits::NESTING <= limits::NESTING);

/// What is doubtful about a CRD before any rule looks at it. After an error among these, it is left alone.
///
/// `doubts` finds those about how its keys are written. Of `value`, only the `apiVersion` is read.
pub fn examine<'a, Node: Outline<'a>>(
    crd: Node,
    value: &Value,
    doubts: impl FnOnce(Node) -> Vec<Finding>,
) -> Vec<Finding> {
    if let Some(error) = templates::templated_value(crd) {
        return vec![error];
    }
    if let Some(excess) = bulk_of(crd, 0).excess() {
        let problem = format!("the CRD has more than {excess}, the limit");
        return vec![placed(Finding::about_input(ProblemKind::PastLimit, Severity::Error, problem), crd, crd, &ptr![])];
    }
    let mut doubts = doubts(crd);
    if Api::of(value).is_none() && Carrier::of(crd).is_none() && !doubts.iter().any(Finding::is_error) {
        let problem = format!("the `apiVersion` of a CRD must be {} or {}", Api::V1.name(), Api::V1beta1.name());
        let (finding, at) = (Finding::about_input(ProblemKind::Input, Severity::Error, problem), ptr!["apiVersion"]);
        doubts.push(placed(finding, crd, crd.nearest(&at), &at));
    }
    doubts
}

/// The values and paths as they are written, with aliases followed. Texts are not counted, as no limit is on them.
fn bulk_of<'a>(node: impl Outline<'a>, path_bytes: usize) -> Bulk {
    let mut bulk = Bulk { values: 1, path_bytes, text_bytes: 0 };
    // The index of an element counts as one byte.
    node.entries().for_each(|(key, inner)| bulk += bulk_of(inner, path_bytes + "/".len() + key.len().max(1)));
    bulk
}

/// How findings name a CRD. `inherited_api` is that of its list.
pub fn subject_of(crd: &Value, inherited_api: Option<&str>) -> Arc<Subject> {
    Arc::new(Subject {
        api_version: shortened(inherited_api.or(crd.text("apiVersion")).unwrap_or(Api::V1.name())),
        name: shortened(crd["metadata"].text("name").unwrap_or("(unnamed)")),
        resource_kind: Carrier::of(crd).map(|carrier| carrier.kind().to_owned()),
        namespace: None,
        origin: hosts::origin(crd),
        source: hosts::source(crd),
    })
}

/// How findings name a custom resource.
pub fn subject_of_resource(resource: &Value) -> Arc<Subject> {
    let metadata = &resource["metadata"];
    Arc::new(Subject {
        api_version: shortened(resource.text("apiVersion").unwrap_or_default()),
        resource_kind: resource.text("kind").map(shortened),
        namespace: metadata.text("namespace").map(shortened),
        name: shortened(metadata.text("name").or(metadata.text("generateName")).unwrap_or("(unnamed)")),
        origin: hosts::origin(resource),
        source: hosts::source(resource),
    })
}

/// The group and the kind of an object.
pub type GroupKind<'a> = (&'a str, &'a str);

pub fn group_in(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

pub fn kind_of<'a>(object: impl Outline<'a>) -> Option<GroupKind<'a>> {
    object.string("apiVersion").map(group_in).zip(object.string("kind"))
}

pub fn kind_defined_by(crd: &Value) -> Option<GroupKind<'_>> {
    crd["spec"].text("group").zip(crd["spec"]["names"].text("kind"))
}

/// A key for a map that outlives its input.
pub fn owned((group, kind): GroupKind<'_>) -> (String, String) {
    (group.to_owned(), kind.to_owned())
}

pub fn key_too_long() -> Finding {
    let problem = format!("this key is longer than {} bytes, the limit", limits::KEY_BYTES);
    Finding::about_input(ProblemKind::PastLimit, Severity::Error, problem)
}

pub fn placed<'a, Node: Outline<'a>>(mut finding: Finding, crd: Node, node: Node, pointer: &Pointer) -> Finding {
    (finding.path, finding.details.span) = (crd.path_to(node, pointer), node.span());
    finding
}

/// A name or a path that each result repeats, cut to far more than real ones have.
pub fn shortened(name: &str) -> String {
    crdfix_interface::shortened(name, 1024)
}

pub fn fail_on_errors(findings: &[Finding]) -> Result<(), Error> {
    let errors: Vec<_> = findings.iter().filter(|finding| finding.is_error()).cloned().collect();
    match errors.iter().any(Finding::is_about_input) {
        true => Err(Error::Input(errors)),
        false if errors.is_empty() => Ok(()),
        false => Err(Error::Unrepairable(errors)),
    }
}
