//! The ways in which the conditions of a template can come out.

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};

use super::lines::{Condition, Form, Line, Template};

/// The conditions that are false.
pub type Scenario = Vec<Condition>;

impl Template<'_> {
    /// The branches that hold a part of a definition.
    pub fn deciding_branches(&self) -> Vec<usize> {
        let mut is_deciding = vec![false; self.branches.len()];
        let written = self.lines.iter().filter(|line| line.is_of_definition && line.form != Form::Control);
        written.filter_map(|line| line.branch).for_each(|branch| is_deciding[branch] = true);
        for (index, branch) in self.branches.iter().enumerate().rev() {
            if let Some(outer) = branch.outer.filter(|_| is_deciding[index]) {
                is_deciding[outer] = true;
            }
        }
        (0..self.branches.len()).filter(|&index| is_deciding[index]).collect()
    }

    /// Each with its first action. A loop is taken to run once, unless it has an `else`.
    pub fn conditions(&self) -> IndexMap<Condition, Range<usize>> {
        let mut conditions = IndexMap::new();
        for branch in self.deciding_branches().into_iter().map(|index| &self.branches[index]).filter(|it| !it.repeats) {
            conditions.entry(branch.condition).or_insert(branch.action.clone());
        }
        conditions
    }

    /// Those with fewer false conditions come first. Without combinations, each branch is written in one, and left out
    /// in another.
    pub fn scenarios(&self, combines: bool) -> Vec<Scenario> {
        let conditions = Vec::from_iter(self.conditions().into_keys());
        let mut scenarios = IndexSet::from([Scenario::new()]);
        if combines {
            let chosen = |bits: usize| conditions.iter().enumerate().filter(move |(index, _)| bits >> index & 1 == 1);
            scenarios
                .extend((0..1 << conditions.len()).map(|bits| chosen(bits).map(|(_, it)| *it).collect::<Scenario>()));
        } else {
            for index in self.deciding_branches() {
                let outward = std::iter::successors(Some(&self.branches[index]), |it| Some(&self.branches[it.outer?]));
                let mut needed = Vec::from_iter(outward.skip(1).filter(|it| !it.wants).map(|it| it.condition));
                scenarios.insert(needed.clone());
                needed.extend((!self.branches[index].repeats).then_some(self.branches[index].condition));
                scenarios.insert(needed);
            }
        }
        scenarios.sort_by_key(Vec::len);
        scenarios.into_iter().collect()
    }

    /// Tells whether a line is a part of the output that is looked at.
    pub fn writes(&self, scenario: &Scenario) -> impl Fn(&Line) -> bool + use<> {
        let mut is_written = Vec::<bool>::with_capacity(self.branches.len());
        for branch in &self.branches {
            let is_reached = branch.outer.is_none_or(|outer| is_written[outer]);
            is_written.push(is_reached && branch.wants != scenario.contains(&branch.condition));
        }
        move |line| {
            let is_looked_at = line.form == Form::Separator || (line.is_of_definition && line.form != Form::Control);
            is_looked_at && line.branch.is_none_or(|branch| is_written[branch])
        }
    }
}
