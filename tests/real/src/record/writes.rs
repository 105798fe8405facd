//! The questions of `tests/writes`. `NAME.yaml` has a CRD and resources, and `NAME.old.yaml` those that they replace.

use serde_json::{Value, json};

use super::format;
use crate::json::text;
use crate::server::{Refusal, Server, Submission, Workload};
use crate::{kubectl, sample, settings};

pub fn ask(server: &Server) -> Vec<(String, Value)> {
    let files = sample::manifests_in(&settings::project_path("tests/writes"));
    let (mut keys, mut cases) = (Vec::new(), Vec::new());
    for file in files.iter().filter(|file| !file.label.ends_with(".old.yaml")) {
        let old =
            files.iter().find(|old| old.label == file.label.replace(".yaml", ".old.yaml")).map_or("", |old| &old.text);
        let [mut objects, olds] = [&file.text, old]
            .map(|text| if text.is_empty() { Vec::new() } else { kubectl::read(text).expect(&file.label) });
        let (crd, key) = (objects.remove(0), format::key(&file.label, &format!("{}{old}", file.text)));
        let name = |resource: &Value| text(&resource["metadata"]["name"]).to_owned();
        keys.push(Vec::from_iter(objects.iter().map(|resource| format!("{key} {}", name(resource)))));
        let submission =
            |resource| Submission { previous: olds.iter().find(|old| name(old) == name(&resource)).cloned(), resource };
        cases.push((crd, Vec::from_iter(objects.into_iter().map(submission))));
    }
    let workloads = Vec::from_iter(cases.iter().map(|(crd, submissions)| Workload { crd: crd.clone(), submissions }));
    let mut answers = Vec::new();
    for (keys, outcomes) in keys.into_iter().zip(server.write_each(&workloads)) {
        for (index, key) in keys.into_iter().enumerate() {
            let answer = outcomes.as_ref().map_or(json!(format::CRD_REFUSED), |outcomes| {
                let outcome =
                    outcomes[index].as_ref().unwrap_or_else(|| panic!("the old resource of {key} is refused"));
                if outcome.as_ref().is_err_and(Refusal::is_of_request) {
                    return json!(format::REQUEST_FAILS);
                }
                let outcome =
                    outcome.as_ref().map_err(|refusal| refusal.0.iter().map(|cause| cause.field.as_str()).collect());
                format::of_write(outcome, server.release.0)
            });
            answers.push((key, answer));
        }
    }
    answers
}
