//! Runs the rules over one CRD until none fires. Repairing, `--check` and `matrix` all go through here.

mod journal;
mod judge;
mod passes;
mod plan;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use json_patch::jsonptr::{Pointer, PointerBuf};
use serde_json::Value;

pub use journal::Journal;
pub use judge::{Judgement, Verdict, judge};

use crate::crd::{Read, ptr};
use crate::rules::{self, Context, Fault, Harm, Plan, Remedy, Rule};
use crate::{Effect, Finding, Options, Severity, yaml};

const ONLY_ANNOTATION: &str = "crdfix.dev/only";
const SKIP_ANNOTATION: &str = "crdfix.dev/skip";

/// A finding, with the node of the input that it is about.
pub type Located = (yaml::Id, Finding);

struct Run<'r, 'j, 'a> {
    journal: &'r mut Journal<'j, 'a>,
    options: &'r Options,
    plan: Plan,
    rules: Vec<&'static Rule>,
    /// Whether to record what a server would refuse and change nothing.
    is_judging: bool,
    retyped: BTreeSet<String>,
    findings: Vec<Located>,
    seen: HashSet<(yaml::Id, Option<Effect>, Arc<str>)>,
    /// Thousands of findings may say the same, so they share their texts.
    texts: HashSet<Arc<str>>,
    /// How many patches have been applied.
    edits: usize,
    /// Set once the run cannot go on.
    is_stuck: bool,
}

/// Repairs a CRD in place and mirrors each edit in the journal. Returns the findings, and whether anything changed.
///
/// A repair that is not allowed is applied too, and reported as an error, so that one run finds every problem.
pub fn repair(crd: &mut Value, journal: &mut Journal<'_, '_>, options: &Options) -> (Vec<Located>, bool) {
    let (rules, annotation_errors) = select_rules(crd, options);
    let plan = plan::for_repair(crd, options, &rules, journal.is_json());
    let remark = plan::remark(&plan, options);
    let mut run = Run::new(journal, options, plan, rules);
    for fault in annotation_errors.into_iter().chain(remark) {
        run.record(rules::API_VERSION_RULE, Pointer::root(), &fault);
    }
    run.until_settled(crd);
    (run.findings, run.edits > 0)
}

/// The rules that the options and the CRD's own annotations choose.
fn select_rules(crd: &Value, options: &Options) -> (Vec<&'static Rule>, Vec<Fault>) {
    let mut errors = Vec::new();
    let mut named = |annotation: &'static str| {
        let list = crd["metadata"]["annotations"].text(annotation).unwrap_or_default();
        let names: Vec<_> = list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
        for error in names.iter().filter_map(|name| rules::find(name).err()) {
            errors.push(Fault::new(Harm::Misuse, ptr!["metadata", "annotations", annotation], error.to_string()));
        }
        names
    };
    let (only, skip) = (named(ONLY_ANNOTATION), named(SKIP_ANNOTATION));
    let chosen = |rule: &&'static Rule| {
        let lists = |names: &[String]| names.iter().any(|name| name.eq_ignore_ascii_case(rule.name));
        [&options.only, &only].iter().all(|only| only.is_empty() || lists(only))
            && !lists(&options.skip)
            && !lists(&skip)
    };
    (rules::ALL.iter().copied().filter(chosen).collect(), errors)
}

impl<'r, 'j, 'a> Run<'r, 'j, 'a> {
    fn new(journal: &'r mut Journal<'j, 'a>, options: &'r Options, plan: Plan, rules: Vec<&'static Rule>) -> Self {
        let (is_judging, retyped, findings, seen, texts, edits, is_stuck) = Default::default();
        Run { journal, options, plan, rules, is_judging, retyped, findings, seen, texts, edits, is_stuck }
    }

    fn context(&self) -> Context<'_> {
        Context { plan: &self.plan, options: self.options, spelling: self.journal, retyped: &self.retyped }
    }

    /// Records the faults that a rule found at `base`, and applies their patches to `value`, which stands there.
    /// Returns whether one of them lets more values pass.
    fn settle(&mut self, rule: &'static str, base: &Pointer, value: &mut Value, faults: Vec<Fault>) -> bool {
        // Places are looked up before any patch moves them.
        faults.iter().for_each(|fault| self.record(rule, base, fault));
        let mut loosened = false;
        for fault in faults {
            let Remedy::Repair { effect, patch, .. } = fault.remedy else { continue };
            if self.is_judging || self.is_stuck {
                continue;
            }
            loosened |= matches!(effect, Effect::Looser | Effect::Lossy);
            if patch.is_empty() {
                continue;
            }
            if json_patch::patch_unsafe(value, &patch).is_err() || self.journal.apply(base, &patch).is_none() {
                self.give_up(rule, base.concat(&fault.at), "its repair does not apply");
            }
            if fault.retypes {
                // A check of the whole CRD names the schema in its fault.
                self.retyped.insert(format!("{}/", if base.is_root() { &fault.at } else { base }));
            }
            self.edits += 1;
        }
        loosened
    }

    fn give_up(&mut self, rule: &'static str, at: PointerBuf, why: &str) {
        let mut fault = Fault::new(Harm::Refusal, at, format!("crdfix cannot settle this place, as {why}"));
        fault.help(format!("simplify the schema here, or pass --skip {rule}"));
        self.record(rule, Pointer::root(), &fault);
        self.is_stuck = true;
    }

    fn record(&mut self, rule: &'static str, base: &Pointer, fault: &Fault) {
        if (self.is_judging && fault.harm != Harm::Rejects) || fault.problem.is_empty() {
            return;
        }
        let node = self.journal.locate(&base.concat(&fault.at));
        let (severity, effect, remedy) = match &fault.remedy {
            Remedy::Repair { effect: Effect::Same, action, .. } => (Severity::Info, Some(Effect::Same), action.clone()),
            Remedy::Repair { effect, action, .. } if fault.is_requested || self.options.allows(*effect) => {
                (Severity::Warning, Some(*effect), action.clone())
            }
            Remedy::Repair { effect, action, .. } => {
                let allowed: Vec<_> = self.options.allow.iter().chain([effect]).map(Effect::to_string).collect();
                let remedy =
                    format!("correct it, or pass --allow {} for the {effect} repair ({action})", allowed.join(","));
                (Severity::Error, Some(*effect), remedy)
            }
            Remedy::Help(help) if fault.harm == Harm::Remark => (Severity::Info, None, help.clone()),
            Remedy::Help(help) if fault.harm == Harm::Risk => (Severity::Warning, None, help.clone()),
            Remedy::Help(help) => (Severity::Error, None, help.clone()),
        };
        // A schema that was copied into several versions shows each of its faults several times.
        let (problem, remedy) = (self.share(&fault.problem), self.share(&remedy));
        if !self.seen.insert((node, effect, problem.clone())) {
            return;
        }
        let releases = fault.releases.unwrap_or(self.plan.target);
        let cause = match fault.harm {
            Harm::Rejects => Some(format!("refused by {releases}")),
            Harm::Drops => Some(format!("dropped by {releases}")),
            _ => None,
        };
        let finding = match fault.harm {
            Harm::Misuse => Finding::about_options(severity, fault.problem.clone()),
            _ => Finding { effect, cause, remedy, ..Finding::new(rule, severity, problem) },
        };
        self.findings.push((node, finding));
    }

    fn share(&mut self, text: &str) -> Arc<str> {
        let shared = self.texts.get(text).cloned().unwrap_or_else(|| text.into());
        self.texts.insert(shared.clone());
        shared
    }
}
