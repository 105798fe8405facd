//! The leaves that the fast reader takes. `column` is always that of the key or dash that holds the leaf.

use std::borrow::Cow;

use super::{Kind, Reader, Style, line_content_end, scalar, spaces_at};

/// Joins the lines of a folded scalar: one break is a space, and further ones stay.
fn fold(text: &mut String, blank_lines: usize) {
    if blank_lines == 0 { text.push(' ') } else { text.extend(std::iter::repeat_n('\n', blank_lines)) }
}

impl<'a> Reader<'a> {
    /// The value, style and end of the leaf at `start`.
    pub(super) fn leaf(&mut self, start: usize, column: usize) -> Option<(Kind<'a>, Style, usize)> {
        match (self.byte(start), self.byte(start + 1)) {
            (b'{', b'}') => Some((Kind::Map, Style::Flow, start + 2)),
            (b'"' | b'\'', _) => self.quoted(start, true).map(|(text, end)| (Kind::Text(text), Style::Quoted, end)),
            (b'|' | b'>', _) => {
                let (text, end) = self.block_scalar(start, column)?;
                Some((Kind::Text(text), Style::BlockScalar { keep: false }, end))
            }
            _ => {
                let (text, end) = self.plain(start, column)?;
                let kind = if scalar::is_plainly_text(&text) {
                    Kind::Text(text)
                } else {
                    scalar::resolve(text).value().ok()?
                };
                Some((kind, Style::Plain, end))
            }
        }
    }

