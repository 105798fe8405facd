//! Seeded properties of the whole function, over awkward schemas.

use std::process::Command;

use crdfix::{Effect, Options};
use crdfix_repair::rule::Rule;
use crdfix_repair::{Repairer, rules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::*;

fn keyword() -> impl Strategy<Value = Value> {
    let keywords = "
        [{type: string}, {type: integer}, {type: object}, {type: object}, {type: array}, {type: 'null'}, {type: [integer, string]},
         {type: [object, 'null']}, {nullable: true}, {enum: [a, b]}, {enum: [1, null]}, {const: a}, {default: a}, {default: {}},
         {minimum: 1}, {exclusiveMaximum: 9}, {pattern: '^(?!a)b'}, {pattern: '(a)\\1'}, {format: int32}, {required: [a]},
         {required: true}, {uniqueItems: true}, {additionalProperties: false}, {additionalProperties: true}, {description: Text.},
         {dependencies: {a: [b]}}, {$ref: '#/properties/spec'}, {x-kubernetes-int-or-string: true}, {x-kubernetes-list-type: set},
         {x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a]}, {x-kubernetes-preserve-unknown-fields: true},
         {x-kubernetes-embedded-resource: true}, {x-kubernetes-validations: [{rule: 'self.?a.hasValue()'}, {rule: size(self) > 1}]}]";
    select(serde_yaml::from_str::<Vec<Value>>(keywords).unwrap())
}

fn merged(parts: Vec<Value>) -> Value {
    Value::Object(parts.iter().flat_map(|part| part.as_object().unwrap().clone()).collect())
}

fn schema() -> impl Strategy<Value = Value> {
    vec(keyword(), 0..3).prop_map(merged).prop_recursive(3, 12, 2, |inner| {
        let nested = (0..9, inner.clone(), inner).prop_map(|(form, first, second)| match form {
            0 | 1 => json!({"properties": {"a": first, "b": second}}),
            2 => json!({"items": first}),
            3 => json!({"additionalProperties": first}),
            4 => json!({"allOf": [first, second]}),
            5 => json!({"anyOf": [first, second]}),
            6 => json!({"oneOf": [first, second]}),
            7 => json!({"not": first, "items": [second]}),
            _ => json!({"patternProperties": {"^a": first}, "properties": {"metadata": second}}),
        });
        (vec(keyword(), 0..3), vec(nested, 1..3)).prop_map(|(own, nested)| merged([own, nested].concat()))
    })
}

fn crd() -> impl Strategy<Value = Value> {
    (select(&["v1", "v1beta1"][..]), schema()).prop_map(|(api, schema)| crd_with(api, schema))
}

fn options() -> impl Strategy<Value = Options> {
    select(&["", "1.9", "1.11", "1.15", "1.16", "1.21", "1.25", "1.34", "1.16..1.37"][..]).prop_map(|target| {
        let mut options = Options::default();
        options.target = target.parse().ok();
        options.ref_depth = 0;
        options.allow.push(Effect::Lossy);
        options
    })
}

/// Block YAML with a numbered comment on every line.
fn commented(crd: &Value) -> String {
    serde_yaml::to_string(crd)
        .unwrap()
        .lines()
        .enumerate()
        .map(|(index, line)| format!("{line} # c{index}.\n"))
        .collect()
}

fn shuffled_rules() -> impl Strategy<Value = Vec<&'static Rule>> {
    Just(rules::ALL.to_vec()).prop_shuffle()
}

/// The findings and the edits in their order, which decide every byte of the output.
fn all_that_is_done(crd: &Value, options: &Options, rules: &[&'static Rule]) -> Vec<String> {
    let report = Repairer { rules, ..Repairer::new(options, &crd) }.repair(&mut crd.clone());
    let findings = report.findings.iter().map(|(place, finding)| format!("{place} {finding}"));
    findings.chain(report.edits.iter().map(|edit| format!("{} {}", edit.base, json!(edit.patch)))).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_second_run_changes_nothing_and_no_comment_is_lost(crd in crd(), options in options()) {
        let text = commented(&crd);
        let once = crdfix::repair_text(&text, &options).map_err(|error| TestCaseError::fail(format!("{error}\n{crd}")))?.text;
        prop_assert_eq!(&crdfix::repair_text(&once, &options).unwrap().text, &once, "{}", crd);
        for index in 0..text.lines().count() {
            prop_assert!(once.contains(&format!("# c{index}.")), "c{} is lost in\n{}", index, once);
        }
    }

    #[test]
    fn yaml_and_json_get_the_same_repair(mut crd in crd(), options in options()) {
        let from_yaml = yaml(&crdfix::repair_text(&commented(&crd), &options).unwrap().text);
        crdfix::repair_value(&mut crd, &options).unwrap();
        prop_assert_eq!(from_yaml, crd);
    }

    #[test]
    fn a_value_gets_the_findings_and_the_key_order_of_its_text(mut crd in crd(), options in options()) {
        let of_text = crdfix::repair_text(&crd.to_string(), &options).unwrap();
        let findings = crdfix::repair_value(&mut crd, &options).unwrap();
        prop_assert_eq!(crd.to_string(), serde_json::from_str::<Value>(&of_text.text).unwrap().to_string());
        let told = |findings: &[crdfix::Finding]| findings.iter().map(ToString::to_string).collect::<Vec<_>>();
        prop_assert_eq!(told(&findings), told(&of_text.findings));
    }

    #[test]
    fn the_order_of_the_rules_does_not_matter(crd in crd(), options in options(), rules in shuffled_rules()) {
        prop_assert_eq!(all_that_is_done(&crd, &options, &rules), all_that_is_done(&crd, &options, rules::ALL));
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    /// The fixtures have the faults around the schemas, which the generated CRDs lack.
    #[test]
    fn the_order_of_the_rules_does_not_matter_to_any_fixture(rules in shuffled_rules()) {
        let mut files: Vec<_> = files_in(&project("tests/rules")).iter().flat_map(|folder| files_in(folder)).collect();
        files.extend(files_in(&project("tests/cases")));
        files.retain(|file| file.extension().is_some_and(|extension| extension == "yaml"));
        prop_assert!(files.len() > 250);
        let crds_in = |file| Vec::from_iter(std::fs::read_to_string(file).unwrap().split("\n---\n").map(|text| (file, yaml(text))));
        for (file, crd) in files.iter().flat_map(crds_in) {
            for target in ["1.9", "1.15", "1.21", "1.34"] {
                let mut options = Options::default();
                options.target = target.parse().ok();
                let (shuffled, listed) = (all_that_is_done(&crd, &options, &rules), all_that_is_done(&crd, &options, rules::ALL));
                prop_assert_eq!(shuffled, listed, "{} for {}", file.display(), target);
            }
        }
    }

    #[test]
    fn the_number_of_threads_does_not_matter(crds in vec(crd(), 200)) {
        let documents: Vec<_> = crds.iter().map(commented).collect();
        for input in [documents.join("---\n"), resource_list(&documents.iter().map(String::as_str).collect::<Vec<_>>(), "")] {
            let [one, many] = ["1", "7"].map(|threads| {
                let flags = ["--target=1.29", "--allow=looser,stricter,lossy", "--ref-depth=0", "--verbose"];
                let run = feed(Command::new(CRDFIX).args(flags).env("RAYON_NUM_THREADS", threads), &input).exits(0);
                (run.stdout, run.stderr)
            });
            prop_assert!(one == many);
        }
    }
}
