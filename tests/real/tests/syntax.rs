//! Tables of CEL rules and of Go patterns: crdfix judges each as servers do, and can repair each.

use crdfix_real::crd::{self, V1};
use crdfix_real::crdfix::{self, ALLOW_ALL};
use crdfix_real::failures::Failures;
use crdfix_real::release::Release;
use crdfix_real::sample::Sample;
use crdfix_real::server::{Server, Trial};
use crdfix_real::{parallel, promises, settings, tables};
use serde_json::{Value, json};

#[test]
fn cel_rules_are_judged_as_servers_judge_them() {
    let releases = Release::list(settings::by_length(&[25, 34], &[25, 29, 30, 31, 32, 33, 34]));
    try_table(include_str!("data/cel-expressions.txt"), &releases, |rule| tables::fields_with(&json!({"rule": rule})));
}

#[test]
fn patterns_are_judged_as_servers_judge_them() {
    // Not 1.34, whose test server has a newer Go than the official builds.
    let releases = Release::list(&[16, 33, 37]);
    try_table(include_str!("data/patterns.txt"), &releases, |pattern| json!({"type": "string", "pattern": pattern}));
}

fn try_table(table: &str, releases: &[Release], schema: impl Fn(&str) -> Value) {
    let rows = tables::rows(table);
    let crds: Vec<_> = rows.iter().enumerate().map(|(number, row)| crd::with_spec(V1, number, schema(row))).collect();
    let samples: Vec<_> =
        rows.iter().zip(&crds).map(|(row, crd)| Sample::from_value(format!("`{row}`"), crd)).collect();
    let matrix = crdfix::matrix(&samples);
    Failures::collect(|failures| {
        parallel::map(releases, |&release| {
            let server = Server::start(release);
            promises::matrix_agrees(&server, &samples, &crds, &matrix, failures);

            let is_refused = |(_, row): &(&Sample, &Value)| row[release.to_string()] == "rejected";
            let refused: Vec<_> =
                samples.iter().zip(&matrix).filter(is_refused).map(|(sample, _)| sample.clone()).collect();
            assert!(!refused.is_empty() && refused.len() < samples.len(), "the table has rows of both kinds");
            let options = [format!("--target={release}"), ALLOW_ALL.to_owned()];
            let repairs = promises::repair_for_good(&refused, &options, failures);
            promises::outputs_are_accepted(&server, refused.iter().zip(&repairs), &options, Trial::Quick, failures);
        });
    });
}
