//! The questions about custom resources.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::{Answers, RECORD_AGAIN, Topic, format, wording};
use crate::json::{self, entries, text};
use crate::meaning::{Form, QuirkCase};
use crate::release::Release;
use crate::server::{Outcome, Server, Submission, Workload};
use crate::{crdfix, kubectl, sample};

const STORED_WHOLE: &str = "stored whole";

/// Left out of a stored resource while they are as they were sent.
const HEADING: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// A CRD, and what to submit to it.
pub struct Question {
    topic: Topic,
    crd: Value,
    keys: Vec<String>,
    submissions: Vec<Submission>,
}

pub fn releases_of_reports() -> Vec<Release> {
    Vec::from_iter(BTreeSet::from_iter(sample::reports().iter().map(|report| report.release)))
}

/// The key of a resource is that of its file and the repaired CRD, and then its own name.
pub fn of_reports(release: Release) -> Vec<Question> {
    let question = |report: sample::Report| {
        let (name, _) = report.crd.name_and_release().expect("a report names its release");
        let repair = crdfix::repair(&report.crd, &format::options_of_report(name, release.0));
        let crd = repair.crd.unwrap_or_else(|error| panic!("{}: {error}", report.crd.label));
        let (mut keys, mut submissions) = (Vec::new(), Vec::new());
        for file in [report.valid, report.invalid] {
            let of_file = format::key(&file.label, &format!("{}{}", repair.run.stdout, file.text));
            for resource in kubectl::read(&file.text).unwrap_or_else(|error| panic!("{}: {error}", file.label)) {
                let key = format!("{of_file} {}", text(&resource["metadata"]["name"]));
                assert!(!keys.contains(&key), "two resources are called {key}");
                keys.push(key);
                submissions.push(Submission::new(resource));
            }
        }
        Question { topic: Topic::Reports, crd, keys, submissions }
    };
    sample::reports().into_iter().filter(|report| report.release == release).map(question).collect()
}

pub fn of_quirks(release: Release) -> Vec<Question> {
    let question = |case: &QuirkCase, form| Question {
        topic: Topic::Quirks,
        crd: case.crd(form, release),
        keys: vec![key_of(case, form)],
        submissions: vec![case.submission(form)],
    };
    QuirkCase::all().iter().flat_map(|case| case.forms().iter().map(move |&form| question(case, form))).collect()
}

fn key_of(case: &QuirkCase, form: Form) -> String {
    format::key(&case.file.label, &case.file.text) + if form == Form::Contrast { " contrast" } else { "" }
}

pub fn ask(server: Server, questions: &[Question]) -> Vec<(Topic, String, Value)> {
    let release = server.release;
    let workloads = questions.iter().map(|one| Workload { crd: one.crd.clone(), submissions: &one.submissions });
    let mut answers = Vec::new();
    for (question, outcomes) in questions.iter().zip(server.store_each(&Vec::from_iter(workloads))) {
        let outcomes = outcomes.unwrap_or_else(|refusal| panic!("{release}: {}: {refusal}", question.keys[0]));
        for ((key, sent), outcome) in question.keys.iter().zip(&question.submissions).zip(outcomes) {
            answers.push((question.topic, key.clone(), answer(&sent.resource, outcome)));
        }
    }
    answers
}

fn answer(sent: &Value, outcome: Outcome) -> Value {
    match outcome {
        Err(refusal) => json!({"refused": wording::causes(&refusal)}),
        Ok(stored) if json::differences(sent, &stored).is_empty() => json!(STORED_WHOLE),
        Ok(stored) => {
            let is_news = |(key, value): &(&String, &Value)| !HEADING.contains(&key.as_str()) || sent[key] != **value;
            let news: Map<_, _> = entries(&stored).filter(is_news).map(|(k, v)| (k.clone(), v.clone())).collect();
            json!({"stored as": news})
        }
    }
}

fn recorded_answer<'a>(answers: &'a Answers, case: &QuirkCase, form: Form, release: Release) -> &'a Value {
    let answer = answers.get(&(key_of(case, form), release.0));
    answer.unwrap_or_else(|| panic!("{} has no answer of {release}: {RECORD_AGAIN}", case.file.label))
}

pub fn shows_symptom(answers: &Answers, case: &QuirkCase, release: Release) -> bool {
    recorded_answer(answers, case, Form::Schema, release).to_string().contains(case.symptom())
}

/// What the release did with the resource of a quirk's case.
pub fn recorded_outcome(answers: &Answers, case: &QuirkCase, form: Form, release: Release) -> Outcome {
    let (answer, sent) = (recorded_answer(answers, case, form, release), case.submission(form).resource);
    if answer == STORED_WHOLE {
        return Ok(sent);
    }
    let Some(news) = answer.get("stored as") else { return Err(wording::refusal(&answer["refused"])) };
    let heading = entries(&sent).filter(|(key, _)| HEADING.contains(&key.as_str()));
    Ok(heading.chain(entries(news)).map(|(key, value)| (key.clone(), value.clone())).collect())
}
