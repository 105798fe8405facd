//! The faults of `tests/reports`: `NAME.RELEASE.yaml` is rejected by that release. After the repair,
//! `NAME.valid.yaml` is stored unchanged and `NAME.invalid.yaml` refused.

use std::collections::BTreeMap;

use crdfix_real::failures::Failures;
use crdfix_real::json::{self, text};
use crdfix_real::release::Release;
use crdfix_real::sample::{self, Sample};
use crdfix_real::server::{Server, Submission, Workload};
use crdfix_real::{crdfix, kubectl, parallel, promises, settings};
use serde_json::Value;

struct Report {
    crd: Sample,
    valid: Vec<Value>,
    invalid: Vec<Value>,
}

#[test]
fn valid_resources_are_stored_and_invalid_ones_refused() {
    let reports = Vec::from_iter(reports_by_release());
    assert!(!reports.is_empty(), "tests/reports is empty");
    Failures::collect(|failures| {
        parallel::map(&reports, |(release, reports)| try_reports(Server::start(*release), reports, failures));
    });
}

fn try_reports(server: Server, reports: &[Report], failures: &Failures) {
    let samples: Vec<Sample> = reports.iter().map(|report| report.crd.clone()).collect();
    for (sample, original) in samples.iter().zip(sample::values(&samples)) {
        if !server.judge(&original).is_rejected() {
            failures.add(&sample.label, "accepted without a repair");
        }
    }
    let repairs = promises::repair_for_good(&samples, &crdfix::options_for(server.release), failures);
    let repaired: Vec<(&Report, Value, Vec<Submission>)> = (reports.iter().zip(repairs))
        .filter_map(|(report, repair)| {
            let resources = report.valid.iter().chain(&report.invalid).cloned();
            Some((report, repair.crd.ok()?, resources.map(Submission::new).collect()))
        })
        .collect();
    let workloads: Vec<_> =
        repaired.iter().map(|(_, crd, submissions)| Workload { crd: crd.clone(), submissions }).collect();
    for ((report, _, submissions), outcomes) in repaired.iter().zip(server.store_each(&workloads)) {
        let Some(outcomes) = failures.check(&report.crd.label, outcomes) else { continue };
        let subject = |resource: &Value| format!("{}, {}", report.crd.label, text(&resource["metadata"]["name"]));
        let (of_valid, of_invalid) = outcomes.split_at(report.valid.len());
        for ((resource, sent), outcome) in report.valid.iter().zip(submissions).zip(of_valid) {
            let Some(stored) = failures.check(subject(resource), outcome.as_ref()) else { continue };
            for difference in json::differences(&sent.resource, stored) {
                failures.add(subject(resource), difference);
            }
        }
        for (resource, _) in report.invalid.iter().zip(of_invalid).filter(|(_, outcome)| outcome.is_ok()) {
            failures.add(subject(resource), "accepted, though invalid");
        }
    }
}

fn reports_by_release() -> BTreeMap<Release, Vec<Report>> {
    let folder = settings::project_path("tests/reports");
    let mut reports: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for crd in sample::manifests_in(&folder) {
        if let [name, "1", minor, "yaml"] = crd.label.split('.').collect::<Vec<_>>()[..] {
            let [valid, invalid] = ["valid", "invalid"].map(|kind| {
                kubectl::read(&Sample::from_file(&folder.join(format!("{name}.{kind}.yaml"))).text).unwrap()
            });
            reports.entry(Release(minor.parse().unwrap())).or_default().push(Report { crd, valid, invalid });
        }
    }
    reports
}
