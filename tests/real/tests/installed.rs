//! Each output of `--installed` goes through in every way to update, and with `--resources` those survive it.

use crdfix_real::failures::Failures;
use crdfix_real::generate::crds::writes;
use crdfix_real::generate::resources;
use crdfix_real::oracle::Oracle;
use crdfix_real::release::Release;
use crdfix_real::server::{Submission, without_conversion};
use crdfix_real::upgrades::cluster::{self, Plan};
use crdfix_real::upgrades::{self, Upgrade};
use crdfix_real::{corpus, crd, json, parallel, settings};
use serde_json::{Value, json};

/// The last that serves v1beta1.
const LAST_BETA: Release = Release(21);

fn plan(upgrade: &Upgrade, oracle: &mut Oracle) -> Plan {
    let mut read = |text| corpus::objects_in(text, oracle).expect(&upgrade.label);
    let resources = upgrade.stored.iter().flat_map(|stored| read(&stored.text)).collect();
    Plan {
        label: upgrade.label.clone(),
        old: read(&upgrade.old.text).remove(0),
        new: upgrade.new.text.clone(),
        resources,
    }
}

#[test]
fn each_small_upgrade_ends_well_or_with_an_error_beforehand() {
    let (all, mut oracle) = (upgrades::own(), Oracle::start(Release(37)));
    let groups = [[Release(18); 2], [LAST_BETA; 2], [LAST_BETA, Release(34)]].map(|releases| {
        let own = all.iter().filter(|upgrade| upgrade.label.ends_with(&format!(".{}", releases[1])));
        (releases, Vec::from_iter(own.map(|upgrade| plan(upgrade, &mut oracle))))
    });
    assert_eq!(groups.iter().map(|(_, plans)| plans.len()).sum::<usize>(), all.len(), "one names another release");
    Failures::collect(|failures| {
        parallel::map(&groups, |(releases, plans)| {
            let tally = cluster::upgrade(plans, *releases, failures);
            let (refused, others): (Vec<_>, Vec<_>) = plans.iter().partition(|plan| plan.label.starts_with("refused-"));
            assert_eq!(tally.refused, Vec::from_iter(refused.iter().map(|plan| plan.label.clone())));
            assert_eq!(tally.whole_resources, others.iter().map(|plan| plan.resources.len()).sum::<usize>());
        });
    });
}

/// As it would have been written before v1, so that it keeps unknown fields.
fn from_v1beta1(crd: Value) -> Value {
    let mut crd = writes::taken_by(Release(15), crd).expect("a CRD for 1.15");
    json::remove(&mut crd["spec"], "preserveUnknownFields");
    crd
}

#[test]
fn real_upgrades_apply_over_what_is_installed() {
    let (mut oracle, mut rng) = (Oracle::start(Release(37)), settings::rng("stored resources"));
    let mut all = Vec::from_iter(upgrades::real(10).iter().map(|upgrade| plan(upgrade, &mut oracle)));
    for (number, plan) in all.iter_mut().enumerate() {
        // No webhook runs here, and descriptions only slow a server down. Two operators may ship the same CRD.
        let simplified = |crd: &Value| {
            let mut crd = crd::without_descriptions(&without_conversion(crd));
            crd["spec"]["group"] = json!(format!("g{number}.example.com"));
            crd["metadata"] =
                json!({"name": format!("{}.g{number}.example.com", json::text(&crd["spec"]["names"]["plural"]))});
            crd
        };
        plan.new = simplified(&corpus::crds_in(&plan.new, &mut oracle).expect(&plan.label)[0]).to_string();
        plan.old = simplified(&plan.old);
        plan.resources.extend(resources::generate(&plan.old, 6, &mut rng));
        for (number, resource) in plan.resources.iter_mut().enumerate() {
            resource["apiVersion"] = crd::api_version(&plan.old, crd::version_of(resource)).into();
            resource["metadata"] = json!({"name": format!("r{number}")});
            *resource = Submission::new(resource.take()).resource;
        }
    }
    let ways =
        [([LAST_BETA; 2], false), ([Release(34); 2], false), ([LAST_BETA; 2], true), ([LAST_BETA, Release(34)], true)];
    Failures::collect(|failures| {
        parallel::map(&ways, |&(releases, dates_from_v1beta1)| {
            let dated = |plan: &Plan| {
                let old = plan.old.clone();
                let old = if dates_from_v1beta1 {
                    from_v1beta1(old)
                } else {
                    writes::taken_by(releases[0], old).expect(&plan.label)
                };
                Plan { old, label: plan.label.clone(), new: plan.new.clone(), resources: plan.resources.clone() }
            };
            let tally = cluster::upgrade(&Vec::from_iter(all.iter().map(dated)), releases, failures);
            eprintln!("{} to {}, from v1beta1: {dates_from_v1beta1}: {tally:?}", releases[0], releases[1]);
            assert!(tally.applied > all.len() / 3 && tally.whole_resources > 0, "too few upgrades to mean much");
        });
    });
}
