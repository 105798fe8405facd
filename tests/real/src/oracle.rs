//! Kubernetes' own code without a server around it, which answers thousands of questions a second.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::json::{list, text};
use crate::release::Release;
use crate::server::{Cause, NOT_SERVED, Outcome, Refusal, Submission, Verdict, without_conversion, without_generated};
use crate::{crd, tools};

/// A running `tests/oracle`.
pub struct Oracle {
    pub release: Release,
    process: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

#[derive(Debug, PartialEq)]
pub struct Answer {
    pub stored: Result<Value, Refusal>,
    /// What a server refuses only when asked to be strict, as kubectl does.
    pub unknown: Vec<String>,
    pub warnings: Vec<String>,
    /// That of the CEL rules, if it was asked for.
    pub cost: u64,
}

impl Oracle {
    pub fn start(release: Release) -> Self {
        let mut command = Command::new(tools::oracle(release));
        command.args([&release.to_string(), "answer"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // It logs each rule that fails to compile at run time, which its answer says too.
        command.stderr(Stdio::null());
        // One question is open at a time, and most of an answer's time would go into garbage collection.
        command.env("GOMAXPROCS", "1").env("GOGC", "800");
        let mut process = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let (questions, answers) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Self { release, process, questions, answers: BufReader::new(answers) }
    }

    /// `tests/oracle/question.go` describes the fields of a question.
    pub fn ask(&mut self, question: &Value) -> Answer {
        let mut line = format!("{question}\n");
        self.questions.write_all(line.as_bytes()).expect("the oracle runs");
        line.clear();
        self.answers.read_line(&mut line).expect("the oracle runs");
        let mut answer: Value = serde_json::from_str(&line)
            .unwrap_or_else(|error| panic!("the oracle did not answer {question}: {error}: {line}"));

        let cause = |it: &Value| Cause { field: text(&it["field"]).into(), message: text(&it["message"]).into() };
        let stored = match list(&answer["causes"]) {
            [] => Ok(answer["stored"].take()),
            causes => Err(Refusal(causes.iter().map(cause).collect())),
        };
        let texts = |key: &str| list(&answer[key]).iter().map(|item| text(item).to_owned()).collect();
        Answer {
            stored,
            unknown: texts("unknown"),
            warnings: texts("warnings"),
            cost: answer["cost"].as_u64().unwrap_or_default(),
        }
    }

    /// Submits each to a CRD as a server would get it: where `status` is a subresource, that is written last.
    pub fn store_each(&mut self, crd: &Value, submissions: &[Submission]) -> Vec<Outcome> {
        let mut unsent_crd = Some(without_conversion(crd));
        let mut write = |resource: &Value, old: Option<&Value>, is_status: bool| {
            let mut question = json!({"resource": resource, "status": is_status});
            unsent_crd.take().into_iter().for_each(|crd| question["crd"] = crd);
            old.into_iter().for_each(|old| question["oldResource"] = old.clone());
            self.ask(&question).stored.map(without_generated)
        };
        let mut store = |resource: &Value, old: Option<&Value>| {
            let version = crd::version_of(resource);
            if !crd::served_versions(crd).contains(&version) {
                return Err(Refusal::of_whole(NOT_SERVED.to_owned()));
            }
            let stored = write(resource, old, false)?;
            let writes_status = crd::has_status_subresource(crd, version) && resource.get("status").is_some();
            if writes_status { write(resource, Some(&stored), true) } else { Ok(stored) }
        };
        let submit = |Submission { previous, resource }: &Submission| {
            let old = previous.as_ref().map(|previous| store(previous, None)).transpose()?;
            store(resource, old.as_ref())
        };
        submissions.iter().map(submit).collect()
    }

    pub fn judge(&mut self, crd: &Value) -> Verdict {
        Verdict::of(crd, self.ask(&json!({"crd": crd})).stored)
    }

    /// As `judge`, but unknown fields are refused.
    pub fn judge_strictly(&mut self, crd: &Value) -> Verdict {
        match self.ask(&json!({"crd": crd})) {
            answer if answer.unknown.is_empty() => Verdict::of(crd, answer.stored),
            answer => Verdict::Rejected(Refusal::of_whole(answer.unknown.join(", "))),
        }
    }

    /// The documents of a file as kubectl reads them, without the empty ones.
    pub fn read_yaml(&mut self, text: &str) -> Result<Vec<Value>, Refusal> {
        self.ask(&json!({"yaml": text})).stored.map(|documents| list(&documents).to_vec())
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
