//! crdfix does to custom resources what Kubernetes' own code and real servers do.

use crdfix_real::differential::Tally;
use crdfix_real::differential::resources::{self, Agreement, OracleTrial};
use crdfix_real::failures::Failures;
use crdfix_real::generate::crds::writes::{self, Scenario};
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Submission, Workload};
use crdfix_real::{corpus, crd, parallel, sample, settings};
use serde_json::json;

const WRITES_PER_CRD: usize = 20;
/// A server writes its whole OpenAPI document anew for each CRD.
const CRDS_PER_SERVER: usize = 25;

#[test]
fn generated_writes_fare_as_with_the_oracle() {
    let (real, count) = (corpus::sample_of_crds(40), settings::count().unwrap_or(settings::by_length(15_000, 500_000)));
    // The oracle of 1.35 has the range checks of 1.36.
    let mut releases = Release::by_default(&[37, 36]);
    releases.retain(|&release| release.oracle_modules() == Some(release));
    let faulty = parallel::map(&releases, |&release| {
        let (mut trial, mut tally, mut updates) = (OracleTrial::start(release), Tally::default(), 0);
        let mut rng = settings::rng(&format!("writes on {release}"));
        for _ in 0..count / WRITES_PER_CRD {
            let Scenario { crd, submissions } = writes::scenario(release, &real, WRITES_PER_CRD, &mut rng);
            for Submission { previous, resource } in submissions {
                let mut case = json!({"crd": crd, "resource": resource});
                if let Some(old) = previous {
                    (case["oldResource"], updates) = (old, updates + 1);
                }
                tally.add(&case, |case| trial.compare(case));
            }
        }
        eprintln!("{release}, seed {}, {updates} updates: {tally}", settings::seed());
        for outcome in [Agreement::Accepted, Agreement::Trimmed, Agreement::Rejected] {
            assert!(tally.count(outcome) > count / 50, "too few writes end as {outcome:?} for the test to mean much");
        }
        assert!(tally.count(Agreement::Unsteady) < count / 100, "too many writes go unjudged");
        (!tally.is_clean()).then_some(release)
    });
    assert_eq!(Vec::from_iter(faulty.into_iter().flatten()), [], "crdfix disagrees with these releases");
}

#[test]
fn real_resources_their_mutants_and_generated_ones_fare_as_on_a_server() {
    let real = settings::sample_of(&corpus::crds_with_resources(), 13, "CRDs with resources");
    let real_crds = Vec::from_iter(real.iter().map(|(crd, _)| crd.clone()));
    // 1.9 takes a CRD with a malformed pattern, and dies of its first resource. tests/recorded has its answers.
    // The oracle of 1.35 has the range checks of 1.36.
    let mut releases = Release::taking_empty_strings(&[15, 21, 29, 34]);
    releases.retain(|release| release.has_dry_run() && release.0 != 35);
    Failures::collect(|failures| {
        parallel::map(&releases, |&release| {
            let mut rng = settings::rng(&format!("real writes on {release}"));
            let mut scenarios = Vec::new();
            for (crd, resources) in &real {
                let taken = writes::taken_by(release, crd::without_descriptions(crd));
                let taken = failures.check(crd::name(crd), taken.ok_or(format!("cannot be repaired for {release}")));
                scenarios.extend(
                    taken.map(|crd| Scenario { crd, submissions: writes::with_mutants(resources, 10, &mut rng) }),
                );
            }
            let of_real = scenarios.iter().map(|scenario| scenario.submissions.len()).sum::<usize>();
            eprintln!(
                "{release}: {} real resources of {} CRDs, and {} mutants",
                of_real / 11,
                real.len(),
                of_real / 11 * 10
            );
            let generated = settings::count().unwrap_or(settings::by_length(240, 10_000)) / WRITES_PER_CRD;
            scenarios.extend((0..generated).map(|_| writes::scenario(release, &real_crds, WRITES_PER_CRD, &mut rng)));
            scenarios.iter_mut().enumerate().for_each(|(number, scenario)| writes::fit_for_server(scenario, number));
            compare_on_server(release, &scenarios, failures);
        });
    });
}

fn compare_on_server(release: Release, scenarios: &[Scenario], failures: &Failures) {
    let workloads = scenarios.iter().map(|one| Workload { crd: one.crd.clone(), submissions: &one.submissions });
    let (workloads, mut agreements) = (Vec::from_iter(workloads), Vec::new());
    let answers = workloads.chunks(CRDS_PER_SERVER).flat_map(|some| Server::start(release).write_each(some));
    for (Scenario { crd, submissions }, outcomes) in scenarios.iter().zip(answers) {
        let saved = |name: String, case: serde_json::Value| sample::Sample::saved(&name, case.to_string()).label;
        let name = format!("{}.{release}", crd::name(crd));
        let outcomes =
            outcomes.map_err(|refusal| format!("{refusal}; see {}", saved(format!("{name}.json"), crd.clone())));
        let validator = resources::validator(crd, release).expect("a CRD");
        let outcomes = failures.check(&name, outcomes).unwrap_or_default();
        for (index, (Submission { previous, resource }, outcome)) in submissions.iter().zip(outcomes).enumerate() {
            let Some(outcome) = outcome else { continue };
            let ours = resources::validate(&validator, resource, previous.as_ref());
            match ours.and_then(|ours| resources::compare(&ours, resource, &outcome, release)) {
                Ok(agreement) => agreements.push(agreement),
                Err(found) => {
                    let case = json!({"crd": crd, "resource": resource, "oldResource": previous});
                    let file = saved(format!("{name}.{index}.json"), case);
                    failures.add(format!("{release}: {}", found.kind), format!("{}; see {file}", found.detail));
                }
            }
        }
    }
    let count = |wanted| agreements.iter().filter(|&&agreement| agreement == wanted).count();
    let counts =
        [Agreement::Accepted, Agreement::Trimmed, Agreement::Rejected].map(|agreement| (agreement, count(agreement)));
    let sent = scenarios.iter().map(|scenario| scenario.submissions.len()).sum::<usize>();
    eprintln!("{release}, seed {}: of {sent} writes, {counts:?}", settings::seed());
    if agreements.len() < sent * 9 / 10 || counts.iter().any(|&(_, count)| count == 0) {
        failures.add(release, "too few writes agree for the test to mean much");
    }
}
