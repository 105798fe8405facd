//! Schemas as real generators write them keep their valid values whole, and refuse nearly all others.

mod rust_types;

use std::collections::BTreeMap;
use std::process::Command;

use crdfix_real::failures::Failures;
use crdfix_real::generate::crds::each_pointer;
use crdfix_real::generate::json_schemas::any_value;
use crdfix_real::json::{self, list, text};
use crdfix_real::json_schema::{Fate, Repaired};
use crdfix_real::release::Release;
use crdfix_real::{settings, tools};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

const MUTANTS_PER_VALUE: usize = 60;

/// The schema of a CRD whose `spec` is the generated one, with the definitions at its root.
fn as_root(schema: &Value) -> Value {
    let moved = schema.to_string().replace(r##""$ref":"#""##, r##""$ref":"#/properties/spec""##);
    let (mut spec, mut root): (Value, _) = (serde_json::from_str(&moved).expect("JSON"), json!({"type": "object"}));
    for keyword in ["$schema", "$defs", "definitions"] {
        if let Some(value) = spec.as_object_mut().and_then(|keywords| keywords.shift_remove(keyword)) {
            root[keyword] = value;
        }
    }
    root["properties"] = json!({"spec": spec});
    root
}

/// With one part removed, repeated or replaced.
fn mutant(valid: &Value, rng: &mut StdRng) -> Value {
    let (mut mutant, mut places) = (valid.clone(), Vec::new());
    each_pointer(valid, &mut String::new(), &mut |place, _| places.push(place.to_owned()));
    let place = places.choose(rng).expect("the value itself");
    match (mutant.pointer_mut(place).expect("a place in it"), rng.random_range(0..5)) {
        (_, 0) => json::remove_at(&mut mutant, place),
        (Value::Array(items), 1) => items.extend(items.last().cloned()),
        (Value::Object(fields), 1) => drop(fields.insert("Extra".into(), any_value(rng))),
        (part, _) => *part = any_value(rng),
    }
    mutant
}

fn check(generator: &str, cases: &[Value]) {
    Failures::collect(|failures| {
        for release in settings::releases().unwrap_or(Release::list(&[34, 21])) {
            let (mut fates, mut rng) = (BTreeMap::<Fate, usize>::new(), settings::rng(generator));
            for case in cases {
                let label = format!("{} on {release}", text(&case["name"]));
                let repaired = Repaired::new(&as_root(&case["schema"]), release).expect("a JSON Schema");
                let Some(repaired) = failures.check(&label, repaired.map_err(|fault| fault.detail)) else { continue };
                let fate_of = |value: &Value| {
                    failures.check(&label, repaired.fate_of(value).map_err(|fault| format!("{fault:?}")))
                };
                for valid in list(&case["valid"]) {
                    if let Some(fate) = fate_of(valid).filter(|fate| *fate != Fate::ValidAndWhole) {
                        failures.add(&label, format!("{valid} is {fate:?}"));
                    }
                    for fate in (0..MUTANTS_PER_VALUE).filter_map(|_| fate_of(&mutant(valid, &mut rng))) {
                        *fates.entry(fate).or_default() += 1;
                    }
                }
            }
            eprintln!("{generator} on {release}, {} schemas: {fates:?}", cases.len());
            let count = |fate| fates.get(&fate).copied().unwrap_or_default();
            let invalid = [Fate::InvalidAndRefused, Fate::InvalidAndMended, Fate::InvalidButStored].map(count);
            assert_eq!(count(Fate::ValidButPruned), 0);
            assert!(count(Fate::InvalidButStored) * 10 < invalid.iter().sum(), "a tenth of the invalid values pass");
        }
    });
}

#[test]
fn schemas_of_schemars_keep_their_meaning() {
    check("schemars", &rust_types::cases());
}

#[test]
fn schemas_of_pydantic_keep_their_meaning() {
    let python = tools::tool("pydantic", &["python=3.12", "pydantic=2.14.1"]).join("python");
    let script = settings::project_path("tests/real/tests/generators/models.py");
    let output = Command::new(python).arg(script).output().expect("Python can be run");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    check("pydantic", list(&serde_json::from_slice(&output.stdout).expect("JSON")));
}
