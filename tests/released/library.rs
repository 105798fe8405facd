//! A program that uses every public item, with its types spelled out.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use crdfix::{Bounds, Effect, Error, Finding, Format, MaxSize, Options, Repaired, Severity, Target};
use serde_json::{Value, json};

const CRD: &str = include_str!("crd.yaml");

fn every_option() -> Result<Options, Error> {
    let mut options = Options::default();
    options.target = Some(<Target as FromStr>::from_str("1.22..1.34")?);
    options.allow = vec![Effect::Same, Effect::Looser, Effect::Stricter, Effect::Lossy];
    options.bounds = Some(Bounds::HalfStep);
    options.key_defaults = BTreeMap::from([("protocol".to_owned(), "TCP".to_owned())]);
    options.prune = true;
    options.openapi = serde_json::from_str(include_str!("openapi.json")).ok();
    options.ref_depth = 0_usize;
    options.max_size = Some(MaxSize::Bytes(790));
    let rules = ["api-version", "defaults", "integer-bounds", "list-map-keys", "names", "references", "size"];
    options.only = rules.map(String::from).to_vec();
    options.skip = vec!["names".to_owned()];
    options.output = Some(Format::Json);
    Ok(options)
}

#[test]
fn text_and_value_give_the_stored_output() -> Result<(), Error> {
    let Repaired { text, findings, .. } = crdfix::repair_text(CRD, &every_option()?)?;
    assert_eq!(text, include_str!("output.json"));
    let finding: &Finding = findings.iter().find(|finding| finding.rule == "integer-bounds").unwrap();
    let fields: (&'static str, Severity, Option<Effect>, usize, usize) =
        (finding.rule, finding.severity, finding.effect, finding.line, finding.column);
    assert_eq!(fields, ("integer-bounds", Severity::Info, Some(Effect::Same), 20, 11));
    let (crd, path): (Option<&str>, &String) = (finding.crd(), &finding.path);
    assert_eq!(path, "spec.validation.openAPIV3Schema.properties.size.maximum");
    assert_eq!(finding.to_string(), format!("info[integer-bounds]: {} {path}: {}", crd.unwrap(), finding.message()));

    let mut value: Value = serde_yaml::from_str(CRD).unwrap();
    let of_value: Vec<Finding> = crdfix::repair_value(&mut value, &every_option()?)?;
    assert_eq!(value, serde_json::from_str::<Value>(&text).unwrap());
    assert!(of_value.iter().map(|finding| &finding.path).eq(findings.iter().map(|finding| &finding.path)));
    Ok(())
}

#[test]
fn each_error_has_its_variant() {
    assert!(matches!("1.2".parse::<Target>(), Err(Error::Option(_))));
    assert!(matches!("much".parse::<MaxSize>(), Err(Error::Option(_))));
    assert!(matches!("apply".parse(), Ok(MaxSize::Apply)));
    let options = Options::default();
    assert!(
        matches!(crdfix::repair_text("a: [", &options), Err(Error::Input(findings)) if findings[0].rule == "input")
    );
    assert!(matches!(crdfix::repair_value(&mut json!([]), &options), Err(Error::Input(_))));

    let original: Value = serde_yaml::from_str(CRD).unwrap();
    let mut value = original.clone();
    let Err(Error::Unrepairable(errors)) = crdfix::repair_value(&mut value, &options) else { panic!("repaired") };
    assert!(errors.iter().all(|error| error.severity == Severity::Error) && value == original);
}

#[test]
fn the_types_have_their_traits_and_defaults() {
    fn plain<T: Copy + Debug + Eq + Send + Sync>(values: &[T]) -> String {
        format!("{values:?}")
    }
    fn named<T: Copy + Display + Ord + Hash + serde::Serialize>(value: T) -> Value {
        json!([value, value.to_string()])
    }
    fn choices<T: clap::ValueEnum>() -> usize {
        T::value_variants().len()
    }
    fn shared<T: Clone + Debug + Send + Sync + std::panic::UnwindSafe + 'static>() {}

    assert_eq!(plain(&[Bounds::Float, Bounds::Keep]) + &plain(&[Format::Yaml]), "[Float, Keep][Yaml]");
    assert_eq!(plain(&[MaxSize::Apply]) + &plain::<Target>(&[]), "[Apply][]");
    assert_eq!(
        [named(Effect::Lossy), named(Severity::Warning)],
        [json!(["lossy", "lossy"]), json!(["warning", "warning"])]
    );
    assert!(choices::<Effect>() >= 4 && choices::<Bounds>() >= 3 && choices::<Format>() >= 2);
    assert_eq!("openshift-4.14".parse::<Target>().unwrap().to_string(), "1.27");
    shared::<(Options, Finding)>();
    let error: Box<dyn std::error::Error + Send + Sync> = Error::Option("wrong".into()).into();
    assert_eq!(error.to_string(), "wrong");
    let Options { allow, ref_depth, target, prune, .. } = Options::default();
    assert_eq!((allow, ref_depth, target, prune), (vec![Effect::Looser, Effect::Stricter], 2, None, false));
}
