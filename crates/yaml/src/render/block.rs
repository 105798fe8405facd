//! Entries of block collections. Each is written from its column to the end of its last line.

use std::ops::Range;

use serde_json::Value;

use super::{Collection, Id, Item, Manner, OpenScalar, Renderer, Slot, Style};
use crate::emit::has_entries;
use crate::lines::{BREAKS, line_content_end, line_end, lines, spaces_at};

impl<'a> Renderer<'a, '_> {
    pub(super) fn block(&mut self, open: &Collection<'a>, column: usize) {
        for slot in &open.slots {
            self.comment_lines(&slot.stranded, column);
            if slot.is_live() {
                self.entry(slot, open.is_map, column);
            }
        }
        self.comment_lines(&open.stranded, column);
    }

    fn comment_lines(&mut self, comments: &[Range<usize>], column: usize) {
        for comment in comments {
            self.out.comment_line(&self.tree.text[comment.clone()], column);
            // A comment ends a block scalar only for lines that are no deeper than itself.
            self.open_scalar = self.open_scalar.map(|scalar| OpenScalar { next_line: 0, ..scalar });
        }
    }

    /// Copies comment lines and blank lines, and keeps them out of a block scalar that is new above them.
    pub(super) fn loose_lines(&mut self, span: Range<usize>, shift: isize, column: usize) {
        let above = self.open_scalar.filter(|scalar| (scalar.next_line, scalar.shift) != (span.start, shift));
        for line in lines(&self.tree.text[span]) {
            let content = line.trim_start_matches([' ', '\t']);
            let indent = spaces_at(line, 0).saturating_add_signed(shift);
            let is_copied = shift == 0 && (self.manner == Manner::Faithful || !line.contains('\t'));
            match (content.starts_with('#'), above) {
                (_, None) if is_copied && self.out.at_line_start() => self.out.push(line),
                (true, None) => self.out.comment_line(content, indent),
                (true, Some(_)) => self.out.comment_line(content, indent.min(column)),
                (false, Some(OpenScalar { keep: true, .. })) => {}
                (false, _) if self.out.at_line_start() => self.out.push(content),
                (false, _) => {}
            }
        }
    }

    fn entry(&mut self, slot: &Slot<'a>, in_map: bool, column: usize) {
        let tree = self.tree;
        let home = slot.home.filter(|&home| tree.in_block(home));
        let shift = home.map_or(0, |home| column as isize - tree.column(home) as isize);
        match home {
            Some(home) => self.loose_lines(tree.lead(home), shift, column),
            None => self.comment_lines(&slot.own_comments(self.source), column),
        }
        let kept_head = home.is_some_and(|home| self.keeps_head(slot, home, in_map));
        self.comment_lines(self.comments_in_head(home.filter(|_| !kept_head)), column);
        self.open_scalar = None;
        self.out.indent(column);
        match home {
            Some(home) if kept_head => self.copy_head(home, shift),
            _ if slot.is_merge => self.out.push("<<:"),
            _ => self.out.head(in_map.then_some(&slot.key), column),
        }
        let place = Place { home, column, shift, in_map, kept_head };
        match (&slot.item, home) {
            (Item::Source, Some(id)) if !self.is_stale_alias(id) => self.untouched(id, place),
            (Item::Source, _) => {
                self.fresh(&slot.home.map_or(Value::Null, |id| tree.value(id)), place);
                self.between_head_and_value(place);
            }
            (Item::Fresh(value), _) => self.fresh(value, place),
            (Item::Open(open), Some(id)) if open.source.is_some() => self.edited(id, open, place),
            (Item::Open(open), _) => self.as_new_block(open, place),
            (Item::Gone, _) => {}
        }
    }

    fn untouched(&mut self, id: Id, place: Place) {
        let node = &self.tree.nodes[id];
        if node.style != Style::Block {
            self.inline(id, None, place.shift, None);
        } else if place.kept_head && self.is_self_contained(id) {
            self.copy(node.head_end as usize..node.end as usize, place.shift);
        } else {
            return self.nested(id, &Collection::from_source(self.tree, id), place, true);
        }
        self.finish_line(node.end as usize);
        if let Style::BlockScalar { keep } = self.tree.nodes[node.next as usize - 1].style {
            let next_line = line_end(self.tree.text, node.end as usize);
            self.open_scalar = Some(OpenScalar { keep, next_line, shift: place.shift });
        }
    }

    fn edited(&mut self, id: Id, open: &Collection<'a>, place: Place) {
        let node = &self.tree.nodes[id];
        match node.style {
            Style::Block if !open.is_empty() => self.nested(id, open, place, false),
            // The larger part keeps its style: a schema that moves into `{name: v1}` does not become one line.
            Style::Flow if node.children > 0 && open.has_gained_a_block(self.tree) => {
                let last = self.tree.children(id).last().map_or(node.end, |last| self.tree.nodes[last].end);
                let first = self.tree.lead(id + 1).start;
                self.as_new_block(open, place);
                for around in [node.head_end as usize..first, last as usize..node.end as usize] {
                    self.comment_lines(self.source.comments_in(around), place.column);
                }
            }
            Style::Flow if node.children > 0 => {
                self.inline(id, Some(open), place.shift, None);
                self.finish_line(node.end as usize);
            }
            _ => {
                let inner = if node.children > 0 { self.tree.lead(id + 1).start } else { node.end as usize };
                self.as_new_block(open, place);
                self.comment_lines(self.source.comments_in(node.head_end as usize..inner), place.column);
            }
        }
    }

    /// Writes a block collection of the source under its head.
    fn nested(&mut self, id: Id, open: &Collection<'a>, place: Place, is_unchanged: bool) {
        let tree = self.tree;
        let (head_end, first) = (tree.nodes[id].head_end as usize, &tree.nodes[id + 1]);
        let shares_line = !tree.text[head_end..first.mark as usize].contains(BREAKS);
        let rest_of_head = head_end..line_content_end(tree.text, first.after as usize);
        let is_bare = shares_line || tree.text[rest_of_head.clone()].trim().is_empty();
        let mut column = tree.column(id + 1).saturating_add_signed(place.shift);
        if !shares_line && (place.kept_head || !is_bare) {
            self.copy_properties(id, rest_of_head.clone(), place.shift, is_unchanged);
            self.finish_line(rest_of_head.end);
        }
        if !place.kept_head {
            column = self.out.nest(place.column, place.in_map, open.is_map);
        }
        self.block(open, column);
    }

    /// Writes a collection that has no block style of its own to keep.
    fn as_new_block(&mut self, open: &Collection<'a>, place: Place) {
        if open.is_empty() {
            self.out.push(if open.is_map { " {}" } else { " []" });
            self.trailer(place, true);
            return self.block(open, place.column);
        }
        self.trailer(place, false);
        let column = self.out.nest(place.column, place.in_map, open.is_map);
        self.block(open, column);
    }

    fn fresh(&mut self, value: &Value, place: Place) {
        if has_entries(value) {
            self.trailer(place, false);
            let column = self.out.nest(place.column, place.in_map, value.is_object());
            return self.out.block(value, column);
        }
        let gap = place.home.map(|id| &self.tree.nodes[id]).filter(|node| node.style != Style::Block);
        let gap = gap.map_or("", |node| &self.tree.text[node.head_end as usize..node.start as usize]);
        self.out.blanks(if !gap.is_empty() && gap.trim_matches([' ', '\t']).is_empty() { gap } else { " " });
        self.out.leaf(value, self.quote_at(place.home));
        self.trailer(place, true);
    }

    /// Writes the comment that stood beside the old value. Without one, the line ends only if `ends_line`.
    fn trailer(&mut self, place: Place, ends_line: bool) {
        let home = place.home.filter(|&id| self.tree.nodes[id].style != Style::Block);
        match home.map(|id| self.tree.trailer(id)) {
            Some(trailer) if ends_line || self.tree.text[trailer.clone()].contains('#') => {
                self.finish_line(trailer.start)
            }
            _ if ends_line => self.out.end_line(),
            _ => {}
        }
    }

    /// Keeps the comments that stood before an alias that was written out.
    fn between_head_and_value(&mut self, place: Place) {
        if let Some(node) = place.home.map(|id| &self.tree.nodes[id]) {
            self.comment_lines(self.source.comments_in(node.head_end as usize..node.start as usize), place.column);
        }
    }
}

/// Where an entry is being written.
#[derive(Clone, Copy)]
struct Place {
    /// The block entry that it came from.
    home: Option<Id>,
    column: usize,
    /// How far it has moved sideways.
    shift: isize,
    in_map: bool,
    kept_head: bool,
}
