//! Holds the library's validator to a judge, write by write: the verdict, the failing fields and the stored object.

use std::collections::BTreeSet;

use crdfix::{FieldProblem, Validation, Validator, Verdict};
use serde_json::{Value, json};

use super::{Disagreement, disagreement};
use crate::json::{self, text};
use crate::oracle::{Answer, Oracle};
use crate::release::Release;
use crate::server::{Cause, Outcome, Refusal, without_generated};

/// How often the oracle is asked again, to see whether it agrees with itself.
const RETRIES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Accepted,
    Trimmed,
    Rejected,
    /// Go walks maps in a random order, and the judge's own answer changes with that.
    Unsteady,
}

pub fn validator(crd: &Value, release: Release) -> Result<Validator, Disagreement> {
    let mut validator = Validator::new(Some(release.target()));
    validator.add_crd(crd.clone()).map_err(no_verdict)?;
    Ok(validator)
}

fn no_verdict(error: crdfix::Error) -> Disagreement {
    disagreement("no verdict", &error.to_string(), error)
}

pub fn validate(validator: &Validator, resource: &Value, old: Option<&Value>) -> Result<Validation, Disagreement> {
    old.map_or_else(|| validator.validate(resource), |old| validator.validate_update(resource, old)).map_err(no_verdict)
}

/// The end of a message, which says what kind of check has failed.
fn gist(message: &str) -> &str {
    let end = message.rsplit(" in body ").next().unwrap_or_default();
    end.rsplit_once(": ").filter(|_| end == message).map_or(end, |(_, last)| last)
}

pub fn compare(ours: &Validation, sent: &Value, theirs: &Outcome, release: Release) -> Result<Agreement, Disagreement> {
    let said =
        || Vec::from_iter(ours.errors.iter().map(|error| format!("{}: {}", error.field, error.message))).join("; ");
    match (&ours.stored, theirs) {
        (None, Ok(_)) => Err(disagreement(
            "only crdfix rejects it",
            ours.errors.first().map_or("", |first| gist(&first.message)),
            said(),
        )),
        (Some(_), Err(refusal)) => Err(disagreement("only the judge rejects it", gist(&refusal.0[0].message), refusal)),
        (None, Err(refusal)) => match first_other_field(&ours.errors, refusal, release) {
            Some((side, message)) => {
                Err(disagreement(side, gist(message), format!("{} against {:?}", said(), refusal.0)))
            }
            None => Ok(Agreement::Rejected),
        },
        (Some(stored), Ok(theirs)) => compare_stored(ours.verdict, sent, stored, theirs),
    }
}

/// A field that only one side blames, with what it says of it.
fn first_other_field<'a>(
    ours: &'a [FieldProblem],
    theirs: &'a Refusal,
    release: Release,
) -> Option<(&'static str, &'a str)> {
    if theirs.is_of_request() {
        return None;
    }
    // 1.16 does not say where an object is that it takes for a Swagger schema.
    let field = |error: &'a FieldProblem| {
        if release.0 == 16 && error.message.contains("Swagger") { "items" } else { &error.field }
    };
    let ours = Vec::from_iter(ours.iter().map(|error| (release.field_as_named(field(error)), &error.message)));
    let theirs = Vec::from_iter(theirs.0.iter().map(|cause| (release.field_as_named(&cause.field), &cause.message)));
    let only = |side: &[(String, &'a String)], other: &[(String, &'a String)]| {
        side.iter().find(|(field, _)| other.iter().all(|(own, _)| own != field)).map(|(_, message)| message.as_str())
    };
    let only_ours = only(&ours, &theirs).map(|message| ("only crdfix blames a field", message));
    only_ours.or_else(|| only(&theirs, &ours).map(|message| ("only the judge blames a field", message)))
}

fn compare_stored(verdict: Verdict, sent: &Value, ours: &Value, theirs: &Value) -> Result<Agreement, Disagreement> {
    let [ours, mut theirs] = [ours, theirs].map(|stored| without_generated(stored.clone()));
    if text(&sent["metadata"]["name"]).is_empty() {
        json::remove(&mut theirs["metadata"], "name");
    }
    if let Some(place) = json::differences(&theirs, &ours).first() {
        return Err(disagreement(
            "crdfix stores another value",
            place.pointer.rsplit('/').next().unwrap_or_default(),
            place,
        ));
    }
    // A server clears the status and empty metadata without a word.
    let is_pruned = |place: &&json::Difference<'_>| {
        place.right.is_none() && !place.pointer.starts_with("/status") && !place.pointer.contains("/metadata/")
    };
    match json::lost(sent, &theirs).iter().find(is_pruned) {
        _ if verdict == Verdict::Trimmed => Ok(Agreement::Trimmed),
        Some(place) => Err(disagreement("only the judge trims it", "", place)),
        None => Ok(Agreement::Accepted),
    }
}

/// The oracle, and a validator, with the CRD of the last case.
pub struct OracleTrial {
    oracle: Oracle,
    served: Option<(Value, Validator)>,
    /// The oracle may have failed to serve that CRD.
    has_lost_crd: bool,
}

impl OracleTrial {
    pub fn start(release: Release) -> Self {
        Self { oracle: Oracle::start(release), served: None, has_lost_crd: false }
    }

