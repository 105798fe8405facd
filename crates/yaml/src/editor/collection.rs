//! A map or list that is open for editing. No operation loses a comment: one whose entry goes is left in its place.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::mem;
use std::ops::Range;

use serde_json::Value;

use super::{Id, Kind, SMALL_MAP, Source, Style, Tree};

type Comments = Vec<Range<usize>>;

#[derive(Clone, Default)]
pub enum Item<'a> {
    /// The value at the slot's home, untouched.
    Source,
    Fresh(Value),
    Open(Box<Collection<'a>>),
    /// Removed from a map. Leaving the slot keeps the positions of the others.
    #[default]
    Gone,
}

impl<'a> Item<'a> {
    pub fn as_open(&self) -> Option<&Collection<'a>> {
        if let Item::Open(collection) = self { Some(collection) } else { None }
    }
}

/// One entry of a collection.
#[derive(Clone, Default)]
pub struct Slot<'a> {
    pub key: Cow<'a, str>,
    pub item: Item<'a>,
    /// The source entry whose key and comments this one has.
    pub home: Option<Id>,
    pub renamed: bool,

    pub is_merge: bool,
    /// Its comments live on in a copy, so they do not stay behind when it goes.
    pub was_copied: bool,
    /// Comments of entries that are gone, to be written above this one.
    pub stranded: Comments,
}

impl<'a> Slot<'a> {
    pub fn from_source(tree: &'a Tree<'a>, id: Id) -> Slot<'a> {
        Slot {
            key: tree.key(id).into(),
            item: Item::Source,
            home: Some(id),
            is_merge: tree.nodes[id].is_merge,
            ..Slot::default()
        }
    }

    fn fresh(key: String, value: Value) -> Slot<'a> {
        Slot { key: key.into(), item: Item::Fresh(value), ..Slot::default() }
    }

    pub fn is_live(&self) -> bool {
        !matches!(self.item, Item::Gone)
    }

    /// The comments of the entry that are not those of its slots.
    pub fn own_comments(&self, source: &Source<'a>) -> Comments {
        let (Some(home), tree) = (self.home, source.tree) else { return Vec::new() };
        let extent = tree.extent(home);
        let (before, after) = match (&self.item, tree.children(home).last()) {
            (Item::Open(open), Some(last)) if open.source.is_some() => {
                (extent.start..tree.extent(home + 1).start, tree.extent(last).end..extent.end)
            }
            (Item::Source, _) => (extent, 0..0),
            (Item::Open(open), None) if open.source.is_some() => (extent, 0..0),
            _ => (tree.lead(home), tree.trailer(home)),
        };
        [source.comments_in(before), source.comments_in(after)].concat()
    }

    /// Every comment that would go with the entry.
    pub fn comments(&self, source: &Source<'a>) -> Comments {
        let mut comments = self.stranded.clone();
        if !self.was_copied {
            comments.extend(self.own_comments(source));
            if let Item::Open(open) = &self.item {
                comments.extend(open.slots.iter().flat_map(|slot| slot.comments(source)).chain(open.stranded.clone()));
            }
        }
        comments.sort_by_key(|comment| comment.start);
        comments
    }

    /// Adds every comment that is written with the entry.
    pub fn collect_comments(&self, source: &Source<'a>, held: &mut HashSet<Range<usize>>) {
        held.extend(self.stranded.iter().cloned().chain(self.own_comments(source)));
        if let Item::Open(open) = &self.item {
            held.extend(open.stranded.iter().cloned());
            open.slots.iter().for_each(|slot| slot.collect_comments(source, held));
        }
    }
}

#[derive(Clone, Default)]
pub struct Collection<'a> {
    pub is_map: bool,
    pub source: Option<Id>,
    pub slots: Vec<Slot<'a>>,
    /// Comments of last elements that are gone.
    pub stranded: Comments,
    /// Positions by key, kept for large maps only.
    index: HashMap<Cow<'a, str>, usize>,
    /// Keys that are written twice or come from a merge; editing one first makes the map plain.
    contested: Vec<&'a str>,
}

impl<'a> Collection<'a> {
    fn new(is_map: bool, source: Option<Id>, slots: Vec<Slot<'a>>) -> Collection<'a> {
        let mut collection = Collection { is_map, source, slots, ..Collection::default() };
        collection.reindex();
        collection
    }

    pub fn from_source(tree: &'a Tree<'a>, id: Id) -> Collection<'a> {
        let mut slots = Vec::with_capacity(tree.nodes[id].children as usize + 1);
        slots.extend(tree.children(id).map(|child| Slot::from_source(tree, child)));
        let mut collection = Collection::new(tree.nodes[id].kind == Kind::Map, Some(id), slots);
        if tree.nodes[id].is_irregular {
            let members = tree.members(id);
            for child in tree.children(id) {
                if tree.nodes[child].is_merge {
                    let merged = tree.merged_maps(child).into_iter().flat_map(|map| tree.members(map).into_keys());
                    collection.contested.extend(merged);
                } else if members.get(tree.key(child)) != Some(&child) {
                    collection.contested.push(tree.key(child));
                }
            }
            collection.contested.sort_unstable();
        }
        collection
    }