    /// A member of a flow list: a quoted scalar on one line, or a simple word.
    pub(super) fn member(&self, start: usize) -> Option<(Kind<'a>, Style, usize)> {
        if matches!(self.byte(start), b'"' | b'\'') {
            return self.quoted(start, false).map(|(text, end)| (Kind::Text(text), Style::Quoted, end));
        }
        let length = self
            .text
            .get(start..)?
            .bytes()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"._-/".contains(byte))
            .count();
        let word =
            Some(&self.text[start..start + length]).filter(|word| !word.is_empty() && self.starts_plain(start))?;
        Some((scalar::resolve(word.into()).value().ok()?, Style::Plain, start + length))
    }

    #[inline]
    pub(super) fn starts_plain(&self, start: usize) -> bool {
        match self.byte(start) {
            b'-' | b'.' => self.byte(start + 1).is_ascii_alphanumeric(),
            first => first.is_ascii_alphanumeric() || !b"?:,[]{}#&*!|>'\"%@`<\t\n ".contains(&first),
        }
    }

    /// The end of a plain scalar's text on one line: before `: `, ` #` or the line break.
    pub(super) fn plain_line(&self, start: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut end = start;
        loop {
            end = memchr::memchr3(b'\n', b':', b'#', &bytes[end..]).map_or(bytes.len(), |found| end + found);
            match self.byte(end) {
                b':' if !matches!(self.byte(end + 1), b' ' | b'\n') => end += 1,
                b'#' if end == start || bytes[end - 1] != b' ' => end += 1,
                _ => break,
            }
        }
        while end > start && bytes[end - 1] == b' ' {
            end -= 1;
        }
        (!(self.has_tabs && bytes[start..end].contains(&b'\t'))).then_some(end)
    }

    /// From a line break: how many blank lines follow, and the position and column of the text after them.
    fn next_text(&self, mut line_break: usize) -> Option<(usize, usize, usize)> {
        let mut blank_lines = 0;
        while line_break < self.text.len() {
            let column = spaces_at(self.text, line_break + 1);
            line_break += 1 + column;
            if self.byte(line_break) != b'\n' {
                return Some((blank_lines, line_break, column));
            }
            blank_lines += 1;
        }
        None
    }

    fn plain(&mut self, start: usize, column: usize) -> Option<(Cow<'a, str>, usize)> {
        // Such as `--flag` and `::1`. A value is never in the first column, where some of these are markers.
        let starts_with_sign = || b"-.:".contains(&self.byte(start)) && self.byte(start + 1).is_ascii_graphic();
        let mut end = self.plain_line(start).filter(|_| self.starts_plain(start) || starts_with_sign())?;
        let first_line = &self.text[start..end];
        self.joined.clear();
        loop {
            let line_break = end + spaces_at(self.text, end);
            let next = (self.byte(line_break) == b'\n').then(|| self.next_text(line_break)).flatten();
            let Some((blank_lines, from, _)) = next.filter(|&(_, from, at)| at > column && self.byte(from) != b'#')
            else {
                let text =
                    if self.joined.is_empty() { first_line.into() } else { [first_line, &self.joined].concat().into() };
                return Some((text, end));
            };
            end = self.plain_line(from).filter(|&end| end > from)?;
            fold(&mut self.joined, blank_lines);
            self.joined.push_str(&self.text[from..end]);
        }
    }

    pub(super) fn quoted(&self, start: usize, may_wrap: bool) -> Option<(Cow<'a, str>, usize)> {
        let quote = self.byte(start);
        let escape = if quote == b'"' { b'\\' } else { quote };
        let mut text = String::new();
        let mut from = start + 1;
        loop {
            let stop = from + memchr::memchr3(quote, escape, b'\n', &self.text.as_bytes()[from..])?;
            let run = &self.text[from..stop];
            let (found, next) = (self.byte(stop), self.byte(stop + 1));
            if found == quote && (quote, next) != (b'\'', b'\'') {
                return Some((if from == start + 1 { run.into() } else { (text + run).into() }, stop + 1));
            }
            text.push_str(if found == b'\n' { run.trim_end_matches([' ', '\t']) } else { run });
            if found == b'\n' || next == b'\n' {
                let (blank_lines, resume, at) = self.next_text(if found == b'\n' { stop } else { stop + 1 })?;
                if !may_wrap || at == 0 || self.byte(resume) == b'\t' || (found != b'\n' && blank_lines > 0) {
                    return None;
                }
                if found == b'\n' {
                    fold(&mut text, blank_lines);
                }
                from = resume;
                continue;
            }
            from = stop + 2;
            text.push(match (found, next) {
                (b'\'', _) | (_, b'"' | b'\\' | b' ') => char::from(next),
                (_, b'n') => '\n',
                (_, b't') => '\t',
                (_, b'u') => {
                    from += 4;
                    let digits = self.text.get(stop + 2..from).filter(|digits| !digits.starts_with('+'))?;
                    char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
                }
                _ => return None,
            });
        }
    }

    fn block_scalar(&mut self, start: usize, column: usize) -> Option<(Cow<'a, str>, usize)> {
        let mut end = line_content_end(self.text, start);
        let (explicit, strip) = match self.text.as_bytes()[start + 1..end] {
            [] => (None, false),
            [b'-'] => (None, true),
            [digit @ b'1'..=b'9'] => (Some(digit - b'0'), false),
            [digit @ b'1'..=b'9', b'-'] => (Some(digit - b'0'), true),
            _ => return None,
        };
        let folds = self.byte(start) == b'>';
        let (_, _, first_column) = self.next_text(end)?;
        let indent = explicit.map_or(first_column, |digit| column + usize::from(digit));
        if indent <= column || first_column < indent {
            return None;
        }
        let mut text = std::mem::take(&mut self.joined);
        text.clear();
        let (mut line, mut blank_lines, mut is_deeper) = (end + 1, 0, false);
        while line < self.text.len() {
            let spaces = spaces_at(self.text, line);
            let first = self.byte(line + spaces);
            if first == b'\n' && spaces <= indent {
                (line, blank_lines) = (line + spaces + 1, blank_lines + 1);
                continue;
            }
            if first == b'\n' || (first == b'\t' && (spaces < indent || folds || text.is_empty())) {
                return None;
            }
            if spaces < indent {
                break;
            }
            // The breaks around a deeper line are not folded.
            let follows_deeper = std::mem::replace(&mut is_deeper, spaces > indent);
            match (text.is_empty(), folds && !is_deeper && !follows_deeper) {
                (true, _) => text.extend(std::iter::repeat_n('\n', blank_lines)),
                (false, true) => fold(&mut text, blank_lines),
                (false, false) => text.extend(std::iter::repeat_n('\n', blank_lines + 1)),
            }
            end = line_content_end(self.text, line + spaces);
            text.push_str(&self.text[line + indent..end]);
            (line, blank_lines) = (end + 1, 0);
        }
        if !strip {
            text.push('\n');
        }
        self.joined = text;
        Some((self.joined.clone().into(), end))
    }
}
