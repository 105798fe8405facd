//! A document of a text as the input of a repair.

use std::ops::Range;

use crdfix_repair::rule::Spelling;
use crdfix_yaml::{Id, Kind, Locator, ROOT, Syntax, Tree};
use json_patch::jsonptr::Pointer;

use crate::manifest::{Form, Outline};

#[derive(Clone, Copy)]
pub struct TextNode<'a> {
    locator: &'a Locator<'a>,
    /// Where the document starts in the input.
    offset: usize,
    pub id: Id,
}

impl<'a> TextNode<'a> {
    pub fn root(locator: &'a Locator<'a>, offset: usize) -> TextNode<'a> {
        TextNode { locator, offset, id: ROOT }
    }

    pub fn tree(self) -> &'a Tree<'a> {
        self.locator.tree
    }

    /// Another node of the same document.
    pub fn with_id(self, id: Id) -> TextNode<'a> {
        TextNode { id, ..self }
    }

    /// Its bytes in the input; for a whole document, those of its first entry.
    pub fn bytes(self) -> Range<usize> {
        let span = self.tree().span(if self.id == ROOT { ROOT + 1 } else { self.id });
        self.offset + span.start..self.offset + span.end
    }

    /// The bytes of its whole document in the input.
    pub fn document(self) -> Range<usize> {
        self.offset..self.offset + self.tree().text.len()
    }
}

impl<'a> Outline<'a> for TextNode<'a> {
    fn form(self) -> Form<'a> {
        match self.tree().kind(self.id) {
            Kind::Map => Form::Map,
            Kind::List => Form::List,
            Kind::Text(text) => Form::Text(text),
            Kind::Null => Form::Null,
            _ => Form::OtherScalar,
        }
    }

    fn get(self, key: &str) -> Option<Self> {
        self.tree().get(self.id, key).map(|id| self.with_id(id))
    }

    fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.tree().elements(self.id).map(move |id| (self.tree().key(id), self.with_id(id)))
    }

    fn nearest(self, pointer: &Pointer) -> Self {
        let (Ok(id) | Err(id)) = self.locator.find(self.id, pointer);
        self.with_id(id)
    }

    fn identity(self) -> usize {
        self.id
    }

    fn path_to(self, node: Self, _: &Pointer) -> String {
        self.tree().path(self.id, node.id)
    }

    fn span(self) -> Option<Range<usize>> {
        Some(self.bytes())
    }
}

impl Spelling for TextNode<'_> {
    fn is_json(&self) -> bool {
        self.tree().syntax == Syntax::Json
    }

    fn is_boolean_word(&self, word: &str) -> bool {
        crdfix_yaml::is_boolean_word(word)
    }

    fn bare_key(&self, pointer: &Pointer) -> Option<&str> {
        let key = self.tree().key_text(self.locator.find(self.id, pointer).ok()?);
        key.starts_with(|first: char| first.is_ascii_alphanumeric()).then_some(key)
    }

    fn bare_value(&self, pointer: &Pointer) -> Option<&str> {
        self.tree().bare_text(self.locator.find(self.id, pointer).ok()?)
    }

    fn unreadable(&self) -> Option<&str> {
        self.tree().misspellings.first().map(|first| first.slip.problem())
    }
}
