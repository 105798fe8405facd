//! The junctors that are no real choice, and so can be merged into their node whole.

use crdfix_schema::edit::{absorb_all_of, declare, push, take};
use crdfix_schema::keywords::{ANNOTATIONS, INT_OR_STRING, PRESERVE};
use crdfix_schema::types::Types;
use crdfix_schema::{ReadFields, entries};
use serde_json::{Value, json};

use super::{Change, Demands};

/// Returns whether anything was merged.
pub(super) fn flatten(schema: &mut Value, demands: Demands, change: &mut Change) -> bool {
    let before = schema.clone();
    let kept = schema.list("allOf").len();
    for junctor in ["anyOf", "oneOf"].into_iter().filter(|junctor| demands.refuses_junctor(&before, junctor)) {
        let branches = before.list(junctor);
        let conjuncts =
            if branches.len() == 1 { Some(branches.to_vec()) } else { split_by_type(schema, branches, change) };
        if let Some(conjuncts) = conjuncts {
            take(schema, junctor);
            conjuncts.into_iter().for_each(|conjunct| push(schema, "allOf", conjunct));
        }
    }
    if schema.has("allOf") {
        absorb_all_of(schema, |index, branch| index >= kept || demands.refuses(branch, &before, index == 0));
    }
    *schema != before
}

/// Where each branch has a type of its own and only keywords of that type, no branch minds the values of another. The
/// choice is then the same as all the branches together, on a node with the union of the types.
fn split_by_type(schema: &mut Value, branches: &[Value], change: &mut Change) -> Option<Vec<Value>> {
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
                None if keyword == "nullable" && outer == Types::ALL => conjunct[keyword] = value.clone(),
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
    if conjuncts.iter_mut().filter_map(|conjunct| take(conjunct, "nullable")).count() > 0 {
        schema["nullable"] = true.into();
    }
    if !declare(schema, union & outer) {
        change.weakens = true;
    }
    Some(conjuncts)
}
