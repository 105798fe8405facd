//! What text and values have in common, so that both are searched and repaired by the same code.

use std::ops::Range;

use crdfix_repair::rule::Spelling;
use json_patch::jsonptr::Pointer;

#[derive(Clone, Copy, PartialEq)]
pub enum Form<'a> {
    Map,
    List,
    Text(&'a str),
    Null,
    OtherScalar,
}

/// One node of the input, before any repair. As a [`Spelling`], it answers for pointers that start at it.
pub trait Outline<'a>: Copy + Spelling {
    fn form(self) -> Form<'a>;

    /// The field that counts under this key.
    fn get(self, key: &str) -> Option<Self>;

    /// Every entry as it is written, repeats included. Those of a list have no key.
    fn entries(self) -> impl Iterator<Item = (&'a str, Self)>;

    /// The node at a pointer, or the last one on the way to it.
    fn nearest(self, pointer: &Pointer) -> Self;

    /// Equal for the same node, also when it is reached through an alias.
    fn identity(self) -> usize;

    /// How messages name `node`, which is the nearest to `pointer`.
    fn path_to(self, node: Self, pointer: &Pointer) -> String;

    /// Its bytes, if the input is a text.
    fn span(self) -> Option<Range<usize>>;

    fn string(self, key: &str) -> Option<&'a str> {
        if let Form::Text(text) = self.get(key)?.form() { Some(text) } else { None }
    }
}
