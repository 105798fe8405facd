//! Counts comparisons, and keeps a small example of each kind of disagreement.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::{Agreement, Disagreement, Judge, compare};
use crate::generate::crds::each_pointer;
use crate::json;

/// Making an example small takes many questions.
const MOST_EXAMPLES: usize = 60;

#[derive(Default)]
pub struct Tally {
    agreements: BTreeMap<Agreement, usize>,
    /// By kind: how many, and an example.
    disagreements: BTreeMap<String, (usize, String)>,
}

impl Tally {
    pub fn add(&mut self, crd: &Value, judge: &mut Judge) {
        match compare(crd, judge) {
            Ok(agreement) => *self.agreements.entry(agreement).or_default() += 1,
            Err(found) => {
                let has_room = self.disagreements.len() < MOST_EXAMPLES;
                let kind = found.kind.clone();
                let example =
                    || (0, if has_room { smallest_example(crd.clone(), found, judge) } else { String::new() });
                self.disagreements.entry(kind).or_insert_with(example).0 += 1;
            }
        }
    }

    pub fn count(&self, agreement: Agreement) -> usize {
        self.agreements.get(&agreement).copied().unwrap_or_default()
    }

    pub fn is_clean(&self) -> bool {
        self.disagreements.is_empty()
    }
}

/// Removes every part without which the disagreement stays.
fn smallest_example(mut crd: Value, mut found: Disagreement, judge: &mut Judge) -> String {
    let mut next = 1;
    loop {
        let mut places = Vec::new();
        each_pointer(&crd, &mut String::new(), &mut |at, _| places.push(at.to_owned()));
        let Some(at) = places.get(next) else { return format!("{}\n    {crd}", found.detail) };
        let mut smaller = crd.clone();
        json::remove_at(&mut smaller, at);
        match (!matches!(at.as_str(), "/apiVersion" | "/kind")).then(|| compare(&smaller, judge)) {
            Some(Err(again)) if again.kind == found.kind => (crd, found) = (smaller, again),
            _ => next += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let disagreements: usize = self.disagreements.values().map(|(count, _)| count).sum();
        write!(formatter, "{:?}, {disagreements} disagreements", self.agreements)?;
        self.disagreements
            .iter()
            .try_for_each(|(kind, (count, example))| write!(formatter, "\n{count} x {kind}\n    {example}"))
    }
}
