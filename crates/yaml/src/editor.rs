//! Applies RFC 6902 operations to a tree. Only the collections on the way to an edit are opened; all else stays a
//! reference to the source, so that it can be copied as it was written.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use json_patch::PatchOperation;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use super::render::Manner;
use super::tree::{SMALL_MAP, Style};
use super::{Error, Id, Kind, ROOT, Tree, render};

mod collection;

pub(super) use collection::{Collection, Item, Slot};

/// The tree, with what is worked out about it on demand.
pub(super) struct Source<'a> {
    pub tree: &'a Tree<'a>,
    comments: OnceCell<Vec<Range<usize>>>,
}

impl<'a> Source<'a> {
    pub fn comments_in(&self, span: Range<usize>) -> &[Range<usize>] {
        if !self.tree.text.get(span.clone()).is_some_and(|text| text.contains('#')) {
            return &[];
        }
        let comments = self.comments.get_or_init(|| self.tree.comments());
        let index = |position| comments.partition_point(|comment| comment.start < position);
        &comments[index(span.start)..index(span.end)]
    }
}

pub struct Editor<'a> {
    source: Source<'a>,
    root: Slot<'a>,
    has_copied: bool,
}

impl<'a> Editor<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Editor<'a> {
        let source = Source { tree, comments: OnceCell::new() };
        Editor { source, root: Slot::from_source(tree, ROOT), has_copied: false }
    }

    /// Applies an operation whose pointers start at `base`. Returns `None` if it does not apply.
    pub fn apply(&mut self, base: &Pointer, operation: &PatchOperation) -> Option<()> {
        let (source, root) = (&self.source, &mut self.root);
        let base = root.descend(source, base)?;
        let (parent, step) = operation.path().split_back()?;
        let step = step.decoded();
        match operation {
            PatchOperation::Add(add) => base.descend(source, parent)?.open(source)?.add(source, &step, &add.value),
            PatchOperation::Replace(replace) => {
                base.descend(source, &replace.path)?.replace(source, replace.value.clone());
                Some(())
            }
            PatchOperation::Remove(_) => base.descend(source, parent)?.open(source)?.remove(source, &step),
            PatchOperation::Copy(copy) => {
                let original = base.descend(source, &copy.from)?;
                let slot = Slot { stranded: Vec::new(), was_copied: false, ..original.clone() };
                (original.was_copied, self.has_copied) = (true, true);
                base.descend(source, parent)?.open(source)?.insert(source, &step, slot)
            }
            PatchOperation::Move(change) => {
                let (old_parent, old_step) = change.from.split_back()?;
                let collection = base.descend(source, old_parent)?.open(source)?;
                if old_parent == parent && collection.is_map {
                    return collection.rename(source, &old_step.decoded(), &step);
                }
                let slot = collection.take(source, &old_step.decoded())?;
                base.descend(source, parent)?.open(source)?.insert(source, &step, slot)
            }
            PatchOperation::Test(_) => None,
        }
    }

    pub(super) fn render(&self, manner: Manner) -> String {
        let orphans = if self.has_copied { self.orphans() } else { Vec::new() };
        if orphans.is_empty() {
            return render::document(&self.source, &self.root, manner);
        }
        let mut root = self.root.clone();
        if let Item::Open(open) = &mut root.item {
            open.stranded.extend(orphans);
        }
        render::document(&self.source, &root, manner)
    }

    /// The comments that were left to a copy which has gone too.
    fn orphans(&self) -> Vec<Range<usize>> {
        let tree = self.source.tree;
        let of_entry = |entry| self.source.comments_in(tree.extent(entry));
        let mut comments: Vec<_> = tree.children(ROOT).flat_map(of_entry).cloned().collect();
        if !comments.is_empty() {
            let mut held = HashSet::new();
            self.root.collect_comments(&self.source, &mut held);
            comments.retain(|comment| !held.contains(comment));
        }
        comments
    }

    /// The edited text, once it has been read back as `expected`.
    pub fn finish(&self, expected: &Value) -> Result<String, Error> {
        match self.read_back(Manner::Faithful, expected) {
            Err(error) if !error.is_past_limit => self.read_back(Manner::Cautious, expected),
            outcome => outcome,
        }
    }

    fn read_back(&self, manner: Manner, expected: &Value) -> Result<String, Error> {
        let tree = self.source.tree;
        let text = self.render(manner);
        let start = tree.nodes[ROOT].start as usize;
        let is_well_spelled = |reread: &Tree<'_>| reread.misspellings.is_empty() || !tree.misspellings.is_empty();
        match super::read_back(&text, tree.syntax) {
            Ok(reread) if is_well_spelled(&reread) && reread.equals(ROOT, expected) => {}
            Err(error) if error.is_past_limit => {
                return Err(Error::past_limit(start, format!("after the repair, {}", error.message)));
            }
            _ => {
                let advice = "reformat it in plain block style, and report this as a bug";
                return Err(Error::new(start, format!("the edited document does not read back as intended; {advice}")));
            }
        }
        Ok(text)
    }
}

/// The decoded steps of a pointer. Few have escapes, and one look at the whole is cheaper than one at each.
pub(crate) fn steps(pointer: &Pointer) -> impl Iterator<Item = Cow<'_, str>> {
    let has_escapes = pointer.as_str().contains('~');
    let decode = move |step| {
        if has_escapes { str::replace(step, "~1", "/").replace("~0", "~").into() } else { Cow::Borrowed(step) }
    };
    let mut rest = pointer.as_str();
    std::iter::from_fn(move || {
        let tail = rest.strip_prefix('/')?;
        // Steps are too short for `split`, whose search takes longer to start than this one takes to end.
        let step;
        (step, rest) = tail.split_at(tail.bytes().position(|byte| byte == b'/').unwrap_or(tail.len()));
        Some(decode(step))
    })
}

impl<'a> Slot<'a> {
    fn descend(&mut self, source: &Source<'a>, pointer: &Pointer) -> Option<&mut Slot<'a>> {
        steps(pointer).try_fold(self, |slot, step| slot.open(source)?.get_mut(source, &step))
    }

    fn open(&mut self, source: &Source<'a>) -> Option<&mut Collection<'a>> {
        let tree = source.tree;
        if let (Item::Source, Some(home)) = (&self.item, self.home) {
            match &tree.nodes[home] {
                node if matches!(node.style, Style::Block | Style::Flow) => {
                    self.item = Item::Open(Box::new(Collection::from_source(tree, home)));
                }
                // An alias is written out, so that the edit stays here.
                _ => self.replace(source, tree.value(home)),
            }
        }
        if let Item::Fresh(value) = &mut self.item {
            self.item = Item::Open(Box::new(Collection::from_value(std::mem::take(value))?));
        }
        if let Item::Open(collection) = &mut self.item { Some(collection) } else { None }
    }

    fn replace(&mut self, source: &Source<'a>, value: Value) {
        let before = self.comments(source);
        self.item = Item::Fresh(value);
        self.stranded.clear();
        let kept: HashSet<_> = self.comments(source).into_iter().collect();
        self.stranded = before.into_iter().filter(|comment| !kept.contains(comment)).collect();
    }
}
