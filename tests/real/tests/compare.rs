//! Each witness of `crdfix compare` is true, and no resource shows a break that it has passed.

use crdfix::{Change, Effect};
use crdfix_real::failures::Failures;
use crdfix_real::generate::crds::writes::{self, Scenario};
use crdfix_real::generate::resources;
use crdfix_real::oracle::Oracle;
use crdfix_real::release::Release;
use crdfix_real::server::{Outcome, Server, Submission, Workload, without_conversion};
use crdfix_real::upgrades::{self, Effects, editions};
use crdfix_real::{corpus, crd, json, parallel, sample, settings};
use rand::RngExt;
use serde_json::{Value, json};

const PROVEN: [Effect; 3] = [Effect::Stricter, Effect::Lossy, Effect::Different];

struct Case {
    label: String,
    old: Value,
    new: Value,
    changes: Vec<Change>,
    /// The witnesses, and then other resources.
    submissions: Vec<Submission>,
}

#[derive(Debug, Default)]
struct Tally {
    effects: Effects,
    true_witnesses: usize,
    /// A create cannot show these, and the oracle stores nothing.
    witnesses_to_read: usize,
    resources: usize,
    resources_with_breaks: usize,
}

impl Case {
    fn new(label: String, old: Value, new: Value, release: Release, others: Vec<Submission>) -> Case {
        let changes = crdfix::compare(&old, &new, Some(release.target())).expect(&label).changes;
        let submissions = changes.iter().filter_map(upgrades::submission_of).chain(others).collect();
        Case { label, old, new, changes, submissions }
    }

    /// `read` gives what the new edition reads of a resource that the old one has stored, if the judge can tell.
    fn check(
        &self,
        [before, after]: [&[Outcome]; 2],
        read: impl Fn(&Value) -> Option<Outcome>,
        tally: &mut Tally,
        failures: &Failures,
    ) {
        tally.effects.add(&self.changes);
        let mut witnessed = self.changes.iter().filter(|change| change.witness.is_some());
        for ((Submission { resource, .. }, before), after) in self.submissions.iter().zip(before).zip(after) {
            let label = format!("{}: {resource}", self.label);
            match witnessed.next() {
                Some(change) => {
                    let needs_reading = upgrades::is_only_read(change) && before.is_ok() && after.is_err();
                    let Some(after) = (if needs_reading { read(resource) } else { Some(after.clone()) }) else {
                        tally.witnesses_to_read += 1;
                        continue;
                    };
                    let checked = upgrades::check_witness(change, resource, before, &after);
                    tally.true_witnesses +=
                        usize::from(failures.check(format!("{label}: {}", change.describe()), checked).is_some());
                }
                None => {
                    let is_break =
                        failures.check(label, upgrades::check_coverage(&self.changes, resource, before, after));
                    tally.resources += usize::from(before.is_ok());
                    tally.resources_with_breaks += usize::from(is_break == Some(true));
                }
            }
        }
    }
}

/// An edition has not taken a resource of which it drops a part, as kubectl refuses that.
fn is_kept_whole(resource: &Value, crd: &Value, oracle: &mut Oracle) -> bool {
    let stored = oracle.store_each(crd, &[Submission::new(resource.clone())]).remove(0);
    stored.is_ok_and(|stored| json::lost(resource, &stored).is_empty())
}

