//! New texts for parts of a file. The output is written from these and the input, so it is never held twice.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::held_text::HeldText;

#[derive(Default)]
pub struct Edits {
    /// By start: the end of the old text, and the new text.
    parts: BTreeMap<usize, (usize, HeldText)>,
}

impl Edits {
    pub fn set(&mut self, span: Range<usize>, text: &str) {
        self.parts.insert(span.start, (span.end, HeldText::new(text)));
    }

    pub fn absorb(&mut self, other: Edits) {
        self.parts.extend(other.parts);
    }

    pub fn get(&self, span: &Range<usize>) -> Option<String> {
        self.parts.get(&span.start).filter(|(end, _)| *end == span.end).map(|(_, text)| text.joined())
    }

    #[cfg(feature = "cli")]
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The edited file, in parts.
    pub fn apply<'a>(&'a self, text: &'a str) -> Vec<&'a str> {
        let (mut parts, mut from) = (Vec::new(), 0);
        for (&start, (end, new)) in &self.parts {
            parts.push(&text[from..start]);
            parts.extend(new.blocks());
            from = *end;
        }
        parts.push(&text[from..]);
        parts
    }
}
