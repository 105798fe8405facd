//! What a call costs when it runs, beside its arguments.

use crdfix_release::Capability::CelChecksCounts;

use crate::cost::{NEW_LIST, pass, scaled};
use crate::value::{Context, Value};

#[derive(Clone, Copy)]
pub enum Price {
    Fixed(u64),
    /// 1, for the function that takes an error as an argument.
    LoopTest,
    /// So many passes over the argument at this position.
    Passes(usize, f64),
    /// A pass over the smaller of two.
    Comparison,
    /// A pattern, the second argument, on a text.
    Search,
    /// A pass over all that the first argument holds.
    Traversal,
    /// By the sizes of the arguments, and that of the result.
    BySizes(fn(&[u64], u64) -> u64),
    /// A list that is compared with itself, the last argument.
    Sorting,
    /// A pass over a list for each level.
    Flattening,
    Other(fn(&[Value<'_>], Context<'_>) -> u64),
}

pub const UNIT: Price = Price::Fixed(1);
pub const ONE_PASS: Price = Price::Passes(0, 1.0);
pub const TWO_PASSES: Price = Price::Passes(0, 2.0);

pub fn search(text: u64, pattern: u64) -> u64 {
    pass(text + 1).saturating_mul(scaled(pattern, 0.25))
}

pub fn new_list(steps: f64) -> u64 {
    (steps as u64).saturating_add(NEW_LIST + 1)
}

fn traversal(value: &Value<'_>, context: Context<'_>) -> u64 {
    match value {
        _ if context.effort.visit(1).is_err() => 0,
        Value::String(text) => (text.len() as f64 * 0.1) as u64,
        Value::Bytes(bytes) => (bytes.len() as f64 * 0.1) as u64,
        Value::List(list) => (0..list.len()).map(|index| traversal(&list.get(index, context), context)).sum(),
        Value::Map(map) => {
            let entry =
                |key| traversal(&key, context) + map.get(&key, context).map_or(0, |value| traversal(&value, context));
            map.keys().map(entry).sum()
        }
        _ => 1,
    }
}

impl Price {
    /// A server works some prices out without a look at whether an argument is an error.
    pub fn crashes_on(self, arguments: &[Value<'_>]) -> bool {
        match (self, arguments) {
            (Price::Sorting, [.., last]) => !matches!(last, Value::List(_)),
            (Price::Flattening, [_, levels]) => !matches!(levels, Value::Int(_)),
            _ => false,
        }
    }

    pub fn of(self, arguments: &[Value<'_>], result: Option<&Value<'_>>, context: Context<'_>) -> u64 {
        let size = |position: usize| arguments[position].size(context);
        match (self, arguments) {
            (Price::Fixed(cost), _) => cost,
            (Price::Passes(position, count), _) => scaled(size(position) * count as u64, 0.1),
            // Most strings are short, and need no count of their characters.
            (Price::Comparison, [Value::String(ours), Value::String(theirs)]) if ours.len().min(theirs.len()) <= 10 => {
                u64::from(!ours.is_empty() && !theirs.is_empty())
            }
            (Price::Comparison, _) => pass(size(0).min(size(1))),
            (Price::Search, _) => search(size(0), size(1)),
            (Price::Traversal, [first, ..]) => traversal(first, context),
            (Price::BySizes(cost), _) => {
                cost(&Vec::from_iter((0..arguments.len()).map(size)), result.map_or(1, |result| result.size(context)))
            }
            (Price::Sorting, [.., Value::List(list)]) => {
                let is_text = list.len() > 0 && matches!(list.get(0, context), Value::String(_) | Value::Bytes(_));
                new_list((list.len() as f64).powi(2) * if is_text { 2.1 } else { 2.0 })
            }
            (Price::Flattening, [_, Value::Int(levels @ 0..)]) => new_list(size(0) as f64 * *levels as f64),
            // Older releases let a negative product wrap round.
            (Price::Flattening, [_, Value::Int(levels)]) if !context.has(CelChecksCounts) => {
                new_list(0.0).wrapping_add_signed((size(0) as f64 * *levels as f64) as i64)
            }
            (Price::Flattening, _) => new_list(size(0) as f64),
            (Price::Other(cost), _) => cost(arguments, context),
            _ => 1,
        }
    }
}
