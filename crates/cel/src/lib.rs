//! CEL as each release compiles it: types from the schema, functions by release, the cost estimate, and rewrites.

mod ast;
mod check;
mod cost;
mod depth;
mod evaluate;
mod from_schema;
mod functions;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod limits;
mod lower;
mod macros;
mod parse;
mod print;
mod to_schema;
mod types;

#[cfg(test)]
mod tests;

pub use ast::{Expr, quote};
pub use check::{Compiled, Scope, compile};
pub use evaluate::evaluate;
pub use from_schema::{Exactness, from_schema};
pub use lower::{constant_text, lower, without_optional_old_self};
pub use parse::{locate, parse};
pub use to_schema::to_schema;
pub use types::Type;

/// What one expression may cost, in all its repeats.
pub const EXPRESSION_BUDGET: u64 = 10_000_000;
/// What all expressions of one schema may cost together.
pub const SCHEMA_BUDGET: u64 = 100_000_000;

/// Why an expression does not compile.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub message: String,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Whole,
    Node(u64),
    /// A line and a column, from 1.
    Text(usize, usize),
}

impl Flaw {
    pub fn new(message: impl Into<String>) -> Flaw {
        Flaw { message: message.into(), place: Place::Whole }
    }

    fn at(expr: &Expr, message: impl Into<String>) -> Flaw {
        Flaw { message: message.into(), place: Place::Node(expr.id) }
    }
}
