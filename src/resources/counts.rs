//! What became of the resources of a run, in numbers.

use std::ops::AddAssign;

use crate::Verdict;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub accepted: usize,
    pub trimmed: usize,
    pub rejected: usize,
    pub unknown: usize,
    /// Those of the above that had a namesake among the old resources.
    pub updates: usize,
    pub built_in: usize,
    /// What a host keeps from the cluster.
    pub local: usize,
    /// Files of a folder in which a template was skipped.
    pub templates: usize,
    /// Symlinks in a folder that were not followed.
    pub symlinks: usize,
}

impl Counts {
    pub fn has_verdicts(&self) -> bool {
        self.accepted + self.trimmed + self.rejected > 0
    }

    pub(super) fn of(&mut self, verdict: Verdict) -> &mut usize {
        match verdict {
            Verdict::Accepted => &mut self.accepted,
            Verdict::Trimmed => &mut self.trimmed,
            Verdict::Rejected => &mut self.rejected,
            Verdict::Unknown => &mut self.unknown,
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Counts) {
        self.accepted += more.accepted;
        self.trimmed += more.trimmed;
        self.rejected += more.rejected;
        self.unknown += more.unknown;
        self.updates += more.updates;
        self.built_in += more.built_in;
        self.local += more.local;
        self.templates += more.templates;
        self.symlinks += more.symlinks;
    }
}
