//! How the fate of one resource differs before and after a repair.

use std::fmt;

use serde_json::Value;

use super::place::{self, Place, Step};
use crate::failures::shorten;
use crate::release::Release;
use crate::server::{Cause, Outcome, Refusal};
use crate::{crd, json};

/// What a server adds when it skips the CEL rules. It has no meaning without the other causes.
const RULES_SKIPPED: &str = "some validation rules were not checked";

/// What one server, with one form of the CRD, did with the resource.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub release: Release,
    pub crd: &'a Value,
    pub outcome: &'a Outcome,
}

pub struct Comparison<'a> {
    pub sent: &'a Value,
    pub before: Side<'a>,
    pub after: Side<'a>,
}

#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// One cause of the refusal before the repair.
    NewlyAccepted(&'a Cause),
    /// One cause of the refusal after it.
    NewlyRefused(&'a Cause),
    /// One field of what both sides stored. `None` is an absent field.
    Stored { old: Option<&'a Value>, new: Option<&'a Value> },
}

impl<'a> Comparison<'a> {
    /// Each change, with the places where it may lie.
    pub fn changes(&self) -> Vec<(Change<'a>, Vec<Place>)> {
        let of_causes = |refusal: &'a Refusal, change: fn(&'a Cause) -> Change<'a>| {
            let causes =
                refusal.0.iter().filter(|cause| refusal.0.len() == 1 || !cause.message.contains(RULES_SKIPPED));
            causes.map(|cause| (change(cause), self.places_of(cause))).collect()
        };
        match (self.before.outcome, self.after.outcome) {
            (Err(_), Err(_)) => Vec::new(),
            (Err(refusal), Ok(_)) => of_causes(refusal, Change::NewlyAccepted),
            (Ok(_), Err(refusal)) => of_causes(refusal, Change::NewlyRefused),
            (Ok(old), Ok(new)) => (json::differences(old, new).into_iter())
                .map(|one| {
                    (Change::Stored { old: one.left, new: one.right }, vec![place::of_pointer(&one.pointer, old)])
                })
                .collect(),
        }
    }

    pub fn places_of(&self, cause: &Cause) -> Vec<Place> {
        if !cause.is_of_unnamed_junctor() {
            return place::named_by(&cause.field, self.sent);
        }
        let root = self.schema(self.lenient_and_strict().1);
        let is_named = |junctor: &String| cause.message.contains(&format!("({junctor})"));
        let has_it = |schema: &&Value| json::entries(schema).any(|(keyword, _)| is_named(keyword));
        place::all_in(self.sent).into_iter().filter(|place| place::schemas_at(root, place).iter().any(has_it)).collect()
    }

    pub fn sent_at(&self, place: &[Step]) -> Option<&'a Value> {
        place::value_at(self.sent, place)
    }

    /// The schema of the resource's version.
    pub fn schema(&self, side: Side<'a>) -> &'a Value {
        crd::schema(side.crd, crd::version_of(self.sent))
    }

    /// The side that stored the resource, and the one that refused it.
    pub fn lenient_and_strict(&self) -> (Side<'a>, Side<'a>) {
        if self.before.outcome.is_ok() { (self.before, self.after) } else { (self.after, self.before) }
    }
}

impl<'a> Change<'a> {
    pub fn cause(self) -> Option<&'a Cause> {
        match self {
            Self::NewlyAccepted(cause) | Self::NewlyRefused(cause) => Some(cause),
            Self::Stored { .. } => None,
        }
    }

    pub fn says(self, fragment: &str) -> bool {
        self.cause().is_some_and(|cause| cause.message.contains(fragment))
    }

    pub fn describe(self, place: &[Step]) -> String {
        let show = |value: Option<&Value>| value.map_or("absent".into(), |value| shorten(&value.to_string(), 90));
        match self {
            Self::NewlyAccepted(cause) => format!("newly accepted, was: {cause}"),
            Self::NewlyRefused(cause) => format!("newly refused: {cause}"),
            Self::Stored { old, new } => {
                let place: String = place.iter().map(Step::to_string).collect();
                format!("stored otherwise: {place} was {}, is {}", show(old), show(new))
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => write!(formatter, ".{name}"),
            Self::Item(index) => write!(formatter, "[{index}]"),
        }
    }
}
