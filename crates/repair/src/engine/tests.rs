//! What the engine promises whatever the rules are.

use std::cell::RefCell;

use crdfix_interface::{Effect, Finding, Options};
use crdfix_release::{Release, Releases};
use crdfix_schema::{Triggers, ptr};

use serde_json::{Value, json};

use super::{Diagnosis, Proposal, Repairer, Report, diagnose};
use crate::rule::{Check, Example, Phase, Rule};

const SPEC: &str = "/spec/versions/0/schema/openAPIV3Schema/properties/spec";

fn crd_with(schema: Value) -> Value {
    let root = json!({"type": "object", "properties": {"spec": schema}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "kites.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Kite", "plural": "kites"},
            "scope": "Namespaced",
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": root}}],
        },
    })
}

fn ports() -> Value {
    json!({
        "type": "array",
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["port", "protocol"],
        "items": {"type": "object", "properties": {"port": {"type": "integer"}, "protocol": {"type": "string"}}},
    })
}

fn for_target(target: &str) -> Options {
    let mut options = Options::default();
    options.target = Some(target.parse().unwrap());
    options
}

/// The schema after the repair, and the findings.
fn repair_with_veto(
    schema: Value,
    options: &Options,
    forbids: impl Fn(&Proposal<'_>) -> bool,
) -> (Value, Vec<Finding>) {
    let veto = |proposal: &Proposal<'_>| forbids(proposal).then(|| "it harms a kite".to_owned());
    let mut crd = crd_with(schema);
    let report = Repairer { veto: Some(&veto), ..Repairer::new(options, &&Value::Null) }.repair(&mut crd);
    (crd.pointer(SPEC).unwrap().clone(), report.findings.into_iter().map(|(_, finding)| finding).collect())
}

fn effects(findings: &[Finding]) -> Vec<Effect> {
    findings.iter().filter_map(|finding| finding.effect).collect()
}

#[test]
fn a_vetoed_fix_gives_way_to_the_next() {
    let (schema, findings) =
        repair_with_veto(ports(), &for_target("1.34"), |proposal| proposal.fix.effect == Effect::Stricter);
    assert_eq!(schema, json!({"type": "array", "items": ports()["items"]}));
    assert_eq!(effects(&findings), [Effect::Looser]);
}

#[test]
fn a_veto_of_one_fix_leaves_the_others_of_its_check_sound() {
    let mut options = for_target("1.34");
    options.key_defaults.insert("port".into(), "80".into());
    let (schema, _) = repair_with_veto(ports(), &options, |proposal| proposal.fix.action.contains("default 80"));
    assert_eq!(schema["items"]["required"], json!(["port", "protocol"]));

    let rules = json!([{"rule": "self >= 1"}, {"rule": "self >= 2"}, {"rule": "self >= 3"}]);
    let bounded = json!({"type": "integer", "x-kubernetes-validations": rules});
    let is_second = |proposal: &Proposal<'_>| proposal.fix.action.starts_with("turned the rule \"self >= 2\"");
    let (schema, findings) = repair_with_veto(bounded, &for_target("1.24"), is_second);
    assert_eq!(schema, json!({"type": "integer", "minimum": 1, "allOf": [{"minimum": 3}]}));
    assert_eq!(effects(&findings), [Effect::Same, Effect::Looser, Effect::Same]);
    assert!(!findings.iter().any(Finding::is_error));
}

#[test]
fn a_fault_with_every_fix_vetoed_is_an_error_that_gives_the_reason() {
    let (_, findings) = repair_with_veto(ports(), &for_target("1.34"), |_| true);
    assert_eq!(findings.len(), 2);
    assert!(findings.iter().all(|finding| finding.is_error() && finding.message().ends_with("as it harms a kite")));
}

#[test]
fn every_edit_was_proposed_and_the_edits_give_the_output() {
    let (options, proposed) = (for_target("1.11"), RefCell::new(Vec::new()));
    let note = |proposal: &Proposal<'_>| {
        proposed.borrow_mut().push(proposal.fix.patch.clone());
        None
    };
    let input = crd_with(json!({"required": ["a"], "properties": {"a": {"type": ["string", "null"], "default": "x"}}}));
    let (mut output, mut replayed) = (input.clone(), input);
    let Report { edits, .. } =
        Repairer { veto: Some(&note), ..Repairer::new(&options, &&Value::Null) }.repair(&mut output);
    assert!(edits.len() > 4);
    for edit in edits {
        assert!(proposed.borrow().contains(&edit.patch), "{:?}", edit.patch);
        json_patch::patch(edit.base.resolve_mut(&mut replayed).unwrap(), &edit.patch).unwrap();
    }
    assert_eq!(replayed, output);
}

const fn test_rule(name: &'static str, checks: &'static [Check]) -> Rule {
    Rule { name, summary: "", releases: "", errors: &[], details: "", example: Example::field("", ""), checks }
}

#[test]
fn a_fix_is_not_worked_out_unless_it_is_needed() {
    const LAZY: Rule = test_rule(
        "lazy",
        &[Check::Node(Phase::Marks, Triggers::of(&["title"]), |_, _, faults| {
            let fault = faults.rejects(ptr!["title"], "a title");
            fault.remove(Effect::Same);
            fault.offer_lazily(|| -> crate::rule::Fix { panic!("the second fix was worked out") });
        })],
    );
    let (options, mut crd) = (Options::default(), crd_with(json!({"title": "Kite"})));
    Repairer { rules: &[&LAZY], ..Repairer::new(&options, &&Value::Null) }.repair(&mut crd);
    assert_eq!(crd.pointer(SPEC), Some(&json!({})));
}

#[test]
fn a_rule_that_never_settles_ends_in_an_error() {
    const RESTLESS: Rule = test_rule(
        "restless",
        &[Check::Node(Phase::Marks, Triggers::ROOT, |_, _, faults| {
            faults.rejects(ptr!["title"], "never right").write(Effect::Same, "again");
        })],
    );
    let (options, mut crd) = (Options::default(), crd_with(json!({})));
    let report = Repairer { rules: &[&RESTLESS], ..Repairer::new(&options, &&Value::Null) }.repair(&mut crd);
    let (_, last) = report.findings.last().unwrap();
    assert!(last.is_error() && last.message().contains("--skip restless"), "{last}");
}

fn rejecting_rules(crd: &Value) -> Vec<&'static str> {
    let release: Release = "1.34".parse::<Releases>().unwrap().first();
    let Diagnosis::Rejected(rejections) = diagnose(crd, release, &&Value::Null) else {
        return Vec::new();
    };
    rejections.iter().map(|rejection| rejection.rule).collect()
}

#[test]
fn cel_is_blamed_only_in_a_structural_schema() {
    let with = |field: Value, rule: &str| {
        crd_with(json!({"type": "object", "properties": {"a": field}, "x-kubernetes-validations": [{"rule": rule}]}))
    };
    let mut undecodable = with(json!({"type": ["string", "null"]}), "self.a != ''");
    let mistaken = with(json!({"type": "string"}), "self.b != ''");
    assert_eq!(rejecting_rules(&undecodable), ["type-keyword"]);
    assert_eq!(rejecting_rules(&mistaken), ["cel-rules"]);
    assert_eq!(rejecting_rules(&with(json!({"type": "string"}), "self.a != ''")), [""; 0]);

    let second = json!({"name": "v2", "schema": mistaken["spec"]["versions"][0]["schema"]});
    undecodable["spec"]["versions"].as_array_mut().unwrap().push(second);
    assert_eq!(rejecting_rules(&undecodable), ["type-keyword", "cel-rules"]);
}
