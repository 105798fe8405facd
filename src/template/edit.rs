//! Carries the repairs of the scenarios into the template, and proves that it then writes each as it was repaired.

use serde_json::Value;

use super::lines::{Template, hash};
use super::mask::{Ends, Mask};
use super::rendering::{Outputs, Rendering};
use super::scenarios::Scenario;
use super::variables::bindings;
use super::{repaired, text_after};
use crate::input::{Input, Outcome};
use crate::manifest::Task;

/// What the repaired template must write in a scenario.
pub struct Goal {
    pub scenario: Scenario,
    /// How often a loop runs.
    pub rounds: usize,
    pub values: Option<u64>,
}

/// A hash of what a text says. A key without a value counts as missing, since a condition can leave one behind.
pub fn values_of(text: &str) -> Option<u64> {
    fn drop_nulls(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|_, field| !field.is_null());
                fields.sort_keys();
                fields.values_mut().for_each(drop_nulls);
            }
            Value::Array(items) => items.iter_mut().for_each(drop_nulls),
            _ => {}
        }
    }
    let (values, outcome) = Input::parse(text).ok()?.gather(|document| {
        let mut value = document.tree().value(crdfix_yaml::ROOT);
        drop_nulls(&mut value);
        (Vec::from_iter((!value.is_null()).then(|| hash(value.to_string()))), Outcome::default())
    });
    outcome.findings.iter().all(|finding| !finding.is_error()).then(|| hash(values))
}

impl Goal {
    fn is_met_by(&self, template: &Template<'_>, outputs: &mut Outputs) -> bool {
        self.values.is_some()
            && values_of(&Rendering::of(template, &self.scenario, self.rounds, outputs).text) == self.values
    }

    /// Edits a template that misses it.
    fn pursue(&self, template: &Template<'_>, ends: Ends, task: &Task, outputs: &mut Outputs) -> Option<String> {
        let mask = Mask::of(template, &self.scenario, ends);
        mask.restored(&mask.text).filter(|unedited| unedited == template.text)?;
        let text = mask.restored(&text_after(&repaired(&mask.text, task), &mask.text))?;
        let keeps_variables = bindings(&text).is_subset(&bindings(template.text));
        Template::parse(&text).is_ok_and(|edited| keeps_variables && self.is_met_by(&edited, outputs)).then_some(text)
    }
}

/// The repaired template, or a goal that it would miss.
pub fn edited<'g>(text: &str, goals: &'g [Goal], task: &Task, outputs: &mut Outputs) -> Result<String, &'g Goal> {
    let mut attempt = |ends| {
        let (mut text, mut last_edit) = (text.to_owned(), 0);
        for (position, goal) in goals.iter().enumerate() {
            let template = Template::parse(&text).map_err(|_| goal)?;
            if !goal.is_met_by(&template, outputs) {
                (text, last_edit) = (goal.pursue(&template, ends, task, outputs).ok_or(goal)?, position);
            }
        }
        // The edit for a later goal may have undone an earlier one.
        let meets_earlier = |template| goals[..last_edit].iter().all(|goal| goal.is_met_by(&template, outputs));
        if Template::parse(&text).is_ok_and(meets_earlier) { Ok(text) } else { Err(&goals[last_edit]) }
    };
    attempt(Ends::WithLastEntry).or_else(|missed| attempt(Ends::InPlace).map_err(|_| missed))
}
