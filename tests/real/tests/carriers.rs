//! The CRDs that the code of Crossplane and Gatekeeper derives from `tests/carriers`, on a real server.

use std::process::Command;

use crdfix_real::release::Release;
use crdfix_real::server::{Server, Submission, Verdict, Workload};
use crdfix_real::{crdfix, json, kubectl, sample, settings, tools};
use serde_json::Value;

/// None if the controller fails.
fn derived(object: &Value) -> Vec<Value> {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, object.to_string()).unwrap();
    let output = Command::new(tools::controllers()).stdin(input.reopen().unwrap()).output().unwrap();
    if output.status.success() { serde_json::from_slice(&output.stdout).unwrap() } else { Vec::new() }
}

#[test]
#[ignore = "it compiles Crossplane's and Gatekeeper's libraries, which is left to CRDFIX_FULL=1"]
fn derived_crds_are_taken_and_treat_their_resources_as_crdfix_says() {
    let (server, mut work) = (Server::start(Release(34)), Vec::new());
    for path in sample::paths_in(&settings::project_path("tests/carriers")) {
        let sample::Sample { label, text, .. } = sample::Sample::from_file(&path);
        let works = |crds: &[Value]| !crds.is_empty() && crds.iter().all(|crd| server.judge(crd) == Verdict::Accepted);
        assert_eq!(works(&derived(&kubectl::read(&text).unwrap()[0])), label.contains("working"), "{label}");

        let output = crdfix::run(&text, &["--target=1.34"]).stdout;
        let (objects, answers) =
            (kubectl::read(&output).unwrap(), crdfix::run(&output, &["validate", "--target=1.34", "--json"]));
        let (crds, answers) = (derived(&objects[0]), serde_json::from_str::<Vec<Value>>(&answers.stdout).unwrap());
        assert!(works(&crds) && answers.len() + 1 == objects.len(), "{label}");
        for crd in crds {
            let own = objects[1..]
                .iter()
                .cloned()
                .zip(answers.clone())
                .filter(|(it, _)| it["kind"] == crd["spec"]["names"]["kind"]);
            let (submissions, answers): (Vec<_>, Vec<_>) =
                own.map(|(it, answer)| (Submission::new(it), answer)).unzip();
            work.push((crd, submissions, answers));
        }
    }
    let workloads = Vec::from_iter(work.iter().map(|(crd, submissions, _)| Workload { crd: crd.clone(), submissions }));
    for ((_, _, answers), outcomes) in work.iter().zip(server.store_each(&workloads)) {
        for (answer, outcome) in answers.iter().zip(outcomes.unwrap()) {
            let stored = outcome.map_or(Value::Null, |mut stored| stored["spec"].take());
            assert_eq!(stored, answer["stored"]["spec"], "{answer}");
            assert_eq!(json::text(&answer["verdict"]), answer["name"]);
        }
    }
}
