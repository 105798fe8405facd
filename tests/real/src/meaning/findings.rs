//! Which changes a finding of crdfix declares.

use serde_json::Value;

use super::change::{Change, Comparison};
use super::place::{self, Step};
use super::reach::{About, InSchema, Reach};
use crate::crd;
use crate::json::{entries, list, text};
use crate::server::{Cause, NOT_SERVED};

/// Keywords that decide about all that lies below their node. Others check the node's own value.
const SHAPING: [&str; 4] =
    ["additionalProperties", "items", "x-kubernetes-embedded-resource", "x-kubernetes-preserve-unknown-fields"];

/// A finding with an effect other than `same`.
pub struct Finding {
    pub rule: String,
    pub effect: String,
    pub reach: Reach,
}

impl Finding {
    /// From the results of `--report` on this CRD.
    pub fn all_of(results: &[Value], crd: &Value) -> Vec<Self> {
        let finding = |result: &Value| {
            let effect = result["tags"]["effect"].as_str().filter(|effect| *effect != "same")?.to_owned();
            let reach = Reach::of(text(&result["field"]["path"]), crd);
            Some(Self { rule: text(&result["tags"]["rule"]).to_owned(), effect, reach })
        };
        results.iter().filter_map(finding).collect()
    }

    pub fn declares(&self, comparison: &Comparison, change: Change, place: &[Step]) -> bool {
        effects_for(change, comparison.sent_at(place)).contains(&self.effect.as_str())
            && match &self.reach {
                Reach::Schema(at) => is_of_version(at, comparison, change) && covers(at, change, place),
                Reach::Pruning => follows_from_pruning(comparison, change, place),
                Reach::Versions => change.says(NOT_SERVED),
                Reach::SharedSchema => follows_from_sharing(comparison, change, place),
                Reach::Subresources => follows_from_subresources(comparison, change, place),
                Reach::Nothing => false,
            }
    }
}

fn effects_for(change: Change, sent: Option<&Value>) -> &'static [&'static str] {
    match change {
        Change::NewlyRefused(_) if change.says(NOT_SERVED) => &["lossy"],
        Change::NewlyRefused(_) => &["stricter"],
        Change::NewlyAccepted(_) => &["looser", "lossy"],
        // This is how a CRD that prunes refuses a null.
        Change::Stored { old: Some(Value::Null), .. } if sent == Some(&Value::Null) => &["stricter", "lossy"],
        // Less is pruned, or a default is no longer filled in.
        Change::Stored { new, .. } if new == sent => &["looser", "lossy"],
        Change::Stored { .. } => &["lossy"],
    }
}

/// The storage version prunes and defaults the resources of all versions, but checks only its own.
fn is_of_version(at: &InSchema, comparison: &Comparison, change: Change) -> bool {
    at.version.as_deref().is_none_or(|version| {
        version == crd::version_of(comparison.sent)
            || (change.cause().is_none() && version == crd::storage_version(comparison.before.crd))
    })
}

fn covers(at: &InSchema, change: Change, place: &[Step]) -> bool {
    let Some(steps) = at.steps_to(place) else { return false };
    let keyword = match &at.about {
        About::Node | About::Junctor => return true,
        About::Rule(rules) => return change.cause().is_some_and(|cause| is_raised_by(rules, cause)),
        About::Keyword(keyword) => keyword.as_str(),
    };
    match (keyword, steps) {
        _ if SHAPING.contains(&keyword) => true,
        ("default", []) => change.cause().is_none(),
        ("required", [_]) => change.says("Required value") || change.says(" is required"),
        ("x-kubernetes-list-type" | "x-kubernetes-list-map-keys", _) => {
            steps.len() == 1 && change.says("Duplicate value")
        }
        _ => steps.is_empty() && change.cause().is_some(),
    }
}

/// A rule that fails, or cannot be evaluated, is named by its message or else by its text.
fn is_raised_by(rules: &Value, cause: &Cause) -> bool {
    let is_named = |entry: &Value| {
        let name = text(entry.get("message").unwrap_or(&entry["rule"])).trim();
        // A computed message cannot be known, but it is none of the OpenAPI validator's.
        let may_be_computed = entry["messageExpression"].is_string() && !cause.message.contains(" in body ");
        cause.message.contains(name) || may_be_computed
    };
    if rules.is_array() { list(rules).iter().any(is_named) } else { is_named(rules) }
}

/// A field that the original pruned, since its version or the storage version does not declare it, is now stored.
fn follows_from_pruning(comparison: &Comparison, change: Change, place: &[Step]) -> bool {
    let original = comparison.before.crd;
    let schemas = [comparison.schema(comparison.before), crd::schema(original, crd::storage_version(original))];
    let is_undeclared = |schema: &&Value| place::declared_at(schema, place).is_none();
    matches!(change, Change::Stored { old: None, .. }) && schemas.iter().any(is_undeclared)
}

/// A check is gone that the versions did not share.
fn follows_from_sharing(comparison: &Comparison, change: Change, place: &[Step]) -> bool {
    let original = comparison.before.crd;
    // What is required stands in the parent.
    let checked = if comparison.sent_at(place).is_some() { place } else { &place[..place.len() - 1] };
    let own = place::schemas_at(comparison.schema(comparison.before), checked);
    let differs = |version: &&str| place::schemas_at(crd::schema(original, version), checked) != own;
    change.cause().is_some() && crd::served_versions(original).iter().any(differs)
}

/// Without the scale subresource, the fields that it names are not checked. Without that of the status, a new
/// resource still has its `status` when the root requires it.
fn follows_from_subresources(comparison: &Comparison, change: Change, place: &[Step]) -> bool {
    let subresources = crd::subresources(comparison.before.crd, crd::version_of(comparison.sent));
    let path: String = place.iter().map(Step::to_string).collect();
    let is_of_scale = entries(&subresources["scale"]).any(|(_, named)| *named == path);
    let is_of_status = subresources["status"].is_object() && path == ".status";
    (is_of_scale && change.cause().is_some() && !change.says(" in body ")) || (is_of_status && change.says("Required"))
}
