//! Counts comparisons, and keeps a small example of each kind of disagreement.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::Disagreement;
use crate::generate::crds::each_pointer;
use crate::json;

/// Making an example small takes many questions.
const MOST_EXAMPLES: usize = 60;

pub struct Tally<Agreement> {
    agreements: BTreeMap<Agreement, usize>,
    /// By kind: how many, and an example.
    disagreements: BTreeMap<String, (usize, String)>,
}

impl<Agreement> Default for Tally<Agreement> {
    fn default() -> Self {
        Self { agreements: BTreeMap::new(), disagreements: BTreeMap::new() }
    }
}

impl<Agreement: Ord> Tally<Agreement> {
    pub fn add(&mut self, case: &Value, mut compare: impl FnMut(&Value) -> Result<Agreement, Disagreement>) {
        match compare(case) {
            Ok(agreement) => *self.agreements.entry(agreement).or_default() += 1,
            Err(found) => {
                let has_room = self.disagreements.len() < MOST_EXAMPLES;
                let kind = found.kind.clone();
                let example =
                    || (0, if has_room { smallest_example(case.clone(), found, compare) } else { String::new() });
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
fn smallest_example<Agreement>(
    mut case: Value,
    mut found: Disagreement,
    mut compare: impl FnMut(&Value) -> Result<Agreement, Disagreement>,
) -> String {
    let mut next = 1;
    loop {
        let mut places = Vec::new();
        each_pointer(&case, &mut String::new(), &mut |at, _| places.push(at.to_owned()));
        let Some(at) = places.get(next) else { return format!("{}\n    {case}", found.detail) };
        let mut smaller = case.clone();
        json::remove_at(&mut smaller, at);
        match compare(&smaller) {
            Err(again) if again.kind == found.kind => (case, found) = (smaller, again),
            _ => next += 1,
        }
    }
}

impl<Agreement: fmt::Debug> fmt::Display for Tally<Agreement> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let disagreements: usize = self.disagreements.values().map(|(count, _)| count).sum();
        write!(formatter, "{:?}, {disagreements} disagreements", self.agreements)?;
        self.disagreements
            .iter()
            .try_for_each(|(kind, (count, example))| write!(formatter, "\n{count} x {kind}\n    {example}"))
    }
}
