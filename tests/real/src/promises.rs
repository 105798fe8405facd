//! Checks that several topics share.

use serde_json::Value;

use crate::crdfix::{self, Repair};
use crate::failures::Failures;
use crate::sample::Sample;
use crate::server::{Server, Trial};

/// Each output must be taken whole by the server and by kubectl. Runs that gave none are the caller's to judge.
pub fn outputs_are_accepted<'a>(
    server: &Server,
    repairs: impl IntoIterator<Item = (&'a Sample, &'a Repair)>,
    options: &[String],
    trial: Trial,
    failures: &Failures,
) {
    let (samples, crds): (Vec<&Sample>, Vec<&Value>) =
        repairs.into_iter().filter_map(|(sample, repair)| Some((sample, repair.crd.as_ref().ok()?))).unzip();
    for (sample, fault) in samples.into_iter().zip(server.faults_of(&crds, trial)) {
        if let Some(fault) = fault {
            failures.add(sample.title(options), format!("on {}: {fault}", server.release));
        }
    }
}

/// Repairs the samples. Each must give an output that a second run leaves alone.
pub fn repair_for_good(samples: &[Sample], options: &[String], failures: &Failures) -> Vec<Repair> {
    let repairs = crdfix::repair_each(samples, options);
    for (sample, repair) in samples.iter().zip(&repairs) {
        if failures.check(sample.title(options), repair.crd.as_ref()).is_some() {
            let second = crdfix::run(&repair.run.stdout, options);
            if second.output() != Ok(&repair.run.stdout) {
                failures.add(sample.title(options), format!("a second run changes the output: {}", second.summary()));
            }
        }
    }
    repairs
}

/// `crdfix matrix` must give the server's verdict on each original.
pub fn matrix_agrees(server: &Server, samples: &[Sample], crds: &[Value], matrix: &[Value], failures: &Failures) {
    let verdicts = server.judge_each(&Vec::from_iter(crds), Trial::Quick);
    for ((sample, row), verdict) in samples.iter().zip(matrix).zip(verdicts) {
        let claimed = &row[server.release.to_string()];
        if claimed != verdict.word() {
            failures
                .add(&sample.label, format!("on {} the matrix says {claimed}, but it is {verdict}", server.release));
        }
    }
}
