//! Parses what any release parses. What only some do is marked with its [`Spelling`].

mod depth;
mod primary;
mod tokens;

use crate::ast::{Expr, Form, Spelling};
use crate::{Flaw, limits};
use depth::{Depth, too_deep};
use tokens::{Kind, Token};

pub fn parse(source: &str) -> Result<Expr, Flaw> {
    if source.len() > limits::CEL_CHARACTERS && source.chars().nth(limits::CEL_CHARACTERS).is_some() {
        return Err(Flaw::new(format!("it is longer than {} characters, the limit", limits::CEL_CHARACTERS)));
    }
    let tokens = tokens::tokens(source)?;
    let mut parser = Parser { rest: &tokens, open: [0; 3] };
    let Parsed { mut expr, depth } = parser.expression()?;
    if parser.next().kind != Kind::End {
        return Err(parser.unexpected("an operator"));
    }
    if depth.is_too_deep_for_oldest_parser() {
        expr.spelling.get_or_insert(Spelling::DeeplyNested);
    }
    Ok(expr)
}

struct Parsed {
    expr: Expr,
    depth: Depth,
}

type Parse = Result<Parsed, Flaw>;

fn node(form: Form, offset: usize, depth: Depth) -> Parse {
    Ok(Parsed { expr: Expr { form, offset: Some(offset), spelling: None }, depth: depth.within_limits()? })
}

/// The rules of the grammar that recur by themselves. A server limits how often each is open at once.
#[derive(Clone, Copy)]
enum Rule {
    Expression,
    Relation,
    Arithmetic,
}

const OR: u8 = 1;
const AND: u8 = 2;
const RELATION: u8 = 3;

/// The precedence of a binary operator.
fn precedence(token: &Token<'_>) -> Option<u8> {
    Some(match token.text {
        "||" => OR,
        "&&" => AND,
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" => RELATION,
        "+" | "-" => RELATION + 1,
        "*" | "/" | "%" => RELATION + 2,
        _ => return None,
    })
}

fn binary(operator: &Token<'_>, left: Parsed, right: Parsed, deepen: fn(Depth) -> Depth) -> Parse {
    let function = if operator.text == "in" { "@in".to_owned() } else { ["_", operator.text, "_"].concat() };
    node(Form::Call(function, vec![left.expr, right.expr]), operator.offset, deepen(left.depth.max(right.depth)))
}

/// Joins the first operand and those after each `&&` or `||` into a tree that is no higher than it must be.
fn balanced(first: Parsed, mut others: Vec<(&Token<'_>, Parsed)>) -> Parse {
    let mut right = others.split_off(others.len() / 2).into_iter();
    let Some((operator, middle)) = right.next() else { return Ok(first) };
    binary(operator, balanced(first, others)?, balanced(middle, right.collect())?, Depth::under_logic)
}

struct Parser<'t> {
    /// Never empty, since the end is never taken.
    rest: &'t [Token<'t>],
    /// For each [`Rule`], how often it is open.
    open: [usize; 3],
}

impl<'t> Parser<'t> {
    fn next(&self) -> &'t Token<'t> {
        &self.rest[0]
    }

