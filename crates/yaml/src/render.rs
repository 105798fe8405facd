//! Turns an edited tree back into text. What is untouched is copied, moved sideways if its place changed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::editor::{Collection, Item, Slot, Source};
use super::lines::{line_content_end, line_end, line_start};
use super::tree::Style;
use super::writer::Writer;
use super::{Id, Kind, ROOT, Tree};

mod block;
mod flow;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// Copies all that it can.
    Faithful,
    /// Writes anew the rare text whose meaning depends on what the renderer does not follow: aliases, since a key may
    /// have or use an anchor; tabs that only a plain scalar above makes legal; and words such as `a:` in flow style.
    Cautious,
}

struct Renderer<'a, 's> {
    manner: Manner,
    source: &'s Source<'a>,
    tree: &'a Tree<'a>,
    out: Writer,
    /// The node that each anchor name stands for at this point of the output, if its value is unchanged.
    live_anchors: HashMap<&'a str, Id>,
    written_anchors: HashSet<Id>,
    /// Set while the last thing written is a block scalar, which would swallow deeper comments.
    open_scalar: Option<OpenScalar>,
    /// Where the last line starts that a comment forced on a flow collection.
    line_after_comment: Option<usize>,
}

#[derive(Clone, Copy)]
struct OpenScalar {
    keep: bool,
    /// Where the line after it starts in the source.
    next_line: usize,
    shift: isize,
}

pub(super) fn document<'a>(source: &Source<'a>, root: &Slot<'a>, manner: Manner) -> String {
    let tree = source.tree;
    let (text, node) = (tree.text, &tree.nodes[ROOT]);
    let Item::Open(open) = &root.item else { return text.to_owned() };
    // With few sizes, the next document can use the same memory.
    let out = Writer::new(tree.habits(), (text.len() + text.len() / 4).next_power_of_two());

    let mut renderer = Renderer {
        manner,
        source,
        tree,
        out,
        live_anchors: HashMap::new(),
        written_anchors: HashSet::new(),
        open_scalar: None,
        line_after_comment: None,
    };
    if node.style != Style::Block {
        renderer.out.push(&text[..node.start as usize]);
        renderer.flow(open, 0, None);
        renderer.out.push(&text[node.end as usize..]);
        return renderer.out.text;
    }
    renderer.out.push(&text[..line_start(text, node.start as usize)]);
    let column = tree.column(ROOT + 1);
    renderer.block(open, column);
    if open.is_empty() {
        renderer.out.push(if open.is_map { "{}" } else { "[]" });
        renderer.out.end_line();
    }
    renderer.loose_lines(line_end(text, node.end as usize)..text.len(), 0, 0);
    // A block scalar that has come to end the file needs its line break.
    let needs_break = renderer.open_scalar.is_some_and(|scalar| scalar.next_line < text.len());
    let Writer { text: mut output, habits } = renderer.out;
    if !text.ends_with('\n') && !needs_break && output.ends_with(habits.line_break) {
        output.truncate(output.len() - habits.line_break.len());
    }
    // kubectl sees a `---` only after a line feed.
    if text.ends_with('\n') && !output.ends_with('\n') {
        output.push('\n');
    }
    output
}

impl<'a, 's> Renderer<'a, 's> {
    fn copy(&mut self, span: Range<usize>, shift: isize) {
        self.out.copy(&self.tree.text[span], shift);
    }

    fn anchor(&self, id: Id) -> Option<Range<usize>> {
        let found = self.tree.anchors.binary_search_by_key(&id, |(anchored, _)| *anchored).ok()?;
        Some(self.tree.anchors[found].1.clone())
    }

    /// Whether a node holds no anchor and no alias, so that its text means the same anywhere.
    fn is_self_contained(&self, id: Id) -> bool {
        if self.manner == Manner::Cautious {
            return !self.tree.text[self.tree.span(id)].contains(['*', '\t']);
        }
        let (anchors, aliases) = (&self.tree.anchors, &self.tree.aliases);
        let anchor = anchors.get(anchors.partition_point(|(anchored, _)| *anchored < id)).map(|(anchored, _)| anchored);
        let alias = aliases.get(aliases.partition_point(|&alias| alias < id));
        !anchor.into_iter().chain(alias).any(|&inner| self.tree.contains(id, inner))
    }

