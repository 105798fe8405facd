//! The order of work. It is all here: the order in which rules are listed counts for nothing.

use std::sync::{Arc, LazyLock};

use crdfix_schema::{Api, Crd, Node, Triggers, has_references};

use crate::rule::{Check, Context, CrdCheck, Faults, NodeCheck, Phase, Plan, Rule};
use crate::rules;

/// What the phases of a stage look at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Crd,
    /// One walk serves all phases, and they are all settled at a schema before those inside it are looked at.
    EachSchema,
}

/// Phases that are settled together: an edit in one goes back to the first.
pub(super) struct Stage {
    pub scope: Scope,
    pub phases: &'static [Phase],
    /// Whether its edits can leave something new for earlier stages to find.
    pub unsettles: bool,
    /// Spares a walk that would find nothing which cannot wait. It is asked once for several releases, so it must not
    /// look at the target.
    pub is_needed: fn(Crd<'_>, &Plan) -> bool,
}

const fn stage(scope: Scope, phases: &'static [Phase]) -> Stage {
    Stage { scope, phases, unsettles: true, is_needed: |_, _| true }
}

fn uses_json_schema(_: Crd<'_>, plan: &Plan) -> bool {
    plan.uses_json_schema()
}

const SPELLING: Stage = stage(Scope::EachSchema, &[Phase::Spelling]);

/// The stages that run once, in this order, before the layout of the input changes.
pub(super) const ONCE: [Stage; 3] = [
    stage(Scope::Crd, &[Phase::LetterCase]),
    stage(Scope::Crd, &[Phase::Decoding]),
    stage(Scope::Crd, &[Phase::Survey]),
];

/// The stages that run until none of them edits. Repairs uncover other faults, so an edit goes back to the first.
pub(super) const REPEATED: [Stage; 12] = [
    stage(Scope::Crd, &[Phase::Decoding, Phase::Conversion, Phase::Versions]),
    // Equal schemas are about to become one, and `[on, off]` must not pass for `[yes, no]`.
    Stage {
        is_needed: |crd, plan| plan.api == Api::V1beta1 && crd.versions_share("schema") && crd.roots().len() > 1,
        ..SPELLING
    },
    stage(Scope::Crd, &[Phase::Layout, Phase::UnknownFields, Phase::Settings]),
    // A reference may copy values without their text.
    Stage { is_needed: |crd, _| crd.roots().iter().any(|root| has_references(root.schema)), ..SPELLING },
    stage(Scope::Crd, &[Phase::References]),
    stage(
        Scope::EachSchema,
        &[
            Phase::Spelling,
            Phase::Decoding,
            Phase::Types,
            Phase::Dialect,
            Phase::OlderCel,
            Phase::UnknownFields,
            Phase::Restrictions,
        ],
    ),
    Stage { is_needed: uses_json_schema, ..stage(Scope::EachSchema, &[Phase::Merging, Phase::Collections]) },
    stage(
        Scope::EachSchema,
        &[Phase::Junctors, Phase::ResourceFields, Phase::MissingTypes, Phase::Placement, Phase::ListKeys],
    ),
    Stage { is_needed: uses_json_schema, ..stage(Scope::EachSchema, &[Phase::KeptData]) },
    stage(Scope::EachSchema, &[Phase::CelRules, Phase::Defaults, Phase::Hazards]),
    Stage { unsettles: false, ..stage(Scope::EachSchema, &[Phase::Marks]) },
    // Marks can make the schemas of two versions equal, which decides their layout.
    stage(Scope::Crd, &[Phase::Layout, Phase::AcrossVersions, Phase::Budget, Phase::Publication, Phase::Size]),
];

/// What one check of a rule has found.
pub(super) struct Batch<'a> {
    pub rule: &'static str,
    pub faults: Faults<'a>,
}

