//! The second promise: the same resources are accepted, refused and stored, or the change is declared.

mod change;
mod excuse;
mod fault_case;
mod findings;
mod known_faults;
mod place;
mod quirk_case;
mod quirks;
mod reach;
mod tally;
#[cfg(test)]
mod tests;

use serde_json::Value;

pub use change::{Comparison, Side};
pub use excuse::{Excuse, for_each_change};
pub use fault_case::FaultCase;
pub use findings::Finding;
pub use quirk_case::{Form, QuirkCase};
pub use tally::Tally;

use crate::crdfix::{self, Repair};
use crate::failures::{Failures, shorten};
use crate::release::Release;
use crate::sample::Sample;
use crate::server::{Outcome, Server, Submission, Trial, Verdict, Workload};
use crate::{crd, generate, parallel, settings};

/// An original CRD and the resources to try it with.
#[derive(Clone)]
pub struct Subject {
    pub sample: Sample,
    pub crd: Value,
    pub submissions: Vec<Submission>,
}

impl Subject {
    /// With up to `count` resources made from the schema.
    pub fn generated(sample: Sample, crd: Value, count: usize) -> Self {
        let resources = generate::resources::generate(&crd, count, &mut settings::rng(&sample.label));
        Self { sample, crd, submissions: resources.into_iter().map(Submission::new).collect() }
    }
}

/// What a subject means on a release that takes it whole.
pub struct Baseline {
    pub subject: Subject,
    pub release: Release,
    pub outcomes: Vec<Outcome>,
}

/// Tries each subject on the newest release that serves its apiVersion, and leaves out those not taken whole.
pub fn baselines(subjects: &[Subject]) -> Vec<Baseline> {
    let homes = [(crd::V1BETA1, Release::LAST_WITH_V1BETA1), (crd::V1, Release::NEWEST)];
    let at_home = |&(api_version, release): &(&str, Release)| {
        baselines_on(release, subjects.iter().filter(|subject| subject.crd["apiVersion"] == api_version).collect())
    };
    parallel::map(&homes, at_home).into_iter().flatten().collect()
}

pub fn baselines_on(release: Release, subjects: Vec<&Subject>) -> Vec<Baseline> {
    if subjects.is_empty() {
        return Vec::new();
    }
    let server = Server::start(release);
    let verdicts = server.judge_each(&subjects.iter().map(|subject| &subject.crd).collect::<Vec<_>>(), Trial::Quick);
    let whole: Vec<_> =
        subjects.into_iter().zip(verdicts).filter(|(_, v)| *v == Verdict::Accepted).map(|(s, _)| s).collect();
    let workloads: Vec<_> = whole.iter().map(|subject| workload(&subject.crd, subject)).collect();
    let baseline = |(subject, outcomes): (&Subject, Result<_, _>)| Baseline {
        outcomes: outcomes.unwrap_or_else(|refusal| panic!("{release}: {}: {refusal}", subject.sample.label)),
        subject: subject.clone(),
        release,
    };
    whole.iter().copied().zip(server.store_each(&workloads)).map(baseline).collect()
}

/// Fails unless the resources fall on both sides of the schemas; else a comparison would show little.
pub fn assert_both_sides_are_tried(baselines: &[Baseline]) {
    let outcomes = || baselines.iter().flat_map(|baseline| &baseline.outcomes);
    let (all, accepted) = (outcomes().count(), outcomes().filter(|outcome| outcome.is_ok()).count());
    println!("{} CRDs accept {accepted} of {all} resources before the repair", baselines.len());
    assert!(accepted * 4 > all && (all - accepted) * 10 > all, "{accepted} of {all} resources are accepted");
}

/// Repairs each original for the server, submits the same resources, counts the changes that have an excuse, and
/// records the others as failures.
pub fn compare(
    server: Server,
    baselines: &[&Baseline],
    options: &[String],
    tally: &Tally,
    failures: &Failures,
) -> Vec<Repair> {
    let samples: Vec<_> = baselines.iter().map(|baseline| baseline.subject.sample.clone()).collect();
    let repairs = crdfix::repair_each(&samples, options);
    let release = server.release;
    let title = |baseline: &Baseline| baseline.subject.sample.title(options);
    let (mut pairs, mut workloads) = (Vec::new(), Vec::new());
    for (&baseline, repair) in baselines.iter().zip(&repairs) {
        let Some(repaired) = failures.check(title(baseline), repair.crd.as_ref()) else { continue };
        // A CRD that crdfix left alone can show only how the releases differ.
        if *repaired != baseline.subject.crd {
            pairs.push((baseline, repaired, &repair.run));
            workloads.push(workload(repaired, &baseline.subject));
        }
    }
    for ((baseline, repaired, run), outcomes) in pairs.into_iter().zip(server.store_each(&workloads)) {
        let Some(outcomes) = failures.check(title(baseline), outcomes) else { continue };
        let Subject { sample, crd, submissions } = &baseline.subject;
        let findings = Finding::all_of(&run.results, crd);
        let mut undeclared = Vec::new();
        for (submission, (before, after)) in submissions.iter().zip(baseline.outcomes.iter().zip(&outcomes)) {
            let before = Side { release: baseline.release, crd, outcome: before };
            let after = Side { release, crd: repaired, outcome: after };
            let excuses = for_each_change(&Comparison { sent: &submission.resource, before, after }, &findings);
            tally.add(&sample.label, excuses.iter().flatten());
            let change = excuses.into_iter().find_map(Result::err);
            undeclared.extend(change.map(|change| (change, submission.resource.to_string())));
        }
        if let Some((change, resource)) = undeclared.iter().min_by_key(|(_, resource)| resource.len()) {
            let (count, resource, fired) = (undeclared.len(), shorten(resource, 300), run.summary());
            failures.add(title(baseline), format!("{change}; for {resource} (1 of {count}); declared: {fired}"));
        }
    }
    repairs
}

fn workload<'a>(crd: &Value, subject: &'a Subject) -> Workload<'a> {
    // In v1beta1 the schemas of the versions must differ, and a description may be all that they differ in.
    let may_shrink = crd["apiVersion"] == crd::V1 || crd["spec"]["validation"].is_object();
    let lean = if may_shrink { crd::without_descriptions(crd) } else { crd.clone() };
    Workload { crd: lean, submissions: &subject.submissions }
}
