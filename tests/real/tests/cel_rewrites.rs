//! A rule that crdfix rewrites, or turns into a schema check, accepts and refuses what the original does.

use crdfix_real::crd::{self, V1};
use crdfix_real::crdfix::{self, Effects};
use crdfix_real::failures::Failures;
use crdfix_real::json::{self, list, text};
use crdfix_real::meaning::{self, Subject, Tally};
use crdfix_real::release::Release;
use crdfix_real::sample::Sample;
use crdfix_real::server::{Server, Submission};
use crdfix_real::{parallel, settings, tables};
use serde_json::{Value, json};

#[test]
fn rewritten_rules_mean_the_same() {
    let rows: Vec<Value> = yaml_serde::from_str(include_str!("data/cel-rewrites.yaml")).unwrap();
    let subjects: Vec<Subject> = rows.iter().enumerate().map(|(number, row)| subject(number, row)).collect();
    let baselines = meaning::baselines(&subjects);
    for (number, Subject { sample, .. }) in subjects.iter().enumerate() {
        let baseline = baselines.get(number).filter(|baseline| baseline.subject.sample.label == sample.label);
        let outcomes = &baseline.unwrap_or_else(|| panic!("{} is not accepted", sample.label)).outcomes;
        assert!(
            outcomes.iter().any(Result::is_ok) && outcomes.iter().any(Result::is_err),
            "{} is one-sided",
            sample.label
        );
    }

    let releases = Release::list(settings::by_length(&[21, 25], &[16, 21, 24, 25, 29, 30, 31, 32, 33]));
    let tally = Tally::default();
    Failures::collect(|failures| {
        parallel::map(&releases, |&release| {
            let options = crdfix::options_for(release);
            let repairs =
                meaning::compare(Server::start(release), &Vec::from_iter(&baselines), &options, &tally, failures);
            for ((row, subject), repair) in rows.iter().zip(&subjects).zip(repairs) {
                let may_be_looser = row["exact"].as_u64().unwrap() > release.0.into();
                let effects = repair.run.effects();
                if effects != Effects::default() && effects != (Effects { looser: may_be_looser, ..Effects::default() })
                {
                    failures.add(subject.sample.title(&options), format!("not exact: {}", repair.run.summary()));
                }
            }
        });
        tally.print();
    });
}

fn subject(number: usize, row: &Value) -> Subject {
    let mut schema = tables::fields_with(&row["validation"]);
    if let Some(field) = row["on"].as_str() {
        schema["properties"][field]["x-kubernetes-validations"] = json!([row["validation"]]);
        json::remove(&mut schema, "x-kubernetes-validations");
    }
    let crd = crd::with_spec(V1, number, schema);
    let resource = |spec: &Value| crd::resource(&crd, spec.clone());
    let creations = list(&row["specs"]).iter().map(|spec| Submission::new(resource(spec)));
    let updates = list(&row["updates"]).iter().map(|pair| Submission::update(resource(&pair[0]), resource(&pair[1])));
    let label = format!("`{}`", text(&row["validation"]["rule"]));
    Subject { sample: Sample::from_value(label, &crd), submissions: creations.chain(updates).collect(), crd }
}
