//! The entries of mappings and lists. `depth` is that of the entries, and each function returns how many levels they take.

use std::mem;

use super::{Error, Head, Id, Kind, Node, Reader, Style};

impl<'a> Reader<'a> {
    /// An entry that starts at the next token. The token before it, other than a comma, ends at `after`.
    fn new_entry(&self, parent: Id, after: usize) -> Node<'a> {
        let mark = self.scanner.at.position as u32;
        Node { parent: parent as u32, after: after as u32, mark, key_end: mark, head_end: mark, ..Node::default() }
    }

    pub(super) fn block_entries(&mut self, id: Id, is_map: bool, depth: usize) -> Result<usize, Error> {
        let column = self.scanner.column();
        let outer = mem::replace(&mut self.scanner.margin, column + 1);
        // A list may stand in the column of its key, and then the next key ends it.
        let shares_column = outer == column + 1;
        let mut height = 0;
        while !self.scanner.is_at_document_end() && self.scanner.column() >= column {
            let opens_entry = self.scanner.column() == column && self.scanner.at.may_open_block;
            let mut entry = self.new_entry(id, self.scanner.at.token_end);
            let head = if opens_entry && is_map {
                self.block_member(&mut entry)?
            } else if opens_entry && self.scanner.take_block_indicator(b'-') {
                entry.head_end += 1;
                self.scanner.block_head(false)?
            } else if shares_column {
                break;
            } else {
                return Err(self.scanner.unexpected(if is_map { "a key in line with the others" } else { "a `-`" }));
            };
            height = height.max(self.entry(head, entry, depth)?);
            self.scanner.skip()?;
        }
        self.scanner.margin = outer;
        Ok(height)
    }

    /// Reads a key and its colon, and returns the head of its value.
    fn block_member(&mut self, entry: &mut Node<'a>) -> Result<Head<'a>, Error> {
        let column = self.scanner.column();
        let has_value = if self.scanner.take_block_indicator(b'?') {
            let key = self.scanner.block_head(true)?;
            self.key(key, entry)?;
            self.scanner.skip()?;
            self.scanner.column() == column && self.scanner.take_block_indicator(b':')
        } else {
            let key = self.scanner.block_key()?;
            self.key(key, entry)?;
            self.scanner.take(b':')
        };
        entry.head_end = self.scanner.at.token_end as u32;
        if has_value { self.scanner.block_head(true) } else { Ok(self.scanner.empty_head()) }
    }

    pub(super) fn flow_entries(&mut self, id: Id, is_map: bool, depth: usize) -> Result<usize, Error> {
        let (opener, closer) = if is_map { (b'{', b'}') } else { (b'[', b']') };
        let was_in_flow = mem::replace(&mut self.scanner.in_flow, true);
        self.scanner.take(opener);
        let mut height = 0;
        loop {
            let after = self.scanner.at.token_end;
            self.scanner.skip()?;
            let is_separated = height == 0 || self.scanner.take(b',');
            self.scanner.skip()?;
            if self.scanner.take(closer) {
                self.scanner.in_flow = was_in_flow;
                return Ok(height);
            }
            if !is_separated {
                return Err(self.scanner.unexpected(if is_map { "`,` or `}`" } else { "`,` or `]`" }));
            }
            let (entry, start) = (self.new_entry(id, after), self.scanner.at);
            let is_explicit = self.scanner.take(b'?');
            let head = self.scanner.flow_key_head(is_explicit)?;
            let is_key = is_explicit || self.scanner.ends_key(start)?;
            height = height.max(match (is_map, is_key) {
                (true, _) => self.flow_member(head, is_key, entry, depth)?,
                (false, true) => self.pair(head, entry, depth)?,
                (false, false) => self.entry(head, entry, depth)?,
            });
        }
    }

    fn flow_member(
        &mut self,
        key: Head<'a>,
        may_have_value: bool,
        mut entry: Node<'a>,
        depth: usize,
    ) -> Result<usize, Error> {
        self.key(key, &mut entry)?;
        self.scanner.skip()?;
        let has_value = may_have_value && self.scanner.take(b':');
        entry.head_end = self.scanner.at.token_end as u32;
        let head = if has_value { self.scanner.flow_value_head()? } else { self.scanner.empty_head() };
        self.entry(head, entry, depth)
    }

    /// Reads a mapping without braces, as in `[a: b]`.
    fn pair(&mut self, key: Head<'a>, entry: Node<'a>, depth: usize) -> Result<usize, Error> {
        let mark = entry.mark;
        self.anchors.count_step(mark as usize)?;
        let id = self.tree.push(Node { kind: Kind::Map, style: Style::Pair, start: mark, ..entry }, depth)?;
        let member = Node { parent: id as u32, after: mark, mark, ..Node::default() };
        let height = self.flow_member(key, true, member, depth + 1)?;
        self.close(id);
        Ok(height + 1)
    }
}
