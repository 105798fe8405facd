//! Checks and repairs the CRDs of a Helm template, without its values.
//!
//! The template is rendered for each way in which its conditions can come out, with a placeholder for what an action
//! writes. Each rendering is repaired as any manifest is. An edit of the template counts only if it then renders to all
//! of those repairs.

mod actions;
mod edit;
mod lines;
mod mask;
mod placeholders;
mod rendering;
mod scenarios;
mod variables;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use crdfix_interface::{Subject, shortened};
use crdfix_repair::PLACEHOLDER;

use crate::input::{self, Input, Outcome};
use crate::manifest::Task;
use crate::manifest::placeholders::RULE;
use crate::{Finding, ProblemKind, Severity};
use edit::Goal;
use lines::Template;
use rendering::{Outputs, Rendering};
use scenarios::Scenario;

/// Up to so many conditions, every combination is tried.
const MOST_COMBINED: usize = 6;
/// The most bytes of all renderings of one template together.
const MOST_RENDERED: usize = 64 << 20;
const RENDER_IT: &str = "render it first, as in `helm template CHART | crdfix`";

/// Why a template cannot be followed.
pub struct Obstacle {
    span: Range<usize>,
    problem: &'static str,
}

fn unreadable(span: Range<usize>, problem: &str) -> Finding {
    let problem = format!("crdfix cannot follow this Helm template: {problem}");
    Finding::about_input(ProblemKind::Template, Severity::Error, problem).at(span).with_remedy(RENDER_IT)
}

fn repaired(text: &str, task: &Task) -> Outcome {
    match Input::parse(text) {
        Ok(input) => Input { has_placeholders: true, ..input }.repair(task),
        Err(error) => Outcome::of(input::unreadable(text, error)),
    }
}

fn text_after(outcome: &Outcome, text: &str) -> String {
    outcome.edits.apply(text).concat()
}

/// The definitions of a template where every condition holds, on the lines that they have there.
pub fn outline(text: &str) -> Option<String> {
    Some(Rendering::of(&Template::parse(text).ok()?, &Scenario::new(), 1, &mut Outputs::default()).text)
}

/// `None` if no document of the template plainly is a definition.
pub fn repair(text: &str, task: &Task) -> Option<Outcome> {
    let mut outcome = match Template::parse(text) {
        _ if text.contains(PLACEHOLDER) => return None,
        Ok(template) if !template.lines.iter().any(|line| line.is_of_definition) => return None,
        Ok(template) => Job::new(template, task).run().unwrap_or_else(|error| Outcome::of(*error)),
        Err(Obstacle { span, problem }) => Outcome::of(unreadable(span, problem)),
    };
    input::place(text, 0, &mut outcome.findings);
    outcome.findings.sort_by_key(|finding| finding.line);
    Some(outcome)
}

struct Job<'a> {
    template: Template<'a>,
    task: &'a Task,
    outputs: Outputs,
    outcome: Outcome,
    /// What has been reported, by rule, place and text.
    told: HashSet<(&'static str, Option<usize>, Arc<str>)>,
    subjects: HashMap<String, Arc<Subject>>,
}

