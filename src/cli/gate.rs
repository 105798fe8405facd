//! Decides what each finding means for a run: `--strict`, `--baseline`, and the repairs that fail a check.

use std::path::Path;

use anyhow::Result;
use crdfix_interface::Standing;

use super::baseline::Baseline;
use crate::{Finding, ProblemKind, Severity};

/// What a repair that is found means for the run.
#[derive(Clone, Copy, PartialEq)]
pub enum Repairs {
    /// It is made, so the baseline has no say in it, nor in a fault that has none.
    AreMade,
    Fail,
}

#[derive(Default)]
pub struct Gate {
    is_strict: bool,
    baseline: Option<Baseline>,
    unchecked: usize,
    excused: usize,
}

impl Gate {
    pub fn new(is_strict: bool, baseline: Option<&Path>) -> Result<Gate> {
        Ok(Gate { is_strict, baseline: baseline.map(Baseline::read).transpose()?, ..Gate::default() })
    }

    /// Gives each finding of one input its standing.
    pub fn weigh(&mut self, path: Option<&str>, findings: &mut [Finding], repairs: Repairs) {
        for finding in findings {
            let is_unreadable = finding.is_error() && finding.is_about_input();
            let is_fault = finding.kind == ProblemKind::Crd && (finding.is_error() || finding.effect.is_some());
            let is_known = self.baseline.as_mut().is_some_and(|baseline| baseline.has(finding, path));
            if is_known && !is_unreadable && !(is_fault && repairs == Repairs::AreMade) {
                (finding.severity, finding.details.standing) = (Severity::Info, Standing::Excused(finding.severity));
                self.excused += 1;
                continue;
            }
            self.unchecked += usize::from(finding.details.is_unchecked);
            if (self.is_strict && finding.details.is_unchecked)
                || (repairs == Repairs::Fail && finding.effect.is_some())
            {
                finding.details.standing = Standing::Failing;
            }
        }
    }

    /// What is left to say once all findings are weighed. `missing` is what was looked for in vain, if so.
    pub fn last_words(&mut self, missing: Option<&str>) -> Vec<Finding> {
        let nothing =
            |noun| Finding::about_options(Severity::Warning, format!("no {noun} was found to check")).unchecked();
        let mut findings = Vec::from_iter(missing.map(nothing));
        self.weigh(None, &mut findings, Repairs::AreMade);
        findings.extend(self.baseline.iter().flat_map(Baseline::stale_entries));
        findings
    }

    pub fn is_too_lax(&self) -> bool {
        self.is_strict && self.unchecked > 0
    }

    /// The end of a summary.
    pub fn summary(&self) -> String {
        let strictness = if self.is_strict { ", which --strict does not allow" } else { "" };
        let unchecked = (self.unchecked > 0).then(|| format!("; {} unchecked{strictness}", self.unchecked));
        let excused = self.baseline.as_ref().map(|_| format!("; {} in the baseline", self.excused));
        unchecked.into_iter().chain(excused).collect()
    }
}
