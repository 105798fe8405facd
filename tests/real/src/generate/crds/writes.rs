//! CRDs that a release takes, with creates and updates of their resources.

use crdfix::{Effect, Options, Verdict};
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::{Dice, each_pointer, mutation, probes, values};
use crate::crd::{self, V1};
use crate::generate::cel;
use crate::json::{self, list, text};
use crate::release::Release;
use crate::server::Submission;

const VALIDATIONS: &str = "x-kubernetes-validations";

pub struct Scenario {
    pub crd: Value,
    pub submissions: Vec<Submission>,
}

/// crdfix may choose here, since the differential test of CRDs holds this verdict to the judges.
fn is_taken(crd: &Value, release: Release) -> bool {
    crdfix::judge(crd, release.target()).is_ok_and(|judgements| judgements[0].verdict != Verdict::Rejected)
}

/// The CRD as it is if the release takes it, or else its repair.
pub fn taken_by(release: Release, mut crd: Value) -> Option<Value> {
    if !is_taken(&crd, release) {
        let mut options = Options::default();
        (options.target, options.allow) =
            (Some(release.target()), vec![Effect::Looser, Effect::Stricter, Effect::Lossy]);
        crdfix::repair_value(&mut crd, &options).ok()?;
    }
    Some(crd)
}

/// `real` are CRDs to take parts of.
pub fn scenario(release: Release, real: &[Value], count: usize, rng: &mut StdRng) -> Scenario {
    let mut dice = Dice { rng, slip_rate: 0.0, fill_rate: 0.5 };
    loop {
        let crd = match dice.below(if release.has_cel() { 20 } else { 9 }) {
            0..7 => super::from_grammar(release, dice.rng),
            7 | 8 => {
                let whole = &real[dice.below(real.len())];
                mutation::excerpt(whole, &mut 25, &mut dice)
            }
            9..17 => with_rules(release, &mut dice),
            _ => return probes::scenario(count, |crd| is_taken(crd, release), &mut dice),
        };
        if release.0 <= 15 && has_huge_number(&crd) {
            continue;
        }
        if let Some(mut crd) = taken_by(release, crd).filter(|crd| !crd::served_versions(crd).concat().is_empty()) {
            json::remove(&mut crd["metadata"], "resourceVersion");
            let submissions = (0..count).map(|index| submission(&crd, index, &mut dice)).collect();
            return Scenario { crd, submissions };
        }
    }
}

/// docs/limits.md says that crdfix does not know where the oldest releases refuse one in a CRD.
fn has_huge_number(crd: &Value) -> bool {
    let mut found = false;
    each_pointer(crd, &mut String::new(), &mut |_, value| {
        found |= value.as_f64().is_some_and(|number| number.abs() > 1e38)
    });
    found
}

/// Each rule is tried on its own, since one that does not compile would spoil the CRD.
fn with_rules(release: Release, dice: &mut Dice) -> Value {
    let mut root = cel::structural_root(dice.rng);
    for _ in 0..12 {
        let mut tried = root.clone();
        if dice.chance(0.5) {
            cel::add_rules(cel::Aim::running(release), &mut tried, dice.rng);
        } else {
            let entry = cel::telling_entry(cel::Aim::running(release), &tried, dice.rng);
            tried[VALIDATIONS] = list(&tried[VALIDATIONS]).iter().cloned().chain([entry]).collect();
        }
        if is_taken(&crd::with_root(V1, 0, tried.clone()), release) {
            root = tried;
        }
    }
    crd::with_root(V1, 0, root)
}

fn resource(crd: &Value, version: &str, index: usize, dice: &mut Dice) -> Value {
    (dice.slip_rate, dice.fill_rate) = (dice.pick(&[0.0, 0.0, 0.0, 0.03, 0.15]), dice.pick(&[0.5, 0.9, 1.0, 1.0]));
    let mut resource = values::object(crd::schema(crd, version), true, dice);
    if !resource["metadata"].is_object() || dice.chance(0.7) {
        resource["metadata"] = json!({});
    }
    if dice.chance(0.97) {
        resource["metadata"]["name"] = json!(format!("a{index}"));
    }
    (resource["apiVersion"], resource["kind"]) =
        (json!(crd::api_version(crd, version)), crd["spec"]["names"]["kind"].clone());
    resource
}

