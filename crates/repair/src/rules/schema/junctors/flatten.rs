//! The junctors that are no real choice, and so can be merged into their node whole.

use crdfix_schema::dialect::takes_nothing;
use crdfix_schema::edit::{declare, push, take};
use crdfix_schema::keywords::{ANNOTATIONS, INT_OR_STRING, PRESERVE};
use crdfix_schema::merge::absorb_all_of;
use crdfix_schema::types::Types;
use crdfix_schema::{ReadFields, entries, probes};
use serde_json::{Value, json};

use super::Demands;
use crate::rule::Plan;

/// `None` if nothing can be merged. Whether null passes is left to the caller.
pub(super) fn flatten(before: &Value, demands: Demands, plan: &Plan) -> Option<Value> {
    let (mut schema, kept) = (before.clone(), before.list("allOf").len());
    if plan.takes_null(before) && !before.has_nonzero("enum") && Types::declared(before) == Types::ALL {
        schema["nullable"] = true.into();
    }
    let unmerged = schema.clone();
    for junctor in ["anyOf", "oneOf"].into_iter().filter(|junctor| demands.refuses_junctor(before, junctor)) {
        // Null may be refused for matching two branches.
        let is_idle = |branch| {
            takes_nothing(branch) && (junctor == "anyOf" || plan.takes_null(before) || !plan.takes_null(branch))
        };
        let branches = Vec::from_iter(before.list(junctor).iter().filter(|branch| !is_idle(branch)).cloned());
        let conjuncts = if branches.len() == 1 { Some(branches) } else { split_by_type(&mut schema, &branches) };
        if let Some(conjuncts) = conjuncts {
            take(&mut schema, junctor);
            conjuncts.into_iter().for_each(|conjunct| push(&mut schema, "allOf", conjunct));
        }
    }
    if schema.has("allOf") {
        let is_chosen = |index, branch: &Value| index >= kept || demands.refuses(branch, before, index == 0);
        absorb_all_of(&mut schema, plan.null_test(), is_chosen);
    }
    (schema != unmerged).then_some(schema)
}

/// Where each branch has a type of its own and only keywords of that type, no branch minds the values of another. The
/// choice is then the same as all the branches together, on a node with the union of the types.
fn split_by_type(schema: &mut Value, branches: &[Value]) -> Option<Vec<Value>> {
    let (outer, mut union, mut conjuncts) = (Types::declared(schema), Types::NONE, Vec::new());
    for branch in branches.iter().filter(|branch| Types::declared(branch).meets(outer)) {
        let types = Types::declared(branch);
        if types == Types::ALL || types.meets(union) {
            return None;
        }
        union = union | types;
        let mut conjunct = json!({});
        for (keyword, value) in entries(branch).filter(|(keyword, _)| branch.has_nonzero(keyword)) {
            match Types::constrained_by(keyword) {
                Some(constrained) if constrained.meets(types) => conjunct[keyword] = value.clone(),
                Some(_) => {}
                None if keyword == PRESERVE && outer.is_within(types) => conjunct[keyword] = value.clone(),
                None if matches!(keyword.as_str(), "type" | "nullable" | INT_OR_STRING | PRESERVE) => {}
                None if ANNOTATIONS.contains(&keyword.as_str())
                    || (keyword == "format" && !types.meets(Types::STRING)) => {}
                None => return None,
            }
        }
        conjuncts.push(conjunct);
    }
    if union == Types::NONE {
        return None;
    }
    if !declare(schema, union & outer) {
        probes::demand(conjuncts.push_mut(json!({})), union, outer);
    }
    Some(conjuncts)
}
