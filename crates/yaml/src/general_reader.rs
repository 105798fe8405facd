//! Reads all of YAML, in the dialect of Kubernetes' parser, by recursive descent. The scanner finds what a node starts
//! with; this module builds the tree.
//!
//! Kubernetes takes only scalars as keys, so one scalar of lookahead tells a mapping from a value.

use std::borrow::Cow;

use super::scalar::{self, Scalar};
use super::tree::{Node, Style};
use super::{Error, Id, Kind, Syntax, Tree};

mod aliases;
mod collections;
mod scanner;

use aliases::Anchors;
pub(super) use scanner::check_characters;
use scanner::{Content, Head, Scanner};

struct Reader<'a> {
    scanner: Scanner<'a>,
    tree: Tree<'a>,
    anchors: Anchors<'a>,
}

pub(super) fn read(text: &str) -> Result<Tree<'_>, Error> {
    let mut reader =
        Reader { scanner: Scanner::new(text)?, tree: Tree::new(text, Syntax::Yaml), anchors: Anchors::new(text) };
    let outcome = reader.document();
    reader.tree.misspellings = reader.scanner.finish()?;
    outcome.map(|()| reader.tree)
}

fn resolve<'a>(text: Cow<'a, str>, style: Style, tag: Option<&str>) -> Result<Scalar<'a>, String> {
    match tag {
        Some(tag) => scalar::resolve_tagged(text, tag),
        None if style == Style::Plain => Ok(scalar::resolve(text)),
        None => Ok(Scalar::Json(Kind::Text(text))),
    }
}

impl<'a> Reader<'a> {
    fn document(&mut self) -> Result<(), Error> {
        self.scanner.document_start()?;
        let head = self.scanner.block_head(false)?;
        if matches!(head.content, Content::Block { .. }) {
            self.scanner.at.token_end = head.start;
        }
        self.value(head, Node::default(), 0)?;
        self.scanner.document_end()
    }

    /// Reads the node that starts with `head` as the value of an entry. Returns how many levels lie inside it.
    fn value(&mut self, head: Head<'a>, mut node: Node<'a>, depth: usize) -> Result<usize, Error> {
        let (id, start) = (self.tree.nodes.len(), head.start);
        (node.start, node.end) = (start as u32, self.scanner.at.token_end as u32);
        let name = head.anchor.clone().map(|anchor| &self.tree.text[anchor.start + 1..anchor.end]);
        self.tree.anchors.extend(head.anchor.map(|anchor| (id, anchor)));
        let (is_map, style) = match head.content {
            Content::Scalar(text, style) => {
                self.anchors.count_value();
                let scalar = self.scalar(text, style, head.tag.as_deref(), name.map(|name| (name, Some(id))), start)?;
                let kind = scalar.value().map_err(|cause| Error::new(start, cause))?;
                return self.tree.push(Node { kind, style, ..node }, depth).map(|_| 0);
            }
            Content::Alias(name) => {
                let (kind, height) = self.anchors.value(name, depth, start)?;
                self.tree.aliases.extend(matches!(kind, Kind::Alias(_)).then_some(id));
                return self.tree.push(Node { kind, ..node }, depth).map(|_| height);
            }
            Content::Flow { is_map } => (is_map, Style::Flow),
            Content::Block { is_map } => (is_map, Style::Block),
        };
        let before = self.anchors.open(name, id);
        if is_map || !node.is_merge {
            self.anchors.count_step(start)?;
        }
        self.tree.push(Node { kind: if is_map { Kind::Map } else { Kind::List }, style, ..node }, depth)?;
        let height = match style {
            Style::Flow => self.flow_entries(id, is_map, depth + 1)?,
            _ => self.block_entries(id, is_map, depth + 1)?,
        };
        self.close(id);
        self.anchors.close(name, id, before, height);
        Ok(height)
    }

    /// Resolves and counts a scalar. `anchor` is its name, with its node unless it is a key.
    fn scalar(
        &mut self,
        text: Cow<'a, str>,
        style: Style,
        tag: Option<&str>,
        anchor: Option<(&'a str, Option<Id>)>,
        start: usize,
    ) -> Result<Scalar<'a>, Error> {
        let bytes = text.len();
        let scalar = resolve(text, style, tag).map_err(|cause| Error::new(start, cause))?;
        self.anchors.add_scalar(&scalar, bytes, anchor);
        self.anchors.count_step(start).map(|()| scalar)
    }

    /// Gives an entry the key that has just been scanned.
    fn key(&mut self, head: Head<'a>, entry: &mut Node<'a>) -> Result<(), Error> {
        let (start, tag) = (head.start, head.tag.as_deref());
        let anchor = head.anchor.map(|anchor| (&self.tree.text[anchor.start + 1..anchor.end], None));
        let scalar = match head.content {
            Content::Scalar(text, style) if text == "<<" && tag.map_or(style == Style::Plain, scalar::marks_merge) => {
                entry.is_merge = true;
                let scalar = Scalar::Json(Kind::Text(text));
                self.anchors.add_scalar(&scalar, 0, anchor);
                scalar
            }
            Content::Scalar(text, style) => self.scalar(text, style, tag, anchor, start)?,
            Content::Alias(name) => self.anchors.key(name, start)?,
            Content::Flow { .. } | Content::Block { .. } => Scalar::Json(Kind::Map),
        };
        entry.key = scalar.key().map_err(|cause| Error::new(start, cause))?;
        entry.key_end = self.scanner.at.token_end as u32;
        Ok(())
    }

    /// Reads the value of an entry, and returns how many levels the entry takes.
    fn entry(&mut self, head: Head<'a>, entry: Node<'a>, depth: usize) -> Result<usize, Error> {
        let (id, is_merge) = (self.tree.nodes.len(), entry.is_merge);
        let height = self.value(head, entry, depth)?;
        if is_merge && self.tree.merged_maps(id).into_iter().any(|map| self.tree.nodes[map].kind != Kind::Map) {
            return Err(Error::new(self.tree.span(id).start, "`<<` must name a mapping, or a list of mappings"));
        }
        Ok(height + 1)
    }

    fn close(&mut self, id: Id) {
        self.tree.close(id, self.scanner.at.token_end);
        let tree = &self.tree;
        if tree.nodes[id].is_irregular {
            let members = tree.members(id);
            let lost = |&child: &Id| {
                let winner = members.get(tree.key(child)).filter(|_| !tree.nodes[child].is_merge);
                winner.is_some_and(|&winner| tree.nodes[winner].parent as usize != id)
            };
            let overridden: Vec<Id> = tree.children(id).filter(lost).collect();
            self.tree.overridden.extend(overridden);
        }
    }
}