fn submission(crd: &Value, index: usize, dice: &mut Dice) -> Submission {
    let version = dice.pick(&crd::served_versions(crd));
    let mut new = resource(crd, version, index, dice);
    if dice.chance(0.15) {
        change(&mut new, dice);
    }
    if dice.chance(0.6) {
        return Submission { previous: None, resource: as_kubectl_sends(new) };
    }
    let other_version = if dice.chance(0.8) { version } else { crd::storage_version(crd) };
    let mut old = resource(crd, other_version, index, dice);
    if dice.chance(0.7) {
        old = new.clone();
        (0..dice.below(3)).for_each(|_| change(if dice.chance(0.5) { &mut old } else { &mut new }, dice));
    }
    update(old, new, index)
}

/// Both get a name of their own, and the old one only such metadata as a server stores.
fn update(mut old: Value, mut new: Value, index: usize) -> Submission {
    old["metadata"] = json!({"name": format!("old{index}")});
    if !new["metadata"].is_object() {
        new["metadata"] = json!({});
    }
    new["metadata"]["name"] = old["metadata"]["name"].clone();
    json::remove(&mut new["metadata"], "uid");
    Submission { previous: Some(as_kubectl_sends(old)), resource: as_kubectl_sends(new) }
}

/// Each real resource as it is, and then mutants, of which some are updates of it.
pub fn with_mutants(resources: &[Value], mutants_of_each: usize, rng: &mut StdRng) -> Vec<Submission> {
    let mut dice = Dice { rng, slip_rate: 0.1, fill_rate: 0.5 };
    let mut submissions = Vec::from_iter(resources.iter().map(|real| Submission::new(as_kubectl_sends(real.clone()))));
    for real in resources.iter().cycle().take(resources.len() * mutants_of_each) {
        let (real, index) = (Submission::new(real.clone()).resource, submissions.len());
        let mut mutant = real.clone();
        (0..dice.pick(&[1, 1, 2])).for_each(|_| change(&mut mutant, &mut dice));
        submissions.push(match dice.below(5) {
            0 => update(real, mutant, index),
            1 => update(mutant.clone(), mutant, index),
            _ => Submission { previous: None, resource: as_kubectl_sends(mutant) },
        });
    }
    submissions
}

/// Any change but to its type.
fn change(resource: &mut Value, dice: &mut Dice) {
    let mut places = Vec::new();
    each_pointer(resource, &mut String::new(), &mut |at, _| places.push(at.to_owned()));
    places.retain(|at| {
        !matches!(at.as_str(), "" | "/apiVersion" | "/kind") && (!at.starts_with("/metadata") || dice.chance(0.2))
    });
    if places.is_empty() {
        return;
    }
    let at = dice.pick(&places);
    match resource.pointer_mut(&at) {
        Some(Value::Array(items)) if dice.chance(0.3) => items.reverse(),
        Some(value) if dice.chance(0.1) => *value = Value::Null,
        _ => mutation::change(resource, &at, dice),
    }
}

/// kubectl clears the `resourceVersion` of what it creates, and a server writes the managers anew.
fn as_kubectl_sends(mut resource: Value) -> Value {
    if let Some(metadata) = resource.get_mut("metadata") {
        ["resourceVersion", "managedFields"].iter().for_each(|key| json::remove(metadata, key));
    }
    with_sent_numbers(resource)
}

/// kubectl writes a whole float without its point, and a server then reads an integer if one can hold it.
fn with_sent_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_sent_numbers).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, field)| (key, with_sent_numbers(field))).collect(),
        Value::Number(number) if !number.is_i64() => {
            let float = number.as_f64().expect("a number");
            format!("{float}").parse::<i64>().map_or(json!(float), Value::from)
        }
        other => other,
    }
}

/// For a server, which has only the namespace `default`, and on which CRDs must differ in their names.
pub fn fit_for_server(Scenario { crd, submissions }: &mut Scenario, number: usize) {
    let group = format!("g{number}.example.com");
    crd["metadata"] = json!({"name": format!("{}.{group}", text(&crd["spec"]["names"]["plural"]))});
    crd["spec"]["group"] = json!(group);
    *crd = crate::server::without_conversion(crd);
    // Under the lax CRD, an old resource of another version would miss the defaults of that.
    for old in submissions.iter_mut().filter_map(|one| one.previous.as_mut()) {
        old["apiVersion"] = json!(crd::api_version(crd, crd::storage_version(crd)));
    }
    for resource in submissions.iter_mut().flat_map(|one| one.previous.iter_mut().chain([&mut one.resource])) {
        resource["apiVersion"] = json!(crd::api_version(crd, crd::version_of(resource)));
        resource.get_mut("metadata").into_iter().for_each(|metadata| json::remove(metadata, "namespace"));
    }
}
