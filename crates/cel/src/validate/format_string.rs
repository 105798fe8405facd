//! The clauses of `format()`, which are checked if both the text and the list of arguments are literals.

use crate::typed::{Shape, Typed};
use crate::{Flaw, Type};

pub(super) fn check(text: &Typed<'_, '_>, list: &Typed<'_, '_>) -> Result<(), Flaw> {
    let (Some(mut rest), Shape::List) = (text.as_string(), list.shape) else { return Ok(()) };
    let flaw = |message: String| Flaw::at(text.offset, message);
    let (given, mut clauses) = (list.parts.len(), 0);
    while let Some((_, clause)) = rest.split_once('%') {
        if let Some(tail) = clause.strip_prefix('%') {
            rest = tail;
            continue;
        }
        let mut characters = past_precision(clause).ok_or_else(|| flaw("a precision needs a number".into()))?.chars();
        let verb = characters.next().ok_or_else(|| flaw("the format ends in a clause; write `%%` for `%`".into()))?;
        let takes = types_for(verb).ok_or_else(|| flaw(format!("`format` has no clause {:?}", format!("%{verb}"))))?;
        if let Some(wrong) = list.parts.get(clauses).and_then(|argument| misfit(argument.unmarked(), takes)) {
            return Err(Flaw::at(
                wrong.offset,
                format!("the clause `%{verb}` cannot format a value of type {}", wrong.of),
            ));
        }
        (rest, clauses) = (characters.as_str(), clauses + 1);
    }
    if clauses == given { Ok(()) } else { Err(flaw(format!("the format needs {clauses} arguments, but gets {given}"))) }
}

fn past_precision(clause: &str) -> Option<&str> {
    let Some(precision) = clause.strip_prefix('.') else { return Some(clause) };
    let rest = precision.trim_start_matches(|digit: char| digit.is_ascii_digit());
    precision[..precision.len() - rest.len()].parse::<i64>().ok().map(|_| rest)
}

fn types_for(verb: char) -> Option<fn(&Type<'_>) -> bool> {
    use Type::*;
    Some(match verb {
        's' => |of| !matches!(of, Object(_) | Opaque(_) | Optional(_)),
        'd' | 'o' => |of| matches!(of, Int | Uint),
        // `NaN` and `Infinity` are strings in JSON.
        'f' | 'e' => |of| matches!(of, Double | String),
        'b' => |of| matches!(of, Int | Uint | Bool),
        'x' | 'X' => |of| matches!(of, Int | Uint | String | Bytes),
        _ => return None,
    })
}

/// The argument, or a member of a literal in it, if the clause does not take it.
fn misfit<'t, 's, 'e>(argument: &'t Typed<'s, 'e>, takes: fn(&Type<'_>) -> bool) -> Option<&'t Typed<'s, 'e>> {
    match argument.shape {
        _ if argument.of != Type::Dyn && !takes(&argument.of) => Some(argument),
        Shape::List | Shape::Map => argument.parts.iter().find_map(|member| misfit(member.unmarked(), takes)),
        _ => None,
    }
}
