//! Reads YAML and JSON as Kubernetes does, and applies a JSON patch to the text itself.
//!
//! A reader builds a [`Tree`] of values with their spans. An [`Editor`] applies operations to that tree, renders it
//! once, and reads the result back. Nothing here knows of CRDs.

mod block_reader;
mod editor;
mod emit;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod general_reader;
mod json_reader;
mod layout;
pub mod limits;
mod lines;
mod locator;
mod misspelling;
mod path;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
mod render;
mod scalar;
mod stream;
mod tree;
mod writer;

#[cfg(test)]
mod tests;

pub use editor::Editor;
pub use emit::{to_json, to_yaml};
pub use locator::Locator;
pub use misspelling::{Misspelling, Slip};
pub use path::FieldPath;
pub use scalar::is_boolean_word;
pub use stream::{Piece, Syntax, check_first_yaml, split_items, split_stream};
pub use tree::{Id, Kind, ROOT, Tree};

/// Why a document cannot be read or edited, at a byte offset into it.
#[derive(Debug, PartialEq)]
pub struct Error {
    pub offset: usize,
    pub message: String,
    /// Whether the text is past a limit, rather than malformed.
    pub is_past_limit: bool,
}

impl Error {
    pub fn new(offset: usize, message: impl Into<String>) -> Error {
        Error { offset, message: message.into(), is_past_limit: false }
    }

    pub fn past_limit(offset: usize, message: impl Into<String>) -> Error {
        Error { is_past_limit: true, ..Error::new(offset, message) }
    }

    /// The same error in a longer text, where the document starts at `start`.
    pub fn shifted(self, start: usize) -> Error {
        Error { offset: start + self.offset, ..self }
    }
}

/// Reads one document. JSON must be well-formed, as that of a [`Piece`] is.
///
/// kubectl reads the same value from it, unless the tree has [misspellings](Tree::misspellings).
pub fn read(text: &str, syntax: Syntax) -> Result<Tree<'_>, Error> {
    match syntax {
        Syntax::Json => json_reader::read(text),
        Syntax::Yaml => block_reader::read(text).map_or_else(|| general_reader::read(text), Ok),
    }
}

/// Reads a document that has been edited, and so may have ceased to be one.
fn read_back(text: &str, syntax: Syntax) -> Result<Tree<'_>, Error> {
    let is_one_document = match syntax {
        Syntax::Json => json_reader::is_well_formed(text),
        Syntax::Yaml => stream::is_one_document(text),
    };
    if is_one_document { read(text, syntax) } else { Err(Error::new(0, "the text is not one document")) }
}
