//! The comparison itself, without servers: if it excused too much, the other tests would pass whatever crdfix did.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::*;
use crate::record::{self, Topic};
use crate::server::{Cause, NOT_SERVED, Refusal};

const SPEC: &str = "spec.versions[0].schema.openAPIV3Schema.properties.spec";

fn refused(causes: &[(&str, &str)]) -> Outcome {
    let cause = |&(field, message): &(&str, &str)| Cause { field: field.to_owned(), message: message.to_owned() };
    Err(Refusal(causes.iter().map(cause).collect()))
}

fn stored(spec: Value) -> Outcome {
    Ok(crd::resource(&example(), spec))
}

fn example() -> Value {
    let rules = json!([{"rule": "self.left > 0"}, {"rule": "self.left < 9", "message": "too far"}]);
    let properties = json!({"left": {"type": "integer"}, "x.y": {"type": "object"}});
    crd::with_spec(crd::V1, 0, json!({"type": "object", "properties": properties, "x-kubernetes-validations": rules}))
}

/// Whether one finding excuses all that changed between 1.34 and 1.15. A path that starts with a dot lies in `spec`.
fn is_excused(spec: &Value, (before, after): (&Outcome, &Outcome), effect: &str, path: &str) -> bool {
    let (crd, path) = (&example(), if path.starts_with('.') { format!("{SPEC}{path}") } else { path.to_owned() });
    let findings = Finding::all_of(&[json!({"field": {"path": path}, "tags": {"effect": effect}})], crd);
    let before = Side { release: Release(34), crd, outcome: before };
    let after = Side { release: Release(15), crd, outcome: after };
    let excuses = for_each_change(&Comparison { sent: &crd::resource(crd, spec.clone()), before, after }, &findings);
    assert!(!excuses.is_empty(), "nothing changed");
    excuses.iter().all(Result::is_ok)
}

#[test]
fn each_change_needs_its_effect() {
    let (spec, too_small) = (json!({"left": 1}), refused(&[("spec.left", "too small")]));
    let (whole, emptied) = (stored(spec.clone()), stored(json!({})));
    let effects = |spec: &Value, outcomes| {
        ["same", "looser", "stricter", "lossy"].map(|effect| is_excused(spec, outcomes, effect, ".properties.left"))
    };
    assert_eq!(effects(&spec, (&whole, &too_small)), [false, false, true, false]);
    assert_eq!(effects(&spec, (&too_small, &whole)), [false, true, false, true]);
    assert_eq!(effects(&spec, (&whole, &emptied)), [false, false, false, true]);
    assert_eq!(effects(&json!({}), (&whole, &emptied)), [false, true, false, true]);
}

#[test]
fn each_cause_needs_a_finding_at_its_field() {
    let spec = json!({"left": 1, "x.y": {"inner": 1}});
    let is_covered = |causes: &[_], path| is_excused(&spec, (&refused(causes), &stored(spec.clone())), "looser", path);
    let (left, inner) = (("spec.left", "too small"), ("spec.x.y.inner", "too small"));
    assert!(is_covered(&[left], ".properties.left.minimum"));
    assert!(is_covered(&[inner], r#".properties["x.y"]"#));
    assert!(is_covered(&[left, inner], ".anyOf[0].properties.left"));
    assert!(!is_covered(&[left, inner], ".properties.left"));
    assert!(!is_covered(&[left], r#".properties["x.y"].anyOf"#));
    for path in [".maxProperties", ".properties.left.default", ".x-kubernetes-validations[0].rule", "apiVersion"] {
        assert!(!is_covered(&[left], path), "{path}");
    }
    assert!(is_covered(&[("spec", "too far")], ".x-kubernetes-validations[1].rule"));
    assert!(!is_covered(&[("spec", "too far")], ".x-kubernetes-validations[0].rule"));
}

#[test]
fn a_finding_about_the_whole_crd_covers_only_its_own_kind_of_change() {
    let spec = json!({"left": 1, "undeclared": 2});
    let [whole, pruned, damaged] = [spec.clone(), json!({"left": 1}), json!({"undeclared": 2})].map(stored);
    assert!(is_excused(&spec, (&pruned, &whole), "looser", "apiVersion"));
    assert!(!is_excused(&spec, (&damaged, &whole), "looser", "apiVersion"));
    assert!(is_excused(&spec, (&whole, &refused(&[("", NOT_SERVED)])), "lossy", "spec.versions"));
    assert!(!is_excused(&spec, (&whole, &pruned), "lossy", "spec.versions"));
}

#[test]
fn a_quirk_excuses_only_its_own_cause() {
    let (spec, null) = (json!({"left": null, "x.y": {}}), ("spec.left", r#"must be of type integer: "null""#));
    let dropped = stored(json!({"x.y": {}}));
    assert!(is_excused(&spec, (&dropped, &refused(&[null])), "same", ""));
    for other in [("spec.x.y", "too small"), ("spec", r#""spec" must validate at least one schema (anyOf)"#)] {
        assert!(!is_excused(&spec, (&dropped, &refused(&[null, other])), "same", ""), "{other:?}");
    }
}

#[test]
fn each_quirk_has_a_case_and_explains_its_recorded_answers() {
    let with_a_case: BTreeSet<_> = QuirkCase::all().iter().map(QuirkCase::quirk).collect();
    assert_eq!(with_a_case, quirks::ALL.iter().map(|quirk| quirk.name).collect());

    let answers = record::read(Topic::Quirks);
    for case in QuirkCase::all() {
        let (with, without): (Vec<_>, Vec<_>) =
            Release::all().into_iter().partition(|&release| record::shows_symptom(&answers, case, release));
        let &form = case.forms().last().unwrap();
        let others = if form == Form::Contrast { Release::all() } else { without };
        assert!(!with.is_empty() && !others.is_empty(), "{} shows no difference", case.file.label);

        let sent = &case.submission(Form::Schema).resource;
        for (&with, &without) in with.iter().flat_map(|with| others.iter().map(move |other| (with, other))) {
            let sides = [(Form::Schema, with), (form, without)].map(|(form, release)| {
                (release, case.crd(form, release), record::recorded_outcome(&answers, case, form, release))
            });
            let [before, after] =
                sides.each_ref().map(|(release, crd, outcome)| Side { release: *release, crd, outcome });
            let comparison = Comparison { sent, before, after };
            let quirk = quirks::ALL.iter().find(|quirk| quirk.name == case.quirk()).unwrap();
            let changes = comparison.changes();
            assert!(!changes.is_empty(), "{}: {with} and {without} agree", case.file.label);
            for (change, places) in changes {
                let is_explained = places.iter().any(|place| quirk.explains(&comparison, change, place));
                assert!(is_explained, "{} from {with} to {without}: {}", case.file.label, change.describe(&[]));
            }
        }
    }
}

#[test]
fn each_known_fault_has_a_case() {
    let with_a_case = BTreeSet::from_iter(FaultCase::all().into_iter().map(|case| case.name));
    assert_eq!(with_a_case, known_faults::ALL.iter().map(|fault| fault.name.to_owned()).collect());
}
