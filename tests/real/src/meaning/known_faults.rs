//! Changes of meaning that crdfix makes and does not declare. Each is a fault to mend, and its entry then goes.

use serde_json::Value;

use super::change::{Change, Comparison};
use super::findings::Finding;
use super::place::{self, Step};
use super::quirks;
use crate::crd;
use crate::json::text;

pub struct KnownFault {
    /// Also that of its case in `tests/real/faults`, which must still show it.
    pub name: &'static str,
    pub shows: fn(&Comparison, Change, &[Step], &[Finding]) -> bool,
}

pub const ALL: &[KnownFault] = &[
    KnownFault { name: "equal-versions-reported-once", shows: is_declared_for_a_twin },
    KnownFault { name: "hoisted-items-check-more-lists", shows: is_refused_by_hoisted_items },
    KnownFault { name: "null-passes-spelled-out-union", shows: is_null_in_a_former_int_or_string },
];

/// Equal schemas of several versions become one in v1beta1, and the findings then name only the first.
fn is_declared_for_a_twin(comparison: &Comparison, change: Change, place: &[Step], findings: &[Finding]) -> bool {
    let original = comparison.before.crd;
    let first = text(&original["spec"]["versions"][0]["name"]);
    let mut twin = comparison.sent.clone();
    twin["apiVersion"] = crd::api_version(original, first).into();
    let as_first = Comparison { sent: &twin, ..*comparison };
    comparison.after.crd["spec"]["validation"].is_object()
        && crd::schema(original, first) == comparison.schema(comparison.before)
        && findings.iter().any(|finding| finding.declares(&as_first, change, place))
}

/// A list passed a branch for formatted strings, and now meets the `items` of another branch.
fn is_refused_by_hoisted_items(comparison: &Comparison, change: Change, place: &[Step], _: &[Finding]) -> bool {
    let [before, after] = [comparison.before, comparison.after].map(|side| comparison.schema(side));
    let has_gained_items = |end: usize| {
        matches!(place[end], Step::Item(_))
            && quirks::is_list_for_formatted_string(comparison, comparison.before, &place[..end])
            && place::declared_at(before, &place[..=end]).is_none()
            && place::declared_at(after, &place[..=end]).is_some()
    };
    matches!(change, Change::NewlyRefused(_))
        && change.says("must be of type")
        && (0..place.len()).any(has_gained_items)
}

/// Before 1.15, int-or-string becomes an `anyOf`, which null skips.
fn is_null_in_a_former_int_or_string(comparison: &Comparison, change: Change, place: &[Step], _: &[Finding]) -> bool {
    let is_marked = |side| {
        place::declared_at(comparison.schema(side), place).is_some_and(|it| it["x-kubernetes-int-or-string"] == true)
    };
    matches!(change, Change::NewlyAccepted(_))
        && change.says("must be of type integer,string")
        && comparison.sent_at(place) == Some(&Value::Null)
        && is_marked(comparison.before)
        && !is_marked(comparison.after)
}
