//! A field without a type stored null in v1beta1. From 1.20, a CRD that prunes drops it unless the field is nullable.

use std::cell::LazyCell;
use std::collections::HashSet;

use crdfix_interface::Effect::Same;
use crdfix_schema::keywords::{ADDITIONAL, LIST_MAP_KEYS, PRESERVE};
use crdfix_schema::types::takes_null;
use crdfix_schema::{ChildPointer, Node, ReadFields, Role, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::rule::patch::set;
use crate::rule::{Context, Faults};

/// A list looks at the fields of its items, since only the list knows its keys, which cannot be nullable.
pub(super) fn keep(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.was_unpruned || !context.prunes || node.position.in_junctor {
        return;
    }
    let keys = LazyCell::new(|| HashSet::<_>::from_iter(node.strings(LIST_MAP_KEYS)));
    let own = (node.position.role != Role::Item).then(|| (node.value, ptr![]));
    for (holder, at) in own.into_iter().chain(node.schema("items").map(|items| (items, ptr!["items"]))) {
        let loses_null = |field: &Value| field.flag(PRESERVE) && takes_null(field) && !field.flag("nullable");

        let named =
            holder.members("properties").filter(|(name, field)| loses_null(field) && !keys.contains(name.as_str()));
        let values = holder.field(ADDITIONAL).is_some_and(loses_null).then(|| at.at(ADDITIONAL));
        // Where a repair took the type away, the source refused null.
        let had_no_type = |place: &PointerBuf| !context.retyped.contains(&node.trail.pointer().concat(place));
        for place in named.map(|(name, _)| at.at("properties").at(name)).chain(values).filter(had_no_type) {
            let patch = [set(place.at("nullable"), true)];
            faults.needs_change(place, "a null here would now be dropped").fix(Same, "made it nullable", patch);
        }
    }
}
