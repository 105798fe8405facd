//! Differences that the servers cause and no repair can help.
//!
//! No release is named here: a server has a quirk if its recorded answer to the quirk's case shows it.

use std::collections::HashSet;
use std::sync::OnceLock;

use serde_json::Value;

use super::QuirkCase;
use super::change::{Change, Comparison, Side};
use super::place::{self, Step};
use crate::record::{self, Topic};
use crate::release::Release;
use crate::server::Cause;
use crate::{crd, json};

pub struct Quirk {
    /// Also that of its cases in `tests/real/quirks`, and of its capability in the table of releases.
    pub name: &'static str,
    /// Whether a server with the quirk shows it at this place of the resource.
    acts_at: fn(&Comparison, Side, &[Step]) -> bool,
    /// Whether the change at such a place is the one that the quirk makes on this side.
    makes: fn(Change, Role) -> bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Before,
    After,
}

pub const ALL: &[Quirk] = &[
    Quirk { name: "drops-nulls", acts_at: is_dropped_null, makes: follows_from_dropped_null },
    Quirk { name: "ignores-duplicates", acts_at: is_item_of_keyed_list, makes: is_duplicate_for_other },
    Quirk {
        name: "ignores-duplicates-in-status",
        acts_at: |comparison, side, place| {
            place.first() == Some(&Step::Field("status".into()))
                && crd::has_status_subresource(side.crd, crd::version_of(comparison.sent))
                && is_item_of_keyed_list(comparison, side, place)
        },
        makes: is_duplicate_for_other,
    },
    Quirk {
        name: "items-need-array-type",
        acts_at: |comparison, _, place| {
            comparison.sent_at(place).is_some_and(|value| value.get("items").is_some() && value["type"] != "array")
        },
        makes: |change, role| {
            let lacks_type = change.cause().is_some_and(|cause| cause.message.starts_with("type in "));
            let has_other_type = change.cause().is_some_and(|cause| cause.message.ends_with("must be of type array"));
            !is_raised_by_other(change, role) && (lacks_type || has_other_type)
        },
    },
    Quirk {
        name: "array-type-needs-items",
        acts_at: |comparison, _, place| {
            let is_bare = |place: &[Step]| {
                comparison.sent_at(place).is_some_and(|value| value["type"] == "array" && value.get("items").is_none())
            };
            // 1.16 names the missing key without its path.
            let is_unplaced = place == [Step::Field("items".into())];
            is_bare(place) || (is_unplaced && place::all_in(comparison.sent).iter().any(|place| is_bare(place)))
        },
        makes: |change, role| {
            let misses_items =
                |cause: &Cause| cause.message.starts_with("items in ") || cause.to_string() == "items: Required value";
            !is_raised_by_other(change, role) && change.cause().is_some_and(misses_items)
        },
    },
    Quirk {
        name: "lists-pass-as-formatted-strings",
        acts_at: is_list_for_formatted_string,
        makes: |change, role| is_raised_by_other(change, role) && change.says(": \"array\""),
    },
    Quirk {
        name: "ignores-cidr-format",
        acts_at: |comparison, side, place| {
            place::schemas_at(comparison.schema(side), place).iter().any(|schema| schema["format"] == "cidr")
        },
        makes: |change, role| is_raised_by_other(change, role) && change.says("must be of type cidr"),
    },
    Quirk {
        name: "checks-int32-without-type",
        acts_at: |comparison, side, place| {
            let is_bare = |schema: &&Value| schema["format"] == "int32" && schema["type"].is_null();
            comparison.sent_at(place).is_some_and(|value| !value.is_string() && !value.is_array())
                && place::schemas_at(comparison.schema(side), place).iter().any(is_bare)
        },
        makes: |change, role| !is_raised_by_other(change, role) && change.says("must be of type int32"),
    },
    Quirk {
        name: "branches-share-a-format",
        acts_at: |comparison, side, place| {
            let is_mixed =
                |choice: &Value| json::list(choice).windows(2).any(|two| two[0]["format"] != two[1]["format"]);
            let schemas = place::schemas_at(comparison.schema(side), place);
            comparison.sent_at(place).is_some_and(Value::is_string)
                && schemas.iter().any(|schema| is_mixed(&schema["anyOf"]) || is_mixed(&schema["oneOf"]))
        },
        // It shows only through its junctor.
        makes: |_, _| false,
    },
];