    /// A case has a `crd`, a `resource` and perhaps an `oldResource`.
    pub fn compare(&mut self, case: &Value) -> Result<Agreement, Disagreement> {
        let (release, old) = (self.oracle.release, case.get("oldResource"));
        let mut question = json!({"resource": case["resource"], "withCost": true});
        old.inspect(|&old| question["oldResource"] = old.clone());
        let is_new = self.served.as_ref().is_none_or(|(crd, _)| *crd != case["crd"]);
        let (crd, validator) = match self.served.take().filter(|_| !is_new) {
            Some(served) => served,
            None => (case["crd"].clone(), validator(&case["crd"], release)?),
        };
        let ours = validate(&validator, &case["resource"], old)?;
        // The oracle serves any CRD, and making an example small may spoil it.
        if let Some(error) = ours.errors.iter().find(|error| error.message.starts_with("its CRD is rejected")) {
            return Err(disagreement("crdfix rejects the CRD", "", &error.message));
        }
        if is_new || self.has_lost_crd {
            question["crd"] = crd.clone();
        }
        self.served = Some((crd, validator));

        let mut first = self.oracle.ask(&question);
        self.has_lost_crd = first.stored.as_ref().is_err_and(Refusal::is_of_request);
        let first_said = all_said(&first);
        first.stored = first.stored.map_err(Refusal::by_field);
        compare_details(&ours, &case["resource"], &first, release).or_else(|found| {
            json::remove(&mut question, "crd");
            let mut retries = 0..if has_rules(&case["crd"]) && !self.has_lost_crd { RETRIES } else { 0 };
            let is_unsteady = retries.any(|_| all_said(&self.oracle.ask(&question)) != first_said);
            if is_unsteady { Ok(Agreement::Unsteady) } else { Err(found) }
        })
    }
}

/// The errors and warnings of an answer, each as often as it comes, in an order of their own, and its cost.
fn all_said(answer: &Answer) -> (Vec<String>, u64) {
    let errors = answer.stored.as_ref().err().into_iter().flat_map(|refusal| refusal.0.iter().map(wording));
    let mut said = Vec::from_iter(errors.chain(answer.warnings.iter().cloned()));
    said.sort();
    (said, answer.cost)
}

/// Whether the order of a map can matter: within a rule, or for which rule uses up the budget.
fn has_rules(crd: &Value) -> bool {
    crd.to_string().contains("x-kubernetes-validations")
}

/// The oracle also tells the unknown fields, the forgiven rules and the cost, and that of 1.37 has crdfix's wording.
fn compare_details(
    ours: &Validation,
    sent: &Value,
    theirs: &Answer,
    release: Release,
) -> Result<Agreement, Disagreement> {
    let agreement = compare(ours, sent, &theirs.stored, release)?;
    if theirs.stored.as_ref().is_err_and(Refusal::is_of_request) {
        return Ok(agreement);
    }
    let unknown = ours.dropped.iter().filter(|dropped| !dropped.message.contains("storage version"));
    same_texts("unknown fields", unknown.map(|dropped| dropped.field.clone()), theirs.unknown.iter().cloned())?;

    let forgiven = ours.forgiven.iter();
    let is_of_rule = |warning: &&String| {
        ["Invalid value", "Forbidden", "Required value", "Duplicate value"].iter().any(|kind| warning.contains(kind))
    };
    let field =
        |warning: &String| warning.split(": ").next().unwrap_or_default().replace("<nil>", "").replace(".[", "[");
    same_texts(
        "forgiven rules",
        forgiven.map(|warning| field(&warning.field)),
        theirs.warnings.iter().filter(is_of_rule).map(field),
    )?;

    // A text of Go may hold bytes that are not UTF-8.
    let is_quotable = !ours.errors.iter().any(|error| error.message.contains(char::REPLACEMENT_CHARACTER));
    if let (Err(refusal), Release(37), true) = (&theirs.stored, release, is_quotable) {
        let causes =
            ours.errors.iter().map(|error| Cause { field: error.field.clone(), message: error.message.clone() });
        same_texts("messages", causes.map(|cause| wording(&cause)), refusal.0.iter().map(wording))?;
    }
    let has_run_all =
        ours.errors.iter().all(|error| !error.message.contains("not checked") && !error.message.contains("no further"));
    if has_run_all && ours.cost != theirs.cost {
        return Err(disagreement("another cost", "", format!("crdfix {}, the judge {}", ours.cost, theirs.cost)));
    }
    Ok(agreement)
}

/// What a message must have in common with the judge's. Go's own words for why a value cannot be used are left out.
fn wording(cause: &Cause) -> String {
    let cause = Cause { field: Release(37).field_as_named(&cause.field), ..cause.clone() };
    let kinds = [
        "evaluating rule",
        "call arguments did not match",
        "accessor error",
        "unmarshal",
        "supported values: \"Apply\"",
        "rule compile error",
        "some validation rules",
    ];
    match kinds.iter().find(|kind| cause.message.contains(*kind)) {
        Some(&"call arguments did not match") => format!("{}: evaluating rule", cause.field),
        Some(kind) => format!("{}: {kind}", cause.field),
        // A quoted object or name may hold what a server makes up.
        None if cause.field.ends_with("metadata.name")
            || cause.message.contains(" value: {")
            || cause.message.contains(" value: [") =>
        {
            format!("{}: {}", cause.field, gist(&cause.message))
        }
        None => format!("{}: {}", cause.field, cause.message.trim_start_matches("Invalid value: \"\": ")),
    }
}

fn same_texts(
    what: &str,
    ours: impl Iterator<Item = String>,
    theirs: impl Iterator<Item = String>,
) -> Result<(), Disagreement> {
    let (ours, theirs) = (BTreeSet::from_iter(ours), BTreeSet::from_iter(theirs));
    let Some(first) = ours.symmetric_difference(&theirs).next() else { return Ok(()) };
    let [only_ours, only_theirs] =
        [(&ours, &theirs), (&theirs, &ours)].map(|(own, other)| Vec::from_iter(own.difference(other)));
    let cause = if what == "messages" { gist(first) } else { "" };
    Err(disagreement(&format!("other {what}"), cause, format!("crdfix {only_ours:?}, the judge {only_theirs:?}")))
}
