//! The oracle itself: its answers are those of the server that it can be, and of a real one.

use crdfix_real::crd::{self, V1};
use crdfix_real::differential::resources;
use crdfix_real::json::text;
use crdfix_real::oracle::Oracle;
use crdfix_real::parallel;
use crdfix_real::release::Release;
use crdfix_real::server::{Refusal, Server, Submission, Trial};
use serde_json::{Value, json};

fn with_rule(number: usize, rule: &str) -> Value {
    let list = json!({"type": "array", "maxItems": 5, "items": {"type": "integer"}, "x-kubernetes-validations": [{"rule": rule}]});
    crd::with_spec(V1, number, list)
}

fn fields(refusal: &Refusal) -> Vec<&str> {
    refusal.0.iter().map(|cause| cause.field.as_str()).collect()
}

#[test]
fn each_release_answers_as_it_serves() {
    let name = json!({"type": "object", "x-kubernetes-validations": [{"rule": "self.metadata.name.split('.').all(part, part.matches('^[a-z]+$'))"}]});
    let crds = [with_rule(0, "self.sort() == self"), with_rule(1, "self.includes(1)"), crd::with_root(V1, 2, name)];
    parallel::map(&[35, 36, 37], |&minor| {
        let (mut oracle, server) = (Oracle::start(Release(minor)), Server::start(Release(minor)));
        let verdicts = server.judge_each(&Vec::from_iter(&crds), Trial::Establish);
        assert_eq!(verdicts, Vec::from_iter(crds.iter().map(|crd| oracle.judge(crd))), "1.{minor}");
        let words: Vec<_> = verdicts.iter().map(|verdict| verdict.word()).collect();
        assert_eq!(words, ["accepted", "rejected", if minor == 37 { "accepted" } else { "rejected" }], "1.{minor}");

        let applied = server.kubectl_with(&["apply", "--server-side"], &crds[0].to_string());
        assert!(applied.as_ref().is_ok_and(|said| said.contains("serverside-applied")), "1.{minor}: {applied:?}");
    });
}

#[test]
fn an_update_of_a_crd_is_judged_against_the_old_one() {
    let mut oracle = Oracle::start(Release(37));
    // A server has this function, and keeps it from new rules.
    let old = with_rule(0, "self.includes(1)");
    assert!(oracle.ask(&json!({"crd": old, "oldCRD": old})).stored.is_ok());

    let mut new = old.clone();
    new["spec"]["scope"] = json!("Cluster");
    new["spec"]["versions"][0]["name"] = json!("v2");
    let refusal = oracle.ask(&json!({"crd": new, "oldCRD": old})).stored.unwrap_err();
    assert_eq!(fields(&refusal), ["spec.scope", "status.storedVersions[0]"]);
}

#[test]
fn resources_fare_as_on_a_real_server() {
    let size = json!({"type": "integer", "minimum": 1, "default": 2, "x-kubernetes-validations": [{"rule": "self >= oldSelf"}]});
    let crd = crd::with_spec(V1, 0, json!({"type": "object", "properties": {"size": size}}));
    let [plain, unknown, small, large] =
        [json!({"size": null}), json!({"colour": "red"}), json!({"size": 0}), json!({"size": 3})]
            .map(|spec| crd::resource(&crd, spec));
    let writes = [(None, &plain), (None, &unknown), (None, &small), (Some(&plain), &large), (Some(&large), &plain)];
    let submissions = writes.map(|(old, new)| match old {
        Some(old) => Submission::update(old.clone(), new.clone()),
        None => Submission::new(new.clone()),
    });
    let outcomes = Server::start(Release::NEWEST).store(&crd, &submissions).unwrap();
    assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true, false, true, false]);

    let mut oracle = Oracle::start(Release(37));
    let named = |resource: &Value| {
        let mut named = resource.clone();
        named["metadata"] = json!({"name": "probe"});
        named
    };
    for ((old, new), outcome) in writes.into_iter().zip(outcomes) {
        let mut question = json!({"crd": crd, "resource": named(new)});
        if let Some(old) = old {
            question["oldResource"] = named(old);
        }
        let answer = oracle.ask(&question);
        assert_eq!(answer.unknown, Vec::from_iter((new == &unknown).then_some("spec.colour")));
        match (answer.stored, outcome) {
            (Ok(ours), Ok(theirs)) => {
                assert_eq!((&ours["spec"], text(&ours["metadata"]["namespace"])), (&theirs["spec"], "default"))
            }
            (Err(ours), Err(theirs)) => assert_eq!(fields(&ours), fields(&theirs)),
            different => panic!("{new}: {different:?}"),
        }
    }
}

/// kubectl cannot send such a resource, so it has no place in `tests/writes`.
#[test]
fn a_resource_with_items_fails_on_old_and_new_servers_and_in_crdfix() {
    parallel::map(&Release::list(&[15, 34]), |&release| {
        let items = json!({"type": "array", "items": {"type": "string"}});
        let crd = crd::with_root(release.newest_api(), 0, json!({"type": "object", "properties": {"items": items}}));
        let mut write = Submission::new(crd::resource(&crd, json!({})));
        write.resource["items"] = json!(["a"]);
        let ours = resources::validator(&crd, release).unwrap().validate(&write.resource).unwrap();
        let theirs = Server::start(release).store(&crd, &[write]).unwrap().remove(0);
        assert_eq!((ours.verdict, theirs.is_err()), (crdfix::Verdict::Rejected, true), "{release}: {theirs:?}");
    });
}
