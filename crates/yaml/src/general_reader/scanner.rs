//! A position in the text, and the steps over white space, comments and indicators.

use std::borrow::Cow;
use std::ops::Range;

use crate::lines::{BREAKS, break_length, line_content_end, spaces_at, unusual_characters};
use crate::{Error, Misspelling, Slip, limits};

mod block_scalar;
mod flow_scalars;
mod heads;
mod properties;

pub use heads::{Content, Head};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy)]
pub struct Place {
    pub position: usize,
    line_start: usize,
    /// The end of the last token.
    pub token_end: usize,
    /// Whether a block collection may start here: at the start of a line, or after `-`, `?` or the `:` of a `?`.
    pub may_open_block: bool,
}

pub struct Scanner<'a> {
    text: &'a str,
    pub at: Place,
    /// The first column that lies inside the entries of the innermost block collection; 0 outside all.
    pub margin: usize,
    pub in_flow: bool,
    /// In text order.
    misspellings: Vec<Misspelling>,
    has_byte_order_mark: bool,
}

fn invalid(offset: usize, problem: &str) -> Error {
    Error::new(offset, format!("invalid YAML: {problem}"))
}

impl<'a> Scanner<'a> {
    /// Fails on a control character, so that byte 0 can stand for the end of the text.
    pub fn new(text: &'a str) -> Result<Scanner<'a>, Error> {
        check_characters(text)?;
        let has_byte_order_mark = memchr::memmem::find(text.as_bytes(), BYTE_ORDER_MARK.as_bytes()).is_some();
        let at = Place { position: 0, line_start: 0, token_end: 0, may_open_block: true };
        Ok(Scanner { text, at, margin: 0, in_flow: false, misspellings: Vec::new(), has_byte_order_mark })
    }

    /// Fails if it has passed a byte order mark that no respelling removes. Where one comes to lie at the start of
    /// its buffer, Kubernetes' parser drops the first character of the following lines.
    pub fn finish(self) -> Result<Vec<Misspelling>, Error> {
        let is_respelled = |offset: usize| {
            let later = self.misspellings.partition_point(|found| found.span.end <= offset);
            self.misspellings.get(later).is_some_and(|found| found.span.contains(&offset))
        };
        let searched = if self.has_byte_order_mark { self.text } else { "" };
        let marks = searched.match_indices(BYTE_ORDER_MARK).map(|(offset, _)| offset);
        match marks.take_while(|&offset| offset <= self.at.position).find(|&offset| !is_respelled(offset)) {
            Some(offset) => Err(Error::new(offset, format!("{}; remove it", Slip::ByteOrderMark.problem()))),
            None => Ok(self.misspellings),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at.position..]
    }

    fn byte_at(&self, position: usize) -> u8 {
        self.text.as_bytes().get(position).copied().unwrap_or(0)
    }

    fn byte(&self) -> u8 {
        self.byte_at(self.at.position)
    }

    pub fn column(&self) -> usize {
        self.at.position - self.at.line_start
    }

    fn ends_line(&self, position: usize) -> bool {
        position >= self.text.len() || break_length(self.text, position) > 0
    }

    fn ends_word(&self, position: usize) -> bool {
        matches!(self.byte_at(position), b' ' | b'\t') || self.ends_line(position)
    }

    fn is_at_indicator(&self, indicator: u8) -> bool {
        self.byte() == indicator && self.ends_word(self.at.position + 1)
    }

    fn is_at_marker(&self, marker: &str) -> bool {
        self.column() == 0 && self.rest().starts_with(marker) && self.ends_word(self.at.position + marker.len())
    }

    fn is_at_any_marker(&self) -> bool {
        self.is_at_marker("---") || self.is_at_marker("...")
    }

    pub fn is_at_document_end(&self) -> bool {
        self.byte() == 0 || (self.column() == 0 && (self.byte() == b'%' || self.is_at_any_marker()))
    }

    /// Steps over a token that ends at `end`.
    fn pass(&mut self, end: usize) {
        self.at = Place { position: end, token_end: end, may_open_block: false, ..self.at };
    }

    /// Steps over the next token if it is this indicator.
    pub fn take(&mut self, indicator: u8) -> bool {
        let is_there = self.byte() == indicator;
        if is_there {
            self.pass(self.at.position + 1);
        }
        is_there
    }

    /// The same for an indicator after which a block collection may start on its line.
    pub fn take_block_indicator(&mut self, indicator: u8) -> bool {
        let is_there = self.at.may_open_block && self.is_at_indicator(indicator) && self.take(indicator);
        self.at.may_open_block |= is_there;
        is_there
    }

    /// Steps over a line break, and returns what it is in a scalar.
    fn take_break(&mut self) -> Option<char> {
        let length = Some(break_length(self.text, self.at.position)).filter(|&length| length > 0)?;
        let kept = self.rest().chars().next().filter(|character| matches!(character, '\u{2028}' | '\u{2029}'));
        let position = self.at.position + length;
        self.at = Place { position, line_start: position, may_open_block: true, ..self.at };
        Some(kept.unwrap_or('\n'))
    }

    fn end_of_blanks(&self) -> usize {
        self.text.len() - self.rest().trim_start_matches([' ', '\t']).len()
    }

    /// Steps to the next token.
    pub fn skip(&mut self) -> Result<(), Error> {
        loop {
            self.at.position += spaces_at(self.text, self.at.position);
            let position = self.at.position;
            match self.byte() {
                b'\t' if self.in_flow || !self.at.may_open_block => self.at.position += 1,
                b'\t' => self.forbidden_tab()?,
                b'#' => self.at.position = line_content_end(self.text, position),
                // Files that were joined bring their marks along. One before `---` hides that line from kubectl.
                0xef if self.column() == 0
                    && self.rest().strip_prefix(BYTE_ORDER_MARK).is_some_and(|line| !line.starts_with("---")) =>
                {
                    self.at.position += BYTE_ORDER_MARK.len();
                    self.at.line_start = self.at.position;
                    self.respell(Slip::ByteOrderMark, position..self.at.position, "")?;
                }
                _ if self.take_break().is_none() => return Ok(()),
                _ => {}
            }
        }
    }

    /// Steps over a tab that Kubernetes refuses and the blanks after it, unless a column depends on its width.
    fn forbidden_tab(&mut self) -> Result<(), Error> {
        let (Place { position, line_start, .. }, end) = (self.at, self.end_of_blanks());
        let opens_line = spaces_at(self.text, line_start) == self.column();
        let (start, replacement) = match (opens_line, self.ends_line(end)) {
            (true, true) => (line_start, ""),
            (false, true) => (position, ""),
            (true, false) if self.byte_at(end) == b'#' => (position, ""),
            (true, false) if !self.in_flow => return Err(invalid(position, "a tab cannot indent; use spaces")),
            (_, false) => (position, " "),
        };
        (self.at.position, self.at.may_open_block) = (end, false);
        self.respell(Slip::Tab, start..end, replacement)
    }

    fn respell(
        &mut self,
        slip: Slip,
        span: Range<usize>,
        replacement: impl Into<Cow<'static, str>>,
    ) -> Result<(), Error> {
        if self.misspellings.len() >= limits::MISSPELLINGS {
            let message =
                format!("the document needs respelling in more than {} places, the limit", limits::MISSPELLINGS);
            return Err(Error::past_limit(span.start, message));
        }
        self.misspellings.push(Misspelling { slip, span, replacement: replacement.into() });
        Ok(())
    }

    pub fn document_start(&mut self) -> Result<(), Error> {
        let is_glued = self.text.starts_with("---#");
        if is_glued {
            self.respell(Slip::CommentAtMarker, 0..4, "--- #")?;
        }
        self.skip()?;
        if is_glued || self.is_at_marker("---") {
            self.pass(self.at.position + 3);
        } else if self.is_at_marker("...") {
            return Err(Error::new(
                self.at.position,
                "kubectl refuses `...` after an empty document; remove this line",
            ));
        }
        Ok(())
    }

    /// Kubernetes stops after the first value without a word, which would lose the rest.
    pub fn document_end(&mut self) -> Result<(), Error> {
        self.skip()?;
        let message = match self.byte() {
            0 => return Ok(()),
            _ if self.rest() == "..." && self.column() == 0 => return Ok(()),
            b':' if self.text[..self.at.token_end].ends_with([']', '}']) => "a key must be a scalar",
            b'%' if self.column() == 0 => "kubectl refuses or ignores a YAML directive; remove this line",
            _ => {
                "the document has ended before this text, so kubectl ignores or refuses it; \
                 correct the indentation, or put a `---` line before it"
            }
        };
        Err(Error::new(self.at.position, message))
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        let before = &self.text[self.at.line_start..self.at.position];
        let problem = match self.byte() {
            0 => format!("expected {expected}, but the document ends"),
            b':' if self.text[..self.at.token_end].ends_with([']', '}']) => "a key must be a scalar".to_owned(),
            b':' | b'-' if !self.in_flow && before.contains("-\t") => "a tab cannot indent; use spaces".to_owned(),
            b':' => "this `:` follows no key, which starts its entry and fits on one line of 1024 characters; \
                     correct the indentation, or quote the text"
                .to_owned(),
            _ => format!("expected {expected}"),
        };
        // The last line of the text is more telling than the void after it.
        invalid(if self.byte() == 0 { self.at.token_end } else { self.at.position }, &problem)
    }
}

/// Kubernetes refuses control characters even in a comment.
pub fn check_characters(text: &str) -> Result<(), Error> {
    let is_refused = |&(_, character): &(usize, char)| !BREAKS.contains(&character) && character != '\u{feff}';
    unusual_characters(text).find(is_refused).map_or(Ok(()), |(offset, character)| {
        let code = u32::from(character);
        Err(invalid(offset, &format!("the character U+{code:04X} must be written \\u{code:04X}, in double quotes")))
    })
}
