//! Tells which faults depend on a value that a template fills in later.

use crdfix_schema::entries;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use super::choice::{Decision, Remedy};
use crate::rules::{API_VERSION_RULE, DEFAULTS_RULE};

/// How each such value starts. As a key, it stands for any number of fields.
pub const PLACEHOLDER: &str = "crdfixaction";

const REMARKS: [&str; 5] = ["description", "title", "message", "messageExpression", "example"];
/// Only the checks of these very keywords read them, and that of a default.
const VALUE_CHECKS: [&str; 5] = ["default", "pattern", "enum", "format", "rule"];

/// Looks past the fields that `is_inert` names, unless they hold a schema.
fn holds_placeholder(value: &Value, is_inert: &impl Fn(&str) -> bool) -> bool {
    match value {
        Value::String(text) => text.contains(PLACEHOLDER),
        Value::Array(items) => items.iter().any(|item| holds_placeholder(item, is_inert)),
        _ => entries(value).any(|(key, member)| match key.as_str() {
            _ if key.contains(PLACEHOLDER) => true,
            "properties" if member.is_object() => {
                entries(member).any(|(name, field)| name.contains(PLACEHOLDER) || holds_placeholder(field, is_inert))
            }
            key => !is_inert(key) && holds_placeholder(member, is_inert),
        }),
    }
}

/// `value` is what the check has looked at, and stands at `base` in the CRD.
pub(super) fn is_undecided(rule: &str, base: &Pointer, value: &Value, decision: &Decision, is_certain: bool) -> bool {
    let Decision { problem, remedy } = decision;
    if problem.at.as_str().contains(PLACEHOLDER) || problem.text.contains(PLACEHOLDER) {
        return true;
    } else if is_certain || rule == API_VERSION_RULE {
        // The caller knows whether a placeholder hides what a conversion must move or know.
        return false;
    } else if matches!(remedy, Remedy::Fix { fix, .. } if fix.action.contains(PLACEHOLDER)) {
        return true;
    }
    let is_inert = |key: &str| {
        REMARKS.contains(&key) || (VALUE_CHECKS.contains(&key) && rule != DEFAULTS_RULE) || key == "openAPIV3Schema"
    };
    let reads_place = match problem.at.resolve(value) {
        Ok(found) => holds_placeholder(found, &is_inert),
        // What is missing may be among the fields that a placeholder stands for.
        Err(_) => {
            let mut above = std::iter::successors(problem.at.parent(), |at| at.parent());
            let holder = above.find_map(|at| at.resolve(value).ok()).unwrap_or(value);
            holds_placeholder(holder, &|_| true)
        }
    };
    reads_place || (!base.is_root() && holds_placeholder(value, &is_inert))
}
