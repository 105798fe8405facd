//! Parses with the `cel` crate, and folds the macros that it expands back into calls.

use cel::common::ast::{ComprehensionExpr, EntryExpr, Expr as Parsed, IdedExpr, LiteralValue};
use cel::parser::{Parser, PrattParser};

use super::ast::{Expr, Form, OPTIONAL_MEMBER, call, name};
use super::{Flaw, Place};
use crate::limits;

/// The parser that knows offsets is slow, and needs a deep stack.
const LONGEST_LOCATED: usize = 4000;
const DEEPEST_LOCATED: u16 = 24;

fn too_deep() -> Flaw {
    Flaw::new(format!("it is nested more than {} levels deep, the limit", limits::CEL_DEPTH))
}

pub fn parse(source: &str) -> Result<Expr, Flaw> {
    if source.len() > limits::CEL_BYTES {
        return Err(Flaw::new(format!("it is longer than {} bytes, the limit", limits::CEL_BYTES)));
    }
    if super::depth::is_too_deep(source) {
        return Err(too_deep());
    }
    let parser = PrattParser::new().enable_optional_syntax(true).max_recursion_depth(limits::CEL_DEPTH as u16);
    let errors = match parser.parse(source) {
        Ok(_) if has_foreign_macro(source) => {
            return Err(Flaw::new("`existsOne` takes two variables; write `exists_one`"));
        }
        Ok(parsed) => return convert(&parsed, 0),
        Err(errors) => errors.errors,
    };
    Err(match errors.first() {
        Some(error) if error.msg.contains("recursion") || error.msg.contains("depth") => too_deep(),
        Some(error) => {
            let place = Place::Text(error.pos.0.max(1) as usize, error.pos.1.max(1) as usize);
            Flaw { message: error.msg.chars().take(200).collect(), place }
        }
        None => Flaw::new("it has a syntax error"),
    })
}

/// The parser expands `existsOne` with one variable, which no server does. Under another name it stays a call.
fn has_foreign_macro(source: &str) -> bool {
    fn calls_it(expr: &Expr) -> bool {
        matches!(expr.as_call(), Some(("exists_1", [_, _, _]))) || expr.parts().iter().any(calls_it)
    }
    source.contains("existsOne") && parse(&source.replace("existsOne", "exists_1")).is_ok_and(|expr| calls_it(&expr))
}

/// The byte offset in `source` of the flaw that `check` finds in it.
pub fn locate(source: &str, check: impl Fn(&Expr) -> Option<Flaw>) -> Option<usize> {
    let offset = match parse(source) {
        Err(Flaw { place: Place::Text(line, column), .. }) => {
            source.split_inclusive('\n').take(line - 1).map(str::len).sum::<usize>() + column - 1
        }
        Ok(_) if source.len() <= LONGEST_LOCATED => {
            let parser = Parser::new().enable_optional_syntax(true).max_recursion_depth(DEEPEST_LOCATED);
            let (parsed, offsets) = parser.parse_with_source_info(source).ok()?;
            let Flaw { message, place: Place::Node(id) } = check(&convert(&parsed, 0).ok()?)? else { return None };
            let offset = source.floor_char_boundary(offsets.offset_for(id)?.0 as usize);
            // The offset of `has(a.b)` is that of its parenthesis.
            let field =
                message.strip_prefix("undefined field '").map(|rest| format!(".{}", rest.trim_end_matches('\'')));
            offset + field.and_then(|field| source[offset..].find(&field)).unwrap_or(0)
        }
        _ => return None,
    };
    Some(source.floor_char_boundary(offset))
}

