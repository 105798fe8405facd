//! CEL as each release compiles and runs it: types from the schema, functions by release, cost, and rewrites.

mod ast;
mod check;
mod clauses;
mod compile;
mod cost;
mod declaration;
mod entail;
mod from_schema;
mod functions;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod guards;
mod limits;
mod lower;
mod names;
mod parse;
mod print;
mod rules;
mod run;
mod to_schema;
mod typed;
mod types;
mod validate;
mod value;
mod vocabulary;

#[cfg(test)]
mod tests;

pub use ast::{Expr, quote};
pub use clauses::{clauses, conjunction};
pub use compile::{Compiled, Scope, compile};
pub use cost::{Bound, Remedy, fitting_bounds};
pub use entail::{ITEM, State, follows};
pub use from_schema::{Exactness, from_schema, holds_of};
pub use guards::{Guarded, guarded, tested_fields};
pub use lower::{constant_text, lower, without_optional_old_self};
pub use parse::parse;
pub use rules::{Rule, Rules, Subject};
pub use run::{Evaluation, Program};
pub use to_schema::{to_looser_schema, to_schema};
pub use types::Type;
pub use value::Failure;
pub use vocabulary::Vocabulary;

/// What one expression may cost, in all its repeats.
pub const EXPRESSION_BUDGET: u64 = 10_000_000;
/// What all expressions of one schema may cost together.
pub const SCHEMA_BUDGET: u64 = 100_000_000;

/// The largest bound from 1 on that a test takes, with what the test then says. The test takes all smaller ones too.
pub fn largest_bound<T>(mut test: impl FnMut(u64) -> Option<T>) -> Option<(u64, T)> {
    let (mut best, mut too_large) = ((1, test(1)?), crdfix_release::size_limits::REQUEST_LIMIT as u64);
    while too_large - best.0 > 1 {
        let middle = best.0.midpoint(too_large);
        match test(middle) {
            Some(answer) => best = (middle, answer),
            None => too_large = middle,
        }
    }
    Some(best)
}

/// Why an expression does not compile.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub message: String,
    /// The byte of the text at which it lies, unless it concerns the whole.
    pub offset: Option<usize>,
}

impl Flaw {
    pub fn new(message: impl Into<String>) -> Flaw {
        Flaw { message: message.into(), offset: None }
    }

    fn at(offset: impl Into<Option<usize>>, message: impl Into<String>) -> Flaw {
        Flaw { message: message.into(), offset: offset.into() }
    }
}
