//! Finds bounds with which a rule fits its budget, by estimating it as if the schema had them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crdfix_release::Release;

use super::Estimator;
use super::paths::Path;
use super::size::Size;
use crate::declaration::Declaration;
use crate::{EXPRESSION_BUDGET, Expr, Scope, check};

/// A keyword of a node that the rule reads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    /// Such as `self.ports[*].name`.
    pub path: String,
    pub keyword: &'static str,
}

/// The rule fits if each of these bounds is `most`.
#[derive(Debug, PartialEq)]
pub struct Remedy {
    pub most: u64,
    pub bounds: BTreeSet<Bound>,
}

/// A bound that is tried out on all nodes.
pub(super) struct Trial {
    most: u64,
    spares_written_bounds: bool,
    /// Where it has made a difference.
    used: RefCell<BTreeSet<Bound>>,
}

impl<'s> Estimator<'s, '_> {
    /// The size of a declared value, which stands at `path` or is a member of what stands there.
    pub(super) fn bounded_size(&self, declaration: Declaration<'s>, path: Path, is_member: bool) -> Option<Size> {
        let largest = declaration.largest(self.release)?;
        let lowered = self.trial.as_ref().and_then(|trial| {
            let limit =
                declaration.limit(self.release).filter(|limit| !(limit.is_written && trial.spares_written_bounds))?;
            let lowered = Some(trial.most * limit.unit).filter(|&lowered| lowered < largest)?;
            let path = self.paths.spell(path) + if is_member { "[*]" } else { "" };
            trial.used.borrow_mut().insert(Bound { path, keyword: limit.keyword });
            Some(lowered)
        });
        Some(Size::up_to(lowered.unwrap_or(largest)))
    }
}

/// Bounds with which the rule fits on all these releases. Only missing ones are added, if that is enough.
pub fn fitting_bounds(expr: &Expr, scope: Scope<'_>, releases: impl Iterator<Item = Release>) -> Option<Remedy> {
    let checked = releases.map(|release| Some((release, check::check(expr, scope, release).ok()?.tree)));
    let (checked, repeats) = (checked.collect::<Option<Vec<_>>>()?, scope.most_repeats());
    [true, false].into_iter().find_map(|spares_written_bounds| {
        let (most, bounds) = crate::largest_bound(|most| {
            let mut trial = Trial { most, spares_written_bounds, used: RefCell::default() };
            for (release, tree) in &checked {
                let mut estimator = Estimator { trial: Some(trial), ..Estimator::new(scope.declaration(), *release) };
                let fits = estimator.estimate(tree).cost.saturating_mul(repeats) <= EXPRESSION_BUDGET;
                trial = estimator.trial.filter(|_| fits)?;
            }
            Some(trial.used.into_inner())
        })?;
        Some(Remedy { most, bounds })
    })
}