    pub fn from_value(value: Value) -> Option<Collection<'a>> {
        let is_map = value.is_object();
        let slots = match value {
            Value::Object(map) => map.into_iter().map(|(key, value)| Slot::fresh(key, value)).collect(),
            Value::Array(items) => items.into_iter().map(|value| Slot::fresh(String::new(), value)).collect(),
            _ => return None,
        };
        Some(Collection::new(is_map, None, slots))
    }

    /// Whether a block collection has been moved into it.
    pub fn has_gained_a_block(&self, tree: &Tree<'_>) -> bool {
        self.slots.iter().any(|slot| match (&slot.item, slot.home) {
            (Item::Source | Item::Open(_), Some(home)) if tree.nodes[home].style == Style::Block => true,
            (item, _) => item.as_open().is_some_and(|open| open.has_gained_a_block(tree)),
        })
    }

    pub fn is_empty(&self) -> bool {
        !self.slots.iter().any(Slot::is_live)
    }

    fn is_indexed(&self) -> bool {
        self.is_map && self.slots.len() > SMALL_MAP
    }

    fn reindex(&mut self) {
        if self.is_indexed() {
            let live = self.slots.iter().enumerate().filter(|(_, slot)| slot.is_live() && !slot.is_merge);
            self.index = live.map(|(position, slot)| (slot.key.clone(), position)).collect();
        }
    }

    fn position(&self, step: &str) -> Option<usize> {
        let holds = |slot: &Slot<'a>| slot.key == step && slot.is_live() && !slot.is_merge;
        match self.is_map {
            false => step.parse().ok().filter(|&position| position < self.slots.len()),
            true if self.is_indexed() => self.index.get(step).copied().filter(|&position| holds(&self.slots[position])),
            true => self.slots.iter().rposition(holds),
        }
    }

    /// The position of a key that is about to be edited. If it is contested, merges are spelled out and the losing
    /// entries go, so that none of them can take over.
    fn claim(&mut self, source: &Source<'a>, step: &str) -> Option<usize> {
        if let (Some(id), Ok(_)) = (self.source, self.contested.binary_search(&step)) {
            let tree = source.tree;
            let members = tree.members(id);
            let mut merged = members.iter().filter(|(_, member)| tree.nodes[**member].parent as usize != id);
            for slot in mem::take(&mut self.slots) {
                let entry = slot.home.filter(|&home| tree.nodes[home].parent as usize == id && !slot.renamed);
                match entry.filter(|home| members.get(tree.key(*home)) != Some(home)) {
                    None => self.slots.push(slot),
                    Some(loser) => {
                        self.slots.push(Slot { stranded: slot.comments(source), ..Slot::default() });
                        while let Some((key, &member)) = tree.nodes[loser].is_merge.then(|| merged.next()).flatten() {
                            let slot = Slot::fresh(key.to_string(), tree.value(member));
                            self.slots.push(slot);
                        }
                    }
                }
            }
            self.contested.clear();
            self.reindex();
        }
        self.position(step)
    }

    pub fn get_mut(&mut self, source: &Source<'a>, step: &str) -> Option<&mut Slot<'a>> {
        self.claim(source, step).map(|position| &mut self.slots[position])
    }

    /// Sets a member in place, or inserts an element.
    pub fn add(&mut self, source: &Source<'a>, step: &str, value: &Value) -> Option<()> {
        match self.claim(source, step).filter(|_| self.is_map) {
            Some(position) => self.slots[position].replace(source, value.clone()),
            None => self.insert(source, step, Slot::fresh(step.to_owned(), value.clone()))?,
        }
        Some(())
    }

    pub fn insert(&mut self, source: &Source<'a>, step: &str, mut slot: Slot<'a>) -> Option<()> {
        if !self.is_map {
            let position = if step == "-" { self.slots.len() } else { step.parse().ok()? };
            return (position <= self.slots.len()).then(|| self.slots.insert(position, slot));
        }
        if slot.key != step {
            (slot.key, slot.renamed) = (step.to_owned().into(), true);
        }
        if let Some(position) = self.claim(source, step) {
            slot.stranded.extend(self.slots[position].comments(source));
            self.slots[position] = slot;
        } else if self.is_indexed() {
            self.index.insert(slot.key.clone(), self.slots.len());
            self.slots.push(slot);
        } else {
            self.slots.push(slot);
            self.reindex();
        }
        Some(())
    }

    /// Gives a member a new key, or a new spelling of its key, in its place.
    pub fn rename(&mut self, source: &Source<'a>, old: &str, new: &str) -> Option<()> {
        if self.claim(source, new).is_some() && old != new {
            self.remove(source, new)?;
        }
        let position = self.claim(source, old)?;
        let slot = &mut self.slots[position];
        (slot.key, slot.renamed) = (new.to_owned().into(), true);
        if self.is_indexed() {
            self.index.insert(new.to_owned().into(), position);
        }
        Some(())
    }

    /// Takes an entry out with its comments.
    pub fn take(&mut self, source: &Source<'a>, step: &str) -> Option<Slot<'a>> {
        let position = self.claim(source, step)?;
        let stranded = mem::take(&mut self.slots[position].stranded);
        Some(self.vacate(position, stranded))
    }

    pub fn remove(&mut self, source: &Source<'a>, step: &str) -> Option<()> {
        let position = self.claim(source, step)?;
        let comments = self.slots[position].comments(source);
        self.vacate(position, comments);
        Some(())
    }

    fn vacate(&mut self, position: usize, stranded: Comments) -> Slot<'a> {
        if self.is_map {
            return mem::replace(&mut self.slots[position], Slot { stranded, ..Slot::default() });
        }
        let slot = self.slots.remove(position);
        let heir = self.slots.get_mut(position).map_or(&mut self.stranded, |next| &mut next.stranded);
        heir.splice(0..0, stranded);
        slot
    }
}
