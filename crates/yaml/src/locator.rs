//! Finds the node at a JSON pointer.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use json_patch::jsonptr::Pointer;

use crate::editor::steps;
use crate::tree::SMALL_MAP;
use crate::{Id, Kind, Tree};

/// A tree with an index of each large collection that has been asked about, so that many questions take linear time.
pub struct Locator<'a> {
    pub tree: &'a Tree<'a>,
    indexes: RefCell<HashMap<Id, HashMap<Cow<'a, str>, Id>>>,
}

impl<'a> Locator<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Locator<'a> {
        Locator { tree, indexes: RefCell::default() }
    }

    /// The node at a pointer from `start`, or as an error the last node on the way to it.
    pub fn find(&self, start: Id, pointer: &Pointer) -> Result<Id, Id> {
        steps(pointer).try_fold(start, |parent, step| self.child(parent, &step).ok_or(parent))
    }

    fn child(&self, parent: Id, step: &str) -> Option<Id> {
        let tree = self.tree;
        let parent = tree.resolve(parent);
        let node = &tree.nodes[parent];
        let is_list = node.kind == Kind::List;
        if node.children as usize <= SMALL_MAP && !node.is_irregular {
            return if is_list { tree.children(parent).nth(step.parse().ok()?) } else { tree.get(parent, step) };
        }
        let mut indexes = self.indexes.borrow_mut();
        let index = indexes.entry(parent).or_insert_with(|| match is_list {
            true => tree.children(parent).enumerate().map(|(index, id)| (index.to_string().into(), id)).collect(),
            false => tree.members(parent).into_iter().map(|(key, id)| (key.into(), id)).collect(),
        });
        index.get(step).copied()
    }
}
