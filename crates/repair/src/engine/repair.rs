//! The loop of a repair: examine, choose, apply, until the schedule finds nothing more to change.

use crdfix_interface::{Finding, Options};
use crdfix_release::Releases;
use crdfix_schema::{Crd, Node, Position, Step, Trail, children_mut, ptr};
use json_patch::PatchOperation;
use json_patch::jsonptr::{Pointer, PointerBuf};
use serde_json::Value;

use super::choice::{Chooser, Decision, Decisions, Remedy, Veto};
use super::findings::Findings;
use super::plan::Approach;
use super::schedule::{self, Agenda, Batch, Checks, Scope, Stage};
use super::{Cluster, plan, selection};
use crate::history::{Origins, Retyped};

use crate::rule::patch::remove;
use crate::rule::{Context, Faults, Harm, Installed, Phase, Plan, Problem, Rule, Spelling};
use crate::rules::{self, shared::relax};
use crate::{Bulk, limits};

/// How to repair.
#[derive(Clone, Copy)]
pub struct Repairer<'a> {
    /// What the user asks.
    pub options: &'a Options,
    /// How the input was written.
    pub spelling: &'a dyn Spelling,
    /// The rules that the options choose from, in any order.
    pub rules: &'a [&'static Rule],
    /// Has the last word on each fix that the options allow.
    pub veto: Option<Veto<'a>>,
    /// What is known of the cluster that the CRD goes to.
    pub cluster: Cluster<'a>,
    /// Some of its texts stand for values that are not known yet. A fault that depends on one is left out.
    pub has_placeholders: bool,
}

/// What a repair has said and done.
pub struct Report {
    /// Each with its place in the input. A schema that was copied shows its faults once for each copy. Findings
    /// with the same problem share its text.
    pub findings: Vec<(PointerBuf, Finding)>,
    /// Applied in order to the input, or to its text, these give the output.
    pub edits: Vec<Edit>,
    /// What they add to the CRD.
    pub added: Bulk,
}

/// One fix, as it was applied.
pub struct Edit {
    /// Where in the CRD the pointers of the patch start.
    pub base: PointerBuf,
    /// Never empty.
    pub patch: Vec<PatchOperation>,
}

impl<'a> Repairer<'a> {
    /// With every rule, and no veto.
    pub fn new(options: &'a Options, spelling: &'a dyn Spelling) -> Repairer<'a> {
        Repairer {
            options,
            spelling,
            rules: rules::ALL,
            veto: None,
            cluster: Cluster::default(),
            has_placeholders: false,
        }
    }

    /// Repairs a CRD in place. If a finding is an error, the value and the edits must not be used.
    pub fn repair(self, crd: &mut Value) -> Report {
        match self.cluster.is_known() && selection::is_selected(rules::UPDATES_RULE, crd, self.options) {
            true => self.repair_for_cluster(crd),
            false => self.attempt(crd, None, Approach::default()).0,
        }
    }

    /// Also returns where the parts of the output come from, and the releases that it is for.
    pub(super) fn attempt(
        self,
        crd: &mut Value,
        installed: Option<&Installed<'_>>,
        approach: Approach,
    ) -> (Report, Origins, Releases) {
        let mut faults = Faults::default();
        let rules = selection::select(self.rules, crd, self.options, &mut faults);
        let plan = plan::for_repair(crd, self, &rules, installed, approach);
        plan::check_default_target(&plan, self.options, &mut faults);
        let mut run = Run {
            findings: Findings::new(self.options, plan.target),
            repairer: self,
            installed,
            plan,
            origins: Origins::default(),
            retyped: Retyped::default(),
            edits: Vec::new(),
            added: Bulk::default(),
            edits_at_last_plan: None,
            has_settled_junctors: false,
            is_dialect_stale: false,
            is_stuck: false,
        };
        run.settle_faults(rules::API_VERSION_RULE, Pointer::root(), crd, faults);
        let agenda = Agenda::new(&rules);
        for stage in schedule::ONCE.chunks(1) {
            run.until_settled(stage, &agenda, crd);
        }
        run.until_settled(&schedule::REPEATED, &agenda, crd);
        let edits = if run.is_stuck { Vec::new() } else { run.edits };
        (Report { findings: run.findings.list, edits, added: run.added }, run.origins, run.plan.target)
    }
}

/// Why a run cannot go on.
enum Obstacle {
    Passes,
    /// A patch does not apply.
    Misfit,
    /// The edits would add more than this.
    Growth(String),
    Findings,
}

struct Run<'a> {
    repairer: Repairer<'a>,
    installed: Option<&'a Installed<'a>>,
    plan: Plan,
    origins: Origins,
    retyped: Retyped,
    findings: Findings<'a>,
    edits: Vec<Edit>,
    added: Bulk,
    /// How many edits there were when `plan.is_structural` was last worked out.
    edits_at_last_plan: Option<usize>,
    has_settled_junctors: bool,
    is_dialect_stale: bool,
    /// Set once the run cannot go on.
    is_stuck: bool,
}

