//! A document as a flat list of nodes in text order, each with its value and its spans.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;
use serde_json::{Map, Number, Value};

use super::{Error, FieldPath, Misspelling, Syntax, is_boolean_word};
use crate::limits;

pub type Id = usize;
pub const ROOT: Id = 0;

/// Up to this many entries, scanning a map beats hashing it.
pub(super) const SMALL_MAP: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind<'a> {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    Map,
    List,
    Alias(Id),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Style {
    #[default]
    Plain,
    Quoted,
    /// A `|` or `>` scalar; with `keep`, blank lines after it are part of its value.
    BlockScalar {
        keep: bool,
    },
    Block,
    Flow,
    /// A map without braces in a flow list: `[a: b]`.
    Pair,
}

/// A value together with the entry that holds it. In `key: &anchor value`, `mark..key_end` is the key, `head_end`
/// follows the colon, and `start..end` is the value. A dash takes the place of key and colon.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Node<'a> {
    pub key: Cow<'a, str>,
    pub kind: Kind<'a>,
    pub style: Style,
    pub is_merge: bool,
    /// A map with merges or repeated keys, whose members are not simply its entries.
    pub is_irregular: bool,
    /// The end of the token before this entry.
    pub after: u32,
    pub mark: u32,
    pub key_end: u32,
    pub head_end: u32,
    pub start: u32,
    /// A block collection ends with its last leaf.
    pub end: u32,
    pub parent: u32,
    /// The position among the parent's entries.
    pub ordinal: u32,
    pub children: u32,
    /// The first node that is not inside this one.
    pub next: u32,
}

#[derive(Debug, PartialEq)]
pub struct Tree<'a> {
    pub text: &'a str,
    pub syntax: Syntax,
    pub(super) nodes: Vec<Node<'a>>,
    /// The span of each `&name`, by node, in text order.
    pub(super) anchors: Vec<(Id, Range<usize>)>,
    pub(super) aliases: Vec<Id>,
    /// Each repeated key with the occurrence before it.
    pub duplicates: Vec<(Id, Id)>,
    /// Keys that are longer than those of a CRD may be.
    pub long_keys: Vec<Id>,
    /// Keys that a later `<<` overrides.
    pub overridden: Vec<Id>,
    /// What kubectl cannot read as it is written, in text order. The values are those of the respelled text.
    pub misspellings: Vec<Misspelling>,
}

fn most_values(syntax: Syntax) -> usize {
    if syntax == Syntax::Json { limits::JSON_VALUES } else { limits::YAML_VALUES }
}

