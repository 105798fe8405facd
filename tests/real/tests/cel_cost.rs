//! crdfix estimates the cost of a rule as each server does.
//!
//! A server tells a cost only as a factor over budget, with six decimals below 1.5. So each rule stands on the
//! items of a list whose `maxItems` is tuned until the factor lies between 1 and 1.5.

use crdfix_real::crd::{self, V1};
use crdfix_real::crdfix::{self, Run};
use crdfix_real::failures::Failures;
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Verdict};
use crdfix_real::{parallel, settings, tables};
use serde_json::{Value, json};

const BUDGET: f64 = 10_000_000.0;

#[test]
fn estimates_match_the_factors_that_servers_print() {
    let releases = Release::list(settings::by_length(&[29, 34], &[25, 29, 30, 31, 32, 33, 34]));
    Failures::collect(|failures| {
        parallel::map(&releases, |&release| {
            let server = Server::start(release);
            for row in tables::rows(include_str!("data/cel-costs.txt")) {
                let (first, rule) = row.split_once(' ').unwrap();
                if Release(first.parse().unwrap()) <= release {
                    failures.check(format!("`{rule}` on {release}"), compare_cost(&server, rule));
                }
            }
            if release == Release::NEWEST {
                failures.check("over budget on the target only", warning_for_the_target_only(&server));
            }
        });
    });
}

fn compare_cost(server: &Server, rule: &str) -> Result<(), String> {
    let (crd, factor) = just_over_budget(server, rule)?;
    let run = repair(&crd, server.release);
    agrees(&[run.messages("error"), run.messages("warning"), run.messages("info")].concat(), factor)
}

/// `isQuantity` costs next to nothing on 1.29, and from 1.30 grows with the length of its argument.
fn warning_for_the_target_only(server: &Server) -> Result<(), String> {
    let (crd, factor) = just_over_budget(server, "isQuantity(self.long)")?;
    let run = repair(&crd, server.release);
    run.output()?;
    agrees(&run.messages("warning"), factor)
}

fn repair(crd: &Value, release: Release) -> Run {
    crdfix::run(&crd.to_string(), &[format!("--target={release}")])
}

fn agrees(messages: &[&str], factor: f64) -> Result<(), String> {
    let cost = messages.iter().find_map(|message| number_after(message, "estimated cost "));
    match cost {
        Some(cost) if (cost / BUDGET - factor).abs() < 1e-6 => Ok(()),
        Some(cost) => Err(format!("crdfix estimates {cost}, the server {:.0}", factor * BUDGET)),
        None => Err(format!("the server estimates {:.0}, and crdfix names no cost: {messages:?}", factor * BUDGET)),
    }
}

fn just_over_budget(server: &Server, rule: &str) -> Result<(Value, f64), String> {
    let mut repeats = BUDGET + 1.0;
    for _ in 0..8 {
        let list =
            json!({"type": "array", "maxItems": repeats as u64, "items": tables::fields_with(&json!({"rule": rule}))});
        let crd = crd::with_spec(V1, 0, list);
        let Verdict::Rejected(refusal) = server.judge(&crd) else { return Err("within the budget".into()) };
        let cause = refusal
            .0
            .iter()
            .map(|cause| &cause.message)
            .find(|text| text.contains("estimated rule cost exceeds"))
            .ok_or(refusal.to_string())?;
        // No number stands there when the factor is "more than 100".
        match number_after(cause, "by factor of ") {
            Some(factor) if factor < 1.5 => return Ok((crd, factor)),
            factor => repeats = (repeats * 1.2 / factor.unwrap_or(100.0)).ceil(),
        }
    }
    Err("too dear to measure".into())
}

fn number_after(text: &str, lead: &str) -> Option<f64> {
    let (_, rest) = text.split_once(lead)?;
    rest.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next()?.trim_end_matches('.').parse().ok()
}
