//! Output text that knows its line: indentation, shifted copies of source text, and comments.

use super::layout::{Habits, line_start, spaces_at};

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
        self.text.is_empty() || self.text.ends_with('\n')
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
        let mut from = 0;
        for line_break in memchr::memchr_iter(b'\n', text.as_bytes()) {
            self.push(&text[from..=line_break]);
            let spaces = spaces_at(text, line_break + 1);
            from = line_break + 1 + spaces;
            if spaces > 0 || !text[from..].starts_with(['\n', '\r']) {
                self.spaces(spaces.saturating_add_signed(shift));
            }
        }
        self.push(&text[from..]);
    }

    pub fn comment_line(&mut self, comment: &str, column: usize) {
        self.indent(column);
        self.push(comment);
        self.end_line();
    }
}
