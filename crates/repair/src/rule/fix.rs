//! One way to repair a fault: a patch, with all that it does.

use crdfix_interface::Effect;
use json_patch::PatchOperation;
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::difference::difference;
use super::{Harm, Problem, patch};

/// A patch that is applied whole or not at all.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does to resources, beside its side effects.
    pub effect: Effect,
    /// In the past tense: "removed it".
    pub action: String,
    /// Empty where the fix is to put up with the effect.
    pub patch: Vec<PatchOperation>,
    /// What else the user is told of it.
    pub side_effects: Vec<SideEffect>,
    /// The user asked for this very effect, so it needs no `--allow`.
    pub(crate) is_requested: bool,
    /// It makes a schema inside `not` stricter, so that its effect is looser.
    pub(crate) is_turned: bool,
    /// The plan may have missed what stands at its place, such as a key that it respells.
    pub(crate) reveals_keywords: bool,
    /// The later fixes of its check would not apply after it, so that must look again.
    pub(crate) outdates_others: bool,
    /// The schema in which it changes what CEL can see.
    pub(crate) retypes: Option<PointerBuf>,
    /// A list that goes too if the patch leaves it empty.
    pub(crate) drains: Option<PointerBuf>,
    /// Where to report it, if not at the place of the problem.
    pub(crate) shown_at: Option<PointerBuf>,
}

/// Something more that a fix does, reported as a finding of its own.
#[derive(Clone, Debug)]
pub struct SideEffect {
    /// What it is about.
    pub problem: Problem,
    /// None for a warning.
    pub effect: Option<Effect>,
    /// What was done, or for a warning what the author can do.
    pub remedy: String,
}

fn wrote(value: &Value) -> String {
    const LONGEST_SHOWN: usize = 200;
    let text = value.to_string();
    if text.len() > LONGEST_SHOWN { "corrected it".into() } else { format!("changed it to {text}") }
}

impl Fix {
    pub(crate) fn new(
        effect: Effect,
        action: impl Into<String>,
        patch: impl IntoIterator<Item = PatchOperation>,
    ) -> Fix {
        Fix {
            effect,
            action: action.into(),
            patch: patch.into_iter().collect(),
            side_effects: Vec::new(),
            is_requested: false,
            is_turned: false,
            reveals_keywords: false,
            outdates_others: false,
            retypes: None,
            drains: None,
            shown_at: None,
        }
    }

    pub(crate) fn removing(effect: Effect, at: PointerBuf) -> Fix {
        Fix::new(effect, "removed it", [patch::remove(at)])
    }

    pub(crate) fn writing(effect: Effect, at: PointerBuf, value: impl Into<Value>) -> Fix {
        let value = value.into();
        Fix::new(effect, wrote(&value), [patch::set(at, value)])
    }

    pub(crate) fn replacing(effect: Effect, at: PointerBuf, value: impl Into<Value>) -> Fix {
        let value = value.into();
        Fix::new(effect, wrote(&value), [patch::replace(at, value)])
    }

    /// The fix that turns the schema of a check into another.
    pub(crate) fn rewriting(effect: Effect, action: impl Into<String>, old: &Value, new: &Value) -> Fix {
        Fix::new(effect, action, difference(old, new, &PointerBuf::new()))
    }

    pub(crate) fn requested(self) -> Fix {
        Fix { is_requested: true, ..self }
    }

    /// Says that it changes what CEL can see of the schema of its check.
    pub(crate) fn retyping(self) -> Fix {
        Fix { retypes: Some(PointerBuf::new()), ..self }
    }

    pub(crate) fn draining(self, list: PointerBuf) -> Fix {
        Fix { drains: Some(list), ..self }
    }

    pub(crate) fn also(mut self, problem: Problem, effect: Effect, action: impl Into<String>) -> Fix {
        self.side_effects.push(SideEffect { problem, effect: Some(effect), remedy: action.into() });
        self
    }

    pub(crate) fn warning(mut self, at: PointerBuf, problem: impl Into<String>, help: impl Into<String>) -> Fix {
        let problem = Problem::new(Harm::Risk, at, problem);
        self.side_effects.push(SideEffect { problem, effect: None, remedy: help.into() });
        self
    }

    /// For a fix inside `not`. A looser one stays so, since the engine then removes the `not`.
    pub(crate) fn turn_round(&mut self) {
        if self.effect == Effect::Stricter {
            let is_turned = self.effects().all(|effect| effect != Effect::Looser);
            (self.effect, self.is_turned) = (Effect::Looser, is_turned);
        }
    }

    /// Whether the schema that it edits lets more values pass.
    pub(crate) fn weakens(&self) -> bool {
        !self.is_turned && self.effects().any(|effect| matches!(effect, Effect::Looser | Effect::Lossy))
    }

    /// Its own effect, and those of its side effects.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        std::iter::once(self.effect).chain(self.side_effects.iter().filter_map(|side_effect| side_effect.effect))
    }
}
