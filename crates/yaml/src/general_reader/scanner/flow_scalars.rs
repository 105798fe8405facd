//! Plain and quoted scalars, whose lines are folded.

use std::borrow::Cow;

use super::{BYTE_ORDER_MARK, Content, Error, Scanner, Slip, invalid, spaces_at};
use crate::scalar::in_quotes;
use crate::tree::Style;

/// The text of a scalar. It stays a part of the source until something else is put in.
struct Pieces<'a> {
    source: &'a str,
    done: Option<String>,
    /// Where the piece starts that is not in `done` yet.
    from: usize,
}

impl<'a> Pieces<'a> {
    fn replace(&mut self, start: usize, end: usize, replacement: &str) {
        self.done.get_or_insert_default().extend([&self.source[self.from..start], replacement]);
        self.from = end;
    }

    fn finish(self, end: usize) -> Cow<'a, str> {
        let last = &self.source[self.from..end];
        self.done.map_or(last.into(), |done| (done + last).into())
    }
}

/// A first line feed is a space if it is alone, and nothing otherwise.
fn folded(breaks: &str) -> &str {
    if breaks == "\n" { " " } else { breaks.strip_prefix('\n').unwrap_or(breaks) }
}

impl<'a> Scanner<'a> {
    /// Steps over white space, and puts its line breaks in `breaks`. No tab may stand left of `margin`.
    fn gap(&mut self, margin: usize, breaks: &mut String) -> Result<(), Error> {
        breaks.clear();
        loop {
            self.at.position += spaces_at(self.text, self.at.position);
            match self.byte() {
                b'\t' if !breaks.is_empty() && self.column() < margin => self.forbidden_tab()?,
                b'\t' => self.at.position += 1,
                _ => match self.take_break() {
                    Some(line_break) => breaks.push(line_break),
                    None => return Ok(()),
                },
            }
        }
    }

    fn end_of_plain_word(&self) -> usize {
        let ends = |&position: &usize| match self.byte_at(position) {
            b':' => self.ends_word(position + 1),
            b',' | b'[' | b']' | b'{' | b'}' => self.in_flow,
            b'!'..0xc2 => false,
            _ => self.ends_word(position),
        };
        (self.at.position..self.text.len()).find(ends).unwrap_or(self.text.len())
    }

    /// Also steps over the white space after the scalar, where tabs are allowed that would not be elsewhere.
    pub(super) fn plain(&mut self) -> Result<Content<'a>, Error> {
        let (start, earlier) = (self.at.position, self.misspellings.len());
        let (mut pieces, mut breaks) = (Pieces { source: self.text, done: None, from: start }, String::new());
        let mut end = self.end_of_plain_word();
        while end > self.at.position {
            if !breaks.is_empty() {
                pieces.replace(self.at.token_end, self.at.position, folded(&breaks));
            }
            self.pass(end);
            self.gap(self.margin, &mut breaks)?;
            let is_outside = if self.in_flow { self.byte() == b'?' } else { self.column() < self.margin };
            if self.byte() == b'#' || (!breaks.is_empty() && (is_outside || self.is_at_any_marker())) {
                break;
            }
            end = self.end_of_plain_word();
        }
        let end = self.at.token_end;
        let text = pieces.finish(end);
        if self.in_flow && (text.contains('?') || text.starts_with(':')) {
            let after: Vec<_> = self.misspellings.drain(earlier..).filter(|tab| tab.span.start >= end).collect();
            self.respell(Slip::IndicatorInFlow, start..end, in_quotes(&text))?;
            self.misspellings.extend(after);
        }
        Ok(Content::Scalar(text, Style::Plain))
    }

    pub(super) fn quoted(&mut self) -> Result<Content<'a>, Error> {
        let (start, quote) = (self.at.position, self.byte());
        let (mut pieces, mut breaks) = (Pieces { source: self.text, done: None, from: start + 1 }, String::new());
        self.at.position += 1;
        loop {
            let here = self.at.position;
            match (self.byte(), self.byte_at(here + 1)) {
                (b'\'', b'\'') if quote == b'\'' => {
                    self.at.position += 2;
                    pieces.replace(here, here + 2, "'");
                }
                (found, _) if found == quote => {
                    self.pass(here + 1);
                    return Ok(Content::Scalar(pieces.finish(here), Style::Quoted));
                }
                (0, _) => return Err(invalid(start, "this quote is not closed in its document")),
                (b'-' | b'.', _) if self.is_at_any_marker() => {
                    return Err(invalid(start, "this quote is not closed in its document"));
                }
                (b'\\', _) if quote == b'"' && self.ends_line(here + 1) => {
                    self.at.position += 1;
                    self.take_break();
                    self.gap(0, &mut breaks)?;
                    pieces.replace(here, self.at.position, &breaks);
                }
                (b'\\', _) if quote == b'"' => {
                    let character = self.escape()?;
                    pieces.replace(here, self.at.position, character.encode_utf8(&mut [0; 4]));
                }
                (0xef, _) if quote == b'"' && self.rest().starts_with(BYTE_ORDER_MARK) => {
                    self.at.position += BYTE_ORDER_MARK.len();
                    self.respell(Slip::ByteOrderMark, here..self.at.position, "\\uFEFF")?;
                }
                (b'!'..=b'~', _) => self.at.position += 1,
                _ if self.ends_word(here) => {
                    self.gap(0, &mut breaks)?;
                    if !breaks.is_empty() {
                        pieces.replace(here, self.at.position, folded(&breaks));
                    }
                }
                _ => self.at.position = self.text.ceil_char_boundary(here + 1),
            }
        }
    }

    fn escape(&mut self) -> Result<char, Error> {
        let start = self.at.position;
        let character = match self.byte_at(start + 1) {
            b'x' => return self.code_point(2),
            b'u' => return self.code_point(4),
            b'U' => return self.code_point(8),
            b'/' => self.respell(Slip::EscapedSlash, start..start + 2, "/").map(|()| '/')?,
            itself @ (b'"' | b'\'' | b'\\' | b' ' | b'\t') => char::from(itself),
            b'0' => '\0',
            b'a' => '\u{7}',
            b'b' => '\u{8}',
            b'e' => '\u{1b}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'v' => '\u{b}',
            b'N' => '\u{85}',
            b'_' => '\u{a0}',
            b'L' => '\u{2028}',
            b'P' => '\u{2029}',
            _ => return Err(invalid(start, "there is no such escape; double the backslash, or use single quotes")),
        };
        self.at.position += 2;
        Ok(character)
    }

    /// Steps over an escape with so many hexadecimal digits.
    fn code_point(&mut self, digits: usize) -> Result<char, Error> {
        let number = |at: usize| {
            let digits = self.text.get(at + 2..at + 2 + digits).filter(|digits| !digits.starts_with('+'))?;
            u32::from_str_radix(digits, 16).ok()
        };
        let (start, end) = (self.at.position, self.at.position + 2 + digits);
        let code =
            number(start).ok_or_else(|| invalid(start, &format!("this escape needs {digits} hexadecimal digits")))?;
        if let Some(character) = char::from_u32(code) {
            self.at.position = end;
            return Ok(character);
        }
        let second = number(end).filter(|_| digits == 4 && self.text[end..].starts_with("\\u"));
        let pair = second.and_then(|second| char::decode_utf16([code as u16, second as u16]).next()?.ok());
        let character = pair.ok_or_else(|| invalid(start, "this escape names no Unicode character"))?;
        self.at.position = end + 6;
        self.respell(Slip::SurrogatePair, start..end + 6, format!("\\U{:08X}", u32::from(character)))?;
        Ok(character)
    }
}
