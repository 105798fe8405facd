//! How server-side apply merges a list or an object. No single resource shows that, so these changes have no witness.

use crdfix_interface::Effect;
use crdfix_release::Capability;
use crdfix_schema::ReadFields;
use crdfix_schema::keywords::{LIST_TYPE, MAP_TYPE};
use crdfix_schema::model::{DeclaredType, ListType};

use super::Walk;
use crate::demand::Kind;
use crate::node::Node;

const WHOLE: &str = "as a whole";

fn manner(node: &Node<'_>, kind: Kind) -> String {
    let is_atomic = node.has(Capability::MapTypes) && node.written.text(MAP_TYPE) == Some("atomic");
    match (kind, &node.schema().list_type) {
        (Kind::List, ListType::Set) => "as a set".to_owned(),
        (Kind::List, ListType::Map(keys)) => {
            let sorted = std::collections::BTreeSet::from_iter(keys.iter().map(String::as_str));
            format!("by {}", Vec::from_iter(sorted).join(" and "))
        }
        (Kind::Object, _) if !is_atomic => "field by field".to_owned(),
        _ => WHOLE.to_owned(),
    }
}

impl Walk<'_> {
    /// Returns whether all that lies below is replaced as a whole. `is_atomic` says that of this node.
    pub(super) fn merging(&mut self, old: &Node<'_>, new: &Node<'_>, is_atomic: bool) -> bool {
        let (kind, keyword) = match [old, new].map(|node| &node.schema().declared_type) {
            [DeclaredType::Array, _] | [_, DeclaredType::Array] => (Kind::List, LIST_TYPE),
            _ => (Kind::Object, MAP_TYPE),
        };
        let (before, after) = (manner(old, kind), manner(new, kind));
        if before != after && !is_atomic && old.can_be(kind) && new.can_be(kind) {
            let message = format!("server-side apply used to merge it {before}, and will merge it {after}");
            self.note(Effect::Different, keyword, message);
        }
        is_atomic || (before == WHOLE && after == WHOLE)
    }
}
