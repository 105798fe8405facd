//! The output of a template in one scenario, and the way from there back to the template.

use std::ops::Range;

use indexmap::IndexMap;

use super::actions::shifted;
use super::lines::Template;
use super::placeholders::{self, Output, Placeholder, Setting};
use super::scenarios::Scenario;

/// Numbers the actions of a template and of its edits. Two have one number if they write the same, wherever they stand.
#[derive(Default)]
pub struct Outputs(IndexMap<(String, Setting, u64), String>);

impl Outputs {
    fn number_of(&mut self, template: &str, Output { span, column, setting, is_fixed, scope }: Output) -> usize {
        let written = template[span].trim();
        let unplaced =
            if is_fixed { format!("{written} at {column}") } else { shifted(written, -column.cast_signed()) };
        let entry = self.0.entry((unplaced, setting, scope));
        let number = entry.index();
        entry.or_insert_with(|| written.to_owned());
        number
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn text_of(&self, number: usize) -> Option<&str> {
        self.0.get_index(number).map(|(_, text)| text.as_str())
    }

    /// A message with the actions in the place of their placeholders.
    pub fn revealed(&self, message: &str) -> String {
        placeholders::replaced(message, |number| Some(crdfix_interface::shortened(self.text_of(number)?, 120)))
    }
}

/// A line that is not written is left empty, so that the others keep their numbers.
#[derive(Default)]
pub struct Rendering {
    pub text: String,
    pieces: Vec<Piece>,
}

struct Piece {
    start: usize,
    in_template: Range<usize>,
    is_action: bool,
}

impl Rendering {
    pub fn of(template: &Template<'_>, scenario: &Scenario, rounds: usize, outputs: &mut Outputs) -> Rendering {
        let (mut rendering, mut next_index) = (Rendering::default(), 0);
        for line in template.written_lines(scenario, rounds, |output| outputs.number_of(template.text, output)) {
            rendering.text +=
                &"\n".repeat(line.index.saturating_sub(std::mem::replace(&mut next_index, line.index + 1)));
            let (start, whole) = (rendering.text.len(), &template.lines[line.index].span);
            rendering.pieces.push(Piece { start, in_template: whole.clone(), is_action: false });
            for Placeholder { in_line: own, in_template: action } in line.placeholders {
                let rest = Piece { start: start + own.end, in_template: action.end..whole.end, is_action: false };
                rendering
                    .pieces
                    .extend([Piece { start: start + own.start, in_template: action, is_action: true }, rest]);
            }
            rendering.text += &line.text;
        }
        rendering
    }

    pub fn in_template(&self, span: &Range<usize>) -> Range<usize> {
        let around = |offset: usize| {
            let piece = self.pieces[..self.pieces.partition_point(|piece| piece.start <= offset)].last();
            piece.map_or(0..0, |Piece { start, in_template, is_action }| {
                let own = (in_template.start + offset - start).min(in_template.end);
                if *is_action { in_template.clone() } else { own..(own + 1).min(in_template.end) }
            })
        };
        let start = around(span.start).start;
        start..if span.is_empty() { start } else { around(span.end - 1).end.max(start) }
    }
}
