//! The oracle or a server, behind the questions that a comparison asks.

use serde_json::{Value, json};

use crate::oracle::Oracle;
use crate::release::Release;
use crate::server::{Refusal, Server, Verdict, needs_creation};

pub enum Judge {
    Oracle(Oracle),
    /// Slower, but it has server-side apply.
    Server(Box<Server>),
}

impl Judge {
    pub fn start(release: Release) -> Self {
        match release.oracle_modules() {
            Some(_) => Self::Oracle(Oracle::start(release)),
            None => Self::Server(Box::new(Server::start(release))),
        }
    }

    pub fn release(&self) -> Release {
        match self {
            Self::Oracle(oracle) => oracle.release,
            Self::Server(server) => server.release,
        }
    }

    /// A server is asked in dry runs only, which say too little of some CRDs.
    pub fn can_judge(&self, crd: &Value) -> bool {
        matches!(self, Self::Oracle(_)) || !needs_creation(crd)
    }

    /// The CRD as a create would store it, and whether it surely has no unknown field.
    pub(super) fn create(&mut self, crd: &Value) -> (Result<Value, Refusal>, bool) {
        match self {
            Self::Oracle(oracle) => {
                let answer = oracle.ask(&json!({"crd": crd}));
                (answer.stored, answer.unknown.is_empty())
            }
            Self::Server(server) => (server.dry_run(crd, ""), false),
        }
    }

    /// Why the judge would not take an output whole.
    pub(super) fn refusal_of_output(&mut self, output: &Value) -> Option<Refusal> {
        let verdicts = match self {
            Self::Oracle(oracle) => vec![oracle.judge_strictly(output)],
            Self::Server(server) => {
                let created = Verdict::of(output, server.dry_run(output, "fieldValidation=Strict"));
                [created].into_iter().chain((server.release >= Release(22)).then(|| server.apply(output))).collect()
            }
        };
        verdicts.into_iter().find_map(|verdict| match verdict {
            Verdict::Accepted => None,
            Verdict::Rejected(refusal) => Some(refusal),
            trimmed => Some(Refusal::of_whole(trimmed.to_string())),
        })
    }
}
