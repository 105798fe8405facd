//! The order of work: stage after stage, and within a stage one walk for all of its rules.

use json_patch::jsonptr::Pointer;
use serde_json::Value;

use super::{Run, plan};
use crate::crd::node::{Node, Position, Step, Trail, Traits, children_mut};
use crate::crd::{Crd, ptr};
use crate::limits;
use crate::rules::{self, Check, Faults, NodeCheck, Stage};

/// The checks of one stage that look at schemas.
struct Walk {
    checks: Vec<(&'static str, Traits, NodeCheck)>,
    /// What a node must have for any of them to run.
    triggers: Traits,
}

impl Run<'_, '_, '_> {
    /// Later stages assume that earlier ones are settled, so each edit sends the run back to the first stage that it
    /// can have unsettled.
    pub(super) fn until_settled(&mut self, crd: &mut Value) {
        let mut next = 0;
        for _ in 0..limits::PASSES {
            let Some(&stage) = Stage::ALL.get(next).filter(|_| !self.is_stuck) else { return };
            if matches!(stage, Stage::Keywords | Stage::Structure) {
                self.plan.is_structural = plan::must_be_structural(Crd::new(crd), &self.plan);
            }
            let before = self.edits;
            // Without references, the stage for keywords sees every spelling, and a walk is saved.
            if stage != Stage::Spelling || self.plan.is_plain_json_schema {
                self.run_stage(stage, crd);
            }
            next = if self.edits == before || stage.is_cosmetic() { next + 1 } else { 0 };
        }
        let rule = self.findings.last().map_or(rules::API_VERSION_RULE, |(_, finding)| finding.rule);
        self.give_up(rule, ptr!["spec"], &past_limit_of_passes());
    }

    fn run_stage(&mut self, stage: Stage, crd: &mut Value) {
        let mut walk = Walk { checks: Vec::new(), triggers: Traits::NONE };
        let before = self.edits;
        for index in 0..self.rules.len() {
            let rule = self.rules[index];
            for check in rule.checks {
                match *check {
                    // One edit of the layout can outdate what the checks after it assume.
                    Check::Crd(of, check) if of == stage && self.edits == before => {
                        let mut faults = Faults::default();
                        check(Crd::new(crd), &self.context(), &mut faults);
                        self.settle(rule.name, Pointer::root(), crd, faults.into());
                    }
                    Check::Node(of, triggers, check) if of == stage => {
                        walk.checks.push((rule.name, triggers, check));
                        walk.triggers = walk.triggers.or(triggers);
                    }
                    _ => {}
                }
            }
        }
        if walk.checks.is_empty() || self.edits != before {
            return;
        }
        let roots: Vec<_> = Crd::new(crd).roots().into_iter().map(|root| (root.pointer, root.with_status)).collect();
        for (pointer, with_status) in roots {
            if let Ok(schema) = pointer.resolve_mut(crd) {
                self.visit(&walk, schema, Position::root(with_status), &Trail::Root(&pointer));
            }
        }
    }

    /// Settles a node, then those inside it. In a junctor, returns a rule that has let more values pass.
    fn visit(
        &mut self,
        walk: &Walk,
        schema: &mut Value,
        position: Position,
        trail: &Trail<'_>,
    ) -> Option<&'static str> {
        let mut loosened_by = None;
        let (mut next, mut rounds) = (0, 0);
        let heritage = loop {
            let node = Node::new(schema, position, trail);
            let Some((index, faults)) = self.first_faults(walk, &node, next) else { break node.heritage() };
            let (rule, before) = (walk.checks[index].0, self.edits);
            if self.settle(rule, &trail.pointer(), schema, faults.into()) {
                loosened_by = Some(rule);
            }
            (next, rounds) = if self.edits == before { (index + 1, rounds) } else { (0, rounds + 1) };
            if rounds > limits::PASSES {
                self.give_up(rule, trail.pointer(), &past_limit_of_passes());
            }
        };
        if let Some(heritage) = heritage {
            let (mut in_one_of, mut in_not) = (None, None);
            children_mut(schema, |step, child| {
                let rule = self.visit(walk, child, heritage.position(step), &Trail::Inside(trail, step));
                match step {
                    Step::Branch("oneOf", _) => in_one_of = in_one_of.or(rule),
                    Step::Not => in_not = in_not.or(rule),
                    _ => {}
                }
                loosened_by = loosened_by.or(rule);
            });
            for (junctor, rule) in [("oneOf", in_one_of), ("not", in_not)] {
                if let Some(rule) = rule {
                    let faults = rules::relax(schema, junctor);
                    self.settle(rule, &trail.pointer(), schema, faults.into());
                }
            }
        }
        loosened_by.filter(|_| position.in_junctor)
    }

    fn first_faults(&self, walk: &Walk, node: &Node<'_>, from: usize) -> Option<(usize, Faults)> {
        if self.is_stuck || !node.is(walk.triggers) {
            return None;
        }
        let context = self.context();
        walk.checks.iter().enumerate().skip(from).filter(|(_, check)| node.is(check.1)).find_map(|(index, check)| {
            let mut faults = Faults::default();
            check.2(node, &context, &mut faults);
            (!faults.is_empty()).then_some((index, faults))
        })
    }
}

fn past_limit_of_passes() -> String {
    format!("the repairs pass the limit of {} passes", limits::PASSES)
}
