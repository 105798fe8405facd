//! Looks for a resource that shows a claimed break, and has both editions judge it.

mod draw;
mod hints;
mod scalars;
mod shrink;

use std::cell::RefCell;

use crdfix_cel::Vocabulary;
use crdfix_interface::Effect;
use crdfix_resource::{Version, Written};
use crdfix_schema::{PointerBuf, weight};
use serde_json::Value;

pub use draw::{Pair, Wish};
pub use hints::add_hints;

use crate::trail::{Step, Trail};
use draw::{Company, Drawer};

/// Values that are drawn for the field of a claim, and how many of those that fit are tried in a whole resource.
const MOST_DRAWS: usize = 1500;
const MOST_EMBEDDINGS: usize = 12;
/// What a byte of a witness counts as, since all are held until the end.
const STEPS_PER_STEP_HELD: usize = 16;

#[derive(Clone)]
pub struct Proof {
    pub witness: Value,
    /// What it is changed to, if only an update shows the effect.
    pub update: Option<Value>,
    /// The new edition refuses it for another reason, so the effect shows only when it is read from storage.
    pub is_only_read: bool,
}

/// That the new edition does something to a value which the old one does not.
pub struct Claim<'c> {
    pub effect: Effect,
    /// To the value that is drawn.
    pub trail: &'c Trail,
    /// The field of that value in which the effect shows, if not the value itself.
    pub field: Option<&'c str>,
    /// Values to try before any is drawn.
    pub candidates: Vec<Value>,
    pub wish: Wish<'c>,
    pub hints: Vocabulary,
    /// Whether a value, as it is sent, is one that the claim is about. The second is the value that it replaces.
    pub concerns: &'c dyn Fn(&Value, Option<&Value>) -> bool,
    pub may_need_update: bool,
}

impl<'c> Claim<'c> {
    pub fn new(effect: Effect, trail: &'c Trail, wish: Wish<'c>) -> Claim<'c> {
        let (candidates, hints) = Default::default();
        Claim { effect, trail, field: None, candidates, wish, hints, concerns: &|_, _| true, may_need_update: false }
    }
}

/// One version in both editions.
pub struct Prover<'a> {
    pub old: Version<'a>,
    /// `None` if it is no longer served.
    pub new: Option<Version<'a>>,
    pub roots: Pair<'a>,
    /// Whether a status is written through its subresource, where there is one, as its controller would.
    pub writes_status: bool,
}