impl<'a> Tree<'a> {
    pub(super) fn new(text: &'a str, syntax: Syntax) -> Tree<'a> {
        // Block YAML has about a value a line, and counting those is cheaper than growing. With few sizes, the next
        // document can use the same memory.
        const MOST_EXPECTED: usize = 1 << 16;
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let nodes = Vec::with_capacity((lines + 8).next_power_of_two().min(MOST_EXPECTED));
        Tree {
            text,
            syntax,
            nodes,
            anchors: Vec::new(),
            aliases: Vec::new(),
            duplicates: Vec::new(),
            long_keys: Vec::new(),
            overridden: Vec::new(),
            misspellings: Vec::new(),
        }
    }

    /// Appends a node; a collection must be closed after its children.
    #[inline(always)]
    pub(super) fn push(&mut self, mut node: Node<'a>, depth: usize) -> Result<Id, Error> {
        let id = self.nodes.len();
        if depth > limits::NESTING {
            return Err(Tree::too_deep(node.start as usize));
        }
        if id >= most_values(self.syntax) {
            return Err(Tree::too_many(node.start as usize, self.syntax));
        }
        if id != ROOT {
            let parent = &mut self.nodes[node.parent as usize];
            node.ordinal = parent.children;
            parent.children += 1;
            parent.is_irregular |= node.is_merge;
        }
        if node.key.len() > limits::KEY_BYTES {
            self.long_keys.push(id);
        }
        node.next = id as u32 + 1;
        self.nodes.push(node);
        Ok(id)
    }

    #[cold]
    pub(super) fn too_many(offset: usize, syntax: Syntax) -> Error {
        Error::past_limit(offset, format!("the document holds more than {} values, the limit", most_values(syntax)))
    }

    #[cold]
    pub(super) fn too_deep(offset: usize) -> Error {
        Error::past_limit(
            offset,
            format!("the document is nested more than {} levels deep, the limit", limits::NESTING),
        )
    }

    pub(super) fn close(&mut self, id: Id, end: usize) {
        self.nodes[id].end = end as u32;
        self.nodes[id].next = self.nodes.len() as u32;
        if self.nodes[id].kind == Kind::Map && self.nodes[id].children > 1 && self.repeats_a_key(id) {
            self.record_duplicates(id);
        }
    }

    fn repeats_a_key(&self, id: Id) -> bool {
        let key = |child: Id| &self.nodes[child].key;
        if self.nodes[id].children as usize <= SMALL_MAP {
            return self.children(id).any(|a| self.children(id).take_while(|&b| b < a).any(|b| key(a) == key(b)));
        }
        let mut keys: Vec<_> = self.children(id).map(key).collect();
        keys.sort_unstable();
        keys.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn record_duplicates(&mut self, id: Id) {
        let mut seen = HashMap::new();
        for child in self.children(id).filter(|&child| !self.nodes[child].is_merge).collect::<Vec<_>>() {
            let spelling = self.key_text(child);
            // `n` and `off` are one key to Kubernetes. Keep both, so that quoting them can save both.
            let earlier = seen.get(&self.nodes[child].key);
            if is_boolean_word(spelling) && earlier.is_some_and(|&earlier| self.key_text(earlier) != spelling) {
                self.nodes[child].key = spelling.into();
            }
            if let Some(earlier) = seen.insert(self.nodes[child].key.clone(), child) {
                self.duplicates.push((earlier, child));
                self.nodes[id].is_irregular = true;
            }
        }
    }

    /// The entries of a collection as they are written.
    pub fn children(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        let end = self.nodes[id].next as usize;
        let inside = move |child: Id| (child < end).then_some(child);
        std::iter::successors(inside(id + 1), move |&child| inside(self.nodes[child].next as usize))
    }

    /// The node that an alias stands for; any other node itself.
    pub(super) fn resolve(&self, id: Id) -> Id {
        if let Kind::Alias(anchor) = self.nodes[id].kind { anchor } else { id }
    }

    /// The maps that a `<<` entry names, the winning one last.
    pub(super) fn merged_maps(&self, merge: Id) -> Vec<Id> {
        if self.nodes[merge].kind != Kind::List {
            return vec![self.resolve(merge)];
        }
        let mut maps: Vec<Id> = self.children(merge).map(|map| self.resolve(map)).collect();
        maps.reverse();
        maps
    }

    /// The entries that count in a map: merges are applied in text order, and the last of a key wins.
    pub(super) fn members(&self, id: Id) -> IndexMap<&str, Id> {
        let mut members = IndexMap::new();
        for child in self.children(id) {
            if self.nodes[child].is_merge {
                members.extend(self.merged_maps(child).into_iter().flat_map(|map| self.members(map)));
            } else {
                members.insert(&*self.nodes[child].key, child);
            }
        }
        members
    }

    pub fn get(&self, map: Id, key: &str) -> Option<Id> {
        let map = self.resolve(map);
        match &self.nodes[map] {
            Node { kind: Kind::Map, is_irregular: true, .. } => self.members(map).get(key).copied(),
            Node { kind: Kind::Map, .. } => self.children(map).find(|&child| self.nodes[child].key == key),
            _ => None,
        }
    }

    pub fn kind(&self, id: Id) -> &Kind<'a> {
        &self.nodes[self.resolve(id)].kind
    }

    /// The elements of a list, which may be an alias.
    pub fn elements(&self, list: Id) -> impl Iterator<Item = Id> {
        self.children(self.resolve(list))
    }

    pub fn string(&self, map: Id, key: &str) -> Option<&str> {
        if let Kind::Text(text) = self.kind(self.get(map, key)?) { Some(text) } else { None }
    }

    pub fn key(&self, id: Id) -> &str {
        &self.nodes[id].key
    }

    /// The key as it is written.
    pub fn key_text(&self, id: Id) -> &'a str {
        &self.text[self.nodes[id].mark as usize..self.nodes[id].key_end as usize]
    }

