//! `crdfix matrix` knows a server's verdict on CRDs as they are.

use crdfix_real::failures::Failures;
use crdfix_real::release::Release;
use crdfix_real::server::Server;
use crdfix_real::{corpus, crdfix, generate, parallel, promises, sample, settings};

#[test]
fn verdicts_on_real_and_generated_crds_are_those_of_servers() {
    let generated = generate::schemas::generate(settings::by_length(150, 1500));
    let crds = [corpus::crds(), sample::values(&generated)].concat();
    let samples = [corpus::samples(), generated].concat();
    let matrix = crdfix::matrix(&samples);
    Failures::collect(|failures| {
        parallel::map(&Release::taking_empty_strings(&[15, 21, 34]), |&release| {
            promises::matrix_agrees(&Server::start(release), &samples, &crds, &matrix, failures);
        });
    });
}
