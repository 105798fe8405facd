//! `matches`, `find` and `findAll`.

use std::sync::Arc;

use crdfix_gocompat::pattern::{self, Matcher};
use crdfix_release::Capability::CostOfMatchesFunction;
use crdfix_release::Releases;

use super::price::{Price, UNIT};
use super::strings::at_most;
use super::{Resolved, Row, Run};
use crate::value::Value::{Int, String};
use crate::value::{Context, Failure, Text, Value};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let is_priced = call.overload.is_some_and(|overload| overload.is_method) || call.release.has(CostOfMatchesFunction);
    let row: (Price, Run) = match call.name {
        "matches" => (
            if is_priced { Price::Search } else { UNIT },
            cases!(|context| [String(text), pattern] => {
                let matcher = matcher(pattern, text, context)?;
                context.effort.automaton(&matcher, text)?.is_match(text)
            }),
        ),
        "find" => (
            Price::Search,
            cases!(|context| [String(text), pattern] => {
                find_all(text, pattern, 1, context)?.pop().unwrap_or("".into())
            }),
        ),
        "findAll" => (
            Price::Search,
            cases!(|context|
                [String(text), pattern] => find_all(text, pattern, -1, context)?,
                [String(text), pattern, Int(most)] => find_all(text, pattern, *most, context)?,
            ),
        ),
        _ => return None,
    };
    Some(row)
}

/// A pattern that is no constant is compiled for each call.
fn matcher(pattern: &Value<'_>, text: &str, context: Context<'_>) -> Result<Arc<Matcher>, Failure> {
    /// What compiling takes for each byte of a pattern, in bytes of memory.
    const SYNTAX_BYTES: usize = 256;
    match pattern {
        Value::Pattern(matcher) => Ok(matcher.clone()),
        String(pattern) => {
            context.effort.hold(pattern.len() * SYNTAX_BYTES)?;
            let illegal = |refused: pattern::Refused| Failure::new(format!("error parsing regexp: {}", refused.cause));
            pattern::check(pattern, Releases::only(context.release)).map_err(illegal)?;
            let matcher = Matcher::new(pattern);
            context.effort.hold(matcher.automaton_for(text).map_or(usize::MAX, |automaton| automaton.bytes))?;
            Ok(Arc::new(matcher))
        }
        _ => Err(Failure::no_such_overload()),
    }
}

fn find_all<'a>(
    text: &Text<'a>,
    pattern: &Value<'_>,
    most: i64,
    context: Context<'_>,
) -> Result<Vec<Value<'a>>, Failure> {
    let matcher = matcher(pattern, text, context)?;
    let piece = |found: std::ops::Range<usize>| {
        // The search for each match may have read on to the end.
        context.effort.read(text.len() - found.start)?;
        context.effort.hold(found.len() + size_of::<Value<'_>>())?;
        Ok(text.part(found))
    };
    context.effort.automaton(&matcher, text)?.find_all(text).take(at_most(most)).map(piece).collect()
}