impl Prover<'_> {
    pub fn prove(&self, claim: &Claim<'_>) -> Option<Proof> {
        let budget = self.roots.old.budget;
        budget.start_claim();
        let pair = claim.trail.0.iter().try_fold(self.roots.clone(), |pair, step| pair.at(step))?;
        let breaks_new = claim.effect == Effect::Stricter;
        let drawer =
            Drawer { random: RefCell::new(fastrand::Rng::with_seed(0)), company: Company::ForBoth, breaks_new };
        let draw = |attempt| drawer.subject(&pair, claim.wish, (attempt > 0).then_some(&claim.hints));
        let drawn = (0..MOST_DRAWS).take_while(|_| budget.spend(0)).filter_map(draw);
        let mut earlier = Vec::<Value>::new();
        let fitting = claim.candidates.iter().cloned().chain(drawn).filter_map(|value| {
            if earlier.contains(&value) || !pair.old.takes(&value, None) {
                return None;
            }
            let is_shown =
                |(new, old): &(&Value, Option<&Value>)| (claim.concerns)(new, *old) && pair.old.takes(new, *old);
            let partners = earlier.iter().chain([&value]).filter(|_| claim.may_need_update).take(MOST_EMBEDDINGS);
            let updates = partners.flat_map(|other| [(&value, Some(other)), (other, Some(&value))]);
            let shown = [(&value, None)].into_iter().chain(updates).find(is_shown);
            let shown = shown.map(|(new, old)| (old.unwrap_or(new).clone(), old.map(|_| new.clone())));
            earlier.push(value);
            shown
        });
        let proof =
            fitting.take(MOST_EMBEDDINGS).find_map(|(value, update)| self.embed(claim, &value, update.as_ref()))?;
        budget.spend(STEPS_PER_STEP_HELD * weight(&proof.witness));
        Some(proof)
    }

    /// Builds a resource around a value. It is best if the new edition has no other objection to it.
    fn embed(&self, claim: &Claim<'_>, value: &Value, update: Option<&Value>) -> Option<Proof> {
        let (place, breaks_new) = (claim.trail.pointer(), claim.effect == Effect::Stricter);
        let mut companies = [Company::ForBoth, Company::WithNewFields, Company::ForOld].into_iter();
        companies.find_map(|company| {
            let drawer = Drawer { random: RefCell::new(fastrand::Rng::with_seed(0)), company, breaks_new };
            if breaks_new && company == Company::WithNewFields {
                return None;
            }
            let witness = drawer.around(&self.roots, &claim.trail.0, value, None)?;
            let mut changed = update.map(|_| witness.clone());
            if let Some((changed, update)) = changed.as_mut().zip(update) {
                *place.resolve_mut(changed).ok()? = update.clone();
            }
            let shows = |proof: &Proof| self.shows(claim, &place, proof, company);
            let sent = Proof { witness, update: changed, is_only_read: false };
            let read =
                (company == Company::ForOld && !breaks_new).then(|| Proof { is_only_read: true, ..sent.clone() });
            let proof = [sent].into_iter().chain(read).find(shows)?;
            // What is only there to content the new edition must stay.
            let keeps_company = |proof: &Proof| breaks_new && !self.has_needed_fields(&proof.witness, &claim.trail.0);
            Some(shrink::shrunk(proof, &place, |proof| !keeps_company(proof) && shows(proof)))
        })
    }

    /// Whether each object on the way to a field has what both editions keep and the new one requires.
    fn has_needed_fields(&self, resource: &Value, steps: &[Step]) -> bool {
        let (mut pair, mut value) = (self.roots.clone(), resource);
        for step in steps {
            let mut needed = pair.new.iter().flat_map(|new| new.required().filter(|name| new.needs(name)));
            if value.is_object()
                && needed.any(|name| value.get(name).is_none() && pair.old.member(name).kept().is_some())
            {
                return false;
            }
            drop(needed);
            let Some(inner) = pair.at(step) else { break };
            (pair, value) = (inner, step.key().map_or(&value[0], |key| &value[key]));
        }
        true
    }

    fn shows(&self, claim: &Claim<'_>, place: &PointerBuf, proof: &Proof, company: Company) -> bool {
        let Proof { witness, update, is_only_read } = proof;
        let sent = place.resolve(witness).ok();
        let is_concerned = match (sent, update.as_ref().map(|update| place.resolve(update).ok())) {
            (Some(value), None) => (claim.concerns)(value, None),
            (Some(old), Some(Some(value))) => (claim.concerns)(value, Some(old)),
            _ => false,
        };
        // A server sets or resets most of the metadata in an update.
        let is_concerned = is_concerned && update.as_ref().is_none_or(|it| it["metadata"] == witness["metadata"]);
        let may_trim = company == Company::WithNewFields;
        let Some(before) = is_concerned.then(|| self.send(self.old, witness, None, may_trim)).flatten() else {
            return false;
        };
        let Some(new) = self.new else { return true };
        let after = match update {
            Some(update) if self.send(self.old, update, Some(&before), may_trim).is_none() => return false,
            Some(update) => self.send(new, update, Some(&before), true),
            None if *is_only_read => new.definition.read(&before, new).stored,
            None => self.send(new, witness, None, true),
        };
        if claim.effect == Effect::Stricter {
            return after.is_none();
        }
        let Some(after) = after else { return false };
        let [before, after] = [&before, &after].map(|resource| {
            place.resolve(resource).ok().and_then(|value| claim.field.map_or(Some(value), |name| value.get(name)))
        });
        if claim.effect == Effect::Lossy { before.is_some() && after.is_none() } else { before != after }
    }

    /// What a client reads back, unless it is refused.
    fn send(&self, version: Version<'_>, resource: &Value, old: Option<&Value>, may_trim: bool) -> Option<Value> {
        let stored = |written: Written| {
            self.roots.old.budget.spend(written.steps.saturating_add(4 * weight(resource)));
            // kubectl does not object to what only the storage version drops.
            let is_whole = written.dropped.iter().all(|dropped| dropped.lacking_version.is_some());
            written.stored.filter(|_| is_whole || may_trim)
        };
        let main = stored(version.definition.write(resource, old))?;
        match resource.get("status").filter(|_| self.writes_status && version.subresource("status").is_some()) {
            Some(status) => stored(version.definition.write_status(&main, status)),
            None => Some(main),
        }
    }
}
