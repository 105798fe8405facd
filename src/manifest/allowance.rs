//! Bounds what a run holds until its end. Aliases, references and versions let a small document yield much, and each
//! may stay within its own limits while a thousand of them fill the memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Finding, ProblemKind, Severity};

/// How many times its own size a document may yield in text and findings before it draws on the reserve.
const OWN_SHARE: usize = 6;
/// Bytes for all that the documents of a run yield beyond their own shares.
const RESERVE: usize = 256 << 20;

/// Whether it runs out depends only on a sum, and so not on the order in which threads draw on it.
#[derive(Default)]
pub struct Allowance {
    drawn: AtomicUsize,
}

/// The account of one document.
pub struct Share<'a> {
    allowance: &'a Allowance,
    left: usize,
}

impl Allowance {
    pub fn share(&self, document_bytes: usize) -> Share<'_> {
        Share { allowance: self, left: document_bytes.saturating_mul(OWN_SHARE) }
    }

    /// Once it has run out, work is skipped, and this error must replace all that has been done.
    pub fn error(&self) -> Option<Finding> {
        (self.drawn.load(Ordering::Relaxed) > RESERVE).then(|| {
            let problem = format!(
                "the output and the findings take more than {OWN_SHARE} times the input and {} MiB, the limit",
                RESERVE >> 20
            );
            Finding::about_input(ProblemKind::PastLimit, Severity::Error, problem)
                .with_remedy("pass fewer CRDs at a time")
        })
    }
}

impl Share<'_> {
    pub fn spend(&mut self, bytes: usize) {
        let beyond = bytes.saturating_sub(self.left);
        self.left -= bytes - beyond;
        if beyond > 0 {
            self.allowance.drawn.fetch_add(beyond, Ordering::Relaxed);
        }
    }

    pub fn spend_on(&mut self, findings: &[Finding]) {
        // A list of them is held twice while it grows.
        let bytes =
            |finding: &Finding| 2 * size_of::<Finding>() + finding.path.capacity() + finding.details.problem.len();
        self.spend(findings.iter().map(bytes).sum());
    }
}