impl Quirk {
    pub fn holds_on(&self, release: Release) -> bool {
        static SHOWN: OnceLock<HashSet<(&str, Release)>> = OnceLock::new();
        let shown = SHOWN.get_or_init(|| {
            let answers = record::read(Topic::Quirks);
            let pairs = QuirkCase::all().iter().flat_map(|case| Release::all().into_iter().map(move |r| (case, r)));
            let showing = pairs.filter(|(case, release)| record::shows_symptom(&answers, case, *release));
            showing.map(|(case, release)| (case.quirk(), release)).collect()
        });
        shown.contains(&(self.name, release))
    }

    pub fn explains(&self, comparison: &Comparison, change: Change, place: &[Step]) -> bool {
        let acts = |side: Side, place: &[Step]| self.holds_on(side.release) && (self.acts_at)(comparison, side, place);
        let (before, after) = (comparison.before, comparison.after);
        let is_direct = |side, role| acts(side, place) && (self.makes)(change, role);
        let is_everywhere = Release::all().into_iter().all(|release| self.holds_on(release));
        let parts_the_sides = |place: &[Step]| match (acts(before, place), acts(after, place)) {
            (true, true) => is_everywhere,
            (one, other) => one != other,
        };
        (parts_the_sides(place) && (is_direct(before, Role::Before) || is_direct(after, Role::After)))
            || (change.cause().is_some() && turns_a_junctor(comparison, change, place, parts_the_sides))
    }
}

/// Whether the cause is that of a junctor which checks a place where the quirk acts, or of one of its branches: a server
/// adds the causes of the branch that came closest, which may be any.
fn turns_a_junctor(comparison: &Comparison, change: Change, place: &[Step], acts: impl Fn(&[Step]) -> bool) -> bool {
    let (_, strict) = comparison.lenient_and_strict();
    let schema = comparison.schema(strict);
    let causes = strict.outcome.as_ref().err().into_iter().flat_map(|refusal| &refusal.0);
    let mut owners = causes.filter(|cause| cause.is_of_junctor()).flat_map(|cause| comparison.places_of(cause));
    let is_junctors_own = change.cause().is_some_and(|cause| cause.is_of_junctor());
    owners.any(|owner| {
        let is_checked = |place: &[Step]| place::is_in_junctor(schema, &owner, place);
        ((is_junctors_own && owner == place) || is_checked(place))
            && place::all_in(comparison.sent).iter().any(|site| is_checked(site) && acts(site))
    })
}

/// Whether the refusal came from the side that does not have this role.
fn is_raised_by_other(change: Change, role: Role) -> bool {
    matches!((change, role), (Change::NewlyRefused(_), Role::Before) | (Change::NewlyAccepted(_), Role::After))
}

fn is_item_of_keyed_list(comparison: &Comparison, side: Side, place: &[Step]) -> bool {
    let list = place.split_last().and_then(|(_, list)| place::declared_at(comparison.schema(side), list));
    list.is_some_and(|list| matches!(json::text(&list["x-kubernetes-list-type"]), "set" | "map"))
}

fn is_duplicate_for_other(change: Change, role: Role) -> bool {
    is_raised_by_other(change, role) && change.says("Duplicate value")
}

pub fn is_list_for_formatted_string(comparison: &Comparison, side: Side, place: &[Step]) -> bool {
    let is_formatted = |schema: &&Value| schema["type"] == "string" && schema["format"].is_string();
    comparison.sent_at(place).is_some_and(Value::is_array)
        && place::schemas_at(comparison.schema(side), place).iter().any(is_formatted)
}

/// A default takes the place of such a null, also in a list, where it is otherwise left.
fn is_dropped_null(comparison: &Comparison, side: Side, place: &[Step]) -> bool {
    let drops = |schema: &Value| {
        let is_field = matches!(place.last(), Some(Step::Field(_)));
        schema.is_object() && schema["nullable"] != true && (is_field || schema.get("default").is_some())
    };
    comparison.sent_at(place) == Some(&Value::Null)
        && crd::prunes(side.crd)
        && place::declared_at(comparison.schema(side), place).is_some_and(drops)
}

/// A repair can keep a null that was stored, with `nullable`. So that null's loss is no quirk.
fn follows_from_dropped_null(change: Change, role: Role) -> bool {
    match change {
        _ if is_raised_by_other(change, role) => true,
        Change::NewlyAccepted(_) => change.says("Required value"),
        Change::NewlyRefused(_) => false,
        Change::Stored { new, .. } => role == Role::Before && new == Some(&Value::Null),
    }
}
