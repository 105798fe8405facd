//! A fast reader for the plain block YAML that generators write.
//!
//! It builds the very tree that the general reader would, or returns `None` and leaves the document to it. It never
//! reports an error of its own.

use std::borrow::Cow;
use std::ops::Range;

use super::lines::{spaces_at, unusual_characters};
use super::tree::{Node, Style};
use super::{Id, Kind, Syntax, Tree, scalar};

mod scalars;

struct Reader<'a> {
    text: &'a str,
    has_tabs: bool,
    tree: Tree<'a>,
    /// The end of the last token.
    cursor: usize,
    /// The next token that opens a line, once the line of the last token is finished.
    ahead: Token,
    /// Where the lines of a scalar are joined, so that its own string need not grow.
    joined: String,
}

#[derive(Clone, Copy)]
struct Token {
    position: usize,
    /// `None` at the end of the text.
    column: Option<usize>,
}

/// A key with the position of its colon, or no text with the position of a dash.
type Head<'a> = (Cow<'a, str>, usize);

/// The parser refuses a key whose colon is more than 1024 characters away.
const LONGEST_KEY: usize = 1000;

pub(super) fn read(text: &str) -> Option<Tree<'_>> {
    if unusual_characters(text).next().is_some() {
        return None;
    }
    let ahead = Token { position: 0, column: None };
    let mut reader = Reader {
        text,
        has_tabs: memchr::memchr(b'\t', text.as_bytes()).is_some(),
        tree: Tree::new(text, Syntax::Yaml),
        cursor: 0,
        ahead,
        joined: String::new(),
    };
    reader.seek_token(0);
    reader.cursor = reader.ahead.position;
    let root = reader.tree.push(Node::default(), 0).ok()?;
    reader.collection(root, reader.head(reader.cursor)?, 0)?;
    reader.ahead.column.is_none().then_some(reader.tree)
}

/// Only a line feed ends a line in a text that this reader takes.
fn line_content_end(text: &str, position: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[position..]).map_or(text.len(), |found| position + found)
}

impl<'a> Reader<'a> {
    /// The byte at a position; the end of the text reads as a line break.
    fn byte(&self, position: usize) -> u8 {
        self.text.as_bytes().get(position).copied().unwrap_or(b'\n')
    }

    fn is_dash(&self, position: usize) -> bool {
        self.byte(position) == b'-' && matches!(self.byte(position + 1), b' ' | b'\n')
    }

    /// Finds the first token from the start of a line on, past blank lines and comments.
    fn seek_token(&mut self, mut line: usize) {
        while line < self.text.len() {
            let column = spaces_at(self.text, line);
            if !matches!(self.byte(line + column), b'\n' | b'#') {
                self.ahead = Token { position: line + column, column: Some(column) };
                return;
            }
            line = line_content_end(self.text, line + column) + 1;
        }
        self.ahead = Token { position: self.text.len(), column: None };
    }

    /// Checks that at most a comment follows the last token, and looks ahead.
    fn finish_line(&mut self) -> Option<()> {
        let next = self.cursor + spaces_at(self.text, self.cursor);
        match self.byte(next) {
            b'\n' => self.seek_token(next + 1),
            b'#' if next > self.cursor => self.seek_token(line_content_end(self.text, next) + 1),
            _ => return None,
        }
        Some(())
    }

