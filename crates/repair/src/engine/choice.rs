//! Which fixes are applied. Rules only offer them.

use crdfix_interface::Options;
use json_patch::PatchOperation;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use super::placeholders;
use super::schedule::Batch;
use crate::rule::{Fault, Fix, Harm, Problem};

/// A fix that the options allow, before it is applied.
pub struct Proposal<'a> {
    /// The name of the rule that offers it.
    pub rule: &'static str,
    /// Where in the CRD the pointers of the problem and of the fix start.
    pub base: &'a Pointer,
    /// What stands there, without the fixes that the same check has offered before this one.
    pub value: &'a Value,
    /// What is wrong.
    pub problem: &'a Problem,
    /// What would be done.
    pub fix: &'a Fix,
}

/// Says why a fix must not be used, if it must not. The fault's next fix is then proposed.
pub type Veto<'a> = &'a dyn Fn(&Proposal<'_>) -> Option<String>;

/// What becomes of one fault.
pub(super) struct Decision {
    pub problem: Problem,
    pub remedy: Remedy,
}

pub(super) enum Remedy {
    /// If no fix may be used, the best is applied all the same and reported as an error, so that one run finds every
    /// problem. `veto` is the reason against it, unless that is an effect which the options do not allow.
    Fix {
        fix: Fix,
        veto: Option<String>,
        is_step: bool,
    },
    Author {
        help: String,
        set_aside: Vec<PatchOperation>,
    },
}

impl Remedy {
    pub fn edits(&self) -> bool {
        let (Remedy::Fix { fix: Fix { patch, .. }, .. } | Remedy::Author { set_aside: patch, .. }) = self;
        !patch.is_empty()
    }
}

/// The decisions on the faults of one check.
pub(super) struct Decisions {
    pub rule: &'static str,
    pub each: Vec<Decision>,
}

pub(super) struct Chooser<'a> {
    pub options: &'a Options,
    pub veto: Option<Veto<'a>>,
    pub base: &'a Pointer,
    pub value: &'a Value,
    /// The value is a schema inside `not`.
    pub is_negated: bool,
    pub has_placeholders: bool,
}

impl Chooser<'_> {
    /// An edit can outdate what the other checks saw, so only the first batch that edits counts. Once none edits,
    /// all count.
    pub fn round(&self, batches: Vec<Batch<'_>>) -> Vec<Decisions> {
        let mut settled = Vec::new();
        for batch in batches {
            let decisions = self.decide_batch(batch);
            if decisions.each.iter().any(|decision| decision.remedy.edits()) {
                return vec![decisions];
            }
            settled.push(decisions);
        }
        settled
    }

    /// Ends at a fix that was not the first choice, since the later ones assume that it was.
    fn decide_batch(&self, Batch { rule, faults }: Batch<'_>) -> Decisions {
        let mut each = Vec::with_capacity(faults.0.len());
        for fault in faults.0 {
            let is_certain = fault.is_certain;
            let (decision, is_first_choice) = self.decide(rule, fault);
            if self.has_placeholders && placeholders::is_undecided(rule, self.base, self.value, &decision, is_certain) {
                continue;
            }
            let outdates_the_rest = !is_first_choice && decision.remedy.edits();
            each.push(decision);
            if outdates_the_rest {
                break;
            }
        }
        Decisions { rule, each }
    }

    fn decide(&self, rule: &'static str, mut fault: Fault<'_>) -> (Decision, bool) {
        let fixes = fault.take_fixes();
        let Fault { problem, help, set_aside, is_step, .. } = fault;
        let is_hazard = problem.harm == Harm::Hazard;
        if is_hazard && !self.options.fixes(rule) {
            let help = format!("{help}, as --fix {rule} does");
            return (Decision { problem, remedy: Remedy::Author { help, set_aside } }, true);
        }
        let mut best_refused = None;
        for mut fix in fixes {
            fix.is_requested |= is_hazard;
            if self.is_negated {
                fix.turn_round();
            }
            let is_allowed = fix.is_requested || fix.effects().all(|effect| self.options.allows(effect));
            let proposal = Proposal { rule, base: self.base, value: self.value, problem: &problem, fix: &fix };
            let veto = self.veto.filter(|_| is_allowed).and_then(|veto| veto(&proposal));
            let is_usable = is_allowed && veto.is_none();
            let is_expected = best_refused.is_none() && !fix.outdates_others;
            let remedy = Remedy::Fix { fix, veto, is_step };
            if is_usable {
                return (Decision { problem, remedy }, is_expected);
            }
            best_refused.get_or_insert(remedy);
        }
        let is_expected = !matches!(&best_refused, Some(Remedy::Fix { fix, .. }) if fix.outdates_others);
        (Decision { problem, remedy: best_refused.unwrap_or(Remedy::Author { help, set_aside }) }, is_expected)
    }
}
