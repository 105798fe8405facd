//! The expressions that no operator holds together: literals, names, calls and brackets.

use super::depth::Depth;
use super::tokens::{Kind, Literal, Token};
use super::{Parse, Parsed, Parser, node};
use crate::Flaw;
use crate::ast::{Expr, Form, OPTIONAL_MEMBER};
use crate::names::is_reserved;

/// What stands between the commas of a literal.
#[derive(Clone, Copy, PartialEq)]
enum Members {
    Items,
    Entries,
    Fields,
}

impl Parser<'_> {
    pub(super) fn is_at_negative_number(&self) -> bool {
        matches!(self.rest, [Token { text: "-", .. }, Token { kind: Kind::Int | Kind::Double, .. }, ..])
    }

    pub(super) fn primary(&mut self) -> Parse {
        let offset = self.next().offset;
        if self.take("(").is_some() {
            let inner = self.expression()?;
            self.expect(")")?;
            Ok(Parsed { depth: inner.depth.in_parentheses(), ..inner })
        } else if self.take("[").is_some() {
            let (items, depth) = self.members(Members::Items)?;
            node(Form::List(items), offset, depth.in_list())
        } else if self.take("{").is_some() {
            let (entries, depth) = self.members(Members::Entries)?;
            node(Form::Map(entries), offset, depth.in_map())
        } else if self.next().kind == Kind::Word || self.next().text == "." {
            self.named()
        } else {
            self.constant()
        }
    }

    fn constant(&mut self) -> Parse {
        let offset = self.next().offset;
        let sign = if self.is_at_negative_number() { self.expect("-")?.text } else { "" };
        let token = self.next();
        let whole = |digits: &str| {
            let (digits, radix) = digits.strip_prefix("0x").map_or((digits, 10), |digits| (digits, 16));
            i128::from_str_radix(digits, radix).ok().map(|value| if sign.is_empty() { value } else { -value })
        };
        let mut spelling = None;
        let (form, what) = match (token.kind, token.text) {
            (Kind::Int, digits) => (whole(digits).and_then(|value| value.try_into().ok()).map(Form::Int), "int"),
            (Kind::Uint, text) => {
                (whole(&text[..text.len() - 1]).and_then(|value| value.try_into().ok()).map(Form::Uint), "uint")
            }
            (Kind::Double, text) => {
                let value = [sign, text].concat().parse::<f64>().ok();
                (value.filter(|value| value.is_finite()).map(Form::Double), "double")
            }
            (Kind::Text, text) => {
                let (form, marked) = Literal::starting(text).and_then(|literal| literal.value()).unzip();
                spelling = marked.flatten();
                (form, "escape in a string")
            }
            (_, word @ ("true" | "false")) => (Some(Form::Bool(word == "true")), word),
            (_, word @ "null") => (Some(Form::Null), word),
            _ => return Err(self.unexpected("an expression")),
        };
        let form = form.ok_or_else(|| Flaw::at(offset, format!("syntax error: invalid {what}")))?;
        self.take(token.text);
        Ok(Parsed { expr: Expr { form, offset: Some(offset), spelling }, depth: Depth::LEAF })
    }

    /// A variable, a call or a message. A leading dot stays in the name.
    fn named(&mut self) -> Parse {
        let (start, offset) = (self.rest, self.next().offset);
        let dot = self.take(".").map_or("", |dot| dot.text);
        let word = self.take_if(|token| token.kind == Kind::Word).ok_or_else(|| self.unexpected("a name"))?;
        let steps = self.rest.as_chunks().0.iter().take_while(|[dot, name]| dot.text == "." && name.kind == Kind::Word);
        let name_length = start.len() - self.rest.len() + 2 * steps.count();
        if start[name_length].text == "{" {
            self.rest = &start[name_length + 1..];
            let name = start[..name_length].iter().map(|token| token.text).collect();
            let (fields, depth) = self.members(Members::Fields)?;
            return node(Form::Message(name, fields), offset, depth.in_list());
        }
        if is_reserved(word.text) {
            return Err(Flaw::at(offset, format!("syntax error: `{}` is a reserved word", word.text)));
        }
        let (name, open) = ([dot, word.text].concat(), self.next());
        if open.text != "(" {
            return node(Form::Name(name), offset, Depth::LEAF);
        }
        let (mut arguments, depth) = self.arguments()?;
        match arguments.pop_if(|_| name == "has") {
            Some(Expr { form: Form::Field(operand, field) | Form::Has(operand, field), offset, spelling })
                if arguments.is_empty() =>
            {
                let expr = Expr { form: Form::Has(operand, field), offset, spelling };
                Ok(Parsed { expr, depth: depth.in_parentheses() })
            }
            Some(other) => Err(Flaw::at(other.offset, "`has` takes one field, as in `has(self.a)`")),
            None => node(Form::Call(name, arguments), open.offset, depth.in_list()),
        }
    }

    /// The members of a literal, past its closing bracket. Keys or field names alternate with their values.
    fn members(&mut self, members: Members) -> Result<(Vec<Expr>, Depth), Flaw> {
        let close = if members == Members::Items { "]" } else { "}" };
        let (mut parts, mut depth) = (Vec::new(), Depth::default());
        // A comma may follow the last member, even if there is none.
        let mut goes_on = self.take(",").is_none();
        while goes_on && self.next().text != close {
            let mark = self.take("?");
            if members != Members::Items {
                let key = if members == Members::Fields { self.field_as_key()? } else { self.expression()? };
                self.expect(":")?;
                depth = depth.max(key.depth);
                parts.push(key.expr);
            }
            let mut value = self.expression()?;
            if let Some(mark) = mark {
                let marked = Form::Call(OPTIONAL_MEMBER.into(), vec![value.expr]);
                value = node(marked, mark.offset, value.depth.under_logic())?;
            }
            depth = depth.max(value.depth);
            parts.push(value.expr);
            goes_on = self.take(",").is_some();
        }
        self.expect(close)?;
        Ok((parts, depth))
    }

    fn field_as_key(&mut self) -> Parse {
        let offset = Some(self.next().offset);
        let (name, spelling) = self.field_name()?;
        Ok(Parsed { expr: Expr { form: Form::String(name.to_owned()), offset, spelling }, depth: Depth::default() })
    }
}
