//! Writes the lines of a template as YAML, with a placeholder for the output of each action.

use std::ops::Range;

use crdfix_repair::PLACEHOLDER;

use super::actions::indentation;
use super::lines::{Form, Line, Template, hash, indent_of};
use super::scenarios::Scenario;

/// An action right below one of these keys writes the members of a list.
const LISTS: [&str; 14] = [
    "additionalPrinterColumns",
    "allOf",
    "anyOf",
    "categories",
    "conversionReviewVersions",
    "enum",
    "finalizers",
    "oneOf",
    "required",
    "selectableFields",
    "shortNames",
    "versions",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-validations",
];

/// These hold a mapping, or may.
const MAPPINGS: [&str; 6] = ["clientConfig", "default", "example", "externalDocs", "service", "webhookClientConfig"];

/// One use of an action.
#[derive(Clone)]
pub struct Output {
    pub span: Range<usize>,
    /// Where its lines start; for one inside a line, where that line's key does.
    pub column: usize,
    pub setting: Setting,
    /// It may write lines with an indentation of their own, and so cannot be moved.
    pub is_fixed: bool,
    /// What `.` is there, and in which round of a loop.
    pub scope: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Setting {
    /// In a scalar that starts with this quote.
    Scalar(Option<char>),
    Lines,
}

pub struct WrittenLine {
    pub text: String,
    /// Its position among those of the template.
    pub index: usize,
    pub placeholders: Vec<Placeholder>,
}

pub struct Placeholder {
    pub in_line: Range<usize>,
    pub in_template: Range<usize>,
}

pub fn name(number: usize) -> String {
    format!("{PLACEHOLDER}{number}z")
}

/// Replaces each placeholder for which `text_of` has a text.
pub fn replaced(text: &str, mut text_of: impl FnMut(usize) -> Option<String>) -> String {
    let mut parts = text.split(PLACEHOLDER);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| {
        let known = part.split_once('z').and_then(|(number, rest)| Some(text_of(number.parse().ok()?)? + rest));
        done + &known.unwrap_or_else(|| format!("{PLACEHOLDER}{part}"))
    })
}

/// The lines that a placeholder for lines can be: in a scalar, in a list and in a mapping.
pub fn entries_for(name: &str) -> [String; 3] {
    [name.to_owned(), format!("- {name}"), format!("{name}: {name}")]
}

pub fn is_content(line: &str) -> bool {
    !matches!(line.trim().as_bytes(), [] | [b'#', ..])
}