    /// Whether a node is an alias whose anchor was edited, removed or moved behind it.
    fn is_stale_alias(&self, id: Id) -> bool {
        if self.manner == Manner::Cautious {
            return self.tree.text[self.tree.nodes[id].start as usize..self.tree.nodes[id].end as usize]
                .starts_with('*')
                && self.tree.nodes[id].style == Style::Plain;
        }
        let Kind::Alias(anchored) = self.tree.nodes[id].kind else { return false };
        self.anchor(anchored).is_none_or(|name| self.live_anchors.get(&self.tree.text[name]) != Some(&anchored))
    }

    /// Copies the text between a head and its value. An anchor in it is written once only.
    fn copy_properties(&mut self, id: Id, mut span: Range<usize>, shift: isize, is_unchanged: bool) {
        span.start += self.out.blanks(&self.tree.text[span.clone()]);
        match self.anchor(id) {
            Some(anchor) if !self.written_anchors.insert(id) => {
                self.copy(span.start..anchor.start, shift);
                return self.copy(anchor.end..span.end, shift);
            }
            Some(anchor) if is_unchanged => drop(self.live_anchors.insert(&self.tree.text[anchor], id)),
            Some(anchor) => drop(self.live_anchors.remove(&self.tree.text[anchor])),
            None => {}
        }
        self.copy(span, shift);
    }

    /// Writes a value that is not a block collection, with the text between its head and itself.
    fn inline(&mut self, id: Id, edited: Option<&Collection<'a>>, shift: isize, margin: Option<super::emit::Margin>) {
        let node = &self.tree.nodes[id];
        self.copy_properties(id, node.head_end as usize..node.start as usize, shift, edited.is_none());
        match edited {
            Some(open) => self.flow(open, shift, margin),
            None if node.style == Style::Flow && !self.is_self_contained(id) => {
                self.flow(&Collection::from_source(self.tree, id), shift, margin);
            }
            None => self.copy(node.start as usize..node.end as usize, shift),
        }
    }

    /// The quote character of the scalar that a slot held.
    fn quote_at(&self, home: Option<Id>) -> Option<char> {
        let node = home.map(|home| &self.tree.nodes[home]).filter(|node| node.style == Style::Quoted)?;
        self.tree.text[node.start as usize..].chars().next()
    }

    /// Whether the key or dash that a slot had can be copied.
    fn keeps_head(&self, slot: &Slot<'a>, home: Id, in_map: bool) -> bool {
        let node = &self.tree.nodes[home];
        let has_key = node.key_end > node.mark;
        let is_stale = slot.renamed || (self.manner == Manner::Cautious && self.tree.key_text(home).contains('*'));
        if in_map { has_key && node.head_end > node.key_end && !is_stale } else { !has_key }
    }

    fn copy_head(&mut self, home: Id, shift: isize) {
        self.copy(self.tree.nodes[home].mark as usize..self.tree.nodes[home].head_end as usize, shift);
    }

    /// The comments between a key with `?` and its colon.
    fn comments_in_head(&self, home: Option<Id>) -> &'s [Range<usize>] {
        let node = home.map(|home| &self.tree.nodes[home]);
        node.map_or(&[], |node| self.source.comments_in(node.key_end as usize..node.head_end as usize))
    }

    fn finish_line(&mut self, end: usize) {
        let text = self.tree.text;
        self.out.before_trivia(&text[end..]);
        let blanks = self.out.blanks(&text[end..]);
        self.out.push(&text[end + blanks..line_content_end(text, end)]);
        match &text[line_content_end(text, end)..line_end(text, end)] {
            "" => self.out.end_line(),
            line_break => self.out.push(line_break),
        }
    }
}
