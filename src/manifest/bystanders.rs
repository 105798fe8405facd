//! Warns of the custom resources in the input that the repair of their CRD harms.

use std::collections::HashMap;
use std::sync::Arc;

use crdfix_compare::Editions;
use crdfix_repair::target_of;
use serde_json::Value;

use super::{Outline, Task, kind_defined_by, kind_of, owned, subject_of_resource};
use crate::{Fate, Finding, Harm, Severity};

pub const HARMED: &str = "resource-harmed";

/// By group and kind, each CRD before and after its repair.
#[derive(Default)]
pub struct Repairs(HashMap<(String, String), Editions>);

impl Repairs {
    pub fn add(&mut self, before: Value, after: Value, task: &Task) {
        let (kind, target) = (kind_defined_by(&after).map(owned), target_of(&after, task.options.target));
        self.0.extend(kind.map(|kind| (kind, Editions::new(Some(Arc::new(before)), Some(Arc::new(after)), target))));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn warning<'a>(&self, resource: impl Outline<'a>, value: impl FnOnce() -> Value) -> Option<Finding> {
        let (editions, value) = (self.0.get(&owned(kind_of(resource)?))?, value());
        let Fate::Harmed(harm) = editions.fate_of_manifest(&value) else { return None };
        let finding = finding(Severity::Warning, "after the repair of its CRD, the resource", &harm, resource, &value);
        Some(finding.with_remedy("change the resource, or pass it to --resources for a repair that spares it"))
    }
}

/// `opening` is the start of a sentence about the resource.
pub fn finding<'a>(
    severity: Severity,
    opening: &str,
    harm: &Harm,
    node: impl Outline<'a>,
    resource: &Value,
) -> Finding {
    let mut finding = Finding::about_resource(HARMED, severity, format!("{opening} {}", harm.message));
    (finding.path, finding.details.span) = (harm.field.clone(), node.nearest(&harm.pointer).span());
    finding.details.subject = Some(subject_of_resource(resource));
    finding
}
