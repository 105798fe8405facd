//! A release's verdict on a CRD as it is.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

use crdfix_interface::printable;
use crdfix_release::Releases;
use crdfix_repair::rule::Spelling;
use crdfix_repair::{Diagnosis, diagnose, diagnose_each};
use crdfix_schema::ReadFields;
use serde::Serialize;
use serde_json::Value;

use crate::Release;

/// What a release does with a CRD or a custom resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Created as it is.
    Accepted,
    /// Created, but without some fields. Of a CRD, only those of its spec count.
    Trimmed,
    /// Refused, not served, or never established.
    Rejected,
    /// Only for a resource: no CRD was given for its kind.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The answer of [`judge`](crate::judge) for one release.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The release that was asked.
    pub release: Release,
    /// What it does.
    pub verdict: Verdict,
    /// Why, for people: the first fault of each rule, or the fields that are dropped.
    pub reasons: Vec<String>,
}

impl Judgement {
    pub(crate) fn of(crd: &Value, release: Release, spelling: &dyn Spelling) -> Judgement {
        Judgement::from_diagnosis(release, diagnose(crd, release, spelling))
    }

    pub(crate) fn of_each(crd: &Value, releases: Releases, spelling: &dyn Spelling) -> Vec<Judgement> {
        let diagnoses = diagnose_each(crd, releases, spelling).into_iter();
        diagnoses.map(|(release, diagnosis)| Judgement::from_diagnosis(release, diagnosis)).collect()
    }

    fn from_diagnosis(release: Release, diagnosis: Diagnosis) -> Judgement {
        let (verdict, reasons) = match diagnosis {
            Diagnosis::NotServed(api) => (Verdict::Rejected, vec![format!("{} is not served", api.name())]),
            Diagnosis::Rejected(rejections) => {
                let mut rules = HashSet::new();
                let firsts = rejections.iter().filter(|rejection| rules.insert(rejection.rule));
                (Verdict::Rejected, firsts.map(|first| format!("{}: {}", first.rule, first.problem)).collect())
            }
            Diagnosis::Created(dropped) if dropped.is_empty() => (Verdict::Accepted, Vec::new()),
            Diagnosis::Created(dropped) => {
                (Verdict::Trimmed, vec![format!("drops {}", Vec::from_iter(dropped).join(", "))])
            }
        };
        Judgement { release, verdict, reasons: reasons.iter().map(|reason| printable(reason).into()).collect() }
    }
}

/// A CRD from `kubectl get` has a `resourceVersion`, which no create takes. That says nothing about a release, so it
/// is left out. The `uid` shows that a server wrote it.
pub(crate) fn as_first_sent(crd: &Value) -> Cow<'_, Value> {
    let mut crd = Cow::Borrowed(crd);
    if ["uid", "resourceVersion"].iter().all(|key| crd["metadata"].text(key).is_some_and(|text| !text.is_empty()))
        && let Some(metadata) = crd.to_mut()["metadata"].as_object_mut()
    {
        metadata.shift_remove("resourceVersion");
    }
    crd
}
