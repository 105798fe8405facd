//! What working on a document, or on a whole input, comes to.

use super::Edits;
use crate::Finding;
use crate::manifest::names::Names;

#[derive(Default)]
pub struct Outcome {
    pub edits: Edits,
    pub findings: Vec<Finding>,
    /// Objects with a `kind`, CRDs among them.
    pub resources: usize,
    pub crds: usize,
    pub changed_crds: usize,
    /// Documents without a CRD that kubectl could not have read.
    pub respelled_others: usize,
    /// CRDs with neither a group nor a plural, as kustomize patches are.
    pub fragments: usize,
    pub names: Vec<Names>,
}

impl Outcome {
    pub fn of(finding: Finding) -> Outcome {
        Outcome { findings: vec![finding], ..Outcome::default() }
    }

    #[cfg(feature = "cli")]
    pub fn has_repairs(&self) -> bool {
        self.changed_crds + self.respelled_others > 0
    }

    /// Adds the outcome of a later part of the same input.
    pub fn absorb(&mut self, mut later: Outcome) {
        self.edits.absorb(later.edits);
        self.findings.append(&mut later.findings);
        self.resources += later.resources;
        self.crds += later.crds;
        self.changed_crds += later.changed_crds;
        self.respelled_others += later.respelled_others;
        self.fragments += later.fragments;
        self.names.append(&mut later.names);
    }
}
