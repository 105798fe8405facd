//! Reads all of YAML, through granit-parser. Its events give values; the spans between them are found by scanning on
//! from the token before.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarKind, Span, StrInput, StructureStyle, Tag};

use super::layout::{line_content_end, skip_trivia};
use super::tree::{Node, Style};
use super::{Error, Id, Kind, ROOT, Syntax, Tree, scalar};
use crate::limits;

/// How much a node stands for once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    bytes: usize,
    height: usize,
}

enum Anchored<'a> {
    Node(Id, Weight),
    Key(Kind<'a>),
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    tree: Tree<'a>,
    /// The end of the last token.
    cursor: usize,
    /// Anchors whose nodes are complete.
    anchored: HashMap<usize, Anchored<'a>>,
    expanded: Weight,
}

pub(super) fn read(text: &str) -> Result<Tree<'_>, Error> {
    let tree = Tree::new(text, Syntax::Yaml);
    let parser = Parser::new_from_str(text);
    let mut reader = Reader { parser, tree, cursor: 0, anchored: HashMap::new(), expanded: Weight::default() };
    loop {
        match reader.event()? {
            (Event::StreamEnd { .. }, _) => break,
            (Event::StreamStart { .. } | Event::DocumentStart { .. } | Event::DocumentEnd { .. }, _) => {}
            event if reader.tree.nodes.is_empty() => drop(reader.value(event, Node::default(), 0)?),
            _ => return Err(Error::new(reader.next_token(), "a second document starts without a `---` line")),
        }
    }
    if reader.tree.nodes.is_empty() {
        reader.tree.push(Node::default(), 0)?;
    }
    Ok(reader.tree)
}

fn scalar_value<'a>(text: Cow<'a, str>, style: ScalarKind, tag: Option<&Tag>) -> Result<Kind<'a>, String> {
    match tag {
        Some(tag) => scalar::resolve_tagged(text, tag.suffix_in_namespace("tag:yaml.org,2002:").as_deref()),
        None if style == ScalarKind::Plain => scalar::resolve(text),
        None => Ok(Kind::Text(text)),
    }
}

impl<'a> Reader<'a> {
    fn event(&mut self) -> Result<(Event<'a>, Span), Error> {
        match self.parser.next_event() {
            Some(Ok(event)) => Ok(event),
            Some(Err(error)) if error.info().contains("recursion limit") => {
                Err(Tree::too_deep(error.marker().byte_offset().unwrap_or(self.cursor)))
            }
            Some(Err(error)) => {
                let offset = error.marker().byte_offset().unwrap_or(self.cursor);
                Err(Error::new(offset, format!("invalid YAML: {}", error.info())))
            }
            None => Err(Error::new(self.cursor, "invalid YAML: the document ends early")),
        }
    }

    fn next_token(&self) -> usize {
        skip_trivia(self.tree.text, self.cursor)
    }

    /// Steps over the next token if it is this indicator.
    fn take(&mut self, indicator: u8) -> bool {
        let position = self.next_token();
        let found = self.tree.text.as_bytes().get(position) == Some(&indicator);
        if found {
            self.cursor = position + 1;
        }
        found
    }

    fn doubt(&mut self, offset: usize, construct: &str) {
        self.tree.doubt.get_or_insert_with(|| {
            Error::new(
                offset,
                format!("Kubernetes reads {construct} otherwise than other tools; add a space or quotes"),
            )
        });
    }

    /// Steps over a node's anchor and tag, and returns the span of the anchor.
    fn properties(&mut self, anchor_id: usize, tagged: bool) -> Option<Range<usize>> {
        let mut anchor = None;
        for _ in 0..usize::from(anchor_id != 0) + usize::from(tagged) {
            let start = self.next_token();
            let rest = &self.tree.text[start..];
            let ends = |character: char| {
                character.is_ascii_whitespace() || (",[]{}".contains(character) && !rest.starts_with("!<"))
            };
            self.cursor = start + rest.find(ends).unwrap_or(rest.len());
            if rest.starts_with('&') {
                anchor = Some(start..self.cursor);
            }
        }
        anchor
    }

