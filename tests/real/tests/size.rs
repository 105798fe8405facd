//! `--max-size apply` fits a CRD into the annotation in which client-side `kubectl apply` keeps a copy.

use crdfix_real::crdfix::{self, Effects};
use crdfix_real::release::Release;
use crdfix_real::server::Server;
use crdfix_real::{corpus, json};

#[test]
fn client_side_apply_works_after_shortening() {
    let entries = corpus::project("prometheus-operator-v0.93.0");
    let largest = entries.iter().max_by_key(|entry| entry.sample.text.len()).unwrap();
    let server = Server::start(Release::NEWEST);
    let error = server.kubectl_with(&["apply"], &largest.sample.text).unwrap_err();
    assert!(error.contains("Too long"), "{error}");

    let repair =
        crdfix::repair(&largest.sample, &[format!("--target={}", server.release).as_str(), "--max-size=apply"]);
    let shortened = repair.crd.unwrap();
    assert!(server.kubectl_with(&["apply"], &repair.run.stdout).unwrap().contains("created"));
    assert_eq!(repair.run.effects(), Effects::default());
    for place in json::differences(&largest.crd, &shortened) {
        assert!(place.pointer.ends_with("/description") && place.left.is_some_and(|old| old.is_string()), "{place}");
    }
}
