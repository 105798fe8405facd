//! `format()`. A server writes `%f` and `%e` as they are printed in American English.

use crdfix_gocompat::spelling::quoted;

use super::conversions::to_string;
use crate::value::{Context, Failure, List, Value};

const DEFAULT_PRECISION: usize = 6;

type Written = Result<String, Failure>;

pub(super) fn fill(mut rest: &str, arguments: &List<'_>, context: Context<'_>) -> Written {
    context.effort.hold(rest.len())?;
    let (mut out, mut used) = (String::new(), 0);
    while let Some((before, clause)) = rest.split_once('%') {
        out.push_str(before);
        if let Some(after) = clause.strip_prefix('%') {
            out.push('%');
            rest = after;
            continue;
        }
        if used >= arguments.len() {
            return Err(Failure::new(format!("index {used} out of range")));
        }
        let (precision, verb, after) =
            read_clause(clause).ok_or_else(|| Failure::new("could not parse formatting clause"))?;
        context.effort.hold(precision)?;
        let written = write(verb, precision, &arguments.get(used, context), context)?;
        context.effort.hold(written.len())?;
        out.push_str(&written);
        (rest, used) = (after, used + 1);
    }
    Ok(out + rest)
}

/// The precision, the verb and what follows.
fn read_clause(clause: &str) -> Option<(usize, char, &str)> {
    let (precision, rest) = match clause.strip_prefix('.') {
        Some(digits) => {
            let rest = digits.trim_start_matches(|digit: char| digit.is_ascii_digit());
            (digits[..digits.len() - rest.len()].parse().ok()?, rest)
        }
        None => (DEFAULT_PRECISION, clause),
    };
    let mut characters = rest.chars();
    Some((precision, characters.next()?, characters.as_str()))
}

fn misfit(verb: char, value: &Value<'_>) -> Failure {
    Failure::new(format!("error during formatting: the clause %{verb} cannot be used on {}", value.type_name()))
}

fn write(verb: char, precision: usize, value: &Value<'_>, context: Context<'_>) -> Written {
    let hexadecimal = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let whole = value.as_whole_number().unwrap_or_default();
    let (sign, magnitude) = (if whole < 0 { "-" } else { "" }, whole.unsigned_abs());
    Ok(match (verb, value) {
        ('s', _) => plain(value, context)?,
        ('X', _) => write('x', precision, value, context)?.to_ascii_uppercase(),
        ('d', Value::Int(_) | Value::Uint(_)) => whole.to_string(),
        ('b', Value::Int(_) | Value::Uint(_)) => format!("{sign}{magnitude:b}"),
        ('o', Value::Int(_) | Value::Uint(_)) => format!("{sign}{magnitude:o}"),
        ('x', Value::Int(_) | Value::Uint(_)) => format!("{sign}{magnitude:x}"),
        ('b', Value::Bool(value)) => u8::from(*value).to_string(),
        ('x', Value::String(text)) => hexadecimal(text.as_bytes()),
        ('x', Value::Bytes(bytes)) => hexadecimal(bytes),
        ('f' | 'e', Value::Double(number)) => localised(verb, precision, *number),
        ('f' | 'e', Value::String(word)) if matches!(&**word, "NaN" | "Infinity" | "-Infinity") => {
            localised(verb, precision, word.parse().unwrap_or(f64::NAN))
        }
        _ => return Err(misfit(verb, value)),
    })
}

/// For `%e`, the precision is taken for a width.
fn localised(verb: char, precision: usize, number: f64) -> String {
    /// A server holds the count of decimals in a byte.
    const PAST_DECIMALS: usize = 256;
    let sign = if number < 0.0 { "-" } else { "" };
    let text = if number.is_nan() {
        "NaN".to_owned()
    } else if number.is_infinite() {
        format!("{sign}∞")
    } else if verb == 'f' {
        let digits = format!("{:.*}", precision % PAST_DECIMALS, number.abs());
        let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
        let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        format!("{sign}{}{fraction}", groups.join(","))
    } else {
        let digits = format!("{:.DEFAULT_PRECISION$e}", number.abs());
        let (mantissa, exponent) = digits.split_once('e').unwrap_or_default();
        let raised = |digit| "-0123456789".find(digit).and_then(|index| "⁻⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(index));
        let exponent =
            exponent.strip_prefix('-').map_or_else(|| format!("{exponent:0>2}"), |digits| format!("-{digits:0>2}"));
        format!("{sign}{mantissa}×10{}", String::from_iter(exponent.chars().filter_map(raised)))
    };
    let padding = if verb == 'e' { precision.saturating_sub(text.chars().count()) } else { 0 };
    " ".repeat(padding) + &text
}

/// `%s`.
fn plain(value: &Value<'_>, context: Context<'_>) -> Written {
    let text = match value {
        Value::Null => "null".to_owned(),
        Value::Type(name) => (*name).to_owned(),
        Value::List(list) => {
            let items: Result<Vec<_>, _> = list.items(context)?.map(|item| member(&item, context)).collect();
            format!("[{}]", items?.join(", "))
        }
        Value::Map(map) => {
            let entry = |key: Value<'_>| match key {
                Value::String(_) | Value::Bool(_) | Value::Int(_) | Value::Uint(_) => member(&key, context),
                _ => Err(misfit('s', &key)),
            };
            let entries = map.keys().map(|key| Ok((entry(key.clone())?, member(&map.get(&key, context)?, context)?)));
            let mut entries = entries.collect::<Result<Vec<_>, Failure>>()?;
            entries.sort_by(|(ours, _), (theirs, _)| ours.cmp(theirs));
            format!("{{{}}}", Vec::from_iter(entries.iter().map(|(key, value)| format!("{key}:{value}"))).join(", "))
        }
        _ if value.is_ordered() => to_string(value, context)?.shown(),
        _ => return Err(misfit('s', value)),
    };
    context.effort.hold(text.len() + size_of::<String>())?;
    Ok(text)
}

/// Inside a list or a map, a value is written much as in a rule.
fn member(value: &Value<'_>, context: Context<'_>) -> Written {
    let text = plain(value, context)?;
    Ok(match value {
        Value::String(_) => quoted(&text),
        Value::Bytes(_) => format!("b{}", quoted(&text)),
        Value::Timestamp(_) => format!("timestamp({})", quoted(&text)),
        Value::Duration(_) => format!("duration({})", quoted(&text)),
        Value::Double(number) if number.is_finite() => format!("{number:.DEFAULT_PRECISION$}"),
        Value::Double(_) => quoted(&text),
        _ => text,
    })
}
