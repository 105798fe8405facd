//! Finds what a node starts with.

use std::borrow::Cow;
use std::ops::Range;

use super::{Error, Place, Scanner, invalid};
use crate::tree::Style;

/// The most characters from the start of a key without `?` to its colon.
const LONGEST_KEY: usize = 1024;

pub enum Content<'a> {
    Scalar(Cow<'a, str>, Style),
    Alias(&'a str),
    /// The scanner stands at its opening bracket.
    Flow {
        is_map: bool,
    },
    /// The scanner stands at its first entry.
    Block {
        is_map: bool,
    },
}

/// A scalar or an alias, or the start of a collection.
pub struct Head<'a> {
    /// With its `&`.
    pub anchor: Option<Range<usize>>,
    pub tag: Option<String>,
    /// Where the content starts.
    pub start: usize,
    pub content: Content<'a>,
}

impl Head<'_> {
    fn has_properties(&self) -> bool {
        self.anchor.is_some() || self.tag.is_some()
    }
}

impl<'a> Scanner<'a> {
    pub fn empty_head(&self) -> Head<'a> {
        Head { anchor: None, tag: None, start: self.at.token_end, content: Content::Scalar("".into(), Style::Plain) }
    }

    /// The node after an indicator in block style. A list `under_key` need not be indented.
    pub fn block_head(&mut self, under_key: bool) -> Result<Head<'a>, Error> {
        let mut head = self.empty_head();
        loop {
            self.skip()?;
            let is_list = self.at.may_open_block && self.is_at_indicator(b'-');
            let may_hang = (is_list && under_key) || matches!(self.byte(), b'|' | b'>');
            if self.is_at_document_end() || self.column() + usize::from(may_hang) < self.margin {
                return Ok(head);
            }
            if is_list || (self.at.may_open_block && (self.is_at_indicator(b'?') || self.is_at_key())) {
                return Ok(Head { start: self.at.position, content: Content::Block { is_map: !is_list }, ..head });
            }
            if !self.property(&mut head)? {
                return self.content(head, false);
            }
        }
    }

    fn is_at_key(&mut self) -> bool {
        let (start, misspellings) = (self.at, self.misspellings.len());
        let is_key = self.properties().and_then(|head| self.content(head, false)).and_then(|_| self.ends_key(start));
        self.at = start;
        self.misspellings.truncate(misspellings);
        is_key == Ok(true)
    }

    /// A key without `?`. The scanner then stands at its colon.
    pub fn block_key(&mut self) -> Result<Head<'a>, Error> {
        let start = self.at;
        if self.is_at_indicator(b'-') {
            return Err(self.unexpected("a key, not a `-`"));
        }
        let head = self.properties().and_then(|head| self.content(head, false))?;
        match matches!(head.content, Content::Flow { .. }) || self.ends_key(start)? {
            true => Ok(head),
            false => Err(invalid(start.position, "expected a key, with a `:` and a space after it on this line")),
        }
    }

    /// Whether a colon follows that makes a key of the text from `start` on.
    pub fn ends_key(&mut self, start: Place) -> Result<bool, Error> {
        self.skip()?;
        let is_colon = if self.in_flow { self.byte() == b':' } else { self.is_at_indicator(b':') };
        let key = &self.text[start.position..self.at.position];
        Ok(is_colon && self.at.line_start == start.line_start && key.chars().nth(LONGEST_KEY).is_none())
    }

    /// The node that starts an entry in flow style, and may turn out to be a key.
    pub fn flow_key_head(&mut self, is_explicit: bool) -> Result<Head<'a>, Error> {
        let head = self.properties()?;
        // After a `?`, an anchor or a tag, a colon ends an empty key.
        let may_quote = !is_explicit && !head.has_properties();
        self.content(head, may_quote)
    }

    pub fn flow_value_head(&mut self) -> Result<Head<'a>, Error> {
        let head = self.properties()?;
        if matches!(self.byte(), b',' | b']' | b'}') { Ok(head) } else { self.content(head, true) }
    }

    fn properties(&mut self) -> Result<Head<'a>, Error> {
        let mut head = self.empty_head();
        self.skip()?;
        while self.property(&mut head)? {
            self.skip()?;
        }
        Ok(head)
    }

    /// With `may_quote`, a word in flow style that starts with `?` or `:` is text that lacks its quotes.
    fn content(&mut self, head: Head<'a>, may_quote: bool) -> Result<Head<'a>, Error> {
        let start = self.at.position;
        let is_word = !self.ends_word(start + 1);
        let content = match self.byte() {
            _ if self.is_at_document_end() => None,
            b'*' if !head.has_properties() => Some(Content::Alias(self.name()?)),
            opener @ (b'[' | b'{') => Some(Content::Flow { is_map: opener == b'{' }),
            b'|' | b'>' if !self.in_flow => Some(self.block_scalar()?),
            b'"' | b'\'' => Some(self.quoted()?),
            b'?' | b':' if self.in_flow && (!may_quote || b",[]{}".contains(&self.byte_at(start + 1))) => None,
            b'-' | b'?' | b':' if !is_word => None,
            first if b",]}&*!|>%@`".contains(&first) => None,
            _ => Some(self.plain()?),
        };
        match content {
            Some(content) => Ok(Head { start, content, ..head }),
            None if head.has_properties() => Ok(head),
            None => Err(self.unexpected("a value; quote it if it is text")),
        }
    }
}
