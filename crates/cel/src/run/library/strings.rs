//! Functions on strings. Their positions count characters, not bytes.

use crdfix_gocompat::spelling::escape_letter;
use crdfix_release::Capability::{CelChargesForAffixes, CelChecksCounts};

use super::price::{ONE_PASS, Price, TWO_PASSES, UNIT};
use super::{Resolved, Row, Run, format, lists};
use crate::cost::{pass, scaled};
use crate::value::Value::{Int, List, String};
use crate::value::{self, Context, Failure, Outcome, Text, Value};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let affix = Price::Passes(call.release.has(CelChargesForAffixes).into(), 1.0);
    let row: (Price, Run) = match call.name {
        "startsWith" => (
            affix,
            cases!(|context| [String(text), String(start)] => read(start, context)? && text.starts_with(&**start)),
        ),
        "endsWith" => {
            (affix, cases!(|context| [String(text), String(end)] => read(end, context)? && text.ends_with(&**end)))
        }
        "contains" => (
            Price::BySizes(|sizes, _| pass(sizes[0]).saturating_mul(pass(sizes[1]))),
            cases!(|_| [String(text), String(part)] => text.contains(&**part)),
        ),
        "charAt" => (
            UNIT,
            cases!(|context| [String(text), Int(index)] => {
                let start = offset(text, *index, context)?;
                text.part(start..text.ceil_char_boundary(start + 1))
            }),
        ),
        "indexOf" => (
            Price::Traversal,
            cases!(|context|
                [String(text), String(part)] => index_of(text, part, 0, false, context)?,
                [String(text), String(part), Int(start)] => index_of(text, part, *start, false, context)?,
                [List(list), wanted] => lists::position(list.items(context)?.enumerate(), wanted, context)?,
            ),
        ),
        "lastIndexOf" => (
            Price::Traversal,
            cases!(|context|
                [String(text), String(part)] => text.rfind(&**part).map_or(-1, |at| text[..at].chars().count() as i64),
                [String(text), String(part), Int(start)] => index_of(text, part, *start, true, context)?,
                [List(list), wanted] => lists::position(list.items(context)?.enumerate().rev(), wanted, context)?,
            ),
        ),
        "lowerAscii" => (ONE_PASS, cases!(|context| [String(text)] => copied(text, context)?.to_ascii_lowercase())),
        "upperAscii" => (ONE_PASS, cases!(|context| [String(text)] => copied(text, context)?.to_ascii_uppercase())),
        "trim" => (ONE_PASS, cases!(|context| [String(text)] => copied(text, context)?.trim().to_owned())),
        "replace" => (
            TWO_PASSES,
            cases!(|context|
                [String(text), String(old), String(new)] => replace(text, old, new, -1, context)?,
                [String(text), String(old), String(new), Int(most)] => replace(text, old, new, *most, context)?,
            ),
        ),
        "split" => (
            TWO_PASSES,
            cases!(|context|
                [String(text), String(separator)] => split(text, separator, -1, context)?,
                [String(text), String(separator), Int(most)] => split(text, separator, *most, context)?,
            ),
        ),
        "substring" => (
            ONE_PASS,
            cases!(|context|
                [String(text), Int(start)] => text.part(offset(text, *start, context)?..copied(text, context)?.len()),
                [String(_), Int(start), Int(end)] if start > end => {
                    Value::Failed(Failure::new(format!("invalid substring range. start: {start}, end: {end}")))
                },
                [String(text), Int(start), Int(end)] => text.part(offset(copied(text, context)?, *start, context)?..offset(text, *end, context)?),
            ),
        ),
        "join" => (
            Price::BySizes(|_, joined| scaled(2 * joined, 0.1)),
            cases!(|context|
                [List(list)] => join(list, "", context)?,
                [List(list), String(separator)] => join(list, separator, context)?,
            ),
        ),
        "format" => {
            (ONE_PASS, cases!(|context| [String(text), List(arguments)] => format::fill(text, arguments, context)?))
        }
        "strings.quote" => (
            ONE_PASS,
            cases!(|context| [String(text)] => {
                let escaped = |character| escape_letter(character).map_or([None, Some(character)], |letter| [Some('\\'), Some(letter)]);
                format!("\"{}\"", copied(text, context)?.chars().flat_map(escaped).flatten().collect::<std::string::String>())
            }),
        ),
        _ => return None,
    };
    Some(row)
}

fn read(text: &str, context: Context<'_>) -> Result<bool, Failure> {
    Ok(context.effort.read(text.len()).map(|()| true)?)
}

/// The text, once a copy of it is paid for.
fn copied<'t>(text: &'t str, context: Context<'_>) -> Result<&'t str, Failure> {
    Ok(context.effort.hold(text.len()).map(|()| text)?)
}

fn out_of_range(index: i64) -> Failure {
    Failure::new(format!("index out of range: {index}"))
}

/// The byte at which a character starts, or the end.
fn offset(text: &str, index: i64, context: Context<'_>) -> Result<usize, Failure> {
    let position = usize::try_from(index).map_err(|_| out_of_range(index))?;
    context.effort.spend(position.min(text.len()))?;
    text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(position).ok_or_else(|| out_of_range(index))
}

fn index_of(text: &str, part: &str, start: i64, is_backwards: bool, context: Context<'_>) -> Result<i64, Failure> {
    context.effort.spend(text.len() + part.len())?;
    let length = text.chars().count() as i64;
    match part {
        "" if !context.has(CelChecksCounts) => return Ok(start),
        _ if start < 0 => return Err(out_of_range(start)),
        "" => return Ok(start.min(length)),
        _ if start >= length => return Ok(-1),
        _ => {}
    }
    let from = offset(text, start, context)?;
    let found = match is_backwards {
        true => text[..text.floor_char_boundary(from + part.len())].rfind(part),
        false => text[from..].find(part).map(|found| from + found),
    };
    Ok(found.map_or(-1, |found| text[..found].chars().count() as i64))
}

/// A negative count means all.
pub(super) fn at_most(count: i64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

fn replace<'a>(text: &str, old: &str, new: &str, most: i64, context: Context<'_>) -> Outcome<'a> {
    context.effort.spend(old.len())?;
    context.effort.hold(text.len() + text.matches(old).take(at_most(most)).count().saturating_mul(new.len()))?;
    Ok(text.replacen(old, new, at_most(most)).into())
}

fn split<'a>(text: &Text<'a>, separator: &str, most: i64, context: Context<'_>) -> Outcome<'a> {
    let mut pieces = Vec::new();
    // Without a separator, each character is a piece.
    if most == 0 || (text.is_empty() && separator.is_empty()) {
        return Ok(pieces.into());
    }
    let is_inside = |cut: &usize| !separator.is_empty() || (1..text.len()).contains(cut);
    let cuts = copied(text, context)?.match_indices(copied(separator, context)?).map(|(cut, _)| cut).filter(is_inside);
    let mut start = 0;
    for cut in cuts.take(at_most(most) - 1).chain([text.len()]) {
        context.hold_values(1)?;
        pieces.push(text.part(start..cut));
        start = cut + separator.len();
    }
    Ok(pieces.into())
}

fn join<'a>(list: &value::List<'a>, separator: &str, context: Context<'_>) -> Outcome<'a> {
    let mut joined = std::string::String::new();
    for (index, item) in list.items(context)?.enumerate() {
        let String(text) = item else { return Err(Failure::new(format!("join: invalid input: {}", item.shown()))) };
        joined.extend([copied(if index > 0 { separator } else { "" }, context)?, copied(&text, context)?]);
    }
    Ok(joined.into())
}
