//! What the author can do about a rule that costs too much. Each figure is one with which the rule fits.

use crdfix_cel::{self as cel, Compiled, Expr, Remedy};
use crdfix_release::Release;
use crdfix_schema::CelView;

use super::Entry;

const MOST_NAMED: usize = 4;

/// `releases` are those on which it compiles, each with its cost there.
pub(super) fn for_rule(entry: &Entry, expr: &Expr, releases: &[(Release, Compiled)]) -> String {
    let bounds = cel::fitting_bounds(expr, entry.scope(), releases.iter().map(|(release, _)| *release));
    let cost = releases.iter().map(|(_, compiled)| compiled.cost).max().unwrap_or(0);
    let repeats = cel::EXPRESSION_BUDGET.checked_div(cost).filter(|&repeats| repeats > 0).map(|repeats| {
        format!("bound the lists and maps above it with `maxItems` and `maxProperties`, so that it occurs at most {repeats} times")
    });
    let stand_in = (!matches!(entry.node.position.cel_view, CelView::Own | CelView::Root)).then(|| {
        "declare `apiVersion`, `kind`, `metadata.name` and `metadata.generateName` as strings, without which \
         its `maxLength` does not count below another rule"
            .to_owned()
    });
    let remedies: Vec<_> = [bounds.as_ref().map(describe), repeats, stand_in].into_iter().flatten().collect();
    if remedies.is_empty() { "simplify it, since no bound makes it fit".to_owned() } else { remedies.join(", or ") }
}

fn describe(Remedy { most, bounds }: &Remedy) -> String {
    let named =
        bounds.iter().take(MOST_NAMED).map(|bound| format!("`{}` of {}", bound.keyword, bound.path.escape_debug()));
    let others = bounds.len().checked_sub(MOST_NAMED + 1).map(|others| format!("{} more such bounds", others + 1));
    format!("set {} to {most} or less", named.chain(others).collect::<Vec<_>>().join(" and "))
}
