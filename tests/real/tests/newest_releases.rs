//! Real CRDs are taken whole by the releases that only the oracle has, and by server-side apply.

use crdfix_real::failures::Failures;
use crdfix_real::oracle::Oracle;
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Trial, Verdict};
use crdfix_real::{corpus, crd, crdfix, parallel, settings};
use serde_json::Value;

/// The output of the command for each CRD that it was given, with the name of its file.
fn repaired_for(release: Release, oracle: &mut Oracle, failures: &Failures) -> Vec<(String, Value)> {
    let mut crds = Vec::new();
    for file in corpus::files() {
        let run = crdfix::run(&file.text, &crdfix::options_for(release));
        let output = run.output().and_then(|text| corpus::crds_in(text, oracle).map_err(|refusal| refusal.to_string()));
        let read = failures.check(format!("{} for {release}", file.label), output).unwrap_or_default();
        crds.extend(read.into_iter().map(|crd| (format!("{} in {} for {release}", crd::name(&crd), file.label), crd)));
    }
    eprintln!("{release}: {} CRDs", crds.len());
    crds
}

fn expect_accepted(label: &str, verdict: Verdict, failures: &Failures) {
    if verdict != Verdict::Accepted {
        failures.add(label, verdict);
    }
}

#[test]
fn every_repaired_crd_is_accepted_whole_and_a_sample_is_established() {
    let releases: Vec<_> = Release::all().into_iter().filter(|release| release.oracle_modules().is_some()).collect();
    Failures::collect(|failures| {
        parallel::map(&releases, |&release| {
            let mut oracle = Oracle::start(release);
            let crds = repaired_for(release, &mut oracle, failures);
            crds.iter().for_each(|(label, crd)| expect_accepted(label, oracle.judge_strictly(crd), failures));

            let (labels, created): (Vec<_>, Vec<_>) = settings::sample_of(&crds, 5, "to establish").into_iter().unzip();
            let verdicts = Server::start(release).judge_strictly(&Vec::from_iter(&created), Trial::Establish);
            labels.iter().zip(verdicts).for_each(|(label, verdict)| expect_accepted(label, verdict, failures));
        });
    });
}

#[test]
fn server_side_apply_takes_every_repaired_crd() {
    Failures::collect(|failures| {
        let crds = repaired_for(Release::NEWEST, &mut Oracle::start(Release(37)), failures);
        let server = Server::start(Release::NEWEST);
        for (label, crd) in settings::sample_of(&crds, 60, "to apply") {
            expect_accepted(&label, server.apply(&crd), failures);
        }
    });
}
