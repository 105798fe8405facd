//! Walks the schemas of one version in both editions, and lists how each field has changed.

mod checks;
mod merging;
mod storage;
mod stored;

use std::collections::{BTreeSet, HashSet};

use crdfix_interface::Effect;
use crdfix_resource::Version;
use crdfix_schema::keywords::{ADDITIONAL, ANNOTATIONS, PRESERVE};
use crdfix_schema::{ChildPointer, PointerBuf, entries};
use serde_json::Value;

use crate::Change;
use crate::demand::Kind;
use crate::node::{Member, Node, NullFate, other_key};
use crate::trail::{Step, Trail};
use crate::witness::{Claim, Proof, Prover, Wish};

/// The names of the fields that the editions store otherwise, or that CEL sees otherwise. A check that reads one may
/// come out otherwise although it has not changed.
type Disturbed = BTreeSet<String>;

/// Among those names, stands for the value at hand, its items and the values of its map.
pub const ITSELF: &str = "";

pub struct Walk<'a> {
    pub prover: &'a Prover<'a>,
    pub new: Version<'a>,
    /// The root of the old storage version, if that is another one and prunes the resources of this.
    pub old_storage: Option<Node<'a>>,
    pub changes: Vec<Change>,
    pub trail: Trail,
    fold: Option<Fold>,
}

/// A subtree that only one edition declares or takes for a resource. It gets one change of each effect.
struct Fold {
    depth: usize,
    first_change: usize,
    reported: HashSet<Effect>,
}

/// What holds for all that lies below a node.
#[derive(Clone, Copy, Default)]
struct Above {
    /// A list or an object above is replaced whole by both editions.
    is_atomic: bool,
    /// It has been said that the CRD now prunes here, or no longer does.
    is_pruning_told: bool,
}

/// Whether two schemas are written alike, with the schemas inside them.
fn are_identical(old: &Node<'_>, new: &Node<'_>) -> bool {
    let setting = |node: &Node<'_>| (node.part.prunes, node.keeps_unknown(), node.part.rules.is_some());
    setting(old) == setting(new) && old.conjuncts[1..] == new.conjuncts[1..] && old.written == new.written
}