#[test]
fn generated_editions_compare_as_the_oracle_treats_them() {
    let (real, count) = (corpus::sample_of_crds(40), settings::count().unwrap_or(settings::by_length(400, 50_000)));
    let mut releases = Release::by_default(&[37, 36]);
    releases.retain(|&release| release.oracle_modules() == Some(release));
    Failures::collect(|failures| {
        parallel::map(&releases, |&release| {
            let (mut oracle, mut tally) = (Oracle::start(release), Tally::default());
            let mut rng = settings::rng(&format!("editions on {release}"));
            for number in 0..count {
                let Scenario { crd, mut submissions } = writes::scenario(release, &real, 20, &mut rng);
                let mut crd = without_conversion(&crd);
                json::remove(&mut crd["metadata"], "namespace");
                let Some(other) = writes::taken_by(release, editions::changed(&crd, &mut rng)) else { continue };
                let is_nameable = |resource: &Value| resource.get("metadata").is_none_or(Value::is_object);
                submissions.retain(|one| one.previous.iter().chain([&one.resource]).all(is_nameable));
                submissions.extend(
                    resources::generate(&other, 10, &mut rng).into_iter().filter(is_nameable).map(Submission::new),
                );
                let (old, new) = if rng.random_bool(0.5) { (crd, other) } else { (other, crd) };
                // A refusal is laid to the version of the resource, so the one that it replaces must have that too.
                submissions.retain(|Submission { previous, resource }| {
                    previous.as_ref().is_none_or(|previous| {
                        previous["apiVersion"] == resource["apiVersion"] && is_kept_whole(previous, &old, &mut oracle)
                    })
                });
                let submissions =
                    submissions.into_iter().filter(|one| !upgrades::has_list_for_string(&one.resource, &old));
                let submissions = submissions.map(Submission::named).collect();
                let saved = |name| format!("{release}-{number}-{name}.json");
                let case = Case::new(
                    format!("target/generated/{}/{}", settings::seed(), saved("*")),
                    old,
                    new,
                    release,
                    submissions,
                );
                let known = failures.count();

                let update = oracle.ask(&json!({"crd": case.new, "oldCRD": case.old})).stored;
                if update.is_err() != case.changes.iter().any(|change| change.effect == Effect::Refused) {
                    failures.add(&case.label, format!("`refused` disagrees with the judge: {:?}", update.err()));
                }
                let [before, after] = [&case.old, &case.new].map(|crd| oracle.store_each(crd, &case.submissions));
                case.check([&before, &after], |_| None, &mut tally, failures);
                if failures.count() > known {
                    sample::Sample::saved(&saved("old"), case.old.to_string());
                    sample::Sample::saved(&saved("new"), case.new.to_string());
                }
            }
            eprintln!("{release}, seed {}: {tally:?}", settings::seed());
            assert!(
                tally.true_witnesses > count / 5 && tally.resources_with_breaks > count / 5,
                "too few breaks to mean much"
            );
        });
    });
}

#[test]
fn real_upgrades_compare_as_a_server_treats_them() {
    let upgrades = upgrades::real(12);
    Failures::collect(|failures| {
        parallel::map(&Release::by_default(&[21, 34]), |&release| {
            let (mut oracle, mut rng) = (Oracle::start(Release(37)), settings::rng("resources of upgrades"));
            let case = |upgrade: &upgrades::Upgrade| {
                let [old, new] = [&upgrade.old, &upgrade.new].map(|file| {
                    let crd = corpus::crds_in(&file.text, &mut oracle).expect(&upgrade.label).remove(0);
                    writes::taken_by(release, without_conversion(&crd)).expect(&upgrade.label)
                });
                let stored = upgrade
                    .stored
                    .iter()
                    .flat_map(|it| corpus::objects_in(&it.text, &mut oracle).expect(&upgrade.label));
                let others =
                    stored.chain(resources::generate(&old, settings::by_length(15, 60), &mut rng)).map(Submission::new);
                Case::new(format!("{} on {release}", upgrade.label), old, new, release, others.collect())
            };
            let cases = Vec::from_iter(upgrades.iter().map(case));
            let [before, after] = [true, false].map(|is_old| {
                let workload = |case| {
                    let Case { old, new, submissions, .. }: &Case = case;
                    Workload { crd: crd::without_descriptions(if is_old { old } else { new }), submissions }
                };
                Server::start(release).store_each(&Vec::from_iter(cases.iter().map(workload)))
            });
            let mut tally = Tally::default();
            for ((case, before), after) in cases.iter().zip(before).zip(after) {
                if let Some((before, after)) =
                    failures.check(&case.label, before).zip(failures.check(&case.label, after))
                {
                    let read = |it: &Value| Some(Server::start(release).read_after_upgrade(&case.old, &case.new, it));
                    case.check([&before, &after], read, &mut tally, failures);
                }
            }
            eprintln!("{release}, {} upgrades: {tally:?}", cases.len());
            let (unknown, proven) = (tally.effects.count(&[Effect::Unknown]), tally.effects.count(&PROVEN));
            assert!(tally.true_witnesses > 0 && tally.resources_with_breaks > 0, "too few breaks to mean much");
            assert!(100 * unknown <= 3 * (unknown + proven), "over 3% of the breaks have no witness");
        });
    });
}
