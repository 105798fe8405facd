//! Takes a rule apart, so that some of it can be kept where not all can.

use super::ast::*;

const MOST_CLAUSES: usize = 32;

/// Tests that are all true exactly where the rule is.
pub fn clauses(expr: &Expr) -> Vec<Expr> {
    let split = split(expr);
    if split.len() > MOST_CLAUSES { vec![expr.clone()] } else { split }
}

pub fn conjunction(earlier: Option<Expr>, clause: Expr) -> Expr {
    and(earlier.unwrap_or_else(|| boolean(true)), clause)
}

fn split(expr: &Expr) -> Vec<Expr> {
    let each_or =
        |escape: &Expr, part: &Expr| Vec::from_iter(clauses(part).into_iter().map(|it| or(escape.clone(), it)));
    match expr.as_call() {
        Some(("_&&_", parts)) => parts.iter().flat_map(clauses).collect(),
        Some(("_||_", [escape, part])) => each_or(escape, part),
        Some(("_?_:_", [test, then, otherwise])) => {
            let all = each_or(&not(test.clone()), then).into_iter().chain(each_or(test, otherwise));
            all.filter(|clause| clause.as_bool() != Some(true)).collect()
        }
        Some(("!_", [operand])) => match operand.as_call() {
            Some(("_||_", parts)) => parts.iter().flat_map(|part| clauses(&not(part.clone()))).collect(),
            _ => vec![expr.clone()],
        },
        Some(("all", [list, variable, body])) => {
            clauses(body).into_iter().map(|clause| method("all", [list.clone(), variable.clone(), clause])).collect()
        }
        _ => vec![expr.clone()],
    }
}
