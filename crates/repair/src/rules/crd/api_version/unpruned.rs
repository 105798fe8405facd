//! A server prunes a resource before it checks it. So on a target that cannot prune, some checks refuse more.

use crdfix_interface::Effect::Stricter;
use crdfix_schema::is_never_pruned;
use crdfix_schema::keywords::{ADDITIONAL, PRESERVE};
use crdfix_schema::{Crd, ReadFields, Trail, children};
use serde_json::Value;

use crate::rule::{Context, Faults};

pub(super) fn declare_stricter_checks(crd: Crd, context: &Context, faults: &mut Faults) {
    if context.source_prunes && !context.prunes {
        crd.roots().iter().for_each(|root| visit(root.schema, root.schema, &Trail::Root(&root.pointer), faults));
    }
}

/// `checks` is `declared` itself, or a branch that applies at its place.
fn visit(checks: &Value, declared: &Value, trail: &Trail, faults: &mut Faults) {
    let was_pruned = declared["type"] == "object" && !declared.flag(PRESERVE) && !declared.has(ADDITIONAL);
    if was_pruned && minds_undeclared_fields(checks, declared) {
        faults.needs_change(trail.pointer(), "this schema now checks undeclared fields, which were pruned first").fix(
            Stricter,
            "kept its checks, so a resource with such fields may be refused",
            [],
        );
    }
    children(checks, |step, child| {
        if let Some(declared) = step.declaration(declared) {
            visit(child, declared, &Trail::Inside(trail, step), faults);
        }
    });
}

fn minds_undeclared_fields(checks: &Value, declared: &Value) -> bool {
    // In `oneOf` and `not`, a branch refuses more when it matches more.
    let is_branch = !std::ptr::eq(checks, declared);
    let mut named = checks.members("properties").map(|(name, _)| name.as_str()).chain(checks.strings("required"));
    let is_undeclared = |name| !declared["properties"].has(name) && !is_never_pruned(name);
    checks.has("maxProperties")
        || checks.has_nonzero("enum")
        || (is_branch && (checks.has("minProperties") || checks[ADDITIONAL] == false || named.any(is_undeclared)))
}
