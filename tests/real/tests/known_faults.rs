//! Each known fault still happens. Once crdfix is mended, this fails until the fault's excuse is deleted.

use std::collections::BTreeSet;

use crdfix_real::failures::Failures;
use crdfix_real::meaning::{self, FaultCase, Tally};
use crdfix_real::server::Server;
use crdfix_real::{crdfix, parallel};

#[test]
fn each_known_fault_shows_on_its_case() {
    let cases = FaultCase::all();
    let baselines = meaning::baselines(&Vec::from_iter(cases.iter().map(|case| case.subject.clone())));
    assert_eq!(baselines.len(), cases.len(), "each original is accepted");
    let releases = Vec::from_iter(BTreeSet::from_iter(cases.iter().map(|case| case.release)));
    Failures::collect(|failures| {
        parallel::map(&releases, |&release| {
            let own: Vec<_> = cases.iter().filter(|case| case.release == release).collect();
            let is_own = |label: &String| own.iter().any(|case| case.subject.sample.label == *label);
            let baselines: Vec<_> =
                baselines.iter().filter(|baseline| is_own(&baseline.subject.sample.label)).collect();
            let tally = Tally::default();
            meaning::compare(Server::start(release), &baselines, &crdfix::options_for(release), &tally, failures);
            for case in own.iter().filter(|case| !tally.has_known_fault(&case.name, &case.subject.sample.label)) {
                failures.add(
                    &case.subject.sample.label,
                    "no longer shows its fault; delete it here and in known_faults.rs",
                );
            }
        });
    });
}