    fn take_if(&mut self, fits: impl Fn(&Token<'t>) -> bool) -> Option<&'t Token<'t>> {
        let token = Some(self.next()).filter(|token| token.kind != Kind::End && fits(token))?;
        self.rest = &self.rest[1..];
        Some(token)
    }

    fn take(&mut self, symbol: &str) -> Option<&'t Token<'t>> {
        self.take_if(|token| token.text == symbol)
    }

    fn expect(&mut self, symbol: &str) -> Result<&'t Token<'t>, Flaw> {
        self.take(symbol).ok_or_else(|| self.unexpected(&format!("`{symbol}`")))
    }

    fn unexpected(&self, wanted: &str) -> Flaw {
        let found = match self.next() {
            Token { kind: Kind::End, .. } => "the end".to_owned(),
            Token { kind: Kind::Symbol, text, .. } => format!("`{text}`"),
            Token { kind: Kind::Word | Kind::QuotedWord, .. } => "a name".to_owned(),
            Token { kind: Kind::Text, .. } => "a string".to_owned(),
            Token { kind: Kind::Int | Kind::Uint | Kind::Double, .. } => "a number".to_owned(),
        };
        Flaw::at(self.next().offset, format!("syntax error: expected {wanted}, but found {found}"))
    }

    fn enter(&mut self, rule: Rule) -> Result<(), Flaw> {
        self.open[rule as usize] += 1;
        if self.open[rule as usize] > limits::CEL_DEPTH { Err(too_deep(limits::CEL_DEPTH)) } else { Ok(()) }
    }

    fn expression(&mut self) -> Parse {
        let outer = self.open;
        [Rule::Expression, Rule::Relation, Rule::Arithmetic].into_iter().try_for_each(|rule| self.enter(rule))?;
        let mut parsed = self.operation(OR)?;
        if let Some(mark) = self.take("?") {
            let then = self.operation(OR)?;
            self.expect(":")?;
            self.open = outer;
            self.enter(Rule::Expression)?;
            let otherwise = self.expression()?;
            let depth = parsed.depth.max(then.depth).before_colon().max(otherwise.depth.under_operator());
            parsed =
                node(Form::Call("_?_:_".into(), vec![parsed.expr, then.expr, otherwise.expr]), mark.offset, depth)?;
        }
        self.open = outer;
        Ok(parsed)
    }

    /// Operands joined by binary operators of at least this precedence.
    fn operation(&mut self, lowest: u8) -> Parse {
        let mut left = self.prefixed()?;
        while let Some(level) = precedence(self.next()).filter(|&level| level >= lowest) {
            let mut logical = Vec::new();
            while let Some(operator) = self.take_if(|token| precedence(token) == Some(level)) {
                if level <= AND {
                    logical.push((operator, self.operation(level + 1)?));
                    continue;
                }
                let outer = self.open;
                self.enter(if level == RELATION { Rule::Relation } else { Rule::Arithmetic })?;
                left = binary(operator, left, self.operation(level + 1)?, Depth::under_operator)?;
                self.open = outer;
            }
            left = balanced(left, logical)?;
        }
        Ok(left)
    }

    /// A run of `!` or of `-`, of which each pair cancels out, and its operand.
    fn prefixed(&mut self) -> Parse {
        let first = self.next();
        let mut count = 0;
        if matches!(first.text, "!" | "-") && !self.is_at_negative_number() {
            while self.take(first.text).is_some() {
                count += 1;
            }
        }
        let mut operand = self.primary()?;
        while matches!(self.next().text, "." | "[") {
            operand = self.suffix(operand)?;
        }
        match count {
            0 => Ok(operand),
            _ if count % 2 == 0 => Ok(Parsed { depth: operand.depth.under_prefix(), ..operand }),
            _ => node(
                Form::Call([first.text, "_"].concat(), vec![operand.expr]),
                first.offset,
                operand.depth.under_prefix(),
            ),
        }
    }

    /// An index, a field or a method.
    fn suffix(&mut self, operand: Parsed) -> Parse {
        let depth = operand.depth.under_operator();
        if let Some(open) = self.take("[") {
            let function = if self.take("?").is_some() { "_[?_]" } else { "_[_]" };
            let index = self.expression()?;
            self.expect("]")?;
            let call = Form::Call(function.into(), vec![operand.expr, index.expr]);
            return node(call, open.offset, depth.max(index.depth.in_suffix()));
        }
        let dot = self.expect(".")?;
        let is_optional = self.take("?").is_some();
        let (name, spelling) = self.field_name()?;
        if let (false, None, Some(open)) = (is_optional, spelling, Some(self.next()).filter(|next| next.text == "(")) {
            let (arguments, inside) = self.arguments()?;
            return node(method(operand.expr, name, arguments), open.offset, depth.max(inside.in_suffix()));
        }
        let form = if is_optional { Form::OptionalField } else { Form::Field };
        let mut parsed = node(form(Box::new(operand.expr), name.to_owned()), dot.offset, depth)?;
        parsed.expr.spelling = spelling;
        Ok(parsed)
    }

    fn field_name(&mut self) -> Result<(&'t str, Option<Spelling>), Flaw> {
        let token = self.take_if(|token| matches!(token.kind, Kind::Word | Kind::QuotedWord));
        let token = token.ok_or_else(|| self.unexpected("the name of a field"))?;
        Ok((token.text.trim_matches('`'), (token.kind == Kind::QuotedWord).then_some(Spelling::QuotedField)))
    }

    fn arguments(&mut self) -> Result<(Vec<Expr>, Depth), Flaw> {
        self.expect("(")?;
        let (mut arguments, mut depth) = (Vec::new(), Depth::default());
        while self.take(")").is_none() {
            if !arguments.is_empty() && self.take(",").is_none() {
                return Err(self.unexpected("`)`"));
            }
            let argument = self.expression()?;
            depth = depth.max(argument.depth);
            arguments.push(argument.expr);
        }
        Ok((arguments, depth))
    }
}

/// What looks like a method may be a function with a dot in its name, such as `sets.contains`.
fn method(receiver: Expr, name: &str, mut arguments: Vec<Expr>) -> Form {
    let space = receiver.as_name().filter(|space| crate::functions::is_namespace(space.trim_start_matches('.')));
    match space.map(|space| format!("{space}.{name}")) {
        Some(function) if crate::functions::overloads(&function).is_some() => Form::Call(function, arguments),
        _ => {
            arguments.insert(0, receiver);
            Form::Method(name.to_owned(), arguments)
        }
    }
}
