//! The names and constants of an expression, from which a search for values that decide it can start.

use std::collections::BTreeSet;

use crate::ast::{Expr, Form};
use crate::names::unescape;

#[derive(Clone, Default)]
pub struct Vocabulary {
    /// The properties that it reads, at any depth.
    pub fields: BTreeSet<String>,
    pub texts: BTreeSet<String>,
    pub patterns: BTreeSet<String>,
    pub numbers: BTreeSet<i64>,
}

impl Vocabulary {
    pub fn add(&mut self, expr: &Expr) {
        match &expr.form {
            Form::Int(number) => self.numbers.extend([*number]),
            Form::Uint(number) => self.numbers.extend(i64::try_from(*number)),
            Form::Double(number) => self.numbers.extend([*number as i64]),
            Form::String(text) => self.texts.extend([text.clone()]),
            Form::Field(_, name) | Form::OptionalField(_, name) | Form::Has(_, name) => {
                self.fields.extend([unescape(name).map_or_else(|| name.clone(), String::from)])
            }
            _ => {}
        }
        match expr.as_call() {
            Some(("matches" | "find" | "findAll", [text, pattern, ..])) if let Some(pattern) = pattern.as_string() => {
                self.patterns.insert(pattern.to_owned());
                self.add(text);
            }
            _ => expr.parts().iter().for_each(|part| self.add(part)),
        }
    }
}
