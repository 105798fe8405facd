//! Bounds: what half steps keep and cure, and what a server cannot reckon with.

use crdfix_real::crd::{self, V1};
use crdfix_real::crdfix::{self, Effects, Repair};
use crdfix_real::failures::Failures;
use crdfix_real::json::entries;
use crdfix_real::parallel;
use crdfix_real::release::Release;
use crdfix_real::sample::Sample;
use crdfix_real::server::{Server, Submission, Workload};
use serde_json::{Map, Value, json};

const BOUNDS: [i64; 7] = [-8192, -2, -1, 0, 1, 8192, 1 << 40];

fn repair(crd: &Value, release: Release, mode: &str) -> Repair {
    crdfix::repair(&Sample::from_value("bounds", crd), &[format!("--target={release}"), format!("--bounds={mode}")])
}

/// A field for each bound, end, exclusiveness and format, and the numbers around its bound.
fn bounded_fields() -> (Value, Vec<Value>) {
    let (mut properties, mut specs) = (Map::new(), Vec::new());
    for bound in BOUNDS {
        for (keyword, flag) in [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")] {
            for (exclusive, format) in [(false, ""), (true, ""), (false, "int64"), (true, "int32")] {
                let name = format!("{keyword}-{bound}-{exclusive}-{format}");
                specs.extend((-2..=2).map(|step| json!({&name: bound + step})));
                let mut schema = json!({"type": "integer", keyword: bound, flag: exclusive});
                if !format.is_empty() && bound.abs() < 1 << 31 {
                    schema["format"] = json!(format);
                }
                properties.insert(name, schema);
            }
        }
    }
    (json!({"type": "object", "properties": properties}), specs)
}

#[test]
fn half_steps_accept_and_refuse_the_same_integers() {
    let (schema, specs) = bounded_fields();
    Failures::collect(|failures| {
        parallel::map(&Release::by_default(&[16, 34, 37]), |&release| {
            let api = release.newest_api();
            let [original, twin] = [0, 1].map(|number| crd::with_spec(api, number, schema.clone()));
            let repair = repair(&twin, release, "half-step");
            let Some(repaired) = failures.check(release, repair.crd) else { return };
            assert_eq!(repair.run.effects(), Effects::default());
            for (name, field) in entries(&crd::schema(&repaired, "v1")["properties"]["spec"]["properties"]) {
                // From 1.36 the half step stands in `allOf`.
                let holder = field.get("allOf").map_or(field, |branches| &branches[0]);
                if !holder["minimum"].is_f64() && !holder["maximum"].is_f64() {
                    failures.add(release, format!("{name} has no half step: {field}"));
                }
            }

            let submissions =
                |crd| Vec::from_iter(specs.iter().map(|spec| Submission::new(crd::resource(crd, spec.clone()))));
            let outcomes = Server::start(release).store_each(&[
                Workload { submissions: &submissions(&original), crd: original.clone() },
                Workload { submissions: &submissions(&twin), crd: repaired },
            ]);
            let [before, after] = [0, 1].map(|side| outcomes[side].as_ref().unwrap());
            assert_eq!(before.iter().filter(|outcome| outcome.is_ok()).count() * 2, specs.len(), "half lie inside");
            for (spec, (before, after)) in specs.iter().zip(before.iter().zip(after)) {
                if before.is_ok() != after.is_ok() {
                    failures
                        .add(release, format!("{spec}: accepted before: {}, after: {}", before.is_ok(), after.is_ok()));
                }
            }
        });
    });
}

/// A current `kubectl apply` updates a CRD with a strategic merge patch, which 1.16 to 1.18 fail on a whole bound.
#[test]
fn half_steps_cure_kubectl_apply_on_1_18_and_floats_do_not() {
    let release = Release(18);
    let server = Server::start(release);
    let update_with = |number, mode| {
        let [old, new] = [10, 20].map(|maximum| {
            let crd = crd::with_spec(V1, number, json!({"type": "integer", "minimum": -3, "maximum": maximum}));
            repair(&crd, release, mode).run.output().unwrap().to_owned()
        });
        server.kubectl_with(&["apply"], &old).expect("creating needs no patch");
        server.kubectl_with(&["apply"], &new)
    };
    for (number, mode) in [(0, "keep"), (1, "float")] {
        let error = update_with(number, mode).expect_err(mode);
        assert!(error.contains("cannot convert int64 to float64"), "{mode}: {error}");
    }
    assert!(update_with(2, "half-step").unwrap().contains("configured"));
}

/// Each field refuses the first value on the release as it is; repaired, it takes that one and refuses the second.
#[test]
fn bounds_that_refuse_every_number_are_repaired() {
    let from_1_36 = [
        (json!({"type": "integer", "format": "int32", "maximum": u32::MAX}), json!(u32::MAX), json!(1u64 << 32)),
        (json!({"type": "integer", "maximum": 10.5}), json!(10), json!(11)),
        (json!({"type": "integer", "minimum": i64::MIN, "multipleOf": 2.5}), json!(4), json!(5)),
        (json!({"type": "number", "format": "float", "minimum": -1e39}), json!(1.5), json!(-1e40)),
    ];
    let always = [
        (json!({"type": "integer", "format": "int64", "minimum": 0, "maximum": i64::MAX}), json!(1), json!(-1)),
        (json!({"type": "number", "maximum": 1e30}), json!(1), json!(1e31)),
        (json!({"type": "integer", "multipleOf": 0.5}), json!(1), json!(1.5)),
    ];
    parallel::map(&[34, 36, 37], |&minor| {
        let fields = always.iter().chain(from_1_36.iter().filter(|_| minor >= 36));
        let (mut properties, mut specs) = (Map::new(), Vec::new());
        for (number, (schema, valid, invalid)) in fields.enumerate() {
            properties.insert(format!("field{number}"), schema.clone());
            specs.extend([valid, invalid].map(|value| json!({format!("field{number}"): value})));
        }
        let original = crd::with_spec(V1, 0, json!({"type": "object", "properties": properties}));
        let repaired = repair(&original, Release(minor), "keep").crd.unwrap();
        let submissions: Vec<_> =
            specs.iter().map(|spec| Submission::new(crd::resource(&original, spec.clone()))).collect();
        let workloads = [original, repaired].map(|crd| Workload { crd, submissions: &submissions });
        let mut outcomes = Server::start(Release(minor)).store_each(&workloads).into_iter().map(Result::unwrap);
        let (before, after) = (outcomes.next().unwrap(), outcomes.next().unwrap());
        for (index, spec) in specs.iter().enumerate() {
            assert_eq!((before[index].is_ok(), after[index].is_ok()), (false, index % 2 == 0), "1.{minor}: {spec}");
        }
    });
}
