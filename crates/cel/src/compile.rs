//! The steps by which a server takes an expression: it checks the types, looks at the constants, and estimates the cost.

use crdfix_release::Release;
use crdfix_schema::{CelView, Position};
use serde_json::Value;

use super::declaration::Declaration;
use super::{Expr, Flaw, Program, Type, check, cost, validate};

/// The schema node that a rule stands on.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    pub schema: &'s Value,
    pub view: CelView,
    pub has_optional_old_self: bool,
    /// How often the node can occur, if every list and map above it is bounded.
    pub repeats: Option<u64>,
}

impl<'s> Scope<'s> {
    /// For a rule without `optionalOldSelf`.
    pub fn new(schema: &'s Value, position: &Position) -> Scope<'s> {
        Scope { schema, view: position.cel_view, has_optional_old_self: false, repeats: position.repeats }
    }

    pub(super) fn declaration(self) -> Declaration<'s> {
        Declaration::seen_as(self.view, self.schema)
    }

    pub(super) fn most_repeats(self) -> u64 {
        self.repeats.unwrap_or_else(|| self.declaration().most_repeats())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Compiled {
    /// The estimate for one evaluation.
    pub cost: u64,
    /// That estimate times the repeats of the node, which is what a rule is charged.
    pub charged: u64,
    pub uses_old_self: bool,
}

/// Compiles an expression that must have the type `wanted`.
pub fn compile(expr: &Expr, scope: Scope<'_>, release: Release, wanted: &Type<'_>) -> Result<Compiled, Flaw> {
    let check::Checked { tree, uses_old_self } = check::check(expr, scope, release)?;
    if std::mem::discriminant(&tree.of) != std::mem::discriminant(wanted) {
        return Err(Flaw::new(format!("it must evaluate to a {wanted}, not to {}", tree.of)));
    }
    validate::validate(&tree, release)?;
    Program::plan(&tree, release)?;
    let cost = cost::estimate(&tree, scope.declaration(), release);
    Ok(Compiled { cost, charged: cost.saturating_mul(scope.most_repeats()), uses_old_self })
}
