//! Puts the engine's decisions into words for the user.

use std::sync::Arc;

use crdfix_interface::{Effect, Finding, Options, Severity};
use crdfix_release::Releases;
use foldhash::{HashSet, HashSetExt};
use json_patch::jsonptr::{Pointer, PointerBuf};

use super::choice::{Decision, Remedy};
use crate::history::Origins;
use crate::rule::{Harm, Problem};

pub(super) struct Findings<'a> {
    options: &'a Options,
    target: Releases,
    /// Each with its place in the input.
    pub list: Vec<(PointerBuf, Finding)>,
    /// What no edit has removed is found again in every pass.
    lasting: HashSet<(PointerBuf, Option<Effect>, Arc<str>)>,
    /// Thousands of findings may say the same, so they share their texts.
    texts: HashSet<Arc<str>>,
}

/// What the user is told was done, or can be done.
struct Wording<'a> {
    severity: Severity,
    effect: Option<Effect>,
    remedy: std::borrow::Cow<'a, str>,
}

impl<'a> Findings<'a> {
    pub fn new(options: &'a Options, target: Releases) -> Findings<'a> {
        Findings { options, target, list: Vec::new(), lasting: HashSet::new(), texts: HashSet::new() }
    }

    /// Must be called before the decision's patch moves its places.
    pub fn record(&mut self, rule: &'static str, base: &Pointer, decision: &Decision, origins: &Origins) {
        let Decision { problem, remedy } = decision;
        let (options, is_lasting) = (self.options, !remedy.edits());
        let mut add = |problem: &Problem, at: &Pointer, wording| {
            let origin = if at.is_root() { origins.of(base) } else { origins.of(&base.concat(at)) };
            self.add(rule, origin.pointer, problem, wording, is_lasting)
        };
        let (fix, veto) = match remedy {
            Remedy::Author { help, .. } => return add(problem, &problem.at, Wording::of_help(problem.harm, help)),
            Remedy::Fix { is_step: true, veto: None, .. } => return,
            Remedy::Fix { fix, veto, .. } => (fix, veto),
        };
        let of_effect = |effect, action| Wording::of_effect(effect, action, fix.is_requested, options);
        let wording = match veto {
            Some(reason) => Wording::of_veto(fix.effect, &fix.action, reason),
            None => of_effect(fix.effect, &fix.action),
        };
        add(problem, fix.shown_at.as_ref().unwrap_or(&problem.at), wording);
        for side in &fix.side_effects {
            let wording = match side.effect {
                Some(effect) => of_effect(effect, &side.remedy),
                None => Wording::of_help(side.problem.harm, &side.remedy),
            };
            add(&side.problem, &side.problem.at, wording);
        }
    }

    fn add(
        &mut self,
        rule: &'static str,
        place: PointerBuf,
        problem: &Problem,
        wording: Wording<'_>,
        is_lasting: bool,
    ) {
        let text = self.share(&problem.text);
        if is_lasting && !self.lasting.insert((place.clone(), wording.effect, text.clone())) {
            return;
        }
        let mut finding = match problem.harm {
            Harm::Misuse => Finding::about_options(wording.severity, text),
            _ => Finding::about_crd(rule, wording.severity, text),
        };
        let releases = problem.releases.unwrap_or(self.target);
        finding.effect = wording.effect;
        finding.details.remedy = self.share(&wording.remedy);
        (finding.details.cause, finding.details.failing_level) = match problem.harm {
            Harm::ServerRejects => (Some(format!("refused by {releases}")), Some(Severity::Error)),
            Harm::ServerDrops => (Some(format!("dropped by {releases}")), Some(Severity::Warning)),
            _ => (None, None),
        };
        self.list.push((place, if problem.harm == Harm::Unchecked { finding.unchecked() } else { finding }));
    }

    fn share(&mut self, text: &str) -> Arc<str> {
        self.texts.get(text).cloned().unwrap_or_else(|| {
            let shared = Arc::<str>::from(text);
            self.texts.insert(shared.clone());
            shared
        })
    }
}

impl<'a> Wording<'a> {
    fn of_help(harm: Harm, help: &'a str) -> Wording<'a> {
        let severity = match harm {
            Harm::Remark => Severity::Info,
            Harm::Risk | Harm::Hazard | Harm::Unchecked => Severity::Warning,
            _ => Severity::Error,
        };
        Wording { severity, effect: None, remedy: help.into() }
    }

    fn of_effect(effect: Effect, action: &'a str, is_requested: bool, options: &Options) -> Wording<'a> {
        let (severity, remedy) = match effect {
            Effect::Same => (Severity::Info, action.into()),
            _ if is_requested || options.allows(effect) => (Severity::Warning, action.into()),
            _ => {
                let allowed: Vec<_> = options.allow.iter().chain([&effect]).map(Effect::to_string).collect();
                let allowed = allowed.join(",");
                let help = format!("correct it, or pass --allow {allowed} for the {effect} repair ({action})");
                (Severity::Error, help.into())
            }
        };
        Wording { severity, effect: Some(effect), remedy }
    }

    fn of_veto(effect: Effect, action: &str, reason: &str) -> Wording<'a> {
        let remedy = format!("correct it; the {effect} repair ({action}) cannot be used, as {reason}");
        Wording { severity: Severity::Error, effect: Some(effect), remedy: remedy.into() }
    }
}