/// The checks of some rules in one phase.
pub(super) struct Checks {
    pub phase: Phase,
    of_crd: Vec<(&'static str, CrdCheck)>,
    of_nodes: Vec<(&'static str, Triggers, NodeCheck)>,
    /// What a schema must have for any of them to run.
    pub triggers: Triggers,
}

/// The checks of some rules, with each phase at the position of its number.
pub(super) struct Agenda(Vec<Option<Checks>>);

impl Agenda {
    /// Nearly every CRD gets all rules, and making their agenda takes as long as repairing a small one.
    pub fn new(rules: &[&'static Rule]) -> Arc<Agenda> {
        static OF_ALL: LazyLock<Arc<Agenda>> = LazyLock::new(|| Arc::new(Agenda::sorting(rules::ALL)));
        let is_all = rules.len() == rules::ALL.len()
            && std::iter::zip(rules, rules::ALL).all(|(&given, &listed)| std::ptr::eq(given, listed));
        if is_all { OF_ALL.clone() } else { Arc::new(Agenda::sorting(rules)) }
    }

    fn sorting(rules: &[&'static Rule]) -> Agenda {
        let mut phases = Vec::new();
        for &phase in REPEATED.iter().chain(&ONCE).flat_map(|stage| stage.phases) {
            phases.resize_with(phases.len().max(phase as usize + 1), || None);
            phases[phase as usize] =
                Some(Checks { phase, of_crd: Vec::new(), of_nodes: Vec::new(), triggers: Triggers::NONE });
        }
        for (rule, &check) in rules.iter().flat_map(|rule| rule.checks.iter().map(|check| (rule.name, check))) {
            let (Check::Crd(phase, _) | Check::Node(phase, ..)) = check else { continue };
            match (check, phases.get_mut(phase as usize)) {
                (Check::Crd(_, check), Some(Some(checks))) => checks.of_crd.push((rule, check)),
                (Check::Node(_, triggers, check), Some(Some(checks))) => {
                    checks.of_nodes.push((rule, triggers, check));
                    checks.triggers = checks.triggers.or(triggers);
                }
                _ => {}
            }
        }
        Agenda(phases)
    }

    pub fn of(&self, stage: &Stage) -> Vec<&Checks> {
        stage.phases.iter().filter_map(|&phase| self.0[phase as usize].as_ref()).collect()
    }
}

impl Checks {
    pub fn examine_crd<'a>(&self, crd: Crd<'a>, context: &'a Context<'a>) -> Vec<Batch<'a>> {
        let mut batches = Vec::new();
        for &(rule, check) in &self.of_crd {
            collect(&mut batches, rule, |faults| check(crd, context, faults));
        }
        in_order_of_places(batches)
    }

    pub fn examine_node<'a>(&self, node: &'a Node<'a>, context: &'a Context<'a>) -> Vec<Batch<'a>> {
        let mut batches = Vec::new();
        for &(rule, _, check) in self.of_nodes.iter().filter(|(_, triggers, _)| node.is(*triggers)) {
            collect(&mut batches, rule, |faults| check(node, context, faults));
        }
        in_order_of_places(batches)
    }
}

fn collect<'a>(batches: &mut Vec<Batch<'a>>, rule: &'static str, check: impl FnOnce(&mut Faults<'a>)) {
    let mut faults = Faults::default();
    check(&mut faults);
    if !faults.is_empty() {
        batches.push(Batch { rule, faults });
    }
}

/// All checks have seen the same value, so ordering them by what they found leaves no trace of which ran first.
/// The batches of one rule stay together, in the order of its checks.
fn in_order_of_places(batches: Vec<Batch<'_>>) -> Vec<Batch<'_>> {
    if batches.len() < 2 {
        return batches;
    }
    let first_place = |rule| batches.iter().find(|batch| batch.rule == rule).map(|batch| &batch.faults.0[0].problem.at);
    let keys: Vec<_> = batches.iter().map(|batch| (first_place(batch.rule).cloned(), batch.rule)).collect();
    let mut keyed: Vec<_> = keys.into_iter().zip(batches).collect();
    keyed.sort_by(|(first, _), (second, _)| first.cmp(second));
    keyed.into_iter().map(|(_, batch)| batch).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_check_is_in_a_stage_of_its_scope() {
        let stages = || REPEATED.iter().chain(&ONCE);
        for rule in rules::ALL {
            for check in rule.checks {
                let (scope, phase) = match check {
                    Check::Crd(phase, _) => (Scope::Crd, phase),
                    Check::Node(phase, ..) => (Scope::EachSchema, phase),
                    Check::NeedsV1(_) => continue,
                };
                assert!(stages().any(|stage| stage.scope == scope && stage.phases.contains(phase)), "{}", rule.name);
            }
        }
    }
}
