//! What one release makes of a CRD as it is. Nothing is edited, and no fix is chosen.

use std::collections::{BTreeSet, HashSet};

use crdfix_interface::Options;
use crdfix_release::{Release, Releases};
use crdfix_schema::{Api, Crd, Node, Position, Root, Trail, each_node, letter_case};
use json_patch::jsonptr::{Pointer, PointerBuf};
use serde_json::Value;

use super::schedule::{self, Agenda, Batch, Checks, Scope};
use super::{decode, plan};
use crate::history::{Origins, Retyped};
use crate::rule::{Context, Harm, Installed, Phase, Plan, Problem, Spelling};
use crate::rules;

/// A server's answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Diagnosis {
    /// It does not serve this apiVersion.
    NotServed(Api),
    /// It refuses the CRD, or never establishes it.
    Rejected(Vec<Rejection>),
    /// It creates the CRD, without the fields of these names.
    Created(BTreeSet<String>),
}

/// One reason for which a server refuses a CRD.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    /// The name of the rule.
    pub rule: &'static str,
    /// The place in the CRD.
    pub at: PointerBuf,
    /// What is wrong there.
    pub problem: String,
}

/// Like a server, this drops the fields that the release lacks, applies every check to what is left, and blames CEL
/// and defaults only in a schema that is structural.
pub fn diagnose(crd: &Value, release: Release, spelling: &dyn Spelling) -> Diagnosis {
    diagnose_over(crd, None, Releases::only(release), spelling).remove(0).1
}

/// The same for several releases, oldest first. Each check runs once for all that it cannot tell apart.
pub fn diagnose_each(crd: &Value, releases: Releases, spelling: &dyn Spelling) -> Vec<(Release, Diagnosis)> {
    diagnose_over(crd, None, releases, spelling)
}

/// As [`diagnose`], for an update of `installed`, by `kubectl apply` or `kubectl replace`.
pub fn diagnose_update(crd: &Value, installed: &Value, release: Release, spelling: &dyn Spelling) -> Diagnosis {
    diagnose_over(crd, Some(&as_installed(installed)), Releases::only(release), spelling).remove(0).1
}

pub(super) fn as_installed(crd: &Value) -> Installed<'_> {
    Installed::new(crd, || {
        let release = Release::newest_with(Api::of(crd).unwrap_or(Api::V1).served());
        let respelled = letter_case::as_read_by(crd, release).map(|(respelled, _)| respelled);
        let (decoded, _) = decode::decode(respelled.as_ref().unwrap_or(crd), Api::of(crd).unwrap_or(Api::V1), release);
        let plan = Plan { is_structural: true, ..plan::as_it_is(Crd::new(crd), Releases::only(release), true) };
        examine(Crd::new(&decoded), plan, None, &crd).remove(0).unsound_roots.is_empty()
    })
}

fn diagnose_over(
    crd: &Value,
    installed: Option<&Installed<'_>>,
    releases: Releases,
    spelling: &dyn Spelling,
) -> Vec<(Release, Diagnosis)> {
    let api = Api::of(crd).unwrap_or(Api::V1);
    let prepare = |release: Release| {
        if !release.has(api.served()) {
            return Err(Diagnosis::NotServed(api));
        }
        let (respelled, blend) = letter_case::as_read_by(crd, release).unzip();
        // What a server makes of such a CRD is not known, so it counts as refused.
        if let Some(letter_case::Blend { at, problem }) = blend.flatten() {
            return Err(Diagnosis::Rejected(vec![Rejection { rule: rules::UNKNOWN_FIELDS_RULE, at, problem }]));
        }
        let (decoded, dropped) = decode::decode(respelled.as_ref().unwrap_or(crd), api, release);
        let mut plan = plan::as_it_is(Crd::new(&decoded), Releases::only(release), spelling.is_json());
        if let Some(installed) = installed {
            plan.forgiven = installed.lapses();
            plan.prunes &= plan.source_prunes || !installed.preserves;
        }
        plan.is_structural = plan::must_be_structural(Crd::new(&decoded), &plan, installed);
        Ok((decoded, dropped, plan))
    };
    let mut diagnoses = Vec::new();
    for (target, prepared) in releases.in_groups(prepare, |_| false) {
        let (decoded, dropped, plan) = match prepared {
            Ok(prepared) => prepared,
            Err(diagnosis) => {
                diagnoses.extend(target.iter().map(|release| (release, diagnosis.clone())));
                continue;
            }
        };
        let conclude = |Rejections { list, dropped_from_defaults, .. }| match list.is_empty() {
            true => Diagnosis::Created(&dropped | &dropped_from_defaults),
            false => Diagnosis::Rejected(list),
        };
        let each = examine(Crd::new(&decoded), Plan { target, ..plan }, installed, spelling);
        diagnoses.extend(target.iter().zip(each.into_iter().map(conclude)));
    }
    diagnoses.sort_by_key(|(release, _)| *release);
    diagnoses
}

