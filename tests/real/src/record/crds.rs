//! The questions about CRDs.

use std::sync::OnceLock;

use serde_json::{Value, json};

use super::{format, wording};
use crate::crdfix::{self, ALLOW_ALL};
use crate::kubectl;
use crate::sample::{self, Sample};
use crate::server::{Server, Trial, Verdict};

fn cases() -> &'static [(Sample, Value)] {
    static CASES: OnceLock<Vec<(Sample, Value)>> = OnceLock::new();
    CASES.get_or_init(|| {
        let reports = sample::reports().into_iter().map(|report| report.crd);
        let samples: Vec<_> = sample::cases().into_iter().chain(reports).collect();
        let readings = kubectl::read_each(&Vec::from_iter(samples.iter().map(|sample| sample.text.as_str())));
        let with_value = |(sample, reading): (Sample, Result<Vec<Value>, String>)| {
            // kubectl itself gives up on malformed metadata, but another client could send it.
            let plain = |_| yaml_serde::from_str(&sample.text).expect("a case is YAML");
            let crd = reading.map_or_else(plain, |mut objects| objects.remove(0));
            (sample, crd)
        };
        samples.into_iter().zip(readings).map(with_value).collect()
    })
}

pub fn originals(server: &Server) -> Vec<(String, Value)> {
    let verdicts = server.judge_each(&Vec::from_iter(cases().iter().map(|(_, crd)| crd)), Trial::Quick);
    let answer = |((sample, crd), verdict): (&(Sample, Value), Verdict)| {
        let answer = match verdict {
            Verdict::Accepted => json!("accepted"),
            Verdict::Rejected(refusal) => json!({"rejected": wording::causes(&refusal)}),
            Verdict::Trimmed(fields) => match server.judge_strictly(&[crd], Trial::Quick).remove(0) {
                Verdict::Rejected(refusal) => json!({"trimmed": fields, "if strict": wording::causes(&refusal)}),
                _ => json!({"trimmed": fields}),
            },
        };
        (format::key(&sample.label, &sample.text), answer)
    };
    cases().iter().zip(verdicts).map(answer).collect()
}

/// A case that crdfix declines has no answer.
pub fn repairs(server: &Server) -> Vec<(String, Value)> {
    let samples: Vec<_> = cases().iter().map(|(sample, _)| sample.clone()).collect();
    let repairs = crdfix::repair_each(&samples, &[&format!("--target={}", server.release), ALLOW_ALL]);
    let (mut keys, mut outputs) = (Vec::new(), Vec::new());
    for (sample, repair) in samples.iter().zip(&repairs).filter(|(_, repair)| !repair.run.declined()) {
        keys.push(format::key(&sample.label, &repair.run.stdout));
        outputs.push(repair.crd.as_ref().unwrap_or_else(|error| panic!("{}: {error}", sample.label)));
    }
    let answer = |fault: Option<String>| json!(fault.as_deref().unwrap_or("accepted"));
    keys.into_iter().zip(server.faults_of(&outputs, Trial::Quick).into_iter().map(answer)).collect()
}