impl<'a> Job<'a> {
    fn new(template: Template<'a>, task: &'a Task) -> Job<'a> {
        let (outputs, outcome, told, subjects) = Default::default();
        Job { template, task, outputs, outcome, told, subjects }
    }

    fn run(mut self) -> Result<Outcome, Box<Finding>> {
        let (text, conditions) = (self.template.text, self.template.conditions());
        let combines = conditions.len() <= MOST_COMBINED && text.len() << conditions.len() <= MOST_RENDERED;
        let scenarios = self.template.scenarios(combines);
        if scenarios.len().saturating_mul(text.len()) > MOST_RENDERED {
            return Err(unreadable(0..0, "its conditions make more than 64 MiB of text, the limit").into());
        }
        let mut goals = scenarios.into_iter().map(|scenario| self.check(scenario)).collect::<Result<Vec<_>, _>>()?;
        let branches = self.template.deciding_branches().into_iter().map(|index| &self.template.branches[index]);
        let loops = Vec::from_iter(branches.filter(|branch| branch.repeats).map(|branch| branch.action.clone()));
        loops.iter().for_each(|action| self.remark(action, "only one round of this block is checked"));
        if let Some(last) = conditions.values().last().filter(|_| !combines) {
            self.remark(last, "with so many conditions, each is checked alone, but no combination");
        }
        if self.outcome.has_repairs() && !self.outcome.findings.iter().any(Finding::is_error) {
            if !loops.is_empty() {
                // With one round, an edit may as well stand on the wrong side of an `end`.
                goals.extend(Vec::from_iter(goals.iter().map(|goal| self.with_two_rounds(goal))));
            }
            let known_outputs = self.outputs.count();
            match edit::edited(text, &goals, self.task, &mut self.outputs) {
                Ok(edited) => self.outcome.edits.set(0..text.len(), &edited),
                Err(missed) => self.refuse(missed, loops.first(), known_outputs),
            }
        }
        Ok(self.outcome)
    }

    fn check(&mut self, scenario: Scenario) -> Result<Goal, Box<Finding>> {
        let rendering = Rendering::of(&self.template, &scenario, 1, &mut self.outputs);
        let mut own = repaired(&rendering.text, self.task);
        let values = edit::values_of(&text_after(&own, &rendering.text));
        for finding in std::mem::take(&mut own.findings) {
            let mut finding = self.in_template(finding, &rendering);
            if finding.is_error() && finding.is_about_input() && finding.kind != ProblemKind::Options {
                return Err(unreadable(finding.details.span.unwrap_or_default(), &finding.details.problem).into());
            }
            let start = finding.details.span.as_ref().map(|span| span.start);
            if self.told.insert((finding.rule, start, finding.details.problem.clone())) {
                if let Some(action) = self.last_false(&scenario).filter(|_| finding.is_error()) {
                    let action = shortened(&self.template.text[action], 120);
                    finding.details.problem =
                        format!("{}, where the test of `{action}` comes out the other way", finding.details.problem)
                            .into();
                }
                self.outcome.findings.push(finding);
            }
        }
        if own.crds > self.outcome.crds {
            for names in &mut own.names {
                names.blame = names.blame.take().map(|blame| self.in_template(blame, &rendering));
            }
            let Outcome { crds, resources, fragments, names, .. } = &mut self.outcome;
            (*crds, *resources, *fragments, *names) = (own.crds, own.resources, own.fragments, own.names);
        }
        self.outcome.changed_crds = self.outcome.changed_crds.max(own.changed_crds);
        Ok(Goal { scenario, rounds: 1, values })
    }

    fn with_two_rounds(&mut self, Goal { scenario, .. }: &Goal) -> Goal {
        let Rendering { text, .. } = Rendering::of(&self.template, scenario, 2, &mut self.outputs);
        let values = edit::values_of(&text_after(&repaired(&text, self.task), &text));
        Goal { scenario: scenario.clone(), rounds: 2, values }
    }

    fn in_template(&mut self, mut finding: Finding, rendering: &Rendering) -> Finding {
        let details = &mut finding.details;
        (details.span, details.related) = (details.span.as_ref().map(|span| rendering.in_template(span)), None);
        for text in [&mut details.problem, &mut details.remedy] {
            *text = self.outputs.revealed(text).into();
        }
        finding.path = self.outputs.revealed(&finding.path);
        if let Some(subject) = &mut details.subject {
            let revealed = Subject { name: self.outputs.revealed(&subject.name), ..Subject::clone(subject) };
            *subject = self.subjects.entry(revealed.to_string()).or_insert_with(|| revealed.into()).clone();
        }
        finding
    }

    fn last_false(&self, scenario: &Scenario) -> Option<Range<usize>> {
        let condition = scenario.last()?;
        self.template.branches.iter().find(|branch| branch.condition == *condition).map(|branch| branch.action.clone())
    }

    fn remark(&mut self, action: &Range<usize>, problem: &str) {
        self.outcome.findings.push(Finding::about_crd(RULE.0, Severity::Info, problem).at(action.clone()).unchecked());
    }

    /// Blames an action that would write something else after the edit, or else a block.
    fn refuse(&mut self, missed: &Goal, first_loop: Option<&Range<usize>>, known_outputs: usize) {
        let text = self.template.text;
        let altered =
            self.outputs.text_of(known_outputs).and_then(|it| text.find(it).map(|start| start..start + it.len()));
        let repairs = || self.outcome.findings.iter().filter(|finding| finding.effect.is_some());
        let first_repair = repairs().find_map(|finding| finding.details.span.clone()).unwrap_or_default();
        let actions = self.template.lines.iter().filter(|line| line.is_of_definition).flat_map(|line| &line.actions);
        let nearest = || actions.min_by_key(|action| action.start.abs_diff(first_repair.start)).cloned();
        let block = || first_loop.filter(|_| missed.rounds > 1).cloned().or_else(|| self.last_false(&missed.scenario));
        let action = altered.or_else(block).or_else(nearest).unwrap_or_default();
        let problem = format!("the repair cannot be made safely around `{}`", shortened(&text[action.clone()], 120));
        let mut error = Finding::about_crd(RULE.0, Severity::Error, problem).at(action);
        error.details.subject = repairs().find_map(|finding| finding.details.subject.clone());
        self.outcome.findings.push(error.with_remedy("make it by hand, or use crdfix as a post-renderer"));
    }
}