/// For each release of the plan's target. With `installed`, that is a single one.
fn examine(crd: Crd<'_>, plan: Plan, installed: Option<&Installed<'_>>, spelling: &dyn Spelling) -> Vec<Rejections> {
    let (options, origins, retyped) = (&Options::default(), &Origins::default(), &Retyped::default());
    let mut plans = Vec::from_iter(plan.target.iter().map(|it| Plan { target: Releases::only(it), ..plan.clone() }));
    let mut rejections = Vec::from_iter(plans.iter().map(|_| Rejections::default()));
    let (agenda, mut examined) = (Agenda::new(rules::ALL), Vec::new());
    for stage in schedule::REPEATED.iter().filter(|stage| (stage.is_needed)(crd, &plan)) {
        let mut phases = agenda.of(stage);
        phases.retain(|checks| checks.phase != Phase::Hazards && !examined.contains(&(stage.scope, checks.phase)));
        examined.extend(phases.iter().map(|checks| (stage.scope, checks.phase)));
        let roots = if stage.scope == Scope::Crd { vec![None] } else { crd.roots().into_iter().map(Some).collect() };
        for root in roots {
            for plan in &mut plans {
                plan.waives_cost = root.as_ref().is_some_and(|it| plan::waives_cost(crd, &it.pointer, plan, installed));
            }
            let contexts = plans.iter().map(|plan| Context { plan, options, spelling, origins, retyped, installed });
            let mut round =
                Round { releases: plan.target, contexts: &contexts.collect::<Vec<_>>(), each: &mut rejections };
            match root {
                Some(root) => round.of_schema(&phases, &root),
                None => round.of_crd(&phases, crd),
            }
        }
    }
    rejections
}

/// One stage on several releases. Both lists are in their order.
struct Round<'a> {
    releases: Releases,
    contexts: &'a [Context<'a>],
    each: &'a mut [Rejections],
}

impl<'a> Round<'a> {
    fn of_crd(&mut self, phases: &[&Checks], crd: Crd<'_>) {
        let contexts = self.contexts;
        for checks in phases {
            self.run(checks.phase, crd.value, PointerBuf::new, |index| checks.examine_crd(crd, &contexts[index]));
        }
    }

    fn of_schema(&mut self, phases: &[&Checks], root: &Root<'_>) {
        let (trail, contexts) = (Trail::Root(&root.pointer), self.contexts);
        each_node(&Node::new(root.schema, Position::root(root.with_status), &trail), &mut |node| {
            for checks in phases.iter().filter(|checks| node.is(checks.triggers)) {
                self.run(
                    checks.phase,
                    node,
                    || node.trail.pointer(),
                    |index| checks.examine_node(node, &contexts[index]),
                );
            }
        });
    }

    /// `examine` looks at `value`, which stands at `base`, for the release in a position.
    fn run<'b>(
        &mut self,
        phase: Phase,
        value: &Value,
        base: impl Fn() -> PointerBuf,
        examine: impl Fn(usize) -> Vec<Batch<'b>>,
    ) {
        let releases = self.releases;
        let rejects = |batches: &Vec<Batch<'_>>| {
            batches.iter().flat_map(|batch| &batch.faults.0).any(|fault| fault.problem.harm == Harm::ServerRejects)
        };
        let groups = releases.in_groups(|release| examine(releases.position(release)), rejects);
        for (alike, batches) in groups.filter(|(_, batches)| !batches.is_empty()) {
            let base = base();
            alike.iter().for_each(|release| self.each[releases.position(release)].add(phase, &base, value, &batches));
        }
    }
}

#[derive(Default)]
struct Rejections {
    list: Vec<Rejection>,
    /// The places of the schemas that are not structural.
    unsound_roots: HashSet<String>,
    /// A server drops these while it checks the defaults.
    dropped_from_defaults: BTreeSet<String>,
}

impl Rejections {
    fn add(&mut self, phase: Phase, base: &Pointer, value: &Value, batches: &[Batch<'_>]) {
        for Batch { rule, faults } in batches {
            // As anywhere in a CRD, a null that goes is no loss.
            let is_lost = |problem: &Problem| {
                problem.harm == Harm::ServerDrops && !problem.at.resolve(value).is_ok_and(Value::is_null)
            };
            let dropped = faults.0.iter().filter(|fault| phase == Phase::Defaults && is_lost(&fault.problem));
            self.dropped_from_defaults
                .extend(dropped.filter_map(|fault| Some(fault.problem.at.last()?.decoded().into())));
            for fault in faults.0.iter().filter(|fault| fault.problem.harm == Harm::ServerRejects) {
                let at = base.concat(&fault.problem.at);
                let root = at.as_str().split_once("/openAPIV3Schema").map(|(root, _)| root);
                if phase.needs_structure() && root.is_some_and(|root| self.unsound_roots.contains(root)) {
                    continue;
                }
                self.unsound_roots.extend(root.filter(|_| phase.decides_structure()).map(str::to_owned));
                self.list.push(Rejection { rule, at, problem: fault.problem.text.clone() });
            }
        }
    }
}
