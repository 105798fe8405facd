//! A template as YAML that can be edited, and turned back into a template. The lines that a scenario does not write
//! become comments, which move with the entries below them.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::actions::shifted;
use super::lines::{Template, indent_of};
use super::placeholders::{self, Output, Setting, is_content, is_item, key_column};
use super::scenarios::Scenario;

const MARKER: &str = "#crdfixhidden";

/// Where the comment for the `end` of a block stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    /// Above the last entry of the block. The `end` follows that entry, and a new sibling stays outside.
    WithLastEntry,
    /// In its own place, which is better if that entry is removed.
    InPlace,
}

pub struct Mask<'a> {
    pub text: String,
    template: &'a str,
    outputs: Vec<Output>,
    hidden: Vec<Hidden>,
}

/// Lines of the template that one comment stands for.
struct Hidden {
    span: Range<usize>,
    column: usize,
    follows_entry: bool,
}

fn marker_number(line: &str) -> Option<usize> {
    line.trim().strip_prefix(MARKER)?.parse().ok()
}

/// The position after the last line of the entry that starts in the line at this position.
fn end_of_entry(lines: &[&str], start: usize) -> usize {
    let (column, holds_items) = (indent_of(lines[start]), !is_item(lines[start]));
    let later =
        lines.iter().enumerate().skip(start + 1).filter(|(_, it)| !it.trim().is_empty() && marker_number(it).is_none());
    let is_inside =
        |line: &str| indent_of(line) > column || (holds_items && indent_of(line) == column && is_item(line));
    let reached = later.take_while(|(_, line)| is_inside(line) || !is_content(line));
    reached.filter(|(_, line)| is_inside(line)).last().map_or(start, |(position, _)| position) + 1
}

fn last_entry(lines: &[&str], block: Range<usize>) -> Option<usize> {
    // Items may be as far left as the key that holds them.
    let depth = |position: &usize| (indent_of(lines[*position]), is_item(lines[*position]));
    block.rev().filter(|&position| is_content(lines[position])).min_by_key(depth)
}

impl<'a> Mask<'a> {
    pub fn of(template: &Template<'a>, scenario: &Scenario, ends: Ends) -> Mask<'a> {
        let mut outputs = Vec::new();
        let written = template.written_lines(scenario, 1, |output| {
            outputs.push(output);
            outputs.len() - 1
        });
        let lines = Vec::from_iter(written.iter().map(|line| line.text.as_str()));
        let mut mask = Mask { text: String::new(), template: template.text, outputs, hidden: Vec::new() };
        // By the position of the line below them.
        let mut markers = BTreeMap::<usize, Vec<usize>>::new();
        // The position at which each open block starts.
        let (mut starts, mut position, mut from) = (Vec::<usize>::new(), 0, 0);
        for (index, line) in template.lines.iter().enumerate() {
            let is_next_written = |index: usize| written.get(position).is_some_and(|next| next.index == index);
            if is_next_written(index) {
                (position, from) = (position + 1, line.span.end);
                continue;
            }
            let closed = starts.get(line.depth).copied().filter(|&start| start < position);
            starts.resize(line.depth, position);
            if closed.is_none() && !is_next_written(index + 1) && index + 1 < template.lines.len() {
                continue;
            }
            let last = closed.and_then(|start| last_entry(&lines, start..position));
            let neighbour = last.or_else(|| (position..lines.len()).take(64).find(|&next| is_content(lines[next])));
            let column = neighbour.map_or(0, |neighbour| indent_of(lines[neighbour]));
            let followed = last
                .filter(|&last| ends == Ends::WithLastEntry && column > 0 && end_of_entry(&lines, last) == position);
            markers.entry(followed.unwrap_or(position)).or_default().push(mask.hidden.len());
            let span = std::mem::replace(&mut from, line.span.end)..line.span.end;
            mask.hidden.push(Hidden { span, column, follows_entry: followed.is_some() });
        }
        let ending = if template.text.contains("\r\n") { "\r\n" } else { "\n" };
        for (position, line) in lines.iter().chain([&""]).enumerate() {
            for &number in markers.get(&position).into_iter().flatten() {
                mask.text += &format!("{}{MARKER}{number}{ending}", " ".repeat(mask.hidden[number].column));
            }
            mask.text += line;
        }
        mask
    }

    /// The template for an edited text. `None` if a comment is gone, with the actions that it stood for.
    pub fn restored(&self, edited: &str) -> Option<String> {
        let lines = Vec::from_iter(edited.split_inclusive('\n'));
        let (mut text, mut waiting, mut seen) = (String::new(), BTreeMap::new(), HashSet::new());
        for (position, line) in lines.iter().enumerate() {
            if let Some((number, hidden)) = marker_number(line).and_then(|it| Some((it, self.hidden.get(it)?))) {
                seen.insert(number);
                let moved = self.moved(&hidden.span, hidden.column, indent_of(line));
                if hidden.follows_entry {
                    let entry = (position..lines.len()).find(|&next| is_content(lines[next]))?;
                    waiting.insert((end_of_entry(&lines, entry), number), moved);
                } else {
                    text += &moved;
                }
            } else {
                text += &self.with_actions(line);
            }
            while let Some(due) = waiting.first_entry().filter(|first| first.key().0 == position + 1) {
                text += &due.remove();
            }
        }
        (seen.len() == self.hidden.len()).then_some(text)
    }

    fn moved(&self, span: &Range<usize>, from: usize, to: usize) -> String {
        let written = &self.template[span.clone()];
        if from == to { written.to_owned() } else { shifted(written, to.cast_signed() - from.cast_signed()) }
    }

    fn with_actions(&self, line: &str) -> String {
        let mut whole = None;
        let inline = placeholders::replaced(line, |number| {
            let Output { span, column, setting, .. } = self.outputs.get(number)?;
            if let Setting::Scalar(_) = setting {
                return Some(self.moved(span, *column, key_column(line)));
            }
            if placeholders::entries_for(&placeholders::name(number)).iter().any(|entry| entry == line.trim()) {
                whole = Some(self.moved(span, *column, indent_of(line)));
            }
            None
        });
        whole.unwrap_or(inline)
    }
}