    /// The text of a scalar that is written without quotes.
    pub fn bare_text(&self, id: Id) -> Option<&'a str> {
        let node = &self.nodes[self.resolve(id)];
        (node.style == Style::Plain).then(|| &self.text[node.start as usize..node.end as usize])
    }

    /// The bytes of an entry, from its key or dash to the end of its value.
    pub fn span(&self, id: Id) -> Range<usize> {
        self.nodes[id].mark as usize..self.nodes[id].end as usize
    }

    pub fn parent(&self, id: Id) -> Id {
        self.nodes[id].parent as usize
    }

    pub fn contains(&self, outer: Id, inner: Id) -> bool {
        (outer..self.nodes[outer].next as usize).contains(&inner)
    }

    /// The path from `base` down to a node, as in `spec.versions[0].name`.
    pub fn path(&self, base: Id, id: Id) -> String {
        let above = |&id: &Id| Some(self.parent(id));
        let steps: Vec<Id> =
            std::iter::successors(Some(id), above).take_while(|&id| id != base && id != ROOT).collect();
        let mut path = FieldPath::default();
        for node in steps.into_iter().rev().map(|id| &self.nodes[id]) {
            match self.nodes[node.parent as usize].kind {
                Kind::List => path.push_index(node.ordinal),
                _ => path.push_key(&node.key),
            }
        }
        path.into()
    }

    pub fn value(&self, id: Id) -> Value {
        let node = &self.nodes[id];
        match &node.kind {
            Kind::Null => Value::Null,
            Kind::Bool(value) => Value::Bool(*value),
            Kind::Number(number) => Value::Number(number.clone()),
            Kind::Text(text) => Value::String(text.to_string()),
            Kind::Alias(anchor) => self.value(*anchor),
            Kind::List => {
                let mut items = Vec::with_capacity(node.children as usize);
                items.extend(self.children(id).map(|child| self.value(child)));
                Value::Array(items)
            }
            Kind::Map if node.is_irregular => {
                Value::Object(self.members(id).into_iter().map(|(key, id)| (key.to_owned(), self.value(id))).collect())
            }
            Kind::Map => {
                let mut map = Map::with_capacity(node.children as usize);
                for child in self.children(id) {
                    map.insert(self.nodes[child].key.to_string(), self.value(child));
                }
                Value::Object(map)
            }
        }
    }

    /// Whether a node reads as the value. The order of keys does not count; `1` and `1.0` differ.
    pub(super) fn equals(&self, id: Id, value: &Value) -> bool {
        let node = &self.nodes[id];
        match (&node.kind, value) {
            (Kind::Text(text), Value::String(string)) => text == string,
            (Kind::List, Value::Array(items)) => {
                node.children as usize == items.len()
                    && self.children(id).zip(items).all(|(child, item)| self.equals(child, item))
            }
            (Kind::Map, Value::Object(map)) if !node.is_irregular => {
                node.children as usize == map.len()
                    && self.children(id).zip(map).all(|(child, (key, aligned))| {
                        let wanted = &*self.nodes[child].key;
                        let member = if wanted == key { Some(aligned) } else { map.get(wanted) };
                        member.is_some_and(|member| self.equals(child, member))
                    })
            }
            _ => self.value(id) == *value,
        }
    }
}
