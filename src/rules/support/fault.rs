//! A fault says what a release would do, apart from how it is repaired.

use json_patch::PatchOperation;
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::patch;
use crate::{Effect, Target};

#[derive(Clone, Copy, PartialEq)]
pub enum Harm {
    /// The server refuses the CRD, or never establishes it.
    Rejects,
    /// The server takes the CRD without this field, and kubectl objects to it.
    Drops,
    /// The server is content, but a client or the user is not.
    Refusal,
    /// Worth a warning.
    Risk,
    /// Worth a line in a report.
    Remark,
    /// The user has configured crdfix wrongly.
    Misuse,
}

pub enum Remedy {
    /// What the author can do.
    Help(String),
    /// `action` is in the past tense: "removed it".
    Repair { effect: Effect, action: String, patch: Vec<PatchOperation> },
}

pub struct Fault {
    pub harm: Harm,
    pub at: PointerBuf,
    /// Empty for a further step of a repair that has been reported.
    pub problem: String,
    /// The releases that are concerned, if not all of the target.
    pub releases: Option<Target>,
    pub remedy: Remedy,
    /// The user asked for this very effect, so it needs no `--allow`.
    pub is_requested: bool,
    /// The repair changes what CEL can see.
    pub retypes: bool,
}

impl Fault {
    pub fn new(harm: Harm, at: PointerBuf, problem: impl Into<String>) -> Fault {
        let remedy = Remedy::Help(String::new());
        Fault { harm, at, problem: problem.into(), releases: None, remedy, is_requested: false, retypes: false }
    }

    pub fn on(&mut self, releases: Target) -> &mut Fault {
        self.releases = Some(releases);
        self
    }

    pub fn requested(&mut self) -> &mut Fault {
        self.is_requested = true;
        self
    }

    pub fn retyping(&mut self) -> &mut Fault {
        self.retypes = true;
        self
    }

    pub fn help(&mut self, help: impl Into<String>) {
        self.remedy = Remedy::Help(help.into());
    }

    pub fn repair(
        &mut self,
        effect: Effect,
        action: impl Into<String>,
        patch: impl IntoIterator<Item = PatchOperation>,
    ) {
        self.remedy = Remedy::Repair { effect, action: action.into(), patch: patch.into_iter().collect() };
    }

    /// Repairs by removing the place of the fault.
    pub fn remove(&mut self, effect: Effect) {
        self.repair(effect, "removed it", [patch::remove(self.at.clone())]);
    }

    /// Repairs by setting the field at the place of the fault.
    pub fn write(&mut self, effect: Effect, value: impl Into<Value>) {
        let value = value.into();
        self.repair(effect, wrote(&value), [patch::set(self.at.clone(), value)]);
    }

    /// Repairs by replacing the field or element at the place of the fault.
    pub fn replace(&mut self, effect: Effect, value: impl Into<Value>) {
        let value = value.into();
        self.repair(effect, wrote(&value), [patch::replace(self.at.clone(), value)]);
    }
}

fn wrote(value: &Value) -> String {
    let text = value.to_string();
    if text.len() > 200 { "corrected it".into() } else { format!("changed it to {text}") }
}

#[derive(Default)]
pub struct Faults(Vec<Fault>);

impl Faults {
    pub fn add(&mut self, harm: Harm, at: PointerBuf, problem: impl Into<String>) -> &mut Fault {
        let index = self.0.len();
        self.0.push(Fault::new(harm, at, problem));
        &mut self.0[index]
    }

    pub fn rejects(&mut self, at: PointerBuf, problem: impl Into<String>) -> &mut Fault {
        self.add(Harm::Rejects, at, problem)
    }

    pub fn drops(&mut self, at: PointerBuf, problem: impl Into<String>) -> &mut Fault {
        self.add(Harm::Drops, at, problem)
    }

    pub fn warns(&mut self, at: PointerBuf, problem: impl Into<String>) -> &mut Fault {
        self.add(Harm::Risk, at, problem)
    }

    /// A further step of a repair that has been reported.
    pub fn follow_up(&mut self, patch: impl IntoIterator<Item = PatchOperation>) {
        let patch: Vec<_> = patch.into_iter().collect();
        if !patch.is_empty() {
            self.add(Harm::Remark, PointerBuf::new(), "").repair(Effect::Same, "", patch);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Faults> for Vec<Fault> {
    fn from(faults: Faults) -> Vec<Fault> {
        faults.0
    }
}
