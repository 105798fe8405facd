//! Errors that `crdfix explain` quotes, and that no file of `tests/cases` can bring about.

use serde_json::{Value, json};

use super::wording;
use crate::crd;
use crate::release::Release;
use crate::server::{Refusal, Server, Trial, Verdict};

const MEBIBYTE: usize = 1 << 20;

pub fn ask(server: &Server) -> Vec<(String, Value)> {
    let api = server.release.newest_api();
    let described = |bytes| crd::with_spec(api, 0, json!({"type": "object", "description": "a".repeat(bytes)}));
    let mut annotated = described(1);
    annotated["metadata"]["annotations"] = json!({"copy": "a".repeat(MEBIBYTE / 4)});
    let of_crd = |crd: Value| refusal_in(server.judge_each(&[&crd], Trial::Establish).remove(0));
    let of_resource = |number, schema, spec| {
        let crd = crd::with_spec(api, number, schema);
        let refusal = server.refusal_if_strict(&crd, crd::resource(&crd, spec));
        server.uninstall(&[&crd]);
        refusal
    };
    let free_form =
        json!({"type": "object", "properties": {"options": {"type": "object", "additionalProperties": true}}});
    let wide = json!({"type": "integer", "format": "int32", "maximum": u32::MAX});
    let in_object = |fields: Value| json!({"type": "object", "properties": fields});
    let template = in_object(json!({"template": in_object(json!({"metadata": {"type": "object"}}))}));
    let mut unguarded = in_object(json!({"size": {"type": "integer"}}));
    unguarded["x-kubernetes-validations"] = json!([{"rule": "self.size != 13"}]);
    let misplaced = json!({"type": "array", "items": {"type": "string"}, "enum": ["a"]});
    let mut refusals = vec![
        ("labels in a template", of_resource(6, template, json!({"template": {"metadata": {"labels": {"a": "b"}}}}))),
        ("a list under an enum of strings", of_resource(7, misplaced, json!(["a"]))),
        ("a CRD with an annotation of 256 KiB", of_crd(annotated)),
        ("a CRD of 1.75 MiB", of_crd(described(MEBIBYTE * 7 / 4))),
        ("a CRD of 3 MiB", of_crd(described(3 * MEBIBYTE))),
        ("a member of an enum of integers", of_resource(1, json!({"type": "integer", "enum": [4, 6]}), json!(4))),
        ("an object in a free-form object", of_resource(2, free_form, json!({"options": {"log": {"level": 1}}}))),
        ("1 under a maximum of 2^63-1", of_resource(3, json!({"type": "integer", "maximum": i64::MAX}), json!(1))),
        ("1 as an int32 under a maximum of 2^32-1", of_resource(4, wide, json!(1))),
    ];
    if server.release >= Release(22) {
        let of_applying = |key: &str, value: Value| {
            let mut crd = described(1);
            crd["metadata"][key] = value;
            refusal_in(server.apply(&crd))
        };
        refusals.extend([
            ("applying a finalizer twice", of_applying("finalizers", json!(["a.io/b", "a.io/b"]))),
            ("applying managedFields", of_applying("managedFields", json!([]))),
            ("applying a uid", of_applying("uid", json!("a"))),
        ]);
    }
    if server.release.has_cel() {
        refusals.push(("no value for a field that a rule reads", of_resource(8, unguarded, json!({}))));
    }
    if server.release >= Release(18) {
        refusals.extend(of_updates(server));
    }
    let answer =
        |refusal: Option<Refusal>| refusal.map_or(json!("accepted"), |it| json!({"rejected": wording::causes(&it)}));
    refusals.into_iter().map(|(question, refusal)| (question.to_owned(), answer(refusal))).collect()
}

fn refusal_in(verdict: Verdict) -> Option<Refusal> {
    if let Verdict::Rejected(refusal) = verdict { Some(refusal) } else { None }
}

fn of_updates(server: &Server) -> Vec<(&'static str, Option<Refusal>)> {
    let old = crd::with_spec(crd::V1, 5, json!({"type": "string"}));
    server.install(&[&old]).remove(0).expect("a plain CRD");
    let path = format!("/apis/{}/customresourcedefinitions/{}?dryRun=All", crd::V1, crd::name(&old));
    let of_patch = |patch: Value| {
        let mut crd = server.installed(&old);
        json_patch::merge(&mut crd["spec"], &patch);
        server.send("PUT", &path, &crd).into_result().err()
    };
    let versions = |name: &str, spec: Value| {
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
        json!([{"name": name, "served": true, "storage": true, "schema": schema}])
    };
    let defaulted = versions("v1", json!({"type": "string", "default": "a"}));
    let refusals = vec![
        ("an update of the scope", of_patch(json!({"scope": "Cluster"}))),
        ("an update of the kind", of_patch(json!({"names": {"kind": "Other"}}))),
        (
            "an update without the stored version",
            of_patch(json!({"versions": versions("v2", json!({"type": "string"}))})),
        ),
        (
            "an update with a default and no pruning",
            of_patch(json!({"preserveUnknownFields": true, "versions": defaulted})),
        ),
    ];
    server.uninstall(&[&old]);
    refusals
}
