//! Generated schemas: each output is accepted, is final, and means what the original meant.

use crdfix_real::crdfix::{self, ALLOW_ALL};
use crdfix_real::failures::Failures;
use crdfix_real::meaning::{self, Subject, Tally};
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Trial};
use crdfix_real::{generate, parallel, promises, sample, settings};

#[test]
fn outputs_are_accepted_final_and_faithful() {
    let samples = generate::schemas::generate(settings::by_length(80, 1000));
    let originals = samples.iter().cloned().zip(sample::values(&samples));
    let subjects: Vec<_> = originals.map(|(sample, crd)| Subject::generated(sample, crd, 40)).collect();
    let baselines = meaning::baselines(&subjects);
    meaning::assert_both_sides_are_tried(&baselines);
    assert!(baselines.len() * 2 >= samples.len(), "only {} originals are accepted", baselines.len());

    let tally = Tally::default();
    Failures::collect(|failures| {
        parallel::map(&Release::taking_empty_strings(&[34, 15]), |&release| {
            // A generated default may be one that no release accepts, and deleting it is a loss.
            let options = [format!("--target={release}"), ALLOW_ALL.to_owned()];
            let repairs = promises::repair_for_good(&samples, &options, failures);
            let server = Server::start(release);
            promises::outputs_are_accepted(&server, samples.iter().zip(&repairs), &options, Trial::Quick, failures);
            meaning::compare(server, &Vec::from_iter(&baselines), &crdfix::options_for(release), &tally, failures);
        });
        tally.print();
    });
}
