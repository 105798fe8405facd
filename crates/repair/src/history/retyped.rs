//! The schemas in which a repair has changed what CEL can see. A rule that breaks there is not the author's mistake.

use std::collections::BTreeSet;

use json_patch::PatchOperation;
use json_patch::jsonptr::{Pointer, PointerBuf};

/// Each pointer has a closing slash, so that all at or below one place sort together.
#[derive(Default)]
pub(crate) struct Retyped(BTreeSet<String>);

impl Retyped {
    pub fn mark(&mut self, schema: &Pointer) {
        self.0.insert(format!("{schema}/"));
    }

    /// Lets the marks go with what an operation at `base` moves or copies.
    pub fn follow(&mut self, base: &Pointer, operation: &PatchOperation) {
        let (from, is_move) = match operation {
            _ if self.0.is_empty() => return,
            PatchOperation::Move(change) => (base.concat(&change.from), true),
            PatchOperation::Copy(copy) => (base.concat(&copy.from), false),
            _ => return,
        };
        let marked = self.at_or_below(&from);
        for inside in marked.iter().filter(|_| is_move) {
            self.0.remove(&format!("{from}{inside}/"));
        }
        self.0.extend(marked.iter().map(|inside| format!("{base}{}{inside}/", operation.path())));
    }

    pub fn contains(&self, schema: &Pointer) -> bool {
        self.0.contains(&format!("{schema}/"))
    }

    /// As pointers from the schema.
    pub fn at_or_below(&self, schema: &Pointer) -> Vec<PointerBuf> {
        let own = format!("{schema}/");
        let below = self.0.range(own.clone()..).take_while(|other| other.starts_with(&own));
        below.filter_map(|other| PointerBuf::parse(&other[own.len() - 1..other.len() - 1]).ok()).collect()
    }

    pub fn contains_one_above(&self, schema: &Pointer) -> bool {
        schema.as_str().match_indices('/').any(|(end, _)| self.0.contains(&schema.as_str()[..=end]))
    }
}

#[cfg(test)]
mod tests {
    use crdfix_schema::ptr;

    use super::*;

    #[test]
    fn a_mark_moves_with_its_schema() {
        let mut retyped = Retyped::default();
        retyped.mark(&ptr!["spec", "old", "items"]);
        retyped.mark(&ptr!["spec", "older"]);
        retyped.follow(
            &ptr!["spec"],
            &PatchOperation::Move(json_patch::MoveOperation { from: ptr!["old"], path: ptr!["new"] }),
        );
        assert_eq!(retyped.at_or_below(&ptr!["spec"]), [ptr!["new", "items"], ptr!["older"]]);
    }
}