fn convert(parsed: &IdedExpr, depth: usize) -> Result<Expr, Flaw> {
    if depth > limits::CEL_DEPTH {
        return Err(too_deep());
    }
    let inner = |parsed: &IdedExpr| convert(parsed, depth + 1);
    let member = |parsed: &IdedExpr, optional: bool| {
        inner(parsed).map(|expr| if optional { call(OPTIONAL_MEMBER, [expr]) } else { expr })
    };
    let form = match &parsed.expr {
        Parsed::Literal(LiteralValue::Null) => Form::Null,
        Parsed::Literal(LiteralValue::Boolean(value)) => Form::Bool(*value.inner()),
        Parsed::Literal(LiteralValue::Int(value)) => Form::Int(*value.inner()),
        Parsed::Literal(LiteralValue::UInt(value)) => Form::Uint(*value.inner()),
        Parsed::Literal(LiteralValue::Double(value)) => Form::Double(*value.inner()),
        Parsed::Literal(LiteralValue::String(value)) => Form::String(value.inner().to_owned()),
        Parsed::Literal(LiteralValue::Bytes(value)) => Form::Bytes(value.inner().to_owned()),
        Parsed::Ident(name) => Form::Name(name.trim_start_matches('.').to_owned()),
        Parsed::Select(select) if select.test => Form::Has(Box::new(inner(&select.operand)?), select.field.clone()),
        Parsed::Select(select) => Form::Field(Box::new(inner(&select.operand)?), select.field.clone()),
        Parsed::Call(call) => {
            let mut parts =
                call.target.as_deref().into_iter().chain(&call.args).map(inner).collect::<Result<Vec<_>, _>>()?;
            match (call.func_name.as_str(), &call.target, &parts[..]) {
                ("_?._", _, [_, Expr { form: Form::String(field), .. }]) => {
                    let field = field.clone();
                    Form::OptionalField(Box::new(parts.swap_remove(0)), field)
                }
                (function, Some(_), [receiver, ..]) => {
                    match receiver.as_name().filter(|space| is_namespace(space, function)) {
                        Some(space) => Form::Call(format!("{space}.{function}"), parts.split_off(1)),
                        None => Form::Method(function.to_owned(), parts),
                    }
                }
                (function, ..) => Form::Call(function.to_owned(), parts),
            }
        }
        Parsed::List(list) => {
            let members = list.elements.iter().enumerate();
            Form::List(
                members
                    .map(|(index, element)| member(element, list.optional_indices.binary_search(&index).is_ok()))
                    .collect::<Result<_, _>>()?,
            )
        }
        Parsed::Map(map) => {
            let entries = map
                .entries
                .iter()
                .filter_map(|entry| if let EntryExpr::MapEntry(entry) = &entry.expr { Some(entry) } else { None });
            Form::Map(
                entries
                    .flat_map(|entry| [inner(&entry.key), member(&entry.value, entry.optional)])
                    .collect::<Result<_, _>>()?,
            )
        }
        Parsed::Comprehension(comprehension) => {
            let (function, bodies) = fold(comprehension).ok_or_else(|| Flaw::new("it uses an unknown macro"))?;
            let head = [inner(&comprehension.iter_range), Ok(name(&comprehension.iter_var))];
            Form::Method(
                function.to_owned(),
                head.into_iter().chain(bodies.into_iter().map(inner)).collect::<Result<_, _>>()?,
            )
        }
        _ => return Err(Flaw::new("it builds a message, which a CRD's rule cannot")),
    };
    Ok(Expr { id: parsed.id, form })
}

fn is_namespace(space: &str, function: &str) -> bool {
    super::functions::overloads(&format!("{space}.{function}")).is_some() || matches!(space, "cel" | "math" | "base64")
}

/// The macro that a comprehension was expanded from, with its predicate and its transform.
fn fold(comprehension: &ComprehensionExpr) -> Option<(&'static str, Vec<&IdedExpr>)> {
    fn appended(step: &IdedExpr) -> Option<&IdedExpr> {
        let Parsed::Call(add) = &step.expr else { return None };
        if let Parsed::List(list) = &add.args.get(1)?.expr { list.elements.first() } else { None }
    }
    let Parsed::Call(step) = &comprehension.loop_step.expr else { return None };
    Some(match (step.func_name.as_str(), &step.args[..]) {
        ("_&&_", [_, predicate]) => ("all", vec![predicate]),
        ("_||_", [_, predicate]) => ("exists", vec![predicate]),
        ("_+_", _) => ("map", vec![appended(&comprehension.loop_step)?]),
        (_, [predicate, then, _]) => match appended(then) {
            None => ("exists_one", vec![predicate]),
            Some(IdedExpr { expr: Parsed::Ident(kept), .. }) if *kept == comprehension.iter_var => {
                ("filter", vec![predicate])
            }
            Some(transform) => ("map", vec![predicate, transform]),
        },
        _ => return None,
    })
}
