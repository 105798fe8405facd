//! Where things stand in the text: lines, columns, comments, and the document's habits of indentation.

use std::ops::Range;

use super::lines::{line_content_end, line_end, line_start};
use super::tree::Style;
use super::{Id, Kind, ROOT, Syntax, Tree};

/// How a document is laid out, so that new lines look like the old ones.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub line_break: &'static str,
    pub map_indent: usize,
    pub list_indent: usize,
    /// Whether a space follows a comma or colon on one line of flow style.
    pub spaced: bool,
    pub syntax: Syntax,
}

impl Default for Habits {
    fn default() -> Habits {
        Habits { line_break: "\n", map_indent: 2, list_indent: 0, spaced: true, syntax: Syntax::Yaml }
    }
}

impl Tree<'_> {
    pub(super) fn column(&self, id: Id) -> usize {
        let mark = self.nodes[id].mark as usize;
        mark - line_start(self.text, mark)
    }

    pub(super) fn in_block(&self, id: Id) -> bool {
        id != ROOT && self.nodes[self.nodes[id].parent as usize].style == Style::Block
    }

    /// The text before an entry that travels with it: in block style, the comment lines and blank lines above it.
    pub(super) fn lead(&self, id: Id) -> Range<usize> {
        let (after, mark) = (self.nodes[id].after as usize, self.nodes[id].mark as usize);
        if !self.in_block(id) {
            return after..mark;
        }
        let line = line_start(self.text, mark);
        if line > after { line_end(self.text, after)..line } else { mark..mark }
    }

    /// The rest of the line after a value that is not written in block style.
    pub(super) fn trailer(&self, id: Id) -> Range<usize> {
        let end = self.nodes[id].end as usize;
        let has_one = self.in_block(id) && self.nodes[id].style != Style::Block;
        end..if has_one { line_content_end(self.text, end) } else { end }
    }

    /// An entry with everything that travels with it.
    pub(super) fn extent(&self, id: Id) -> Range<usize> {
        let end = self.nodes[id].end as usize;
        self.lead(id).start..if self.in_block(id) { line_content_end(self.text, end) } else { end }
    }

    /// The span of every comment, in text order.
    pub(super) fn comments(&self) -> Vec<Range<usize>> {
        let opaque = self.nodes.iter().flat_map(|node| {
            let value = match node.style {
                Style::Plain | Style::Quoted => node.start as usize,
                Style::BlockScalar { .. } => line_content_end(self.text, node.start as usize),
                _ => node.head_end as usize,
            };
            let is_leaf = !matches!(node.kind, Kind::Map | Kind::List);
            [node.mark as usize..node.key_end as usize, value..if is_leaf { node.end as usize } else { value }]
        });
        let (mut comments, mut from) = (Vec::new(), 0);
        for span in opaque.chain(std::iter::once(self.text.len()..self.text.len())) {
            while let Some(found) = self.text.get(from..span.start).and_then(|gap| gap.find('#')) {
                let start = from + found;
                from = line_content_end(self.text, start);
                comments.push(start..from);
            }
            from = from.max(span.end);
        }
        comments
    }

    pub(super) fn habits(&self) -> Habits {
        let indent_of = |kind: Kind<'static>| {
            let nested = |&id: &Id| {
                let node = &self.nodes[id];
                node.style == Style::Block && node.kind == kind && self.nodes[node.parent as usize].kind == Kind::Map
            };
            (1..self.nodes.len()).find(nested).map(|id| self.column(id + 1).saturating_sub(self.column(id)))
        };
        let map_indent = indent_of(Kind::Map).unwrap_or(2).max(1);
        let first_line = self.text.split_once('\n').map_or("", |(line, _)| line);
        Habits {
            line_break: if first_line.ends_with('\r') { "\r\n" } else { "\n" },
            syntax: self.syntax,
            map_indent,
            list_indent: indent_of(Kind::List).unwrap_or(0),
            spaced: self.in_block(1.min(self.nodes.len() - 1))
                || self.nodes.get(1).is_none_or(|first| first.start > first.head_end),
        }
    }
}
