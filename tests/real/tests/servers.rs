//! The judges themselves: if they found no fault, the other tests would pass whatever crdfix did.

use crdfix_real::crd;
use crdfix_real::parallel;
use crdfix_real::release::Release;
use crdfix_real::server::{Server, Submission, Trial, Verdict};
use serde_json::json;

#[test]
fn faults_are_noticed() {
    parallel::map(&Release::by_default(&[15, 34]), |&release| {
        let server = Server::start(release);
        let api = release.newest_api();
        let good = crd::with_spec(api, 0, json!({"type": "integer", "minimum": 1}));
        let refused = crd::with_spec(api, 1, json!({"$ref": "#/definitions/a"}));
        let trimmed = crd::with_spec(api, 2, json!({"type": "integer", "const": 1}));
        // Nothing of value is dropped here, so only the search for unknown fields can object.
        let unknown = crd::with_spec(api, 3, json!({"type": "integer", "readOnly": false}));

        let verdicts = server.judge_each(&[&good, &refused, &trimmed, &unknown], Trial::Establish);
        let words: Vec<_> = verdicts.iter().map(Verdict::word).collect();
        assert_eq!(words, ["accepted", "rejected", "trimmed", "accepted"], "{release}");

        let faults = server.faults_of(&[&good, &unknown], Trial::Quick);
        assert_eq!(faults[0], None, "{release}");
        // 1.9 publishes no schema of CRDs for kubectl to check against.
        assert_eq!(faults[1].as_ref().is_some_and(|fault| fault.contains("unknown field")), release > Release(9));

        let [one, zero] = [1, 0].map(|spec| crd::resource(&good, json!(spec)));
        let submissions = [Submission::new(one.clone()), Submission::new(zero.clone()), Submission::update(one, zero)];
        let outcomes = server.store(&good, &submissions).unwrap();
        assert_eq!(outcomes[0].as_ref(), Ok(&submissions[0].resource), "{release}");
        assert!(
            outcomes[1..].iter().all(|outcome| outcome.as_ref().is_err_and(|r| r.mentions("greater than"))),
            "{outcomes:?}"
        );
    });
}

#[test]
fn a_status_is_written_to_its_subresource_and_causes_have_their_fields() {
    // 1.9 has no subresources, and names no field for a junctor.
    let releases: Vec<_> = Release::by_default(&[15, 29, 34]).into_iter().filter(|it| *it > Release(9)).collect();
    parallel::map(&releases, |&release| {
        let count = json!({"type": "integer", "minimum": 1, "not": {"maximum": 0}});
        let part = json!({"type": "object", "properties": {"count": count}});
        let root = json!({"type": "object", "properties": {"spec": part, "status": part}});
        let mut crd = crd::with_root(release.newest_api(), 0, root);
        crd::add_status_subresource(&mut crd);
        let submissions = [(1, 2), (0, 2), (1, 0)].map(|(wanted, reached)| {
            let mut resource = crd::resource(&crd, json!({"count": wanted}));
            resource["status"] = json!({"count": reached});
            resource["metadata"] = json!({"labels": {"tier": "a"}, "finalizers": ["example.com/hold"]});
            Submission::new(resource)
        });

        let outcomes = Server::start(release).store(&crd, &submissions).unwrap();
        assert_eq!(outcomes[0].as_ref(), Ok(&submissions[0].resource), "{release}");
        for (outcome, field) in outcomes[1..].iter().zip(["spec.count", "status.count"]) {
            let fields: Vec<_> = outcome.as_ref().unwrap_err().0.iter().map(|cause| &cause.field).collect();
            assert_eq!(fields, [field; 2], "{release}: {outcome:?}");
        }
    });
}
