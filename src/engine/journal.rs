//! The engine's one link to the text: it mirrors edits there, and finds places in the input.

use json_patch::PatchOperation;
use json_patch::jsonptr::{Pointer, PointerBuf};

use crate::rules::Spelling;
use crate::yaml::{Editor, Id, Syntax, Tree};

pub struct Journal<'j, 'a> {
    pub tree: &'a Tree<'a>,
    pub editor: &'j mut Editor<'a>,
    /// Where the CRD stands in the document.
    pub crd: &'j PointerBuf,
}

impl Journal<'_, '_> {
    pub fn apply(&mut self, base: &Pointer, patch: &[PatchOperation]) -> Option<()> {
        let base = self.crd.concat(base);
        patch.iter().try_for_each(|operation| self.editor.apply(&base, operation))
    }

    /// The node of the input that a place in the edited CRD came from.
    pub fn locate(&self, pointer: &Pointer) -> Id {
        self.editor.origin(&self.crd.concat(pointer)).node
    }

    pub fn is_json(&self) -> bool {
        self.tree.syntax == Syntax::Json
    }
}

impl Spelling for Journal<'_, '_> {
    fn bare_key(&self, pointer: &Pointer) -> Option<&str> {
        let origin = self.editor.origin(&self.crd.concat(pointer));
        let text = self.tree.key_text(origin.node);
        (origin.key_is_original && text.starts_with(|first: char| first.is_ascii_alphanumeric())).then_some(text)
    }

    fn bare_value(&self, pointer: &Pointer) -> Option<&str> {
        let origin = self.editor.origin(&self.crd.concat(pointer));
        self.tree.bare_text(origin.node).filter(|_| origin.value_is_original)
    }
}
