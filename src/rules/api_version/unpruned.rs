//! A server prunes a resource before it checks it. So on a target that cannot prune, some checks refuse more.

use super::*;
use crate::crd::node::{Step, Trail, children};
use crate::crd::validate::is_never_pruned;

/// Runs before the first edit, while the CRD still says where it prunes.
pub(super) fn declare_stricter_checks(crd: Crd, context: &Context, faults: &mut Faults) {
    let is_unedited = Api::of(crd.value) == Some(Api::V1) || crd.spec["preserveUnknownFields"] == false;
    if context.source_prunes && !context.prunes && is_unedited {
        crd.roots().iter().for_each(|root| visit(root.schema, root.schema, &Trail::Root(&root.pointer), faults));
    }
}

/// `checks` is `declared` itself, or a branch that applies at its place.
fn visit(checks: &Value, declared: &Value, trail: &Trail, faults: &mut Faults) {
    let was_pruned = declared["type"] == "object" && !declared.flag(PRESERVE) && !declared.has(ADDITIONAL);
    if was_pruned && minds_undeclared_fields(checks, declared) {
        faults
            .add(Harm::Refusal, trail.pointer(), "this schema now checks undeclared fields, which were pruned first")
            .repair(Stricter, "kept its checks, so a resource with such fields may be refused", []);
    }
    children(checks, |step, child| {
        let declared = match step {
            Step::Branch(..) | Step::Not => declared,
            Step::Property(name) => &declared["properties"][name],
            Step::Items => &declared["items"],
            Step::Values => &declared[ADDITIONAL],
            Step::Member(..) | Step::Element(..) | Step::Rest => return,
        };
        visit(child, declared, &Trail::Inside(trail, step), faults);
    });
}

fn minds_undeclared_fields(checks: &Value, declared: &Value) -> bool {
    // In `oneOf` and `not`, a branch refuses more when it matches more.
    let is_branch = !std::ptr::eq(checks, declared);
    let mut named = checks.members("properties").map(|(name, _)| name.as_str()).chain(checks.strings("required"));
    let is_undeclared = |name| !declared["properties"].has(name) && !is_never_pruned(name);
    checks.has("maxProperties")
        || checks.sets("enum")
        || (is_branch && (checks.has("minProperties") || checks[ADDITIONAL] == false || named.any(is_undeclared)))
}
