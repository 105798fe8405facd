//! Each file of `tests/cases` is accepted after the repair, or gets an error.

use crdfix_real::crdfix::{self, ALLOW_ALL};
use crdfix_real::failures::Failures;
use crdfix_real::release::Release;
use crdfix_real::sample::{self, Sample};
use crdfix_real::server::{Server, Trial};
use crdfix_real::{parallel, promises};

/// The only cases that may get an error when every effect is allowed.
const FOR_THE_AUTHOR: [&str; 11] = [
    "group-without-dot",
    "root-type-array",
    "scale-path-outside-spec",
    "scale-path-outside-status",
    "storage-none",
    "storage-twice",
    "version-name-with-dot",
    "versions-duplicate",
    "webhook-ca-not-base64",
    "webhook-http-url",
    "webhook-review-v1-only",
];

#[test]
fn each_case_is_repaired_or_declined() {
    let cases = sample::cases();
    Failures::collect(|failures| {
        parallel::map(&Release::by_default(&[9, 16, 25]), |&release| {
            let server = Server::start(release);
            let target = format!("--target={release}");
            let declined = try_cases(&server, &cases, std::slice::from_ref(&target), failures);
            for case in try_cases(&server, &declined, &[target, ALLOW_ALL.to_owned()], failures) {
                if !FOR_THE_AUTHOR.iter().any(|name| case.label.split('.').next() == Some(name)) {
                    failures.add(case.label, format!("declined for {release} with every effect allowed"));
                }
            }
        });
    });
}

/// Returns the cases that crdfix declined.
fn try_cases(server: &Server, cases: &[Sample], options: &[String], failures: &Failures) -> Vec<Sample> {
    let (declined, rest): (Vec<_>, Vec<_>) =
        cases.iter().cloned().partition(|case| crdfix::run(&case.text, options).declined());
    let repairs = promises::repair_for_good(&rest, options, failures);
    promises::outputs_are_accepted(server, rest.iter().zip(&repairs), options, Trial::Quick, failures);
    declined
}
