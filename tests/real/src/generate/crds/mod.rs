//! Whole CRDs from a grammar of their type, and mutants of real ones.
//!
//! Most have no slip or one, since one fault that both sides see would hide any other.

mod envelope;
mod mutation;
mod oddities;
mod patterns;
mod probes;
mod schemas;
mod values;
pub mod writes;

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::Value;

use super::{cel, pick};
use crate::release::Release;

pub use mutation::{each_pointer, is_schema};
pub use oddities::KEYWORDS_OF_KUBERNETES;

/// A source of choices, of which a share are doubtful.
struct Dice<'a> {
    rng: &'a mut StdRng,
    slip_rate: f64,
    /// How likely an optional field of a value is filled in.
    fill_rate: f64,
}

impl Dice<'_> {
    fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    fn below(&mut self, end: usize) -> usize {
        self.rng.random_range(0..end)
    }

    fn slips(&mut self) -> bool {
        self.chance(self.slip_rate)
    }

    /// Whether to fill in a field, or to keep to a bound.
    fn is_careful(&mut self) -> bool {
        self.chance(self.fill_rate)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        pick(self.rng, choices)
    }

    /// One member of a JSON array.
    fn one_of(&mut self, mut choices: Value) -> Value {
        let index = self.below(crate::json::list(&choices).len());
        choices[index].take()
    }

    /// One of the sound texts, or on a slip one of the doubtful or a misspelling.
    fn text(&mut self, sound: &[&str], doubtful: &[&str]) -> String {
        let text = self.pick(sound);
        match self.slips() {
            true if !doubtful.is_empty() && self.chance(0.6) => self.pick(doubtful).to_owned(),
            true => self.misspell(text),
            false => text.to_owned(),
        }
    }

    /// Inserts, drops or replaces a character or two.
    fn misspell(&mut self, text: &str) -> String {
        let marks: Vec<_> = "019aAfxXzZtT-_.,:/@%#?[]<>\"\\+=*${} \t\né\u{200b}".chars().collect();
        let mut characters: Vec<_> = text.chars().collect();
        for _ in 0..self.pick(&[1, 1, 2]) {
            let start = self.below(characters.len() + 1);
            let end = (start + self.below(2)).min(characters.len());
            let mark = self.chance(0.7).then(|| self.pick(&marks));
            characters.splice(start..end, mark);
        }
        // crdfix takes two braces for a Helm template.
        String::from_iter(characters).replace("{{", "{")
    }
}

/// A CRD for the release, or in the other apiVersion.
pub fn from_grammar(release: Release, rng: &mut StdRng) -> Value {
    let slip_rate = pick(rng, &[0.0, 0.0, 0.005, 0.02, 0.06]);
    let mut dice = Dice { rng, slip_rate, fill_rate: 0.5 };
    let mut crd = envelope::crd(release, &mut dice);
    for _ in 0..dice.pick(&[0, 0, 0, 0, 0, 1, 1, 2]) {
        mutation::mutate(&mut crd, &mut dice);
    }
    crd
}

/// A part of a real CRD, with a change or two.
pub fn mutant_of(real: &Value, rng: &mut StdRng) -> Value {
    let mut dice = Dice { rng, slip_rate: 0.1, fill_rate: 0.5 };
    let mut crd = mutation::excerpt(real, &mut 25, &mut dice);
    for _ in 0..dice.pick(&[1, 1, 1, 2, 3]) {
        mutation::mutate(&mut crd, &mut dice);
    }
    crd
}

fn root_schema(release: Release, dice: &mut Dice) -> Value {
    let mut root = schemas::root(dice);
    if dice.chance(0.12) {
        cel::add_rules(cel::Aim::running(release.max(Release(25))), &mut root, dice.rng);
    }
    root
}
