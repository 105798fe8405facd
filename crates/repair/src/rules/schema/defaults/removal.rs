//! Takes defaults out of a v1beta1 CRD, so that resources which relied on them still pass.

use std::collections::HashSet;

use crdfix_interface::Effect::{Looser, Stricter};
use crdfix_release::{Release, Releases};
use crdfix_resource::defaults::{fill, passes_keywords};
use crdfix_schema::edit::{push, take};
use crdfix_schema::keywords::{EMBEDDED, JUNCTORS};
use crdfix_schema::types::takes_null;
use crdfix_schema::{Api, Node, ReadFields, Role, children_mut, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::rule::difference::difference;
use crate::rule::patch::{remove, set};
use crate::rule::{Context, Faults, Fix, Harm, Lapse, Problem};

const NO_DEFAULTS: &str = "v1beta1 cannot have a default";
const RELIES_ON_DEFAULTS: &str = "this check relies on defaults, which v1beta1 cannot have";

pub(super) fn remove_defaults(node: &Node, context: &Context, faults: &mut Faults) {
    if context.api != Api::V1beta1 || context.forgives(Lapse::Default) {
        return;
    }
    // From 1.20, a default takes the place of a null in a list.
    if node.has("default") && node.position.role == Role::Item && !takes_null(node) {
        let problem = Problem::new(Harm::NeedsChange, ptr!["default"], "this default stands in for a null item");
        let fix = Fix::new(Looser, "removed it, so the value is no longer filled in", [remove(ptr!["default"])]);
        let fault = faults.rejects(ptr!["default"], NO_DEFAULTS).whatever_its_value();
        return fault.offer(fix.also(problem, Stricter, "removed it, so such an item is refused"));
    }
    let mut drop_default = |at: PointerBuf, effect, action| {
        faults.rejects(at.clone(), NO_DEFAULTS).whatever_its_value().fix(effect, action, [remove(at)])
    };
    if node.has("default") {
        drop_default(ptr!["default"], Looser, "removed it, so the value is no longer filled in");
    }
    let mut defaulted = HashSet::new();
    for (name, _) in node.members("properties").filter(|(_, property)| property.has("default")) {
        let at = ptr!["properties", name, "default"];
        if node.flag(EMBEDDED) && !node.position.is_root() && matches!(name.as_str(), "apiVersion" | "kind") {
            drop_default(at, Stricter, "removed it, so an embedded resource without the field is refused");
        } else {
            drop_default(at, Looser, "removed it, so the field is optional and no longer filled in");
        }
        defaulted.insert(name.as_str());
    }
    // Such a default goes when the walk reaches its branch.
    let in_all_of = node
        .members("properties")
        .filter(|(_, property)| property.list("allOf").iter().any(|branch| branch.has("default")));
    let is_removing = !defaulted.is_empty();
    defaulted.extend(in_all_of.map(|(name, _)| name.as_str()));
    if defaulted.is_empty() {
        return;
    }
    let required = node.list("required").iter().enumerate().rev();
    let freed: Vec<_> = required
        .filter(|(_, name)| name.as_str().is_some_and(|name| defaulted.contains(name)))
        .map(|(index, _)| remove(ptr!["required", index]))
        .collect();
    let is_emptied = !freed.is_empty() && freed.len() == node.list("required").len();
    faults.step(ptr!["required"], RELIES_ON_DEFAULTS, if is_emptied { vec![remove(ptr!["required"])] } else { freed });
    if let Some(least) = node.count("minProperties").filter(|_| is_removing) {
        let (at, least) = (ptr!["minProperties"], least.saturating_sub(defaulted.len() as u64));
        faults.step(at.clone(), RELIES_ON_DEFAULTS, [if least == 0 { remove(at) } else { set(at, least) }]);
    }
}

/// Runs before the defaults below the node go.
pub(super) fn adjust_junctors(node: &Node, context: &Context, faults: &mut Faults) {
    if context.api != Api::V1beta1 || node.position.in_junctor {
        return;
    }
    for junctor in JUNCTORS.into_iter().filter(|junctor| node.has(junctor)) {
        let mut adjusted = json!({junctor: node[junctor]});
        assume_defaults(&mut adjusted, node);
        faults.step(ptr![junctor], RELIES_ON_DEFAULTS, difference(&node[junctor], &adjusted[junctor], &ptr![junctor]));
    }
}

/// Makes a branch take a missing field as it took that field's default.
fn assume_defaults(branch: &mut Value, declared: &Value) {
    let checked = branch.members("properties").map(|(name, _)| name.as_str());
    let mentioned: Vec<_> = branch
        .strings("required")
        .chain(checked)
        .filter(|name| declared["properties"][name].has("default"))
        .map(str::to_owned)
        .collect();
    for name in mentioned {
        let property = &declared["properties"][&name];
        let mut default = property["default"].clone();
        fill(property, &mut default);
        let passes = passes_keywords(&branch["properties"][&name], &default, Releases::only(Release::NEWEST));
        let others: Vec<_> = branch.list("required").iter().filter(|other| **other != name).cloned().collect();
        match (passes, others.len() < branch.list("required").len()) {
            (true, true) if others.is_empty() => drop(take(branch, "required")),
            (true, true) => branch["required"] = others.into(),
            (false, false) => push(branch, "required", name.into()),
            _ => {}
        }
    }
    children_mut(branch, |step, child| {
        if let Some(declared) = step.declaration(declared) {
            assume_defaults(child, declared);
        }
    });
}
