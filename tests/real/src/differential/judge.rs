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

    /// The verdict on a create, and whether the CRD has a field that the judge does not know.
    pub(super) fn create(&mut self, crd: &Value) -> (Verdict, bool) {
        let (stored, has_unknown) = match self {
            Self::Oracle(oracle) => {
                let answer = oracle.ask(&json!({"crd": crd}));
                (answer.stored, !answer.unknown.is_empty())
            }
            Self::Server(server) => {
                let stored = server.dry_run(crd, "");
                let has_unknown = stored.is_ok() && server.dry_run(crd, "fieldValidation=Strict").is_err();
                (stored, has_unknown)
            }
        };
        (Verdict::of(crd, stored), has_unknown)
    }

    /// Why the judge would not take an output whole. `is_in_doubt` is false where it has just created this very CRD.
    pub(super) fn refusal_of_output(&mut self, output: &Value, is_in_doubt: bool) -> Option<Refusal> {
        let verdicts = match self {
            Self::Oracle(oracle) => Vec::from_iter(is_in_doubt.then(|| oracle.judge_strictly(output))),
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
