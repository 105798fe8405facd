//! What the releases of a target do with one resource, summed up.

use crdfix_release::Releases;
use crdfix_resource::{Dropped, FieldError, Place, Written};
use indexmap::IndexMap;
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::{Release, Verdict};

/// The answer of a [`Validator`](crate::Validator) for one resource.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Validation {
    /// The worst of the verdicts.
    pub verdict: Verdict,
    /// That of each release of the target, oldest first.
    pub releases: Vec<(Release, Verdict)>,
    /// Why it is refused.
    pub errors: Vec<FieldProblem>,
    /// The fields that are not stored.
    pub dropped: Vec<FieldProblem>,
    /// The rules that fail on a value which an update leaves as it is. A server only warns of them.
    pub forgiven: Vec<FieldProblem>,
    /// What is true of all its like: their version is deprecated, or a release drops parts of their CRD.
    pub remarks: Vec<FieldProblem>,
    /// What the newest release would keep, without the metadata that a server makes up. `None` if that refuses it.
    pub stored: Option<Value>,
    /// What the CEL rules cost on the newest release.
    #[doc(hidden)]
    pub cost: u64,
}

/// What some releases say about one field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldProblem {
    /// As a server writes it, such as `spec.ports[0].name`. Empty for the whole resource.
    pub field: String,
    /// In the words of the newest servers. It may quote the resource, with control characters.
    pub message: String,
    /// The releases that say so, oldest first.
    pub releases: Vec<Release>,
    /// For an unknown field, the declared name that it may be a misspelling of.
    pub nearest: Option<String>,
    /// What a message should show.
    pub(crate) pointer: PointerBuf,
}

/// Holds each problem once, with all its releases.
#[derive(Default)]
struct Problems(IndexMap<(String, String), FieldProblem>);

impl Problems {
    fn add(&mut self, release: Release, Place { field, pointer }: Place, message: String, nearest: Option<String>) {
        let key = (field.clone(), message.clone());
        let problem = FieldProblem { field, message, releases: Vec::new(), nearest, pointer };
        self.0.entry(key).or_insert(problem).releases.push(release);
    }

    fn add_errors(&mut self, release: Release, errors: Vec<FieldError>) {
        errors.into_iter().for_each(|error| self.add(release, error.place, error.message, None));
    }

    fn add_dropped(&mut self, release: Release, dropped: Vec<Dropped>, unlisted: usize) {
        for Dropped { place, nearest, lacking_version } in dropped {
            let elsewhere = lacking_version.map(|name| format!(" in the storage version {name}")).unwrap_or_default();
            let message = format!("unknown field {:?}{elsewhere}", place.field);
            self.add(release, place, message, nearest);
        }
        if unlisted > 0 {
            let message = format!("and {unlisted} more unknown fields, which crdfix does not list");
            self.add(release, Place::default(), message, None);
        }
    }

    fn into_list(self) -> Vec<FieldProblem> {
        self.0.into_values().collect()
    }
}

fn verdict_of(written: &Written) -> Verdict {
    match (written.errors.is_empty(), written.dropped.is_empty()) {
        (false, _) => Verdict::Rejected,
        (true, false) => Verdict::Trimmed,
        (true, true) => Verdict::Accepted,
    }
}

impl Validation {
    pub(super) fn unknown(target: Releases) -> Validation {
        let releases = target.iter().map(|release| (release, Verdict::Unknown)).collect();
        Validation { verdict: Verdict::Unknown, releases, ..Validation::of(std::iter::empty()) }
    }

    /// The answers come oldest first.
    pub(super) fn of(answers: impl Iterator<Item = (Release, Written)>) -> Validation {
        let [mut errors, mut dropped, mut forgiven, mut remarks] = <[Problems; 4]>::default();
        let (mut releases, mut stored, mut cost) = (Vec::new(), None, 0);
        for (release, written) in answers {
            releases.push((release, verdict_of(&written)));
            errors.add_errors(release, written.errors);
            forgiven.add_errors(release, written.forgiven);
            written.remarks.into_iter().for_each(|remark| remarks.add(release, Place::default(), remark, None));
            dropped.add_dropped(release, written.dropped, written.unlisted_dropped);
            (stored, cost) = (written.stored, written.cost);
        }
        let is_given = |wanted: &Verdict| releases.iter().any(|(_, verdict)| verdict == wanted);
        Validation {
            verdict: [Verdict::Rejected, Verdict::Trimmed].into_iter().find(is_given).unwrap_or(Verdict::Accepted),
            releases,
            errors: errors.into_list(),
            dropped: dropped.into_list(),
            forgiven: forgiven.into_list(),
            remarks: remarks.into_list(),
            stored,
            cost,
        }
    }
}
