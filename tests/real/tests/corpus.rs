//! Real CRDs are accepted after the repair, on single releases and on ranges.

use std::ops::RangeInclusive;

use crdfix_real::crd::{self, Rule};
use crdfix_real::crdfix::{self, Repair};
use crdfix_real::failures::Failures;
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Trial, Verdict};
use crdfix_real::{corpus, parallel, promises, settings};
use serde_json::Value;

const RANGES: [RangeInclusive<u32>; 3] = [15..=21, 16..=34, 25..=34];

#[test]
fn every_crd_is_accepted_after_the_repair() {
    let samples = corpus::samples();
    Failures::collect(|failures| {
        let ranges = parallel::map(&RANGES, |range| {
            let options = vec![format!("--target={}..{}", Release(*range.start()), Release(*range.end()))];
            (range.clone(), promises::repair_for_good(&samples, &options, failures), options)
        });
        parallel::map(&Release::taking_empty_strings(&[9, 15, 21, 34]), |&release| {
            let options = crdfix::options_for(release);
            let repairs = promises::repair_for_good(&samples, &options, failures);
            let server = Server::start(release);

            let numbers: Vec<usize> = (0..samples.len()).collect();
            let created = settings::sample_of(&numbers, 10, &format!("establish on {release}"));
            let (for_real, dry): (Vec<usize>, _) = numbers.iter().partition(|number| created.contains(number));
            for (chosen, trial) in [(dry, Trial::Quick), (for_real, Trial::Establish)] {
                let pairs = chosen.into_iter().map(|number| (&samples[number], &repairs[number]));
                promises::outputs_are_accepted(&server, pairs, &options, trial, failures);
            }
            nothing_that_works_is_removed(&server, &repairs, failures);

            for (range, for_range, options) in &ranges {
                let is_end = [range.start(), range.end()].contains(&&release.0);
                if settings::by_length(is_end, range.contains(&release.0)) {
                    let unseen = numbers.iter().filter(|&&n| for_range[n].run.stdout != repairs[n].run.stdout);
                    let pairs = unseen.map(|&number| (&samples[number], &for_range[number]));
                    promises::outputs_are_accepted(&server, pairs, options, Trial::Quick, failures);
                }
            }
        });
    });
}

fn nothing_that_works_is_removed(server: &Server, repairs: &[Repair], failures: &Failures) {
    for (entry, repair) in corpus::all().iter().zip(repairs) {
        let Ok(repaired) = &repair.crd else { continue };
        let subject = format!("{} for {}", entry.sample.label, server.release);
        let lost_status = |version: &&str| {
            crd::has_status_subresource(&entry.crd, version) && !crd::has_status_subresource(repaired, version)
        };
        if server.release >= Release(11) && crd::served_versions(&entry.crd).iter().any(lost_status) {
            failures.add(&subject, "the status subresource is gone");
        }
        if server.release.has_cel() {
            for rule in needlessly_touched(server, &entry.crd, repaired) {
                failures.add(&subject, format!("a rule that the server accepts was touched: {rule:?}"));
            }
        }
    }
}

fn needlessly_touched<'a>(server: &Server, original: &'a Value, repaired: &Value) -> Vec<Rule<'a>> {
    let remaining = crd::rules(repaired);
    let remains = |rule: &Rule| {
        remaining.iter().any(|r| (r.version, &r.node, r.expression) == (rule.version, &rule.node, rule.expression))
    };
    let mut touched = crd::rules(original);
    touched.retain(|rule| !remains(rule));
    if !touched.is_empty()
        && let Verdict::Rejected(refusal) = server.judge(original)
    {
        touched.retain(|rule| {
            !refusal.mentions(&format!("openAPIV3Schema{}.x-kubernetes-validations[{}].rule", rule.node, rule.index))
        });
    }
    touched
}
