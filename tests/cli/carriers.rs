//! XRDs and ConstraintTemplates. `tests/real` holds the same files to their controllers' code.

use serde_json::Value;

use crate::support::*;

fn read(name: &str) -> String {
    std::fs::read_to_string(project("tests/carriers").join(name)).unwrap()
}

#[test]
fn a_working_carrier_stays_as_it_is_and_each_resource_gets_the_verdict_in_its_name() {
    for path in files_in(&project("tests/carriers")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let (text, works) = (read(name), name.starts_with("working"));
        crdfix("--check --target 1.34", &text).exits(i32::from(!works)).says("of 1 CRD");
        let output = crdfix("--target 1.34", &text).exits(0).stdout;
        assert_eq!(output == text, works, "{name}");
        assert_eq!(crdfix("--target 1.34", &output).stdout, output, "{name}");
        let answers: Vec<Value> =
            serde_json::from_str(&crdfix("validate --json --target 1.34", &output).stdout).unwrap();
        assert_eq!(answers.len(), text.matches("\n---\n").count(), "{name}");
        answers.iter().for_each(|answer| assert_eq!(answer["verdict"], answer["name"], "{name}: {answer}"));
    }
}

#[test]
fn a_repair_lands_in_the_carrier_and_adds_nothing_of_the_controller() {
    let text = read("broken-xrd-v2.yaml");
    let run = crdfix("--target 1.34", &text).exits(0).says("in CompositeResourceDefinition sails.example.com");
    assert_eq!(
        run.stdout,
        text.replace("{type: string}\n", "{type: string}\n                  required:\n                  - side\n")
    );
}

#[test]
fn what_the_controller_refuses_or_ignores_is_named() {
    let misnamed = read("working-template-legacy.yaml").replacen("name: legacylabels", "name: other", 1);
    crdfix("", misnamed).fails(1, "the kind in lower case");
    let (legacy, modern) = (read("broken-xrd-with-claim.yaml"), read("working-xrd.yaml"));
    crdfix("", legacy.replace("plural: kites", "plural: xkites")).fails(1, "has the `plural` of its composite");
    crdfix("", legacy.replacen("io/v1", "io/v2", 1)).fails(1, "can have `claimNames`");
    crdfix("", modern.replacen("io/v2", "io/v3", 1)).fails(1, "no such version");
    crdfix("", modern.replace("scope: Cluster", "scope: cluster")).fails(1, "the scope must be");
    let with_rule = modern.replace("maximum: 9", "x-kubernetes-validations: [{rule: self % 2 == 0}]");
    assert_eq!(crdfix("--target 1.21", &with_rule).exits(0).says("dropped by 1.21").stdout, with_rule);
    let ignored = read("working-xrd.yaml").replacen(
        "            properties:\n",
        "            maxProperties: 1\n            properties:\n",
        1,
    );
    crdfix("", ignored).exits(0).says("Crossplane ignores `maxProperties`");
}

#[test]
fn carriers_are_found_in_folders_and_compared() {
    let xrd = read("working-xrd.yaml");
    let folder = Folder::with(&[("old/xrd.yaml", &xrd), ("new/xrd.yaml", &xrd.replace("maximum: 9", "maximum: 5"))]);
    folder.crdfix("compare old new").exits(1).says("spec.height").says("new/xrd.yaml:20");
    assert!(folder.crdfix("matrix --target 1.34 old").exits(0).stdout.contains("masts.example.com"));
}
