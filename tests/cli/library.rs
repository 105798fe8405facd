//! What the library has beyond the command. `tests/released` has the rest.

use crdfix::{Error, Options, ProblemKind, Verdict};
use serde_json::{Value, json};

use crate::support::*;

fn kinds_of_input_error<T: std::fmt::Debug>(result: Result<T, Error>) -> Vec<ProblemKind> {
    let Err(Error::Input(findings)) = result else { panic!("{result:?}") };
    findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn judging_a_value_gives_the_verdicts_of_the_matrix() {
    let rows: Vec<Value> = serde_json::from_str(&crdfix("matrix --json", KITE).exits(0).stdout).unwrap();
    let judgements = crdfix::judge(&yaml(KITE), "1.9..latest".parse().unwrap()).unwrap();
    let verdicts = judgements.iter().map(|judgement| (judgement.release.to_string(), json!(judgement.verdict)));
    assert_eq!(Value::Object(verdicts.collect()), rows[0]["releases"]);
    let newest = judgements.last().unwrap();
    assert_eq!((newest.release, newest.verdict), (crdfix::Release::NEWEST, Verdict::Rejected));
    assert_eq!(newest.reasons, [r#"list-map-keys: the list-map key "side" is neither required nor defaulted"#]);
}

#[test]
fn each_problem_with_the_input_has_its_kind() {
    let options = Options::default();
    let template = KITE.replace("group: example.com", "group: '{{ .Values.group }}'");
    let long_key = crd_with("v1", json!({"properties": {"k".repeat(5000): {}}})).to_string();
    for (text, kind) in [
        (template.as_str(), ProblemKind::Template),
        (&long_key, ProblemKind::PastLimit),
        ("- a list", ProblemKind::NotAnObject),
        (&KITE.replace("k8s.io/v1", "k8s.io/v2"), ProblemKind::Input),
    ] {
        assert_eq!(kinds_of_input_error(crdfix::repair_text(text, &options)), [kind]);
        let mut value = serde_json::from_str(text).unwrap_or_else(|_| yaml(text));
        assert_eq!(kinds_of_input_error(crdfix::judge(&value, "latest".parse().unwrap())), [kind]);
        assert_eq!(kinds_of_input_error(crdfix::repair_value(&mut value, &options)), [kind]);
    }
    let mut too_deep = (0..300).fold(json!(1), |inner, _| json!({"a": inner}));
    assert_eq!(kinds_of_input_error(crdfix::repair_value(&mut too_deep, &options)), [ProblemKind::PastLimit]);
    assert_eq!(
        kinds_of_input_error(crdfix::judge(&json!({"kind": "Pod"}), "latest".parse().unwrap())),
        [ProblemKind::Input]
    );
}

#[test]
fn a_finding_serializes_with_its_message() {
    let findings = crdfix::repair_text(KITE, &Options::default()).unwrap().findings;
    let expected = json!({
        "rule": "list-map-keys",
        "kind": "crd",
        "severity": "warning",
        "effect": "stricter",
        "crd": "kites.example.com",
        "path": "spec.versions[0].schema.openAPIV3Schema.properties.lines.items.properties.side",
        "line": 30,
        "column": 17,
        "message": findings[0].message(),
    });
    assert_eq!(json!(findings[0]), expected);
}

#[test]
fn a_validator_says_what_it_cannot_judge() {
    let mut validator = crdfix::Validator::new(None);
    let kite = serde_json::json!({"apiVersion": "example.com/v1", "kind": "Kite", "metadata": {"name": "red"}});
    assert_eq!(validator.validate(&kite).unwrap().verdict, crdfix::Verdict::Unknown);
    assert!(matches!(validator.add_crd(kite.clone()), Err(crdfix::Error::Input(_))));
    validator.add_crd(yaml(&repaired_kite())).unwrap();
    assert!(matches!(validator.validate(&kite["metadata"]), Err(crdfix::Error::Input(_))));
    assert!(matches!(validator.validate_update(&kite, &yaml(KITE)), Err(crdfix::Error::Input(_))));

    let mut renamed = kite.clone();
    renamed["metadata"]["name"] = "blue".into();
    let update =
        std::thread::scope(|scope| scope.spawn(|| validator.validate_update(&renamed, &kite)).join().unwrap()).unwrap();
    assert_eq!(update.errors[0].field, "metadata.name");
}

#[test]
fn two_spellings_of_a_keyword_count_as_refused_where_a_server_blends_them() {
    let items = json!({"type": "string", "maxLength": 3, "maxlength": 1});
    let crd = crd_with("v1", json!({"type": "object", "properties": {"tags": {"type": "array", "items": items}}}));
    let judgements = crdfix::judge(&crd, "1.22..1.23".parse().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(judgements.iter().map(|it| it.verdict)), [Verdict::Rejected, Verdict::Trimmed]);
}