    /// The key that starts at a position.
    #[inline(always)]
    fn key(&self, start: usize) -> Option<Head<'a>> {
        let ends_key = |at: usize| self.byte(at) == b':' && matches!(self.byte(at + 1), b' ' | b'\n');
        let (key, colon) = if matches!(self.byte(start), b'"' | b'\'') {
            self.quoted(start, false)?
        } else {
            let colon = self.plain_line(start).filter(|&end| self.starts_plain(start) && ends_key(end))?;
            let word = &self.text[start..colon];
            (if scalar::is_plainly_text(word) { word.into() } else { scalar::resolve(word.into()).key().ok()? }, colon)
        };
        (ends_key(colon) && colon - start < LONGEST_KEY).then_some((key, colon))
    }

    /// The entry of a block collection that starts at a position.
    #[inline(always)]
    fn head(&self, start: usize) -> Option<Head<'a>> {
        if self.is_dash(start) { Some(("".into(), start)) } else { self.key(start) }
    }

    /// Reads the block collection whose first entry is the token ahead, and has this head.
    fn collection(&mut self, id: Id, first: Head<'a>, depth: usize) -> Option<()> {
        let (column, start, mut first) = (self.ahead.column?, self.ahead.position, Some(first));
        let is_list = self.is_dash(start);
        self.set(id, if is_list { Kind::List } else { Kind::Map }, Style::Block, start..start);
        while self.ahead.column == Some(column) && (!is_list || self.is_dash(self.ahead.position)) {
            let mark = self.ahead.position;
            let (key, indicator) = if is_list { ("".into(), mark) } else { first.take().or_else(|| self.key(mark))? };
            let entry = Node {
                key,
                parent: id as u32,
                after: self.cursor as u32,
                mark: mark as u32,
                key_end: indicator as u32,
                head_end: indicator as u32 + 1,
                ..Node::default()
            };
            let entry = self.tree.push(entry, depth + 1).ok()?;
            self.cursor = indicator + 1;
            self.value(entry, column, is_list, depth + 1)?;
        }
        self.tree.close(id, self.cursor);
        (self.ahead.column <= Some(column)).then_some(())
    }

    /// Gives an entry its value. A node is large, so it is filled in where it stands. A collection gets its end later.
    fn set(&mut self, id: Id, kind: Kind<'a>, style: Style, span: Range<usize>) {
        let node = &mut self.tree.nodes[id];
        (node.kind, node.style, node.start, node.end) = (kind, style, span.start as u32, span.end as u32);
    }

    /// Reads a list of scalars in brackets, on one line.
    fn flow_list(&mut self, id: Id, start: usize, depth: usize) -> Option<()> {
        self.cursor = start + 1;
        self.set(id, Kind::List, Style::Flow, start..start);
        let mut next = self.cursor + spaces_at(self.text, self.cursor);
        while self.byte(next) != b']' {
            let (after, start) = (self.cursor as u32, next as u32);
            let (kind, style, end) = self.member(next)?;
            let entry =
                Node { parent: id as u32, after, mark: start, key_end: start, head_end: start, ..Node::default() };
            self.tree.push(Node { kind, style, start, end: end as u32, ..entry }, depth + 1).ok()?;
            (self.cursor, next) = (end, end + spaces_at(self.text, end));
            match self.byte(next) {
                b',' => next += 1 + spaces_at(self.text, next + 1),
                b']' => {}
                _ => return None,
            }
        }
        self.cursor = next + 1;
        self.tree.close(id, self.cursor);
        Some(())
    }

    /// Reads the value of an entry whose key or dash stands at `column`.
    fn value(&mut self, id: Id, column: usize, in_list: bool, depth: usize) -> Option<()> {
        let mut start = self.cursor + spaces_at(self.text, self.cursor);
        if matches!(self.byte(start), b'\n' | b'#') {
            self.finish_line()?;
            start = self.ahead.position;
            let is_deeper = self.ahead.column > Some(column);
            if !is_deeper && (in_list || self.ahead.column != Some(column) || !self.is_dash(start)) {
                self.set(id, Kind::Null, Style::Plain, self.cursor..self.cursor);
                return Some(());
            }
            if let Some(first) = self.head(start) {
                return self.collection(id, first, depth);
            }
        } else if in_list && let Some(first) = self.head(start) {
            self.ahead = Token { position: start, column: Some(column + start - self.tree.nodes[id].mark as usize) };
            return self.collection(id, first, depth);
        }
        if self.byte(start) == b'[' {
            self.flow_list(id, start, depth)?;
        } else {
            let (kind, style, end) = self.leaf(start, column)?;
            self.set(id, kind, style, start..end);
            self.cursor = end;
        }
        self.finish_line()
    }
}
