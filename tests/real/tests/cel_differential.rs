//! crdfix refuses a generated CEL rule exactly where a release does, and estimates the same cost.
//!
//! A server tells a cost only as a factor over budget, with six decimals below 1.5. So every other CRD has a single
//! rule, on the values of a map whose `maxProperties` crdfix's own estimate puts just over the budget.

use crdfix_real::crd::{self, V1};
use crdfix_real::failures::Failures;
use crdfix_real::generate::cel;
use crdfix_real::oracle::Oracle;
use crdfix_real::release::Release;
use crdfix_real::server::{Refusal, Server};
use crdfix_real::{parallel, settings, tables};
use rand::rngs::StdRng;
use serde_json::{Value, json};

const BUDGET: f64 = 10_000_000.0;
const KEPT_CRDS: usize = 30;

#[test]
fn verdicts_and_costs_are_those_of_each_release() {
    let mut releases = Release::by_default(&[25, 36, 37]);
    releases.retain(|release| release.has_cel());
    Failures::collect(|failures| {
        parallel::map(&releases, |&release| {
            if release.oracle_modules().is_some() {
                let mut oracle = Oracle::start(release);
                compare(release, settings::by_length(2000, 50_000), failures, |crd| {
                    oracle.ask(&json!({"crd": crd})).stored
                });
            } else {
                let server = Server::start(release);
                compare(release, settings::by_length(400, 4000), failures, |crd| dry_run(&server, crd));
            }
        });
    });
}

/// Some rules make the server's handler panic, so that it hangs up.
fn dry_run(server: &Server, crd: &Value) -> Result<Value, Refusal> {
    let reply = server.try_send("POST", &format!("/apis/{V1}/customresourcedefinitions?dryRun=All"), crd);
    reply.map_err(|error| Refusal::of_whole(error.to_string()))?.into_result()
}

fn compare(
    release: Release,
    count: usize,
    failures: &Failures,
    mut judge: impl FnMut(&Value) -> Result<Value, Refusal>,
) {
    check_table(release, failures, &mut judge);
    let mut rng = settings::rng(&format!("CEL on {release}"));
    let (mut accepted, mut costs, mut disagreements) = (0, 0, 0);
    for number in 0..count {
        let is_priced = number % 2 == 1;
        let crd = if is_priced { just_over_budget(release, &mut rng) } else { with_rules(release, &mut rng) };
        let (ours, theirs) = (objection(&crd, release), judge(&crd).err().map(|refusal| refusal.to_string()));
        let agrees = match (&ours, &theirs) {
            (Some(ours), Some(theirs)) if is_priced => {
                costs += usize::from(cost_in(ours).is_some());
                is_same_cost(cost_in(ours), theirs)
            }
            _ => ours.is_some() == theirs.is_some(),
        };
        accepted += usize::from(theirs.is_none());
        if !agrees {
            let verdicts = [ours, theirs].map(|objection| objection.unwrap_or("accepts it".into()));
            failures
                .add(format!("CRD {number} on {release}"), format!("crdfix: {}; server: {}", verdicts[0], verdicts[1]));
            disagreements += 1;
            if disagreements <= KEPT_CRDS {
                eprintln!("schema of CRD {number} on {release}: {}", crd::schema(&crd, "v1"));
            }
        }
    }
    eprintln!("{release}: {count} CRDs, {accepted} accepted, {costs} costs compared, {disagreements} disagreements");
    if accepted < count / 10 || costs < count / 10 {
        failures.add(release, "too few generated rules compile for the test to mean much");
    }
}

/// The verdicts that the unit tests of crdfix expect are those of the release.
fn check_table(release: Release, failures: &Failures, mut judge: impl FnMut(&Value) -> Result<Value, Refusal>) {
    for row in tables::rows(include_str!("data/cel-verdicts.txt")) {
        let (range, rule) = row.split_once(' ').unwrap();
        let (first, last) = range.split_once('-').unwrap();
        let is_taken = (first.parse().unwrap()..=last.parse().unwrap()).contains(&release.0);
        let verdict = judge(&crd::with_spec(V1, 0, tables::fields_with(&json!({"rule": rule}))));
        if verdict.is_ok() != is_taken {
            failures.add(format!("`{row}` on {release}"), verdict.map_or_else(|no| no.to_string(), |_| "taken".into()));
        }
    }
}

fn with_rules(release: Release, rng: &mut StdRng) -> Value {
    let mut root = cel::structural_root(rng);
    cel::add_rules(cel::Aim::compiling(release), &mut root, rng);
    crd::with_root(V1, 0, root)
}

fn just_over_budget(release: Release, rng: &mut StdRng) -> Value {
    let mut node = cel::structural_node(rng);
    let mut entry = cel::entry_for(cel::Aim::compiling(release), &node, false, rng);
    entry.as_object_mut().expect("an entry").retain(|key, _| key == "rule" || key == "optionalOldSelf");
    entry["message"] = json!("a rule of several lines needs one");
    node["x-kubernetes-validations"] = json!([entry]);
    let repeated = |times: f64| {
        crd::with_spec(V1, 0, json!({"type": "object", "maxProperties": times as u64, "additionalProperties": node}))
    };
    let far_over = repeated(2.0 * BUDGET);
    match objection(&far_over, release).as_deref().and_then(cost_in) {
        Some(charged) => repeated((1.05 * BUDGET / (charged / (2.0 * BUDGET))).ceil()),
        None => far_over,
    }
}

/// Why crdfix says that the release rejects the CRD, if it does.
fn objection(crd: &Value, release: Release) -> Option<String> {
    let target = release.to_string().parse().expect("crdfix knows the release");
    let judgement = crdfix::judge(crd, target).unwrap_or_else(|error| panic!("{error}: {crd}")).remove(0);
    (judgement.verdict == crdfix::Verdict::Rejected).then(|| judgement.reasons.join("; "))
}

fn cost_in(objection: &str) -> Option<f64> {
    number_after(objection, "the rule's estimated cost ")?.parse().ok()
}

/// Whether the server's refusal names the same cost, as far as it tells, or likewise none.
fn is_same_cost(cost: Option<f64>, refusal: &str) -> bool {
    let expected = cost.map(|cost| match cost / BUDGET {
        factor if factor > 100.0 => String::new(),
        factor if factor < 1.5 => format!("{factor:.6}"),
        factor => format!("{factor:.1}"),
    });
    expected.as_deref() == number_after(refusal, "estimated rule cost exceeds budget by factor of ")
}

fn number_after<'a>(text: &'a str, lead: &str) -> Option<&'a str> {
    text.split_once(lead)?.1.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next()
}
