//! Writes an expression on one line, with the parentheses that it needs.

use std::fmt::{self, Formatter, Write};

use super::ast::{Expr, Form, OPTIONAL_MEMBER};
use super::names::is_word;

const CONDITIONAL: u8 = 0;
const RELATION: u8 = 3;
const UNARY: u8 = 6;
const PRIMARY: u8 = 7;

/// The symbol and the precedence of a binary operator.
fn binary(function: &str) -> Option<(&str, u8)> {
    let symbol = function.trim_matches(['_', '@']);
    Some(match function {
        "_||_" => (symbol, 1),
        "_&&_" => (symbol, 2),
        "_==_" | "_!=_" | "_<_" | "_<=_" | "_>_" | "_>=_" | "@in" => (symbol, RELATION),
        "_+_" | "_-_" => (symbol, 4),
        "_*_" | "_/_" | "_%_" => (symbol, 5),
        _ => return None,
    })
}

/// An expression that takes parentheses if it binds less tightly than the precedence given.
struct Operand<'a>(&'a Expr, u8);

impl fmt::Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let precedence = match &self.0.form {
            Form::Call(function, _) if function == "_?_:_" => CONDITIONAL,
            Form::Call(function, _) if function == "!_" || function == "-_" => UNARY,
            Form::Call(function, _) => binary(function).map_or(PRIMARY, |(_, precedence)| precedence),
            Form::Int(_) | Form::Double(_) | Form::Uint(_) => UNARY,
            _ => PRIMARY,
        };
        if precedence < self.1 { write!(out, "({})", self.0) } else { self.0.fmt(out) }
    }
}

/// The name of a field, in backticks if it needs them.
struct FieldName<'a>(&'a str);

impl fmt::Display for FieldName<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let is_plain = is_word(self.0) && !matches!(self.0, "in" | "true" | "false" | "null");
        if is_plain { out.write_str(self.0) } else { write!(out, "`{}`", self.0) }
    }
}

fn entries(out: &mut Formatter<'_>, entries: &[Expr], spell_key: impl Fn(&Expr) -> String) -> fmt::Result {
    let entry = |[key, value]: &[Expr; 2]| match value.as_call() {
        Some((OPTIONAL_MEMBER, [value])) => format!("?{}: {value}", spell_key(key)),
        _ => format!("{}: {value}", spell_key(key)),
    };
    write!(out, "{{{}}}", entries.as_chunks().0.iter().map(entry).collect::<Vec<_>>().join(", "))
}

fn list(out: &mut Formatter<'_>, open: &str, items: &[Expr], close: char) -> fmt::Result {
    out.write_str(open)?;
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| write!(out, "{}{item}", if index > 0 { ", " } else { "" }))?;
    out.write_char(close)
}

fn string(out: &mut Formatter<'_>, text: &str) -> fmt::Result {
    out.write_char('\'')?;
    text.chars().try_for_each(|character| match character {
        '\'' | '\\' => write!(out, "\\{character}"),
        _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
            write!(out, "\\u{:04x}", u32::from(character))
        }
        _ => out.write_char(character),
    })?;
    out.write_char('\'')
}

fn call(out: &mut Formatter<'_>, function: &str, arguments: &[Expr]) -> fmt::Result {
    match (function, arguments, binary(function)) {
        (_, [left, right], Some((symbol, precedence))) => {
            // `&&` and `||` group either way; the others group to the left, and relations read best in parentheses.
            let (left_needs, right_needs) =
                (precedence + u8::from(precedence == RELATION), precedence + u8::from(precedence >= RELATION));
            write!(out, "{} {symbol} {}", Operand(left, left_needs), Operand(right, right_needs))
        }
        ("_?_:_", [condition, then, otherwise], _) => {
            write!(out, "{} ? {} : {otherwise}", Operand(condition, 1), Operand(then, 1))
        }
        ("!_" | "-_", [operand], _) => write!(out, "{}{}", &function[..1], Operand(operand, PRIMARY)),
        ("_[_]", [operand, index], _) => write!(out, "{}[{index}]", Operand(operand, PRIMARY)),
        ("_[?_]", [operand, index], _) => write!(out, "{}[?{index}]", Operand(operand, PRIMARY)),
        (OPTIONAL_MEMBER, [operand], _) => write!(out, "?{operand}"),
        _ => list(out, &format!("{function}("), arguments, ')'),
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Null => out.write_str("null"),
            Form::Bool(value) => write!(out, "{value}"),
            Form::Int(value) => write!(out, "{value}"),
            Form::Uint(value) => write!(out, "{value}u"),
            Form::Double(value) => write!(out, "{value:?}"),
            Form::String(text) => string(out, text),
            Form::Bytes(bytes) => {
                write!(out, "b'{}'", bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>())
            }
            Form::Name(name) => out.write_str(name),
            Form::Field(operand, field) => write!(out, "{}.{}", Operand(operand, PRIMARY), FieldName(field)),
            Form::OptionalField(operand, field) => write!(out, "{}.?{}", Operand(operand, PRIMARY), FieldName(field)),
            Form::Has(operand, field) => write!(out, "has({}.{})", Operand(operand, PRIMARY), FieldName(field)),
            Form::Call(function, arguments) => call(out, function, arguments),
            Form::Method(function, parts) => {
                list(out, &format!("{}.{function}(", Operand(&parts[0], PRIMARY)), &parts[1..], ')')
            }
            Form::List(items) => list(out, "[", items, ']'),
            Form::Map(parts) => entries(out, parts, |key| Operand(key, 1).to_string()),
            Form::Message(name, parts) => {
                out.write_str(name)?;
                entries(out, parts, |field| FieldName(field.as_string().unwrap_or_default()).to_string())
            }
        }
    }
}
