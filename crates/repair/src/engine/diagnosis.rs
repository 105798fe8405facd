//! What one release makes of a CRD as it is. Nothing is edited, and no fix is chosen.

use std::collections::{BTreeSet, HashSet};

use crdfix_interface::Options;
use crdfix_release::{Release, Releases};
use crdfix_schema::{Api, Crd, Node, Position, Root, Trail, each_node};
use json_patch::jsonptr::{Pointer, PointerBuf};
use serde_json::Value;

use super::schedule::{self, Batch, Checks, Scope};
use super::{decode, plan};
use crate::history::{Origins, Retyped};
use crate::rule::{Context, Harm, Installed, Phase, Plan, Problem, Spelling};
use crate::rules;

/// A server's answer.
#[derive(Debug, PartialEq)]
pub enum Diagnosis {
    /// It does not serve this apiVersion.
    NotServed(Api),
    /// It refuses the CRD, or never establishes it.
    Rejected(Vec<Rejection>),
    /// It creates the CRD, without the fields of these names.
    Created(BTreeSet<String>),
}

/// One reason for which a server refuses a CRD.
#[derive(Debug, PartialEq)]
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
    diagnose_over(crd, None, release, spelling)
}

/// The same for an update of `installed`, by `kubectl apply` or `kubectl replace`.
pub fn diagnose_update(crd: &Value, installed: &Value, release: Release, spelling: &dyn Spelling) -> Diagnosis {
    diagnose_over(crd, Some(&as_installed(installed)), release, spelling)
}

pub(super) fn as_installed(crd: &Value) -> Installed<'_> {
    Installed::new(crd, || {
        let release = Release::newest_with(Api::of(crd).unwrap_or(Api::V1).served());
        let (decoded, _) = decode::decode(crd, Api::of(crd).unwrap_or(Api::V1), release);
        let plan = Plan { is_structural: true, ..plan::as_it_is(Crd::new(crd), Releases::only(release), true) };
        examine(Crd::new(&decoded), plan, None, &crd).unsound_roots.is_empty()
    })
}

fn diagnose_over(
    crd: &Value,
    installed: Option<&Installed<'_>>,
    release: Release,
    spelling: &dyn Spelling,
) -> Diagnosis {
    let api = Api::of(crd).unwrap_or(Api::V1);
    if !release.has(api.served()) {
        return Diagnosis::NotServed(api);
    }
    let (decoded, mut dropped) = decode::decode(crd, api, release);
    let crd = Crd::new(&decoded);
    let mut plan = plan::as_it_is(crd, Releases::only(release), spelling.is_json());
    if let Some(installed) = installed {
        plan.forgiven = installed.lapses();
        plan.prunes &= plan.source_prunes || !installed.preserves;
    }
    plan.is_structural = plan::must_be_structural(crd, &plan, installed);
    let mut rejections = examine(crd, plan, installed, spelling);
    dropped.append(&mut rejections.dropped_from_defaults);
    if rejections.list.is_empty() { Diagnosis::Created(dropped) } else { Diagnosis::Rejected(rejections.list) }
}

fn examine(crd: Crd<'_>, mut plan: Plan, installed: Option<&Installed<'_>>, spelling: &dyn Spelling) -> Rejections {
    let (options, origins, retyped) = (&Options::default(), &Origins::default(), &Retyped::default());
    let (mut rejections, mut examined) = (Rejections::default(), Vec::new());
    for stage in &schedule::REPEATED {
        if !(stage.is_needed)(crd, &plan) {
            continue;
        }
        let mut phases = stage.checks(rules::ALL);
        phases.retain(|checks| checks.phase != Phase::Hazards && !examined.contains(&(stage.scope, checks.phase)));
        examined.extend(phases.iter().map(|checks| (stage.scope, checks.phase)));
        if stage.scope == Scope::Crd {
            rejections.of_crd(&phases, crd, &Context { plan: &plan, options, spelling, origins, retyped, installed });
            continue;
        }
        for root in crd.roots() {
            plan.waives_cost = plan::waives_cost(crd, &root.pointer, &plan, installed);
            rejections.of_schema(
                &phases,
                &root,
                &Context { plan: &plan, options, spelling, origins, retyped, installed },
            );
        }
    }
    rejections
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
    fn of_crd(&mut self, phases: &[Checks], crd: Crd<'_>, context: &Context<'_>) {
        for checks in phases {
            self.add(checks.phase, Pointer::root(), crd.value, checks.examine_crd(crd, context));
        }
    }

    fn of_schema(&mut self, phases: &[Checks], root: &Root<'_>, context: &Context<'_>) {
        let trail = Trail::Root(&root.pointer);
        each_node(&Node::new(root.schema, Position::root(root.with_status), &trail), &mut |node| {
            for checks in phases.iter().filter(|checks| node.is(checks.triggers)) {
                let batches = checks.examine_node(node, context);
                if !batches.is_empty() {
                    self.add(checks.phase, &node.trail.pointer(), node.value, batches);
                }
            }
        });
    }

    fn add(&mut self, phase: Phase, base: &Pointer, value: &Value, batches: Vec<Batch<'_>>) {
        for Batch { rule, faults } in batches {
            // As anywhere in a CRD, a null that goes is no loss.
            let is_lost = |problem: &Problem| {
                problem.harm == Harm::ServerDrops && !problem.at.resolve(value).is_ok_and(Value::is_null)
            };
            let dropped = faults.0.iter().filter(|fault| phase == Phase::Defaults && is_lost(&fault.problem));
            self.dropped_from_defaults
                .extend(dropped.filter_map(|fault| Some(fault.problem.at.last()?.decoded().into())));
            for fault in faults.0.into_iter().filter(|fault| fault.problem.harm == Harm::ServerRejects) {
                let at = base.concat(&fault.problem.at);
                let root = at.as_str().split_once("/openAPIV3Schema").map(|(root, _)| root);
                if phase.needs_structure() && root.is_some_and(|root| self.unsound_roots.contains(root)) {
                    continue;
                }
                self.unsound_roots.extend(root.filter(|_| phase.decides_structure()).map(str::to_owned));
                self.list.push(Rejection { rule, at, problem: fault.problem.text });
            }
        }
    }
}