impl<'a> Walk<'a> {
    pub fn new(prover: &'a Prover<'a>, new: Version<'a>, old_storage: Option<Node<'a>>) -> Walk<'a> {
        Walk { prover, new, old_storage, changes: Vec::new(), trail: Trail::default(), fold: None }
    }

    pub fn roots(&mut self, new: &Node<'_>) {
        self.node(&self.prover.roots.old.clone(), new, Above::default());
    }

    /// The places of a keyword of the current field, in the old and the new CRD.
    fn places(&self, trail: &Trail, keyword: &str) -> [PointerBuf; 2] {
        [self.prover.old, self.new].map(|version| {
            let root = version.pointer_to("schema", "validation").at("openAPIV3Schema");
            let place = trail.place_below(version.written_schema(), root);
            if keyword.is_empty() { place } else { place.at(keyword) }
        })
    }

    /// `field` is one of the current value, if the change is about that.
    fn report(
        &mut self,
        effect: Effect,
        keyword: &str,
        field: Option<&str>,
        mut message: String,
        proof: Option<Proof>,
    ) {
        let mut trail = self.trail.clone();
        trail.0.extend(field.map(|name| Step::Field(name.to_owned())));
        let [old_at, new_at] = self.places(if keyword == "required" { &self.trail } else { &trail }, keyword);
        if let Some(fold) = &mut self.fold {
            if !fold.reported.insert(effect) {
                return;
            } else if trail.0.len() > fold.depth {
                message = format!("at {trail}, for one: {message}");
                trail.0.truncate(fold.depth);
            }
        }
        let version = Some(self.new.name.to_owned());
        self.changes.push(
            Change { version, field: trail.to_string(), old_at, ..Change::of_crd(effect, new_at, message) }
                .shown_by(proof),
        );
    }

    pub fn note(&mut self, effect: Effect, keyword: &str, message: impl Into<String>) {
        self.report(effect, keyword, None, message.into(), None);
    }

    /// Reports a break with its witness, or else as unknown.
    pub fn claim(&mut self, claim: Claim<'_>, keyword: &str, message: impl Into<String>) {
        if self.fold.as_ref().is_some_and(|fold| fold.reported.contains(&claim.effect)) {
            return;
        }
        let (proof, message) = (self.prover.prove(&claim), message.into());
        if let Some(refused) = proof.clone().filter(|proof| proof.is_only_read) {
            let message = format!("{message}, and the new edition then refuses the resource");
            self.report(Effect::Stricter, keyword, claim.field, message, Some(refused));
        }
        let (effect, message) = match &proof {
            Some(Proof { is_only_read: true, .. }) => {
                (claim.effect, format!("{message}; this shows when the witness is read, as the new edition refuses it"))
            }
            Some(_) => (claim.effect, message),
            None if claim.effect != Effect::Stricter && self.was_never_stored(&claim) => {
                (Effect::Same, format!("{message}, but the storage version never kept the field"))
            }
            None => {
                (Effect::Unknown, format!("{message}; crdfix found no resource that shows this to be {}", claim.effect))
            }
        };
        self.report(effect, keyword, claim.field, message, proof);
    }

    fn was_never_stored(&self, claim: &Claim<'_>) -> bool {
        let field = claim.field.map(|name| Step::Field(name.to_owned()));
        let mut steps = claim.trail.0.iter().chain(&field);
        self.old_storage.clone().is_some_and(|root| steps.try_fold(root, |node, step| node.at(step)).is_none())
    }

    fn inside<T>(&mut self, step: Step, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.trail.0.push(step);
        let outcome = visit(self);
        self.trail.0.pop();
        outcome
    }

    fn node(&mut self, old: &Node<'_>, new: &Node<'_>, above: Above) -> Disturbed {
        if are_identical(old, new) || (old.is_free() && new.is_free() && old.keeps_unknown() == new.keeps_unknown()) {
            return Disturbed::new();
        } else if self.fold.is_some()
            || (old.is_stand_in(), old.schema().is_embedded) == (new.is_stand_in(), new.schema().is_embedded)
        {
            return self.declared(old, new, above);
        }
        self.fold =
            Some(Fold { depth: self.trail.0.len(), first_change: self.changes.len(), reported: HashSet::new() });
        let disturbed = self.declared(old, new, above);
        // Beside a proven break, the rest of the subtree is no news.
        let own = self.fold.take().map(|fold| self.changes.split_off(fold.first_change)).unwrap_or_default();
        let has = |effects: &[Effect]| own.iter().any(|change| effects.contains(&change.effect));
        let is_news = |change: &&Change| match change.effect {
            Effect::Same => own.len() == 1,
            Effect::Unknown => !has(&[Effect::Stricter, Effect::Lossy]),
            _ => true,
        };
        self.changes.extend(own.iter().filter(is_news).cloned());
        disturbed
    }

    fn declared(&mut self, old: &Node<'_>, new: &Node<'_>, mut above: Above) -> Disturbed {
        let (first_change, mut disturbed) = (self.changes.len(), Disturbed::new());
        let is_both = |kind| old.can_be(kind) && new.can_be(kind);
        above.is_atomic = self.merging(old, new, above.is_atomic);
        if is_both(Kind::Object) {
            disturbed = self.members(old, new, above);
        }
        if is_both(Kind::List) && !(old.is_free() && new.is_free()) {
            disturbed.extend(self.inside(Step::Item, |walk| walk.node(&old.item(), &new.item(), above)));
        }
        let view = |node: &Node<'_>| (node.schema().declared_type.clone(), node.schema().format.clone());
        let is_seen_otherwise = view(old) != view(new) || old.schema().list_type != new.schema().list_type;
        disturbed.extend(is_seen_otherwise.then(|| ITSELF.to_owned()));
        self.checks(old, new, &disturbed);
        if !old.part.is_root {
            self.nulls(old, new);
        }
        if new.schema().is_embedded && !old.schema().is_embedded && old.member("metadata").kept().is_some() {
            self.inside(Step::Field("metadata".to_owned()), Walk::checked_metadata);
        }
        if old.schema().is_embedded && !new.schema().is_embedded && new.member("metadata").kept().is_some() {
            self.inside(Step::Field("metadata".to_owned()), Walk::plain_metadata);
        }
        self.rewording(old, new, first_change);
        let changes_null = match (old.null_fate(), new.null_fate()) {
            (NullFate::Kept, after) => after != NullFate::Kept,
            (before, after) => before == NullFate::Dropped && after == NullFate::Kept,
        };
        if matches!(self.trail.0.last(), Some(Step::Field(_))) {
            disturbed.remove(ITSELF);
        }
        if changes_null || is_seen_otherwise {
            disturbed.extend(self.trail.0.iter().rev().find_map(Step::key).map(str::to_owned));
        }
        disturbed
    }

    fn members(&mut self, old: &Node<'_>, new: &Node<'_>, mut above: Above) -> Disturbed {
        let (mut disturbed, other) = (Disturbed::new(), other_key(&[old, new]));
        let (before, after) = (old.member(&other), new.member(&other));
        let is_switched = old.part.prunes != new.part.prunes;
        match (before, after) {
            (Member::Kept(old), Member::Kept(new)) => {
                disturbed = self.inside(Step::OtherKey(other), |walk| walk.node(&old, &new, above));
            }
            (Member::Kept(_), _) | (_, Member::Kept(_)) if is_switched && above.is_pruning_told => {}
            (before, after) => above.is_pruning_told |= self.other_keys(&other, &before, &after, is_switched),
        }
        for name in old.names().union(&new.names()) {
            let step = Step::Field(name.to_string());
            let is_disturbed = match (old.member(name), new.member(name)) {
                (Member::Kept(old), Member::Kept(new)) => {
                    disturbed.extend(self.inside(step, |walk| walk.node(&old, &new, above)));
                    false
                }
                (before, after) => self.inside(step, |walk| walk.presence(&before, &after)),
            };
            if self.defaults(old, new, name) || is_disturbed {
                disturbed.insert(name.to_string());
            }
        }
        disturbed
    }

    /// For a field that at most one edition keeps. Returns whether it is gone.
    fn presence(&mut self, old: &Member<'_>, new: &Member<'_>) -> bool {
        let trail = self.trail.clone();
        match (old, new) {
            (Member::Kept(_), Member::Dropped) => self.claim(
                Claim::new(Effect::Lossy, &trail, Wish::Filled),
                "",
                "the field is gone, so its data is dropped",
            ),
            (Member::Kept(_), _) => {
                self.claim(Claim::new(Effect::Stricter, &trail, Wish::Any), "", "the field is now refused")
            }
            (_, Member::Kept(_)) => self.note(Effect::Looser, "", "the field is new"),
            _ => {}
        }
        matches!(old, Member::Kept(_))
    }

    /// The same for the keys that neither edition declares by name. Returns whether there is a change.
    fn other_keys(&mut self, key: &str, old: &Member<'_>, new: &Member<'_>, is_switched: bool) -> bool {
        let (mut trail, first_change) = (self.trail.clone(), self.changes.len());
        trail.0.push(Step::OtherKey(key.to_owned()));
        let reach = if is_switched { ", here and in the objects below" } else { "" };
        let about = |verb| format!("fields that are not declared by name are now {verb}{reach}");
        match (old, new) {
            (Member::Kept(_), Member::Dropped) => {
                self.claim(Claim::new(Effect::Lossy, &trail, Wish::Filled), PRESERVE, about("dropped"))
            }
            (Member::Kept(_), _) => {
                self.claim(Claim::new(Effect::Stricter, &trail, Wish::Any), ADDITIONAL, about("refused"))
            }
            (_, Member::Kept(_)) => self.note(Effect::Looser, PRESERVE, about("kept")),
            _ => {}
        }
        self.changes.len() > first_change
    }

    /// Names the keywords that differ, unless a change of this field has accounted for them.
    fn rewording(&mut self, old: &Node<'_>, new: &Node<'_>, first_change: usize) {
        let is_own = |key: &str| match key {
            "properties" | "items" | "default" => false,
            ADDITIONAL => !old.written[key].is_object() && !new.written[key].is_object(),
            // These make up for the pruning that comes with v1.
            PRESERVE | "nullable" => old.part.prunes == new.part.prunes,
            _ => true,
        };
        let keys = entries(old.written).chain(entries(new.written)).map(|(key, _)| key.as_str());
        let differs = |key: &&str| is_own(key) && !crdfix_schema::equal(&old.written[key], &new.written[key]);
        let mut differing = BTreeSet::from_iter(keys.filter(differs));
        if differing.is_empty() {
            return;
        }
        let field = self.trail.to_string();
        let places = self.places(&self.trail, "");
        let is_here = |change: &Change| change.field == field || change.new_at.parent() == Some(&*places[1]);
        if self.changes[first_change..].iter().any(is_here) {
            differing.retain(|key| ANNOTATIONS.contains(key));
        }
        if let Some(first) = differing.first() {
            let names = Vec::from_iter(differing.iter().map(|key| format!("`{key}`"))).join(", ");
            self.note(Effect::Same, first, format!("{names} changed, with no effect on resources"));
        }
    }
}

fn shown(value: &Value) -> String {
    crdfix_interface::shortened(&value.to_string(), 200)
}
