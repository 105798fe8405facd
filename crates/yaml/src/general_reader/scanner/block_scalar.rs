//! Scalars that start with `|` or `>`.

use super::{Content, Error, Scanner, Slip, invalid, line_content_end, spaces_at};
use crate::tree::Style;

struct Header {
    start: usize,
    /// `+` or `-`.
    chomping: Option<u8>,
    /// The column of the text, once it is known.
    indent: Option<usize>,
}

impl<'a> Scanner<'a> {
    /// Its token ends with its last line of text, or with `+` its last empty line, before the line break.
    pub(super) fn block_scalar(&mut self) -> Result<Content<'a>, Error> {
        let folds = self.byte() == b'>';
        let mut header = self.header()?;
        let keep = header.chomping == Some(b'+');
        let (mut text, mut empty_lines) = (String::new(), String::new());
        // The break of the last line of text, and whether that line is one of those that `>` joins.
        let mut previous: Option<(char, bool)> = None;
        self.take_break_or_end();
        while self.next_line_of_text(&mut header, &mut empty_lines)? {
            let may_join = folds && !matches!(self.byte(), b' ' | b'\t');
            match previous {
                Some(('\n', true)) if may_join => text.extend(empty_lines.is_empty().then_some(' ')),
                _ => text.extend(previous.map(|(line_break, _)| line_break)),
            }
            let (start, end) = (self.at.position, line_content_end(self.text, self.at.position));
            text.extend([&empty_lines, &self.text[start..end]]);
            empty_lines.clear();
            self.pass(end);
            previous = self.take_break_or_end().map(|line_break| (line_break, may_join));
        }
        if header.chomping != Some(b'-') {
            text.extend(previous.map(|(line_break, _)| line_break));
        }
        if keep {
            text += &empty_lines;
            // kubectl ends a text with a line feed if it has none.
            text.extend((self.byte() == 0 && self.text.ends_with(['\u{85}', '\u{2028}', '\u{2029}'])).then_some('\n'));
        }
        Ok(Content::Scalar(text.into(), Style::BlockScalar { keep }))
    }

    /// A last line has a line break, whether or not it is written.
    fn take_break_or_end(&mut self) -> Option<char> {
        let is_unended = self.byte() == 0 && self.column() > 0;
        if is_unended {
            self.at.line_start = self.at.position;
        }
        self.take_break().or(is_unended.then_some('\n'))
    }

    fn header(&mut self) -> Result<Header, Error> {
        let mut header = Header { start: self.at.position, chomping: None, indent: None };
        loop {
            self.at.position += 1;
            match self.byte() {
                sign @ (b'+' | b'-') if header.chomping.is_none() => header.chomping = Some(sign),
                digit @ b'1'..=b'9' if header.indent.is_none() => {
                    header.indent = Some(self.margin.saturating_sub(1) + usize::from(digit - b'0'));
                }
                _ => break,
            }
        }
        let rest = self.end_of_blanks();
        if self.byte_at(rest) != b'#' && !self.ends_line(rest) {
            return Err(invalid(rest, "the text of `|` or `>` starts on the next line; otherwise quote the value"));
        }
        self.pass(line_content_end(self.text, rest));
        Ok(header)
    }

    /// Steps over empty lines and indentation, and says whether the scalar goes on there.
    fn next_line_of_text(&mut self, header: &mut Header, empty_lines: &mut String) -> Result<bool, Error> {
        // Without a stated indentation, the longest of the first empty lines counts too.
        let mut deepest = self.margin.max(1);
        loop {
            let spaces = spaces_at(self.text, self.at.position).min(header.indent.unwrap_or(usize::MAX));
            self.at.position += spaces;
            if self.byte() == b'\t' && header.indent != Some(spaces) {
                if header.indent.is_none() && spaces >= deepest {
                    return self.state_indentation(header).map(|()| true);
                }
                self.forbidden_tab()?;
            }
            deepest = deepest.max(spaces);
            let end = self.at.position;
            let Some(line_break) = self.take_break_or_end() else {
                return Ok(self.byte() != 0 && spaces == *header.indent.get_or_insert(deepest));
            };
            empty_lines.push(line_break);
            if header.chomping == Some(b'+') {
                self.at.token_end = end;
            }
        }
    }

    /// For text whose first line starts with a tab.
    fn state_indentation(&mut self, header: &mut Header) -> Result<(), Error> {
        let digit = self.column() - self.margin.saturating_sub(1);
        let is_first = self.misspellings.last().is_none_or(|last| last.span.end <= header.start);
        if digit > 9 || !is_first || self.ends_line(self.end_of_blanks()) {
            return Err(Error::new(self.at.position, format!("{}; remove the tab", Slip::TabOpensText.problem())));
        }
        header.indent = Some(self.column());
        let indicator = header.start..header.start + 1;
        self.respell(Slip::TabOpensText, indicator.clone(), format!("{}{digit}", &self.text[indicator]))
    }
}
