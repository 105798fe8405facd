//! What a repair leaves unchecked beside its CRDs.

use std::collections::{BTreeSet, HashSet};

use super::{Done, Job};
use crate::manifest::{Task, shortened};
use crate::report::count;
use crate::resources::unvalidated;
use crate::{Finding, Severity};

fn kinds_in(done: &[Done]) -> HashSet<(&str, &str)> {
    done.iter().flat_map(|done| &done.outcome.names).map(|names| (&*names.group, &*names.kinds[0])).collect()
}

impl Job {
    pub(super) fn warn_of_unvalidated(&self, done: &mut [Done]) {
        let kinds = kinds_in(done);
        let groups = kinds.iter().map(|(group, _)| *group).collect();
        // A text of nothing but CRDs is not read again.
        let may_have_resources = |done: &&Done| done.outcome.crds == 0 || done.outcome.resources > done.outcome.crds;
        let warning = |done| unvalidated::warning(&Some(done).filter(may_have_resources)?.text, &kinds, &groups);
        for (warning, done) in Vec::from_iter(done.iter().map(warning)).into_iter().zip(done) {
            done.outcome.findings.extend(warning);
        }
    }

    /// `done` has met no error.
    pub(super) fn gaps(&self, done: &[Done], task: &Task) -> Vec<Finding> {
        let mut gaps = Vec::new();
        for (flag, rules) in [("--skip", &task.options.skip), ("--only", &task.options.only)] {
            let remark =
                Finding::about_options(Severity::Info, format!("`{flag} {}` turns rules off", rules.join(",")));
            gaps.extend((task.is_gate && !rules.is_empty()).then(|| remark.unchecked()));
        }
        let kinds = kinds_in(done);
        let strays = Vec::from_iter(
            task.stored_kinds().filter(|((group, kind), _)| !kinds.contains(&(group.as_str(), kind.as_str()))),
        );
        if let total @ 1.. = strays.iter().map(|(_, number)| number).sum() {
            let names = Vec::from_iter(BTreeSet::from_iter(
                strays.iter().map(|((group, kind), _)| format!("{kind} of {group}")),
            ));
            let problem = format!("the input has no CRD for {}: {}", count(total, "stored resource"), names.join(", "));
            gaps.push(Finding::about_options(Severity::Warning, shortened(&problem)).unchecked());
        }
        gaps
    }
}
