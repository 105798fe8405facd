//! Writes an expression of a given type, from the productions of the grammar and the fields in reach.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::grammar::{PRODUCTIONS, Piece, Production};
use super::types::{Bindings, Type};
use crate::generate::pick;
use crate::release::Release;

const PLAIN_TYPES: [&str; 12] =
    ["string", "string", "string", "int", "int", "bool", "double", "uint", "bytes", "duration", "timestamp", "dyn"];
const RARE_TYPES: [&str; 8] = ["url", "quantity", "ip", "cidr", "format", "semver", "type", "null"];
const VARIABLES: [&str; 8] = ["x", "y", "z", "e", "k", "v", "item", "_i"];
/// Names that mean something else too.
const AWKWARD_VARIABLES: [&str; 14] = [
    "self",
    "oldSelf",
    "__result__",
    "sets",
    "math",
    "cel",
    "ip",
    "net",
    "format",
    "optional",
    "int",
    "has",
    "var",
    ".x",
];
const MOST_PLACES: usize = 60;

/// A variable, or something that selecting and indexing reach from one.
struct Place {
    text: String,
    of: Type,
    is_field: bool,
}

pub struct Writer<'a> {
    release: Release,
    /// The innermost come last.
    places: Vec<Place>,
    rng: &'a mut StdRng,
    /// Whether it has written a map whose keys are of a type that CEL's specification does not allow there.
    pub has_odd_keys: bool,
}

impl<'a> Writer<'a> {
    pub fn new(release: Release, variables: &[(String, Type)], rng: &'a mut StdRng) -> Self {
        let release = if rng.random_bool(0.05) { Release(release.0 + pick(rng, &[1, 1, 2, 9])) } else { release };
        let mut writer = Self { release, places: Vec::new(), rng, has_odd_keys: false };
        variables.iter().for_each(|(name, of)| writer.declare(name, of));
        writer
    }

    pub fn whole(&mut self, of: &Type, depth: u32) -> String {
        self.produce(of, depth).0
    }

    /// Breadth first, so that a large schema leaves out its deepest fields.
    fn declare(&mut self, name: &str, of: &Type) {
        let first = self.places.len();
        self.places.push(Place { text: name.to_owned(), of: of.clone(), is_field: false });
        for next in first..first + MOST_PLACES {
            let Some(Place { text, of, .. }) = self.places.get(next) else { break };
            let place = |step: &str, of: &Type| Place {
                text: format!("{text}{step}"),
                of: of.clone(),
                is_field: step.starts_with('.') && !step.starts_with(".?") && !step.ends_with(')'),
            };
            let optional = |of: &Type| Type::Optional(Box::new(of.clone()));
            let mut inner = match of {
                Type::Object(fields) => fields.iter().map(|(name, of)| place(&format!(".{name}"), of)).collect(),
                Type::List(member) => vec![place("[0]", member)],
                Type::Map(_, value) => vec![place(pick(self.rng, &["['k']", ".k"]), value)],
                Type::Optional(value) => vec![place(".value()", value)],
                Type::Named(_) => Vec::new(),
            };
            let holder = if let Type::Optional(value) = of { value } else { of };
            if let (Type::Object(fields), true) = (holder, self.release.0 >= 29)
                && let Some((name, field)) = fields.choose(self.rng)
            {
                let dot = if holder == of || self.rng.random() { ".?" } else { "." };
                inner.push(place(&format!("{dot}{name}"), &optional(field)));
            }
            self.places.append(&mut inner);
        }
    }

    /// Inner variables are likelier, since a macro that ignores its own tests little.
    fn place(&mut self, fits: impl Fn(&Place) -> bool) -> Option<&Place> {
        let fitting: Vec<usize> = (0..self.places.len()).filter(|&index| fits(&self.places[index])).collect();
        let skipped = if self.rng.random() { fitting.len().saturating_sub(3) } else { 0 };
        fitting[skipped..].choose(self.rng).map(|&index| &self.places[index])
    }

