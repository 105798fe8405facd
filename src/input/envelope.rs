//! Takes a list in block style apart, so that its items are read on their own.

use std::ops::Range;

use crdfix_yaml::{self as yaml, Locator, Piece, ROOT, Syntax};

use super::TextNode;
use crate::manifest;

pub struct Envelope {
    /// The document with a placeholder in the place of its items.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a ResourceList is answered"))]
    pub text: String,
    pub items: Vec<Range<usize>>,
    /// Whether its kind names that of its items.
    pub is_typed: bool,
}

impl Envelope {
    pub fn of(text: &str, piece: &Piece) -> Option<Envelope> {
        let document = &text[piece.span.clone()];
        let items = yaml::split_items(document).filter(|_| piece.syntax == Syntax::Yaml)?;
        let (start, end) = (items.first()?.start, items.last()?.end);
        let dash = start + document[start..].find('-')?;
        let envelope = [&document[..=dash], " {}\n", &document[end..]].concat();
        let tree = yaml::read(&envelope, Syntax::Yaml).ok()?;
        let placeholder = tree.get(ROOT, "items").and_then(|items| tree.elements(items).next())?;
        let locator = Locator::new(&tree);
        let list = TextNode::root(&locator, 0);
        // The items of a CustomResourceDefinitionList depend on its type, and it on theirs.
        let is_sound = manifest::is_list(list)
            && manifest::typed_lists::api_of_crds(list).is_none()
            && tree.span(placeholder).start == dash
            && tree.duplicates.is_empty()
            && tree.misspellings.is_empty();
        let shift = |item: Range<usize>| piece.span.start + item.start..piece.span.start + item.end;
        let is_typed = manifest::typed_lists::item_type(list).is_some();
        is_sound.then(|| Envelope { text: envelope.clone(), items: items.into_iter().map(shift).collect(), is_typed })
    }
}
