//! Holds the library to a judge, CRD by CRD: its verdict, its repair, and what it leaves alone.

mod effects;
mod judge;
pub mod resources;
mod tally;

use crdfix::{Effect, Error, Finding, Options, Target};
use serde_json::Value;

use crate::json;
use crate::server::{Refusal, Verdict};
use effects::check_no_undeclared_change;
pub use judge::Judge;
pub use tally::Tally;

/// How a comparison ended, if nothing was wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    LeftAlone,
    /// It was taken as it is, and needed a change all the same.
    Improved,
    Repaired,
    /// It is refused, and only its author can repair it.
    Declined,
}

#[derive(Debug)]
pub struct Disagreement {
    /// Equal for CRDs that show one fault.
    pub kind: String,
    pub detail: String,
}

pub(crate) fn disagreement(kind: &str, cause: &str, detail: impl ToString) -> Disagreement {
    // Quoted values and numbers differ from case to case.
    let words = cause.split('"').step_by(2).flat_map(str::chars).filter(|letter| !letter.is_ascii_digit());
    Disagreement { kind: format!("{kind}: {}", String::from_iter(words.take(70))), detail: detail.to_string() }
}

fn of_refusal(kind: &str, refusal: &Refusal) -> Disagreement {
    let first = &refusal.0[0];
    let field = first.field.rsplit(['.', ']']).next().unwrap_or_default();
    disagreement(kind, &format!("{field} {}", first.message.rsplit(": ").next().unwrap_or_default()), refusal)
}

pub fn compare(crd: &Value, judge: &mut Judge) -> Result<Agreement, Disagreement> {
    let target = judge.release().target();
    let mut options = Options::default();
    options.target = Some(target);
    options.allow = [Effect::Same, Effect::Looser, Effect::Stricter, Effect::Lossy].into();
    let mut output = crd.clone();
    let repair = crdfix::repair_value(&mut output, &options);

    let (stored, has_only_known_fields) = judge.create(&as_first_sent(crd));
    // The verdict leaves out the metadata, and fields with empty values such as `const: ""`.
    let loses_in = |stored: &Value, part: &str| !json::lost(&crd[part], &stored[part]).is_empty();
    let loses_field = stored.as_ref().is_ok_and(|stored| loses_in(stored, "spec") || loses_in(stored, "metadata"));
    let taken = stored.as_ref().ok().cloned();
    let verdict = Verdict::of(crd, stored);
    let claimed = compare_verdicts(crd, target, &verdict, loses_field)?;
    let findings = match &repair {
        Ok(findings) => findings,
        Err(Error::Unrepairable(findings)) => return check_refusal(findings, claimed),
        Err(error) => return Err(disagreement("no answer", &error.to_string(), error)),
    };
    if claimed == crdfix::Verdict::Accepted && has_only_known_fields != Some(false) {
        check_not_weakened(findings)?;
    }
    let is_changed = output != *crd;
    if let Some(taken) = taken.filter(|_| is_changed) {
        check_no_undeclared_change(&taken, &output, findings, judge.release())?;
    }
    let is_judged = !is_changed && has_only_known_fields == Some(true) && verdict == Verdict::Accepted;
    match (!is_judged).then(|| judge.refusal_of_output(&output)).flatten() {
        Some(refusal) => return Err(of_refusal("the output is refused", &refusal)),
        None if !is_changed => return Ok(Agreement::LeftAlone),
        None => {}
    }
    let mut again = output.clone();
    let second = crdfix::repair_value(&mut again, &options).map_err(|error| error.to_string());
    match (second, json::differences(&output, &again).first()) {
        (Err(error), _) => Err(disagreement("a second run fails", &error, &error)),
        (_, Some(place)) => {
            Err(disagreement("a second run changes", place.pointer.rsplit('/').next().unwrap_or_default(), place))
        }
        _ => Ok(if verdict == Verdict::Accepted { Agreement::Improved } else { Agreement::Repaired }),
    }
}

/// `judge` leaves out the `resourceVersion` of a CRD that a server has written.
fn as_first_sent(crd: &Value) -> Value {
    let mut crd = crd.clone();
    if !json::text(&crd["metadata"]["uid"]).is_empty() && crd["metadata"]["resourceVersion"].is_string() {
        json::remove(&mut crd["metadata"], "resourceVersion");
    }
    crd
}

/// Returns the verdict of crdfix.
fn compare_verdicts(
    crd: &Value,
    target: Target,
    verdict: &Verdict,
    loses_field: bool,
) -> Result<crdfix::Verdict, Disagreement> {
    let judgements =
        crdfix::judge(crd, target).map_err(|error| disagreement("no verdict", &error.to_string(), error))?;
    let (claimed, reasons) = (judgements[0].verdict, judgements[0].reasons.join("; "));
    match (claimed, verdict) {
        (crdfix::Verdict::Rejected, Verdict::Rejected(_)) => Ok(claimed),
        (crdfix::Verdict::Rejected, _) => Err(disagreement("only crdfix rejects it", &reasons, &reasons)),
        (_, Verdict::Rejected(refusal)) => Err(of_refusal("only the judge rejects it", refusal)),
        (crdfix::Verdict::Accepted, Verdict::Trimmed(fields)) => {
            Err(disagreement("only the judge trims it", fields[0].rsplit('/').next().unwrap_or_default(), verdict))
        }
        (crdfix::Verdict::Trimmed, _) if !loses_field => Err(disagreement("only crdfix trims it", "", reasons)),
        _ => Ok(claimed),
    }
}

fn check_refusal(findings: &[Finding], verdict: crdfix::Verdict) -> Result<Agreement, Disagreement> {
    let messages: Vec<_> = findings.iter().filter(|finding| finding.is_error()).map(Finding::message).collect();
    match messages.iter().find(|message| message.contains("cannot settle")) {
        Some(message) => Err(disagreement("the repair does not end", message, messages.join("; "))),
        None if verdict == crdfix::Verdict::Accepted => {
            Err(disagreement("crdfix declines what the judge takes", &messages[0], &messages[0]))
        }
        None => Ok(Agreement::Declined),
    }
}

/// Only a field that refuses all that it is meant for may come to take more: whole numbers under a bound that
/// overflows, or strings under an `enum` of booleans.
fn check_not_weakened(findings: &[Finding]) -> Result<(), Disagreement> {
    let is_change = |finding: &&Finding| match finding.effect {
        Some(Effect::Looser) => !matches!(finding.rule, "number-ranges" | "yaml-words"),
        effect => effect.is_some_and(|effect| effect != Effect::Same),
    };
    findings.iter().find(is_change).map_or(Ok(()), |finding| {
        Err(disagreement("crdfix changes the meaning of what the judge takes", &finding.message(), finding))
    })
}
