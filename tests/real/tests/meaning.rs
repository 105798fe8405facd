//! Resources fare the same before and after the repair of a real CRD or a case, or the report says why not.

use crdfix_real::corpus::{self, Entry};
use crdfix_real::failures::Failures;
use crdfix_real::meaning::{self, Subject, Tally};
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Submission};
use crdfix_real::{crdfix, kubectl, parallel, sample, settings};

#[test]
fn changes_of_meaning_are_declared() {
    let corpus = corpus_subjects();
    let baselines = meaning::baselines(&[corpus.clone(), case_subjects()].concat());
    meaning::assert_both_sides_are_tried(&baselines);
    assert!(baselines.len() >= corpus.len(), "only {} originals are accepted", baselines.len());
    let tally = Tally::default();
    Failures::collect(|failures| {
        parallel::map(&Release::taking_empty_strings(&[15, 34]), |&release| {
            let options = crdfix::options_for(release);
            meaning::compare(Server::start(release), &Vec::from_iter(&baselines), &options, &tally, failures);
        });
        tally.print();
    });
}

/// Every CRD that has resources of its own, and a sample of all with generated ones.
fn corpus_subjects() -> Vec<Subject> {
    let entries: Vec<&Entry> = corpus::all().iter().collect();
    let chosen = settings::sample_of(&entries, 20, "meaning");
    let subject = |entry: &&Entry| {
        let is_chosen = chosen.iter().any(|other| other.sample.label == entry.sample.label);
        let count = settings::by_length(if is_chosen { 40 } else { 0 }, 150);
        let mut subject = Subject::generated(entry.sample.clone(), entry.crd.clone(), count);
        subject.submissions.extend(entry.resources.iter().cloned().map(Submission::new));
        subject
    };
    entries.iter().map(subject).filter(|subject| !subject.submissions.is_empty()).collect()
}

fn case_subjects() -> Vec<Subject> {
    let cases = sample::cases();
    let readings = kubectl::read_each(&Vec::from_iter(cases.iter().map(|case| case.text.as_str())));
    // A case that kubectl cannot read has no meaning to keep.
    let readable = cases.into_iter().zip(readings).filter_map(|(case, objects)| Some((case, objects.ok()?.remove(0))));
    readable.map(|(case, crd)| Subject::generated(case, crd, settings::by_length(15, 100))).collect()
}
