//! On generated CRDs and mutants of real ones, crdfix agrees with Kubernetes' own code and with real servers.

use crdfix_real::differential::{Agreement, Judge, Tally, compare};
use crdfix_real::generate::crds;
use crdfix_real::release::Release;
use crdfix_real::{corpus, parallel, settings};
use rand::seq::IndexedRandom;

/// One CRD in so many is a mutant.
const MUTANT_EVERY: usize = 8;

#[test]
fn verdicts_and_repairs_hold_before_each_judge() {
    let real = corpus::sample_of_crds(100);
    let mut releases = Release::taking_empty_strings(&[37, 36, 34, 21]);
    releases.retain(|release| release.has_dry_run());
    let faulty = parallel::map(&releases, |&release| {
        let is_fast = release.oracle_modules().is_some();
        let usual = if is_fast { settings::by_length(5000, 500_000) } else { settings::by_length(300, 10_000) };
        let count = settings::count().unwrap_or(usual);
        let (mut judge, mut tally) = (Judge::start(release), Tally::default());
        let mut rng = settings::rng(&format!("whole CRDs on {release}"));
        let mut compared = 0;
        while compared < count {
            let crd = match real.choose(&mut rng).filter(|_| compared % MUTANT_EVERY == 0) {
                Some(real) => crds::mutant_of(real, &mut rng),
                None => crds::from_grammar(release, &mut rng),
            };
            if judge.can_judge(&crd) {
                tally.add(&crd, |crd| compare(crd, &mut judge));
                compared += 1;
            }
        }
        eprintln!("{release}, seed {}: {tally}", settings::seed());
        for outcome in [Agreement::LeftAlone, Agreement::Repaired, Agreement::Declined] {
            assert!(tally.count(outcome) > count / 25, "too few CRDs end as {outcome:?} for the test to mean much");
        }
        (!tally.is_clean()).then_some(release)
    });
    assert_eq!(Vec::from_iter(faulty.into_iter().flatten()), [], "crdfix disagrees with these releases");
}