    fn any_type(&mut self) -> Type {
        match self.rng.random_range(0..20) {
            0..10 if let Some(place) = self.place(|_| true) => place.of.clone(),
            10 | 11 => Type::List(Box::new(self.any_type())),
            12 => Type::Map(Box::new(Type::named("string")), Box::new(self.any_type())),
            13 if self.release.0 >= 29 => Type::Optional(Box::new(self.any_type())),
            14 if self.release.0 >= 29 || self.rng.random_bool(0.3) => Type::named(pick(self.rng, &RARE_TYPES)),
            _ => Type::named(pick(self.rng, &PLAIN_TYPES)),
        }
    }

    /// Binds the free letters of a shape, mostly so that something in reach has it.
    fn settle(&mut self, shape: &Type, bindings: &mut Bindings) -> Type {
        if shape.as_letter().is_none()
            && self.rng.random_bool(0.85)
            && let Some(place) = self.place(|place| shape.covers(&place.of, &mut bindings.clone()))
        {
            shape.covers(&place.of, bindings);
        }
        shape.filled(&mut |letter| bindings.entry(letter).or_insert_with(|| self.any_type()).clone())
    }

    fn operand(&mut self, of: &Type, depth: u32) -> String {
        let (text, is_operation) = match self.rng.random_range(0..300) {
            0 | 1 => {
                let wrong = self.any_type();
                self.produce(&wrong, depth)
            }
            2..6 => (format!("dyn({})", self.produce(of, depth).0), false),
            6..10 => self.produce(&Type::named("dyn"), 0),
            _ => match self.place(|place| place.of == *of).map(|place| place.text.clone()) {
                Some(text) if self.rng.random_bool(if depth == 0 { 0.75 } else { 0.4 }) => (text, false),
                _ => self.produce(of, depth),
            },
        };
        if is_operation && self.rng.random_bool(0.97) { format!("({text})") } else { text }
    }

    /// The text, and whether it needs parentheses to be an operand.
    fn produce(&mut self, of: &Type, depth: u32) -> (String, bool) {
        let is_plain = |key: &Type| matches!(key, Type::Named("string" | "int" | "uint" | "bool" | "double"));
        self.has_odd_keys |= matches!(of, Type::Map(key, _) if !is_plain(key));
        let mut fitting: Vec<&Production> = PRODUCTIONS
            .iter()
            .filter(|production| production.since <= self.release.0)
            .filter(|production| production.result.covers(of, &mut Bindings::new()))
            .collect();
        // The first production of a type ends the recursion, if none is a leaf.
        if depth == 0 && matches!(of, Type::Named(_)) && fitting.iter().any(|production| production.is_common_leaf()) {
            fitting.retain(|production| production.is_leaf());
        } else if depth == 0 {
            fitting.retain(|production| production.result.as_letter().is_none());
            fitting.truncate(1);
        }
        let Ok(production) = fitting.choose_weighted(self.rng, |production| production.weight) else {
            let place = self.place(|place| place.of == *of);
            return (place.map_or("dyn(1)", |place| &place.text).to_owned(), false);
        };
        let (mut bindings, outer, mut text) = (Bindings::new(), self.places.len(), String::new());
        production.result.covers(of, &mut bindings);
        for piece in &production.pieces {
            text += &self.piece(piece, &mut bindings, depth.saturating_sub(1));
        }
        self.places.truncate(outer);
        (text, production.is_operation)
    }

    fn piece(&mut self, piece: &Piece, bindings: &mut Bindings, depth: u32) -> String {
        match piece {
            Piece::Text(text) => (*text).to_owned(),
            Piece::Field => self.place(|place| place.is_field).map_or("{'a': 1}.a", |place| &place.text).to_owned(),
            Piece::Expression(shape) => {
                let of = self.settle(shape, bindings);
                self.operand(&of, depth)
            }
            Piece::Variable(shape) => {
                let of = self.settle(shape, bindings);
                let is_free = |name: &&str| self.places.iter().all(|place| place.text != *name);
                let name = match self.rng.random_range(0..40) {
                    0 => pick(self.rng, &AWKWARD_VARIABLES),
                    1 => pick(self.rng, &VARIABLES[..2]),
                    _ => VARIABLES.into_iter().find(is_free).unwrap_or("x"),
                };
                self.declare(name, &of);
                name.to_owned()
            }
        }
    }
}