impl Run<'_> {
    fn context(&self) -> Context<'_> {
        let Repairer { options, spelling, .. } = self.repairer;
        Context {
            plan: &self.plan,
            options,
            spelling,
            origins: &self.origins,
            retyped: &self.retyped,
            installed: self.installed,
        }
    }

    fn chooser<'c>(&'c self, base: &'c Pointer, value: &'c Value) -> Chooser<'c> {
        let Repairer { options, veto, has_placeholders, .. } = self.repairer;
        Chooser { options, veto, base, value, is_negated: false, has_placeholders }
    }

    fn until_settled(&mut self, stages: &[Stage], agenda: &Agenda, crd: &mut Value) {
        let stages: Vec<_> = stages.iter().map(|stage| (stage, agenda.of(stage))).collect();
        for _ in 0..limits::PASSES {
            let unsettles = |(stage, phases): &(&Stage, Vec<&Checks>)| {
                let before = self.edits.len();
                if std::mem::take(&mut self.is_dialect_stale) {
                    plan::reread_dialect(&mut self.plan, Crd::new(crd), self.repairer.options);
                }
                match stage.scope {
                    _ if self.is_stuck || !(stage.is_needed)(Crd::new(crd), &self.plan) => {}
                    Scope::Crd => self.run_on_crd(phases, crd),
                    Scope::EachSchema => self.run_on_schemas(phases, crd),
                }
                stage.unsettles && self.edits.len() > before
            };
            if !stages.iter().any(unsettles) {
                return;
            }
        }
        let rule = self.findings.list.last().map_or(rules::API_VERSION_RULE, |(_, finding)| finding.rule);
        self.give_up(rule, ptr!["spec"], Obstacle::Passes);
    }

    /// Stops at the first phase that edits.
    fn run_on_crd(&mut self, phases: &[&Checks], crd: &mut Value) {
        let before = self.edits.len();
        for checks in phases {
            if self.edits.len() > before {
                return;
            }
            let context = self.context();
            let round = self.chooser(Pointer::root(), crd).round(checks.examine_crd(Crd::new(crd), &context));
            self.settle(Pointer::root(), crd, round);
        }
    }

    fn run_on_schemas(&mut self, phases: &[&Checks], crd: &mut Value) {
        if self.edits_at_last_plan.replace(self.edits.len()) != Some(self.edits.len()) {
            self.plan.is_structural = plan::must_be_structural(Crd::new(crd), &self.plan, self.installed);
        }
        let roots: Vec<_> = Crd::new(crd).roots().into_iter().map(|root| (root.pointer, root.with_status)).collect();
        for (pointer, with_status) in roots {
            self.plan.waives_cost = plan::waives_cost(Crd::new(crd), &pointer, &self.plan, self.installed);
            if let Ok(schema) = pointer.resolve_mut(crd) {
                self.visit(phases, schema, Position::root(with_status), &Trail::Root(&pointer));
            }
        }
        self.has_settled_junctors |= phases.iter().any(|checks| checks.phase == Phase::Junctors);
    }

    /// Settles a schema, then those inside it. In a junctor, returns a rule that has let more values pass.
    fn visit(
        &mut self,
        phases: &[&Checks],
        schema: &mut Value,
        position: Position,
        trail: &Trail<'_>,
    ) -> Option<&'static str> {
        let mut loosened_by = None;
        let (mut next_phase, mut rounds) = (0, 0);
        let inside = loop {
            self.plan.has_branches_as_written = !self.has_settled_junctors && rounds == 0;
            let node = Node::new(schema, position, trail);
            let Some((phase, base, round)) = self.first_round(phases, next_phase, &node) else {
                break node.child_positions();
            };
            let (rule, before) = (round[0].rule, self.edits.len());
            loosened_by = self.settle(&base, schema, round).or(loosened_by);
            (next_phase, rounds) = if self.edits.len() == before { (phase + 1, rounds) } else { (0, rounds + 1) };
            if rounds > limits::PASSES {
                self.give_up(rule, base, Obstacle::Passes);
            }
        };
        if let Some(inside) = inside {
            let (mut in_one_of, mut in_not) = (None, None);
            children_mut(schema, |step, child| {
                let rule = self.visit(phases, child, inside.position(step), &Trail::Inside(trail, step));
                match step {
                    Step::Branch("oneOf", _) => in_one_of = in_one_of.or(rule),
                    Step::Not => in_not = in_not.or(rule),
                    _ => {}
                }
                loosened_by = loosened_by.or(rule);
            });
            for (junctor, rule) in [("oneOf", in_one_of), ("not", in_not)] {
                if let Some(rule) = rule {
                    let faults = relax(schema, junctor, &self.plan);
                    self.settle_faults(rule, &trail.pointer(), schema, faults);
                }
            }
        }
        loosened_by.filter(|_| position.in_junctor)
    }

    /// The first phase from `from` on that finds anything, with the place of the node and what is to be done.
    fn first_round(
        &self,
        phases: &[&Checks],
        from: usize,
        node: &Node<'_>,
    ) -> Option<(usize, PointerBuf, Vec<Decisions>)> {
        let context = self.context();
        let mut triggered = phases.iter().enumerate().skip(from).filter(|(_, checks)| node.is(checks.triggers));
        triggered.find_map(|(index, checks)| {
            let batches = if self.is_stuck { Vec::new() } else { checks.examine_node(node, &context) };
            let base = (!batches.is_empty()).then(|| node.trail.pointer())?;
            let round = Chooser { is_negated: node.position.is_negated, ..self.chooser(&base, node) }.round(batches);
            Some((index, base, round))
        })
    }

    /// For the faults that the engine finds on a rule's behalf.
    fn settle_faults(&mut self, rule: &'static str, base: &Pointer, value: &mut Value, faults: Faults<'_>) {
        let round = self.chooser(base, value).round(vec![Batch { rule, faults }]);
        self.settle(base, value, round);
    }

    /// Reports the decisions, and carries them out on `value`, which stands at `base`. Returns a rule that has let more
    /// values pass.
    fn settle(&mut self, base: &Pointer, value: &mut Value, round: Vec<Decisions>) -> Option<&'static str> {
        let mut loosened_by = None;
        for Decisions { rule, each } in round {
            if !self.is_stuck && self.findings.list.len() + each.len() > limits::FINDINGS {
                self.give_up(rule, base.to_buf(), Obstacle::Findings);
            }
            if self.is_stuck {
                break;
            }
            each.iter().for_each(|decision| self.findings.record(rule, base, decision, &self.origins));
            for decision in each {
                let (patch, drains) = match decision.remedy {
                    _ if self.is_stuck => break,
                    Remedy::Author { set_aside, .. } => (set_aside, None),
                    Remedy::Fix { fix, .. } => {
                        if fix.weakens() {
                            loosened_by = Some(rule);
                        }
                        self.is_dialect_stale |= fix.reveals_keywords;
                        fix.retypes.iter().for_each(|schema| self.retyped.mark(&base.concat(schema)));
                        (fix.patch, fix.drains)
                    }
                };
                if let Err(obstacle) = self.apply(base, value, patch, drains) {
                    self.give_up(rule, base.concat(&decision.problem.at), obstacle);
                }
            }
        }
        loosened_by
    }

    fn apply(
        &mut self,
        base: &Pointer,
        value: &mut Value,
        mut patch: Vec<PatchOperation>,
        drains: Option<PointerBuf>,
    ) -> Result<(), Obstacle> {
        patch.iter().try_for_each(|operation| self.apply_operation(base, value, operation))?;
        let is_empty =
            |list: &PointerBuf| list.resolve(&*value).ok().and_then(Value::as_array).is_some_and(Vec::is_empty);
        if let Some(list) = drains.filter(is_empty) {
            self.apply_operation(base, value, patch.push_mut(remove(list)))?;
        }
        if !patch.is_empty() {
            self.edits.push(Edit { base: base.to_buf(), patch });
        }
        Ok(())
    }

    fn apply_operation(
        &mut self,
        base: &Pointer,
        value: &mut Value,
        operation: &PatchOperation,
    ) -> Result<(), Obstacle> {
        self.added += Bulk::added_by(operation, base, value);
        if let Some(excess) = self.added.added_excess() {
            return Err(Obstacle::Growth(excess));
        }
        self.origins.follow(base, value, operation);
        self.retyped.follow(base, operation);
        json_patch::patch_unsafe(value, std::slice::from_ref(operation)).map_err(|_| Obstacle::Misfit)
    }

    fn give_up(&mut self, rule: &'static str, at: PointerBuf, obstacle: Obstacle) {
        let unsettled = |why: &str| {
            let help = format!("simplify the schema here, or pass --skip {rule}");
            (format!("crdfix cannot settle this place, as {why}"), help)
        };
        let (text, help) = match obstacle {
            Obstacle::Passes => unsettled(&format!("the repairs pass the limit of {} passes", limits::PASSES)),
            Obstacle::Misfit => unsettled("its repair does not apply"),
            Obstacle::Findings => (
                format!("the CRD has more than {} findings, the limit", limits::FINDINGS),
                "use a smaller schema; no server stores one with this many fields".to_owned(),
            ),
            Obstacle::Growth(excess) => (
                format!("the repair would add more than {excess} to the CRD, the limit"),
                "use fewer versions or a smaller schema; v1 repeats the schema in each version".to_owned(),
            ),
        };
        let problem = Problem::new(Harm::NeedsChange, at, text);
        let decision = Decision { problem, remedy: Remedy::Author { help, set_aside: Vec::new() } };
        self.findings.record(rule, Pointer::root(), &decision, &self.origins);
        self.is_stuck = true;
    }
}
