//! Output text that knows its line: indentation, shifted copies of source text, and comments.

use super::Syntax;
use super::layout::Habits;
use super::lines::{BREAKS, line_start, lines, spaces_at, unusual_characters};

pub(super) struct Writer {
    pub text: String,
    pub habits: Habits,
}

impl Writer {
    pub fn new(habits: Habits, capacity: usize) -> Writer {
        Writer { text: String::with_capacity(capacity), habits }
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Writes a comma or a bracket. After an empty value it needs a space, or Kubernetes reads the colon as text.
    pub fn after_value(&mut self, indicator: &str) {
        self.text.extend([if self.text.ends_with(':') { " " } else { "" }, indicator]);
    }

    pub fn spaces(&mut self, mut count: usize) {
        const SPACES: &str = "                                                                ";
        while count > 0 {
            let run = count.min(SPACES.len());
            self.push(&SPACES[..run]);
            count -= run;
        }
    }

    pub fn at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with(BREAKS)
    }

    /// Ends the line, unless it is ended.
    pub fn end_line(&mut self) {
        if !self.at_line_start() {
            self.push(self.habits.line_break);
        }
    }

    /// Pads to a column: from the start of a line, or after a dash.
    pub fn indent(&mut self, column: usize) {
        let current = self.text.len() - line_start(&self.text, self.text.len());
        self.spaces(column.saturating_sub(current).max(usize::from(current > 0)));
    }

    /// Copies source text, and moves every line after the first by `shift` columns. Empty lines stay empty.
    pub fn copy(&mut self, text: &str, shift: isize) {
        if shift == 0 {
            return self.push(text);
        }
        if self.habits.syntax == Syntax::Yaml && unusual_characters(text).next().is_some() {
            return self.shifted(lines(text).chain(text.ends_with(BREAKS).then_some("")), shift);
        }
        // JSON and most YAML have no other line break than a line feed, which is much faster to find.
        let mut from = 0;
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|found| found + 1).chain([text.len()]);
        self.shifted(ends.map(|end| &text[std::mem::replace(&mut from, end)..end]), shift);
    }

    fn shifted<'a>(&mut self, mut lines: impl Iterator<Item = &'a str>, shift: isize) {
        self.push(lines.next().unwrap_or_default());
        for line in lines {
            let spaces = spaces_at(line, 0);
            if !line.starts_with(BREAKS) {
                self.spaces(spaces.saturating_add_signed(shift));
            }
            self.push(&line[spaces..]);
        }
    }

    /// Writes the blanks that a text starts with, and returns their length. Kubernetes takes no tab after a dash.
    pub fn blanks(&mut self, text: &str) -> usize {
        let blanks = &text[..text.len() - text.trim_start_matches([' ', '\t']).len()];
        let is_dash = |before: &str| before.is_empty() || before.ends_with(char::is_whitespace);
        self.push(if blanks.contains('\t') && self.text.strip_suffix('-').is_some_and(is_dash) { " " } else { blanks });
        blanks.len()
    }

    /// Keeps a comment that had no space before it from joining a new word.
    pub fn before_trivia(&mut self, trivia: &str) {
        if trivia.starts_with('#') && !self.text.ends_with(['"', '\'', '[', ']', '{', '}', ',', ' ']) {
            self.push(" ");
        }
    }

    pub fn comment_line(&mut self, comment: &str, column: usize) {
        self.indent(column);
        self.push(comment);
        self.end_line();
    }
}
