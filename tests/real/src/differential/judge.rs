//! The oracle or a server, behind the questions that a comparison asks.

use serde_json::{Value, json};

use crate::generate::crds::{KEYWORDS_OF_KUBERNETES, each_pointer, is_schema};
use crate::json::{entries, text};
use crate::oracle::Oracle;
use crate::release::Release;
use crate::server::{Refusal, Server, Verdict, needs_creation};

/// The test server of 1.34 is built with Go 1.25 and takes `\p{NAME}`. The official builds have Go 1.24, and do not.
const CLASSES_OF_GO_1_25: [&str; 12] = [
    "Letter",
    "letter",
    "greek",
    "LC",
    "Cn",
    "Assigned",
    "ASCII",
    "punct",
    "Punct",
    "digit",
    "Decimal Number",
    "Combining_Mark",
];

/// Only the newest Go refuses stray brackets and colons in a host. docs/limits.md says that crdfix always does.
fn has_odd_host(crd: &Value) -> bool {
    let url = text(&crd["metadata"]["annotations"]["api-approved.kubernetes.io"]);
    let host = url.split_once("://").and_then(|(_, rest)| rest.split('/').next()).unwrap_or_default();
    host.contains(['[', ']']) || host.matches(':').count() > 1
}

/// Up to 1.22 a server blends two spellings of a keyword in these places. docs/limits.md says that crdfix refuses them.
fn has_two_spellings(crd: &Value) -> bool {
    let mut found = false;
    each_pointer(crd, &mut String::new(), &mut |at, schema| {
        let is_blended = |keyword: &str| {
            let mut values =
                entries(schema).filter(|(key, _)| key.eq_ignore_ascii_case(keyword)).map(|(_, value)| value);
            values.next().is_some_and(|first| values.any(|other| other != first))
        };
        let is_nested = at.split('/').any(|step| matches!(step, "items" | "additionalProperties"));
        found |= is_nested && is_schema(at, schema) && KEYWORDS_OF_KUBERNETES.split(' ').any(is_blended);
    });
    found
}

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
        let Self::Server(server) = self else { return true };
        let has_class = |name: &&str| crd.to_string().contains(&format!("{name}}}"));
        !(needs_creation(crd)
            || has_odd_host(crd)
            || (server.release <= Release(22) && has_two_spellings(crd))
            || (server.release == Release(34) && CLASSES_OF_GO_1_25.iter().any(has_class)))
    }

    /// The CRD as a create would store it, and whether it has no unknown field, if the judge tells.
    pub(super) fn create(&mut self, crd: &Value) -> (Result<Value, Refusal>, Option<bool>) {
        match self {
            Self::Oracle(oracle) => {
                let answer = oracle.ask(&json!({"crd": crd}));
                (answer.stored, Some(answer.unknown.is_empty()))
            }
            Self::Server(server) => (server.dry_run(crd, ""), None),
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
