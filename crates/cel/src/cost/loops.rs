//! The cost of loops, and what is known of their variables.

use crdfix_release::Capability::{CostKnowsMacroSizes, CostTracksElements};

use super::paths::{Path, Step};
use super::size::{Contents, Size};
use super::{Estimate, Estimator, NEW_LIST, sum};
use crate::Type;
use crate::typed::{Loop, Shape, Typed};

pub(super) struct Variable<'e> {
    name: &'e str,
    path: Path,
    /// Older releases add this step to the path anew at each use of the variable.
    pending_step: Option<Step<'e>>,
    /// It counts only if neither the path nor the type gives one.
    pub size: Option<Size>,
    contents: Option<Contents>,
}

impl<'e> Variable<'e> {
    fn new(name: &'e str, path: Path) -> Self {
        Variable { name, path, pending_step: None, size: None, contents: None }
    }
}

impl<'s, 'e> Estimator<'s, 'e> {
    pub(super) fn variable_of(&self, node: &Typed<'s, 'e>) -> Option<&Variable<'e>> {
        let Shape::Variable(name) = node.shape else { return None };
        self.variables.iter().rfind(|variable| variable.name == name)
    }

    pub(super) fn name<'t>(&mut self, node: &'t Typed<'s, 'e>) -> Estimate<'t, 's, 'e> {
        let (path, step, contents) = match self.variable_of(node) {
            Some(variable) => (variable.path, variable.pending_step, variable.contents),
            None => (Path::default(), Some(Step::Field("self")), None),
        };
        Estimate { path: step.map_or(path, |step| self.paths.extend(path, step)), contents, ..Estimate::new(node, 1) }
    }

    fn holding(&self, name: &'e str, value: &Estimate<'_, 's, 'e>) -> Variable<'e> {
        Variable { size: self.known_size(value), contents: value.contents, ..Variable::new(name, value.path) }
    }

    fn declare_loop(&mut self, names: Loop<'e>, range: &Estimate<'_, 's, 'e>, first: &Estimate<'_, 's, 'e>) {
        if !self.has(CostTracksElements) {
            let (path, pending_step) = match range.node.of {
                Type::List(_) => (range.path, Some(Step::Member)),
                Type::Map(..) => (range.path, Some(Step::Key)),
                _ => (Path::default(), None),
            };
            let variable = Variable { pending_step, ..Variable::new(names.variable, path) };
            return self.variables.extend([Variable::new(names.accumulator, Path::default()), variable]);
        }
        self.variables.push(self.holding(names.accumulator, first));
        let is_list = range.contents.map_or(matches!(range.node.of, Type::List(_)), |contents| contents.is_list);
        let key = (if is_list { Step::Index } else { Step::Key }, range.contents.map(|contents| contents.keys));
        let value = (Step::Member, range.contents.map(|contents| contents.values));
        let meanings = if is_list && names.second_variable.is_none() { [value, value] } else { [key, value] };
        for (name, (step, size)) in [names.variable].into_iter().chain(names.second_variable).zip(meanings) {
            let path = self.paths.extend(range.path, step);
            self.variables.push(Variable { size, ..Variable::new(name, path) });
        }
    }

    pub(super) fn repetition<'t>(&mut self, node: &'t Typed<'s, 'e>, names: Loop<'e>) -> Estimate<'t, 's, 'e> {
        let (range, first) = (self.estimate(&node.parts[0]), self.estimate(&node.parts[1]));
        let outer = self.variables.len();
        self.declare_loop(names, &range, &first);
        let (condition, step) = (self.estimate(&node.parts[2]).cost, self.estimate(&node.parts[3]));
        self.variables.truncate(outer + 1);
        let result = self.estimate(&node.parts[4]).cost;
        self.variables.truncate(outer);
        let rounds = self.size(&range);
        let cost =
            sum([range.cost, first.cost, result, rounds.most.saturating_mul(condition.saturating_add(step.cost))]);
        let (size, contents) = match first.node.shape {
            Shape::Literal(_) if self.has(CostTracksElements) => (first.size.get(), None),
            _ => (self.has(CostKnowsMacroSizes).then_some(rounds), step.contents),
        };
        Estimate { contents, ..Estimate::new(node, cost) }.sized(size)
    }

    /// To a server this is a loop over an empty list, with the variable as its accumulator.
    pub(super) fn binding<'t>(&mut self, node: &'t Typed<'s, 'e>, name: &'e str) -> Estimate<'t, 's, 'e> {
        let (value, outer) = (self.estimate(&node.parts[0]), self.variables.len());
        if self.has(CostTracksElements) {
            self.variables.push(self.holding(name, &value));
        }
        let body = self.estimate(&node.parts[1]);
        self.variables.truncate(outer);
        let estimate = Estimate::new(node, sum([NEW_LIST, value.cost, body.cost]));
        if self.has(CostTracksElements) {
            return Estimate { contents: body.contents, ..estimate }.sized(self.known_size(&body));
        }
        estimate.sized(self.has(CostKnowsMacroSizes).then_some(Size::exactly(0)))
    }
}
