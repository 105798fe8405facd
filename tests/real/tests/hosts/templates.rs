//! With real Helm, rendering a repaired chart equals repairing the rendered one.

use std::path::Path;

use crdfix_real::{json, kubectl, sample, settings, tools};
use serde_json::Value;

use crate::sandbox::Sandbox;

/// A key without a value is as good as none.
fn crds_in(text: &str) -> Vec<Value> {
    let without_nulls = |object| {
        let mut merged = Value::Null;
        json_patch::merge(&mut merged, &object);
        merged
    };
    let objects = kubectl::read(text).unwrap().into_iter();
    objects.filter(|object| object["kind"] == "CustomResourceDefinition").map(without_nulls).collect()
}

/// Returns for how many of the targets the chart has changed.
fn assert_equal(chart: &Path, sets_of_values: &[&str], options: &[&str]) -> usize {
    let mut sandbox = Sandbox::new();
    sandbox.provide("helm", &tools::program("helm"));
    sandbox.set("CHART", chart);
    let render = |folder: &str, values: &str| format!("helm template demo {folder} --kube-version 1.34.0 {values}");
    let changes = |(number, options): &(usize, &&str)| {
        let copy = format!("copy-{number}");
        sandbox.output(&format!(
            r#"cp -R "${{CHART:?}}" {copy}; chmod -R u+w {copy}; crdfix {options} --in-place {copy}"#
        ));
        let mut compared = 0;
        for values in sets_of_values {
            let repaired = format!("{} | crdfix {options}", render(r#""${CHART:?}""#, values));
            let [ours, wanted] = [render(&copy, values), repaired].map(|script| crds_in(&sandbox.output(&script)));
            let differences = json::differences(&Value::from(ours.clone()), &wanted.into())
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>();
            assert!(differences.is_empty(), "{} with {values} and {options}: {differences:?}", chart.display());
            compared += ours.len();
        }
        assert!(compared > 0, "{} has no CRD", chart.display());
        sandbox.output(&format!("crdfix {options} --check {copy}"));
        !sandbox.run(&format!(r#"diff -r "${{CHART:?}}" {copy}"#)).stdout.is_empty()
    };
    options.iter().enumerate().filter(changes).count()
}

#[test]
fn our_own_chart_renders_as_it_would_be_repaired() {
    let values = [
        "",
        "--set install=false,keep=false,long=false",
        "--set webhook=false,tails=false,long=false,annotations=null",
        "--set group=example.org,longest=7,annotations.more=two --namespace shop",
    ];
    let options = ["--target 1.34", "--target 1.21 --bounds keep", "--target 1.15 --bounds keep"];
    assert_eq!(assert_equal(&settings::project_path("tests/chart"), &values, &options), 3);
}

#[test]
fn real_charts_render_as_they_would_be_repaired() {
    let values = [
        "--set crd.create=true",
        "--set crd.create=true,crds.keep=false,keepCRDs=false,additionalAnnotations.a=b",
        "--set crd.create=true,crds.annotations.a=b,crdAnnotations.a=b,crds.additionalAnnotations.c=d",
        "--set crds.install=false,installCRDs=false",
    ];
    let charts = Vec::from_iter(sample::paths_in(&settings::charts_folder()).into_iter().filter(|it| it.is_dir()));
    let options = ["--target 1.34", "--target 1.21 --bounds half-step", "--target 1.15"];
    for chart in &charts {
        assert!(assert_equal(chart, &values, &options) > 0, "{} never needs a repair", chart.display());
    }
    assert!(!charts.is_empty());
}