pub fn is_item(line: &str) -> bool {
    line.trim().strip_prefix('-').is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// Past the dashes of any lists.
pub fn key_column(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').trim_start_matches("- ").len()
}

impl Template<'_> {
    /// The lines that a scenario writes, each with its position and its scope. Each outermost loop runs so many times.
    fn chosen_lines(&self, scenario: &Scenario, rounds: usize) -> Vec<(usize, &Line, u64)> {
        let writes = self.writes(scenario);
        let written = Vec::from_iter(self.lines.iter().enumerate().filter(|(_, line)| writes(line)));
        let loop_of = |line: &Line| {
            let outward = std::iter::successors(line.branch, |&branch| self.branches[branch].outer);
            outward.filter(|&branch| self.branches[branch].repeats).last()
        };
        let mut chosen = Vec::with_capacity(written.len());
        for run in written.chunk_by(|(_, above), (_, below)| loop_of(above) == loop_of(below)) {
            for round in 0..loop_of(run[0].1).map_or(1, |_| rounds) {
                let scope = |line: &Line| hash((line.branch.map_or(0, |branch| self.branches[branch].scope), round));
                chosen.extend(run.iter().map(|&(index, line)| (index, line, scope(line))));
            }
        }
        chosen
    }

    /// `number_of` gives each placeholder its number.
    pub fn written_lines(
        &self,
        scenario: &Scenario,
        rounds: usize,
        mut number_of: impl FnMut(Output) -> usize,
    ) -> Vec<WrittenLine> {
        let chosen = self.chosen_lines(scenario, rounds);
        let is_plain = |line: &Line| line.form == Form::Text && is_content(self.text_of(line));
        let mut plain = chosen.iter().filter(|(_, line, _)| is_plain(line)).peekable();
        // The last line of each depth on the way to the present one.
        let (mut written, mut above) = (Vec::with_capacity(chosen.len()), Vec::<&str>::new());
        for &(index, line, scope) in &chosen {
            let text = self.text_of(line);
            if plain.next_if(|(next, ..)| *next == index).is_some() {
                above.truncate(above.partition_point(|earlier| indent_of(earlier) < indent_of(text)));
                above.push(text);
            }
            let (text, placeholders) = match line.form {
                Form::Output => {
                    let next = plain.peek().map_or("", |(_, next, _)| self.text_of(next));
                    let (column, is_fixed) = place_of_output(text, above.last().unwrap_or(&""), next);
                    let name = name(number_of(Output {
                        span: line.span.clone(),
                        column,
                        setting: Setting::Lines,
                        is_fixed,
                        scope,
                    }));
                    let [text_line, item, field] = entries_for(&name);
                    let entry = if is_in_list(column, &above, next) { item } else { field };
                    let entry = if is_in_scalar(column, &above) { text_line } else { entry };
                    let actions = line.actions[0].start..line.actions[line.actions.len() - 1].end;
                    let ending = &text[text.trim_end_matches(['\r', '\n']).len()..];
                    (
                        format!("{}{entry}{ending}", " ".repeat(column)),
                        vec![Placeholder { in_line: column..column + entry.len(), in_template: actions }],
                    )
                }
                _ => self.with_placeholders(line, scope, &mut number_of),
            };
            written.push(WrittenLine { text, index, placeholders });
        }
        written
    }

    fn with_placeholders(
        &self,
        line: &Line,
        scope: u64,
        number_of: &mut impl FnMut(Output) -> usize,
    ) -> (String, Vec<Placeholder>) {
        let (mut text, mut placeholders, mut from) = (String::new(), Vec::new(), line.span.start);
        let head = &self.text[from..line.actions.first().map_or(from, |first| first.start)];
        let column = key_column(head);
        let value = head[column..].split_once(": ").map_or(&head[column..], |(_, value)| value.trim_start());
        let setting = Setting::Scalar(value.chars().next().filter(|first| matches!(first, '"' | '\'')));
        let key = head[column..].trim_end().strip_suffix(':').unwrap_or_default();
        for span in &line.actions {
            let action = &self.text[span.clone()];
            let calls_helper = ["include ", "template ", "tpl "].iter().any(|call| action.contains(call));
            let may_write_lines =
                action.contains("indent ") || (calls_helper && (LISTS.contains(&key) || MAPPINGS.contains(&key)));
            let is_fixed = may_write_lines && indentation(action).is_none() && !action.contains("quote");
            text += &self.text[std::mem::replace(&mut from, span.end)..span.start];
            let name = name(number_of(Output { span: span.clone(), column, setting, is_fixed, scope }));
            placeholders.push(Placeholder { in_line: text.len()..text.len() + name.len(), in_template: span.clone() });
            text += &name;
        }
        (text + &self.text[from..line.span.end], placeholders)
    }
}

/// The column of the lines that an action writes, and whether that is a guess.
fn place_of_output(line: &str, previous: &str, next: &str) -> (usize, bool) {
    let says_nothing = indent_of(line) == 0 || line.trim_start().starts_with("{{-") || line.contains("indent ");
    match indentation(line) {
        Some((_, width)) => (width.unsigned_abs(), false),
        None if !says_nothing => (indent_of(line), false),
        None if indent_of(next) > key_column(previous) => (indent_of(next), true),
        None if previous.trim_end().ends_with([':', '|', '>']) => (key_column(previous) + 2, true),
        None => (indent_of(previous), true),
    }
}

/// Whether a key above has begun its value on its own line.
fn is_in_scalar(column: usize, above: &[&str]) -> bool {
    let has_value = |line: &str| {
        line.split_once(": ")
            .is_some_and(|(_, value)| is_content(value) && !value.trim_start().starts_with(['&', '!', '[', '{']))
    };
    above.iter().rfind(|line| indent_of(line) < column).is_some_and(|line| key_column(line) < column && has_value(line))
}

fn is_in_list(column: usize, above: &[&str], next: &str) -> bool {
    let nearest = above.iter().rfind(|line| indent_of(line) <= column).copied().unwrap_or_default();
    let key = nearest[key_column(nearest)..].trim_end().strip_suffix(':');
    let opens_list =
        key.is_some_and(|key| LISTS.contains(&key)) && above.last() == Some(&nearest) && key_column(nearest) <= column;
    opens_list || [nearest, next].iter().any(|line| indent_of(line) == column && is_item(line))
}
