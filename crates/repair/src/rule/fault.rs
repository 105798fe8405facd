//! A fault says what a release would do. How it could be repaired is apart from that, and need never be worked out.

use crdfix_interface::{Effect, printable};
use crdfix_release::Releases;
use json_patch::PatchOperation;
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::Fix;

/// What comes of a problem if it is left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    /// The server refuses the CRD, or never establishes it.
    ServerRejects,
    /// The server takes the CRD without this field, and kubectl objects to it.
    ServerDrops,
    /// The server is content, but a client, a resource or the user is not.
    NeedsChange,
    /// Every server takes it, and it does harm all the same. It is a warning, and its fix is applied only on request.
    Hazard,
    /// Worth a warning.
    Risk,
    /// Nobody knows, since a check was not made.
    Unchecked,
    /// Worth a line in a report.
    Remark,
    /// The user has configured crdfix wrongly.
    Misuse,
}

/// What is wrong, and where.
#[derive(Clone, Debug)]
pub struct Problem {
    /// What comes of it.
    pub harm: Harm,
    /// From the CRD or the schema that the check looks at.
    pub at: PointerBuf,
    /// A sentence without a full stop.
    pub text: String,
    /// The releases that are concerned, if not all of the target.
    pub releases: Option<Releases>,
}

impl Problem {
    pub(crate) fn new(harm: Harm, at: PointerBuf, text: impl Into<String>) -> Problem {
        Problem { harm, at, text: text.into(), releases: None }
    }
}

enum Offer<'a> {
    Ready(Fix),
    /// It may turn out that there is no such fix.
    Lazy(Box<dyn FnOnce() -> Option<Fix> + 'a>),
}

/// A problem with the fixes for it, best first. The engine chooses among them.
pub struct Fault<'a> {
    pub(crate) problem: Problem,
    /// What the author can do, if there is no fix.
    pub(crate) help: String,
    /// Takes what only the author can fix out of the way of the other rules, which would blame its neighbours.
    pub(crate) set_aside: Vec<PatchOperation>,
    /// Its fix is reported only if it is refused.
    pub(crate) is_step: bool,
    /// It is a fault whatever value stands at its place.
    pub(crate) is_certain: bool,
    offers: Vec<Offer<'a>>,
}

impl<'a> Fault<'a> {
    pub(crate) fn new(harm: Harm, at: PointerBuf, text: impl Into<String>) -> Fault<'a> {
        let problem = Problem::new(harm, at, text);
        Fault {
            problem,
            help: String::new(),
            set_aside: Vec::new(),
            is_step: false,
            is_certain: harm == Harm::ServerDrops,
            offers: Vec::new(),
        }
    }

    pub(crate) fn on(&mut self, releases: Releases) -> &mut Fault<'a> {
        self.problem.releases = Some(releases);
        self
    }

    pub(crate) fn whatever_its_value(&mut self) -> &mut Fault<'a> {
        self.is_certain = true;
        self
    }

    pub(crate) fn help(&mut self, help: impl Into<String>) {
        self.help = help.into();
    }

    /// Adds a fix that ranks below those offered before.
    pub(crate) fn offer(&mut self, fix: Fix) {
        self.offers.reserve_exact(1);
        self.offers.push(Offer::Ready(fix));
    }

    /// As [`Fault::offer`], for a fix that takes work. It is made only if the engine gets that far.
    pub(crate) fn offer_lazily<F: Into<Option<Fix>>>(&mut self, make: impl FnOnce() -> F + 'a) {
        self.offers.push(Offer::Lazy(Box::new(|| make().into())));
    }

    /// Offers a plain fix.
    pub(crate) fn fix(
        &mut self,
        effect: Effect,
        action: impl Into<String>,
        patch: impl IntoIterator<Item = PatchOperation>,
    ) {
        self.offer(Fix::new(effect, action, patch));
    }

    /// Offers to remove the place of the fault.
    pub(crate) fn remove(&mut self, effect: Effect) {
        self.offer(Fix::removing(effect, self.problem.at.clone()));
    }

    /// Offers to set the field at the place of the fault.
    pub(crate) fn write(&mut self, effect: Effect, value: impl Into<Value>) {
        self.offer(Fix::writing(effect, self.problem.at.clone(), value));
    }

    /// Offers to replace the field or element at the place of the fault.
    pub(crate) fn replace(&mut self, effect: Effect, value: impl Into<Value>) {
        self.offer(Fix::replacing(effect, self.problem.at.clone(), value));
    }

    /// The fixes, best first. Each is worked out when it is asked for.
    pub(crate) fn take_fixes(&mut self) -> impl Iterator<Item = Fix> + use<'a> {
        std::mem::take(&mut self.offers).into_iter().filter_map(|offer| match offer {
            Offer::Ready(fix) => Some(fix),
            Offer::Lazy(make) => make(),
        })
    }
}

/// What one call of a check finds.
#[derive(Default)]
pub struct Faults<'a>(pub(crate) Vec<Fault<'a>>);

impl<'a> Faults<'a> {
    pub(crate) fn add(&mut self, harm: Harm, at: PointerBuf, problem: impl Into<String>) -> &mut Fault<'a> {
        self.0.push_mut(Fault::new(harm, at, problem))
    }

    pub(crate) fn rejects(&mut self, at: PointerBuf, problem: impl Into<String>) -> &mut Fault<'a> {
        self.add(Harm::ServerRejects, at, problem)
    }

    pub(crate) fn drops(&mut self, at: PointerBuf, problem: impl Into<String>) -> &mut Fault<'a> {
        self.add(Harm::ServerDrops, at, problem)
    }

    pub(crate) fn needs_change(&mut self, at: PointerBuf, problem: impl Into<String>) -> &mut Fault<'a> {
        self.add(Harm::NeedsChange, at, problem)
    }

    pub(crate) fn warns(&mut self, at: PointerBuf, problem: impl Into<String>) -> &mut Fault<'a> {
        self.add(Harm::Risk, at, problem)
    }

    pub(crate) fn hazard(&mut self, at: PointerBuf, problem: impl Into<String>, help: &str) -> &mut Fault<'a> {
        let fault = self.add(Harm::Hazard, at, problem);
        fault.help(help);
        fault
    }

    /// Work that another fix brings about, or that prepares one. That fix declares the effect, so the user is not told
    /// twice. An empty patch is no fault.
    pub(crate) fn step(&mut self, at: PointerBuf, problem: &str, patch: impl IntoIterator<Item = PatchOperation>) {
        let fix = Fix::new(Effect::Same, "rearranged it", patch);
        if !fix.patch.is_empty() {
            let fault = self.needs_change(at, problem);
            fault.is_step = true;
            fault.offer(fix);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Users' text in a message: quoted, with control characters escaped, and cut if it is long. Backslashes and quotes
/// stay as they were written.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 400;
    let cut = &text[..text.floor_char_boundary(LONGEST)];
    format!("\"{}\"{}", printable(cut), if cut.len() < text.len() { "..." } else { "" })
}