    /// Steps over a scalar, and returns its start and style.
    fn scalar(&mut self, style: ScalarKind, span: Span, is_empty: bool) -> (usize, Style) {
        let text = self.tree.text;
        let start = self.next_token();
        let end = text.floor_char_boundary(span.byte_range().map_or(start, |range| range.end)).max(start);
        if is_empty {
            return (self.cursor, Style::Plain);
        }
        if !matches!(style, ScalarKind::Literal | ScalarKind::Folded) {
            self.cursor = end;
            return (start, if style == ScalarKind::Plain { Style::Plain } else { Style::Quoted });
        }
        // The span of a block scalar runs into the indentation of the next line.
        let keep = text[start..].bytes().take_while(|byte| b"|>+-123456789".contains(byte)).any(|byte| byte == b'+');
        let body = if keep {
            let body = text[start..end].trim_end_matches(' ');
            body.strip_suffix('\n').unwrap_or(body).trim_end_matches('\r')
        } else {
            text[start..end].trim_end_matches([' ', '\r', '\n'])
        };
        self.cursor = line_content_end(text, start + body.len());
        (start, Style::BlockScalar { keep })
    }

    fn value(&mut self, (event, span): (Event<'a>, Span), mut node: Node<'a>, depth: usize) -> Result<Weight, Error> {
        let id = self.tree.nodes.len();
        let anchor_id = event.anchor_id().unwrap_or(0);
        if let Some(anchor) = self.properties(anchor_id, event.tag().is_some()) {
            self.tree.anchors.push((id, anchor));
        }
        let mut weight = Weight { nodes: 1, bytes: node.key.len() + 16, height: 0 };
        match event {
            Event::Scalar { value, style, tag, .. } => {
                let style = style.kind();
                let is_empty = style == ScalarKind::Plain && (span.is_empty() || value.is_empty());
                let (start, layout) = self.scalar(style, span, is_empty);
                let in_flow = id != ROOT && self.tree.nodes[node.parent as usize].style != Style::Block;
                if in_flow && layout == Style::Plain && value.starts_with('?') {
                    self.doubt(start, "a `?` that starts a word in flow style");
                }
                weight.bytes += value.len();
                let value = if is_empty { "".into() } else { value };
                node.kind = scalar_value(value, style, tag.as_deref()).map_err(|cause| Error::new(start, cause))?;
                self.tree.push(Node { style: layout, start: start as u32, end: self.cursor as u32, ..node }, depth)?;
            }
            Event::Alias { anchor_id, .. } => {
                let (start, _) = self.scalar(ScalarKind::Plain, span, false);
                node.kind = match self.anchored.get(&anchor_id) {
                    Some(Anchored::Key(kind)) => kind.clone(),
                    Some(&Anchored::Node(anchor, anchored)) => {
                        weight = anchored;
                        self.tree.aliases.push(id);
                        Kind::Alias(anchor)
                    }
                    None => return Err(Error::new(start, "this alias stands inside its own anchor")),
                };
                weight.bytes += if let Kind::Text(text) = &node.kind { text.len() } else { 0 };
                self.charge(weight, depth, start)?;
                self.tree.push(Node { start: start as u32, end: self.cursor as u32, ..node }, depth)?;
            }
            Event::MappingStart { style, .. } => self.collection(Kind::Map, style, node, depth, &mut weight)?,
            Event::SequenceStart { style, .. } => self.collection(Kind::List, style, node, depth, &mut weight)?,
            _ => return Err(Error::new(self.cursor, "invalid YAML: a value is missing")),
        }
        if anchor_id != 0 {
            self.anchored.insert(anchor_id, Anchored::Node(id, weight));
        }
        Ok(weight)
    }

    /// Counts one use of an alias against the limits.
    fn charge(&mut self, weight: Weight, depth: usize, offset: usize) -> Result<(), Error> {
        self.expanded.nodes += weight.nodes;
        self.expanded.bytes += weight.bytes;
        let bytes = limits::ALIAS_BYTES.min(limits::ALIAS_GROWTH * self.tree.text.len());
        if self.expanded.nodes > limits::ALIAS_NODES || self.expanded.bytes > bytes {
            let nodes = limits::ALIAS_NODES;
            let message = format!("the aliases expand past the limit of {nodes} values or {bytes} bytes");
            return Err(Error::past_limit(offset, message));
        }
        if depth + weight.height > limits::NESTING { Err(Tree::too_deep(offset)) } else { Ok(()) }
    }

    fn collection(
        &mut self,
        kind: Kind<'a>,
        style: StructureStyle,
        node: Node<'a>,
        depth: usize,
        weight: &mut Weight,
    ) -> Result<(), Error> {
        let is_map = kind == Kind::Map;
        let (opener, closer) = if is_map { (b'{', b'}') } else { (b'[', b']') };
        let start = self.next_token();
        let in_flow = depth > 0 && self.tree.nodes[node.parent as usize].style != Style::Block;
        let style = match style == StructureStyle::Flow || in_flow {
            true if self.take(opener) => Style::Flow,
            true => Style::Pair,
            false => Style::Block,
        };
        if depth == 0 && style == Style::Block {
            self.cursor = start;
        }
        let id = self.tree.push(Node { kind, style, start: start as u32, ..node }, depth)?;
        loop {
            let mut event = self.event()?;
            let after = self.cursor as u32;
            let ends = matches!(event.0, Event::MappingEnd { .. } | Event::SequenceEnd { .. });
            if style == Style::Flow {
                self.take(b',');
            }
            if ends {
                break;
            }
            let mark = self.next_token();
            let mut entry =
                Node { parent: id as u32, after, mark: mark as u32, key_end: mark as u32, ..Node::default() };
            if is_map {
                self.key(event, &mut entry, style)?;
                event = self.event()?;
            } else if style != Style::Block || !self.take(b'-') {
                self.cursor = mark;
            }
            entry.head_end = self.cursor as u32;
            let child = self.tree.nodes.len();
            let inner = self.value(event, entry, depth + 1)?;
            if self.tree.nodes[child].is_merge {
                self.check_merge(child)?;
            }
            weight.nodes += inner.nodes;
            weight.bytes += inner.bytes;
            weight.height = weight.height.max(inner.height + 1);
        }
        if style == Style::Flow {
            self.take(closer);
        }
        self.tree.close(id, self.cursor);
        if self.tree.nodes[id].is_irregular {
            self.record_overridden(id);
        }
        Ok(())
    }

    fn key(&mut self, (event, span): (Event<'a>, Span), entry: &mut Node<'a>, parent: Style) -> Result<(), Error> {
        let (text, mark) = (self.tree.text, entry.mark as usize);
        if let [b'?', b' ' | b'\t' | b'\r' | b'\n', ..] = text.as_bytes()[mark..] {
            self.cursor = mark + 1;
        }
        let anchor_id = event.anchor_id().unwrap_or(0);
        self.properties(anchor_id, event.tag().is_some());
        let resolved = match event {
            Event::Scalar { value, style, tag, .. } => {
                let style = style.kind();
                self.scalar(style, span, style == ScalarKind::Plain && span.is_empty());
                let merge_tag = tag.as_ref().map(|tag| tag.suffix() == "merge");
                entry.is_merge = value == "<<" && merge_tag.unwrap_or(style == ScalarKind::Plain);
                let glued = matches!(text.as_bytes()[self.cursor..], [b':', b',' | b'}' | b']' | b'{' | b'[', ..]);
                if parent != Style::Block && style == ScalarKind::Plain && (glued || value.starts_with('?')) {
                    self.doubt(mark, "a `:` or `?` without a space after it in flow style");
                }
                scalar_value(value, style, tag.as_deref())
            }
            Event::Alias { anchor_id, .. } => {
                self.scalar(ScalarKind::Plain, span, false);
                let kind = match self.anchored.get(&anchor_id) {
                    Some(Anchored::Key(kind)) => kind.clone(),
                    Some(Anchored::Node(id, _)) => self.tree.nodes[*id].kind.clone(),
                    None => Kind::Map,
                };
                let bytes = if let Kind::Text(text) = &kind { text.len() } else { 0 };
                self.charge(Weight { nodes: 1, bytes, height: 0 }, 0, mark)?;
                Ok(kind)
            }
            _ => Ok(Kind::Map),
        };
        let resolved = resolved.map_err(|cause| Error::new(mark, cause))?;
        if anchor_id != 0 {
            self.anchored.insert(anchor_id, Anchored::Key(resolved.clone()));
        }
        entry.key = scalar::key(resolved).map_err(|cause| Error::new(mark, cause))?;
        self.cursor = self.cursor.max(mark);
        entry.key_end = self.cursor as u32;
        self.take(b':');
        Ok(())
    }

    fn check_merge(&self, merge: Id) -> Result<(), Error> {
        if self.tree.merged_maps(merge).into_iter().all(|map| self.tree.nodes[map].kind == Kind::Map) {
            return Ok(());
        }
        Err(Error::new(self.tree.nodes[merge].mark as usize, "`<<` must name a mapping, or a list of mappings"))
    }

    fn record_overridden(&mut self, map: Id) {
        let tree = &self.tree;
        let members = tree.members(map);
        let lost = |&child: &Id| {
            let winner = members.get(tree.key(child)).filter(|_| !tree.nodes[child].is_merge);
            winner.is_some_and(|&winner| tree.nodes[winner].parent as usize != map)
        };
        let overridden: Vec<Id> = tree.children(map).filter(lost).collect();
        self.tree.overridden.extend(overridden);
    }
}
