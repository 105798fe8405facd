//! One document, as text or as a value: finds its CRDs, hands each to the engine, and places what comes back.

mod hosts;
mod outline;
mod search;
pub mod templates;

use std::collections::HashSet;
use std::sync::Arc;

use crdfix_interface::Subject;
use crdfix_repair::{Edit, Repairer};
use crdfix_schema::{Api, ReadFields, ptr};
use crdfix_yaml::limits;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

pub use outline::{Form, Outline};
pub use search::{is_crd, is_list, no_object, search};

use crate::{Error, Finding, Options, ProblemKind, Severity};

// What references expand to must be readable again.
const _: () = assert!(crdfix_repair::limits::NESTING <= limits::NESTING);

/// What is doubtful about a CRD before any rule looks at it. After an error among these, it is left alone.
///
/// `doubts` are those about how its keys are written.
pub fn examine<'a>(crd: impl Outline<'a>, value: &Value, mut doubts: Vec<Finding>) -> Vec<Finding> {
    if let Some(error) = templates::templated_value(crd) {
        return vec![error];
    }
    if Api::of(value).is_none() && !doubts.iter().any(Finding::is_error) {
        let problem = format!("the `apiVersion` of a CRD must be {} or {}", Api::V1.name(), Api::V1beta1.name());
        let (finding, at) = (Finding::about_input(ProblemKind::Input, Severity::Error, problem), ptr!["apiVersion"]);
        doubts.push(placed(finding, crd, crd.nearest(&at), &at));
    }
    doubts
}

pub fn key_too_long() -> Finding {
    let problem = format!("this key is longer than {} bytes, the limit", limits::KEY_BYTES);
    Finding::about_input(ProblemKind::PastLimit, Severity::Error, problem)
}

fn placed<'a, Node: Outline<'a>>(mut finding: Finding, crd: Node, node: Node, pointer: &Pointer) -> Finding {
    (finding.path, finding.details.span) = (crd.path_to(node, pointer), node.span());
    finding
}

/// Repairs `value`, which starts as a copy of `crd`. Returns the findings, and the edits that do the same to the input.
pub fn repair<'a>(
    crd: impl Outline<'a>,
    value: &mut Value,
    doubts: Vec<Finding>,
    options: &Options,
) -> (Vec<Finding>, Vec<Edit>) {
    let subject = Arc::new(Subject {
        api_version: value.text("apiVersion").unwrap_or(Api::V1.name()).to_owned(),
        name: value["metadata"].text("name").unwrap_or("(unnamed)").to_owned(),
        origin: hosts::origin(value),
    });
    let (mut findings, mut edits) = (examine(crd, value, doubts), Vec::new());
    if !findings.iter().any(Finding::is_error) {
        let report = Repairer::new(options, &crd).repair(value);
        // What the user wrote once is reported once, however often it was copied or aliased. Equal texts are one `Arc`.
        let mut seen = HashSet::with_capacity(report.findings.len());
        findings.reserve(report.findings.len());
        for (pointer, finding) in report.findings {
            let node = crd.nearest(&pointer);
            if seen.insert((node.identity(), finding.effect, Arc::as_ptr(&finding.details.problem).addr())) {
                findings.push(placed(finding, crd, node, &pointer));
            }
        }
        edits = report.edits;
    }
    if !edits.is_empty() {
        edits.extend(hosts::detach_if_reshaped(crd, value));
    }
    findings.iter_mut().for_each(|finding| finding.details.subject = Some(subject.clone()));
    (findings, edits)
}

pub fn fail_on_errors(findings: &[Finding]) -> Result<(), Error> {
    let errors: Vec<_> = findings.iter().filter(|finding| finding.is_error()).cloned().collect();
    match errors.iter().any(Finding::is_about_input) {
        true => Err(Error::Input(errors)),
        false if errors.is_empty() => Ok(()),
        false => Err(Error::Unrepairable(errors)),
    }
}
