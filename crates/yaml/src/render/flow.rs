//! Flow collections, JSON among them. Whatever is new in one is written as JSON, but for a word in a list of words.

use std::ops::Range;

use serde_json::Value;

use super::{Collection, Id, Item, Kind, Manner, Renderer, Slot, Style};
use crate::emit::Margin;
use crate::lines::{line_start, skip_trivia};

impl<'a> Renderer<'a, '_> {
    /// The indentation of an entry that opens its line.
    fn indentation(&self, id: Id) -> Option<&'a str> {
        let gap = &self.tree.text[self.tree.nodes[id].after as usize..self.tree.nodes[id].mark as usize];
        gap.rsplit_once('\n').map(|(_, indent)| indent).filter(|indent| indent.trim().is_empty())
    }

    /// Writes a collection in flow style. `margin` is that of its own entry, if the parent has an entry a line.
    pub(super) fn flow(&mut self, open: &Collection<'a>, shift: isize, margin: Option<Margin>) {
        let tree = self.tree;
        let source = open.source.filter(|&id| tree.nodes[id].style == Style::Flow && tree.nodes[id].children > 0);
        let (indent, step) = match (source, margin) {
            (None, _) => (margin.map(|margin| [margin.indent, margin.step].concat()), margin.map_or("", |m| m.step)),
            (Some(id), Some(margin)) if shift != 0 => {
                (self.indentation(id + 1).map(|_| [margin.indent, margin.step].concat()), margin.step)
            }
            (Some(id), _) => {
                let own = self.indentation(id + 1);
                let step = margin.map(|margin| margin.step).or(own.filter(|_| !tree.in_block(id))).unwrap_or("  ");
                (own.map(|own| own.to_owned() + &" ".repeat(shift.max(0) as usize)), step)
            }
        };
        let inner = indent.as_deref().map(|indent| Margin { indent, step });
        self.out.push(if open.is_map { "{" } else { "[" });
        let (mut is_first, mut stranded) = (true, Vec::new());
        for slot in &open.slots {
            stranded.extend_from_slice(&slot.stranded);
            if slot.is_live() {
                self.flow_comments(&std::mem::take(&mut stranded));
                self.flow_entry(slot, open.is_map, (source, shift), is_first, inner);
                is_first = false;
            }
        }
        self.flow_comments(&[stranded, open.stranded.clone()].concat());
        match source.and_then(|id| Some((id, tree.children(id).last()?))) {
            Some((id, last)) => {
                let gap = tree.nodes[last].end as usize..tree.nodes[id].end as usize - 1;
                if !is_first || tree.text[gap.clone()].contains('#') {
                    self.gap(gap, shift, is_first.then_some(false));
                }
            }
            None if !is_first => self.out.separator(true, margin.map(|margin| margin.indent)),
            None => {}
        }
        self.out.after_value(if open.is_map { "}" } else { "]" });
    }

    /// Whether a new member of a list is a simple word among others that have no quotes.
    fn joins_bare_words(&self, list: Option<Id>, word: &str) -> bool {
        let first = list.map(|list| &self.tree.nodes[list + 1]);
        first.is_some_and(|first| first.style == Style::Plain && matches!(first.kind, Kind::Text(_)))
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }

    fn flow_comments(&mut self, comments: &[Range<usize>]) {
        for comment in comments {
            // The next line must lie deeper than the block entry that holds all this.
            let start = line_start(&self.out.text, self.out.text.len());
            let line = &self.out.text[start..];
            let depth = line.len() - line.trim_start_matches([' ', '-']).len();
            let is_deep_enough = self.line_after_comment == Some(start);
            self.out.text.extend([" ", &self.tree.text[comment.clone()]]);
            self.out.end_line();
            self.line_after_comment = Some(self.out.text.len());
            self.out.spaces(depth + usize::from(!is_deep_enough));
        }
    }

    /// Copies the text between two entries, with or without a comma if that is given.
    fn gap(&mut self, gap: Range<usize>, shift: isize, comma: Option<bool>) {
        let token = skip_trivia(self.tree.text, gap.start);
        self.out.before_trivia(&self.tree.text[gap.clone()]);
        match (token < gap.end, comma) {
            (true, Some(false)) => {
                self.copy(gap.start..token, shift);
                let rest = &self.tree.text[token + 1..gap.end];
                self.out.copy(if rest == " " { "" } else { rest }, shift);
            }
            (false, Some(true)) => {
                self.out.after_value(if gap.is_empty() && self.out.habits.spaced { ", " } else { "," });
                self.copy(gap, shift);
            }
            (true, _) if token == gap.start => {
                self.out.after_value(",");
                self.copy(token + 1..gap.end, shift);
            }
            _ => self.copy(gap, shift),
        }
    }

    fn flow_entry(
        &mut self,
        slot: &Slot<'a>,
        in_map: bool,
        (parent, mut shift): (Option<Id>, isize),
        is_first: bool,
        margin: Option<Margin>,
    ) {
        let tree = self.tree;
        let is_native = |&home: &Id| Some(tree.nodes[home].parent as usize) == parent;
        let home = slot.home.filter(|&home| !tree.in_block(home));
        if let Some(home) = home.filter(is_native) {
            self.gap(tree.lead(home), shift, Some(!is_first));
        } else {
            self.out.separator(is_first, margin.map(|margin| margin.indent));
            match home {
                Some(home) => self.flow_comments(self.source.comments_in(tree.lead(home))),
                None => self.flow_comments(&slot.own_comments(self.source)),
            }
            let indents = margin.zip(home.and_then(|home| self.indentation(home)));
            shift = indents.map_or(0, |(new, old)| new.indent.len() as isize - old.len() as isize);
        }
        let kept_head = home.is_some_and(|home| self.keeps_head(slot, home, in_map));
        match home {
            Some(home) if kept_head => self.copy_head(home, shift),
            _ => self.flow_comments(self.comments_in_head(home)),
        }
        let gap = home.map_or("", |id| &tree.text[tree.nodes[id].head_end as usize..tree.nodes[id].start as usize]);
        let is_copied = |id: Id| {
            let node = &tree.nodes[id];
            // Tabs cannot be shifted by columns, and an empty value or a bare pair means something else elsewhere.
            let is_movable = shift == 0 || margin.is_none_or(|margin| !margin.indent.contains('\t'));
            let keeps_meaning = node.style != Style::Pair || (kept_head && self.is_self_contained(id));
            let minds_what_follows = tree.text[node.start as usize..node.end as usize].ends_with([':', '-']);
            let is_movable = is_movable && !(minds_what_follows && self.manner == Manner::Cautious);
            (node.end > node.start || kept_head) && is_movable && keeps_meaning && !self.is_stale_alias(id)
        };
        let copied = match (&slot.item, home) {
            (Item::Source, Some(id)) if is_copied(id) => Some((id, None)),
            (Item::Open(open), Some(id)) if open.source.is_some() && tree.nodes[id].children > 0 => {
                Some((id, Some(open)))
            }
            _ => None,
        };
        if in_map && !kept_head {
            if slot.is_merge {
                self.out.push("<<: ")
            } else {
                self.out.json_key(&slot.key)
            }
            if copied.is_some() && !gap.is_empty() && self.out.habits.spaced {
                self.out.text.pop();
            }
        }
        if let Some((id, edited)) = copied {
            return self.inline(id, edited.map(|open| &**open), shift, margin);
        }
        if in_map && kept_head && (self.out.habits.spaced || !gap.is_empty() || !self.out.text.ends_with("\":")) {
            self.out.push(" ");
        }
        if let (Some(node), false) = (home.map(|id| &tree.nodes[id]), matches!(slot.item, Item::Fresh(_)))
            && slot.item.as_open().is_none_or(|open| open.source.is_some())
        {
            self.flow_comments(self.source.comments_in(node.head_end as usize..node.end as usize));
        }
        match (&slot.item, slot.home) {
            (Item::Fresh(value @ Value::String(word)), None) if !in_map && self.joins_bare_words(parent, word) => {
                self.out.leaf(value, None)
            }
            (Item::Fresh(value), _) => self.out.json(value, margin),
            (Item::Open(open), _) => self.flow(open, 0, margin),
            (_, Some(id)) => self.out.json(&tree.value(id), margin),
            (_, None) => {}
        }
    }
}
