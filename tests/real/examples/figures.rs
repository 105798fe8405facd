//! Prints, as Markdown, what real servers make of the corpus before and after the repair.

use crdfix_real::corpus::{self, Entry};
use crdfix_real::crdfix::{self, Repair};
use crdfix_real::json::{self, text};
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Submission, Trial, Workload};
use crdfix_real::{crd, parallel};
use serde_json::Value;

fn main() {
    let entries = corpus::all();
    let resources: usize = entries.iter().map(|entry| entry.resources.len()).sum();
    println!("The corpus has {} CRDs and {resources} resources.\n", entries.len());
    let rules: usize = entries.iter().map(|entry| crd::rules(&entry.crd).len()).sum();
    println!("It has {rules} CEL rules.\n\n| Target | Kept | Rewritten | Dropped |\n|---|--:|--:|--:|");
    for release in Release::list(&[21, 25, 29]) {
        println!("{}", cel_row(release, entries, rules));
    }

    println!(
        "\n| Release | CRDs accepted before | Accepted whole after | Established after \
         | Resources stored whole before | Stored whole after |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let releases = Release::taking_empty_strings(&[9, 15, 16, 21, 25, 29, 34]);
    for row in parallel::map(&releases, |&release| release_row(release, entries)) {
        println!("{row}");
    }
}

fn release_row(release: Release, entries: &[Entry]) -> String {
    let repairs = crdfix::repair_each(&corpus::samples(), &crdfix::options_for(release));
    let before: Vec<(&Entry, &Value)> = entries.iter().map(|entry| (entry, &entry.crd)).collect();
    let after: Vec<_> = entries
        .iter()
        .zip(&repairs)
        .filter_map(|(entry, Repair { crd, .. })| Some((entry, crd.as_ref().ok()?)))
        .collect();
    let [originals, outputs] = [&before, &after].map(|side| Vec::from_iter(side.iter().map(|(_, crd)| *crd)));

    let stored_before = stored_whole(release, &before);
    let stored_after = stored_whole(release, &after);

    let server = Server::start(release);
    let not_rejected = |crds, trial| server.judge_each(crds, trial).iter().filter(|v| !v.is_rejected()).count();
    let accepted = not_rejected(&originals, Trial::Quick);
    let whole = server.faults_of(&outputs, Trial::Quick).iter().filter(|fault| fault.is_none()).count();
    let established = not_rejected(&outputs, Trial::Establish);
    let row = format!("| {release} | {accepted} | {whole} | {established} | {stored_before} | {stored_after} |");
    // Each release takes minutes.
    eprintln!("measured: {row}");
    row
}

fn stored_whole(release: Release, crds: &[(&Entry, &Value)]) -> usize {
    let with_resources = crds.iter().filter(|(entry, _)| !entry.resources.is_empty());
    let submissions: Vec<(&Value, Vec<Submission>)> = with_resources
        .map(|(entry, crd)| (*crd, entry.resources.iter().cloned().map(Submission::new).collect()))
        .collect();
    let workloads: Vec<_> =
        submissions.iter().map(|(crd, submissions)| Workload { crd: (*crd).clone(), submissions }).collect();
    let outcomes = Server::start(release).store_each(&workloads).into_iter().map(Result::unwrap_or_default);
    let tried =
        workloads.iter().zip(outcomes).flat_map(|(workload, outcomes)| workload.submissions.iter().zip(outcomes));
    let is_whole = |sent, stored: &Value| json::lost(sent, stored).is_empty();
    tried.filter(|(sent, outcome)| outcome.as_ref().is_ok_and(|stored| is_whole(&sent.resource, stored))).count()
}

fn cel_row(release: Release, entries: &[Entry], rules: usize) -> String {
    let results =
        entries.iter().flat_map(|entry| crdfix::run(&entry.sample.text, &crdfix::options_for(release)).results);
    let is_about_a_rule =
        |result: &Value| result["tags"]["rule"] == "cel-rules" && text(&result["field"]["path"]).ends_with("].rule");
    let (rewritten, dropped): (Vec<_>, Vec<_>) =
        results.filter(is_about_a_rule).partition(|result| result["tags"]["effect"] == "same");
    let share = |count: usize| format!("{count} ({:.1}%)", 100.0 * count as f64 / rules as f64);
    let kept = rules.checked_sub(rewritten.len() + dropped.len()).expect("at most one result for each rule");
    format!("| {release} | {} | {} | {} |", share(kept), share(rewritten.len()), share(dropped.len()))
}
