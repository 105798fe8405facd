//! Why a change may stand.

use super::change::Comparison;
use super::findings::Finding;
use super::{known_faults, quirks};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    /// As `RULE:EFFECT`.
    Finding(String),
    Quirk(&'static str),
    KnownFault(&'static str),
}

/// For each change of the resource's fate, its excuse or else its description.
pub fn for_each_change(comparison: &Comparison, findings: &[Finding]) -> Vec<Result<Excuse, String>> {
    let excuse = |(change, places): (_, Vec<Vec<_>>)| {
        let finding = || findings.iter().find(|one| places.iter().any(|at| one.declares(comparison, change, at)));
        let quirk = || quirks::ALL.iter().find(|one| places.iter().any(|at| one.explains(comparison, change, at)));
        let fault = || {
            known_faults::ALL.iter().find(|one| places.iter().any(|at| (one.shows)(comparison, change, at, findings)))
        };
        (finding().map(|finding| Excuse::Finding(format!("{}:{}", finding.rule, finding.effect))))
            .or_else(|| quirk().map(|quirk| Excuse::Quirk(quirk.name)))
            .or_else(|| fault().map(|fault| Excuse::KnownFault(fault.name)))
            .ok_or_else(|| change.describe(places.first().map_or(&[], Vec::as_slice)))
    };
    comparison.changes().into_iter().map(excuse).collect()
}
