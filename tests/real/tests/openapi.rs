//! `--openapi` with a real server's document, on the most recursive type there is: the spec of a CRD.

use std::fs;

use crdfix_real::crd::{self, V1};
use crdfix_real::release::Release;
use crdfix_real::sample::Sample;
use crdfix_real::server::{Server, Submission, Trial};
use crdfix_real::{corpus, crdfix, json};
use serde_json::json;

const CRD_SPEC: &str =
    "#/definitions/io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceDefinitionSpec";

#[test]
fn a_crd_can_embed_the_spec_of_a_crd() {
    let server = Server::start(Release::NEWEST);
    let document = server.wait_for("OpenAPI document", || {
        Some(server.get("/openapi/v2").body).filter(|document| document.pointer(&CRD_SPEC[1..]).is_some())
    });
    let file = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    fs::write(&file, document.to_string()).unwrap();

    let embedding = Sample::from_value("embedding", &crd::with_spec(V1, 0, json!({"$ref": CRD_SPEC})));
    let options = [format!("--target={}", server.release), format!("--openapi={}", file.path().display())];
    let repaired = crdfix::repair(&embedding, &options).crd.unwrap();
    assert_eq!(server.faults_of(&[&repaired], Trial::Establish), [None]);

    let real = ["gateway-api-v1.6.1", "cert-manager-v1.21.1"].into_iter().flat_map(corpus::project);
    let mut specs: Vec<_> = real.map(|entry| entry.crd["spec"].clone()).collect();
    let mut wrong = specs[0].clone();
    wrong["group"] = json!(5);
    specs.push(wrong);
    let submissions: Vec<_> =
        specs.iter().map(|spec| Submission::new(crd::resource(&repaired, spec.clone()))).collect();
    let mut outcomes = server.store(&repaired, &submissions).unwrap();

    assert!(outcomes.pop().unwrap().is_err_and(|refusal| refusal.mentions("spec.group")), "`group: 5` is refused");
    for (spec, outcome) in specs.iter().zip(outcomes) {
        let stored = outcome.unwrap_or_else(|refusal| panic!("{}: {refusal}", spec["names"]["kind"]));
        let changed: Vec<_> = json::differences(spec, &stored["spec"]).iter().map(ToString::to_string).collect();
        assert!(changed.is_empty(), "{}: {changed:#?}", spec["names"]["kind"]);
    }
}
