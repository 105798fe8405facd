//! One schema with what its position implies.

use std::ops::{Deref, Index};

use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::cel_view::has_cel_type;
use crate::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING, JUNCTORS, LIST_TYPE, PRESERVE, VALIDATIONS};
use crate::{
    CelView, ChildPositions, Position, ReadFields, Step, Triggers, children, declares_whole_meta, pointer_with_capacity,
};

/// Enough for the pointer of most schemas.
const DEEP_POINTER_BYTES: usize = 256;

/// The steps from the CRD to a node, kept on the stack so that a pointer is built only when it is needed.
pub enum Trail<'a> {
    Root(&'a PointerBuf),
    Inside(&'a Trail<'a>, Step<'a>),
}

impl Trail<'_> {
    pub fn pointer(&self) -> PointerBuf {
        match self {
            Trail::Root(root) => pointer_with_capacity(root, DEEP_POINTER_BYTES),
            Trail::Inside(parent, step) => {
                let mut pointer = parent.pointer();
                step.append_to(&mut pointer);
                pointer
            }
        }
    }
}

pub struct Node<'a> {
    pub value: &'a Value,
    pub position: Position,
    pub triggers: Triggers,
    pub trail: &'a Trail<'a>,
}

impl Deref for Node<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}

/// As on a value, but with the faster search of [`ReadFields::field`].
impl<Keyword: AsRef<str>> Index<Keyword> for Node<'_> {
    type Output = Value;

    fn index(&self, keyword: Keyword) -> &Value {
        self.value.field(keyword.as_ref()).unwrap_or(&Value::Null)
    }
}

impl<'a> Node<'a> {
    pub fn new(value: &'a Value, position: Position, trail: &'a Trail<'a>) -> Node<'a> {
        Node { value, position, triggers: Triggers::read(value, &position), trail }
    }

    pub fn is(&self, triggers: Triggers) -> bool {
        self.triggers.meets(triggers)
    }

    pub fn holds_integers(&self) -> bool {
        self.text("type").map_or(self.position.of_integer, |name| name == "integer") || self.flag(INT_OR_STRING)
    }

    /// What the schemas inside this one inherit, if there are any.
    pub fn child_positions(&self) -> Option<ChildPositions> {
        const HOLDERS: Triggers =
            Triggers::of(&["properties", "items", ADDITIONAL, "definitions", "patternProperties", "dependencies"]);
        if !self.is(const { HOLDERS.or(Triggers::of(&JUNCTORS)).or(Triggers::IRREGULAR) }) {
            return None;
        }
        let mut base = self.position;
        base.under_cel_rule |= self.is(const { Triggers::of(&[VALIDATIONS]) }) && self.has_nonzero(VALIDATIONS);
        base.under_untyped |= self.is(Triggers::UNTYPED) && !self.position.is_root();
        base.of_integer = self.is(const { Triggers::of(&JUNCTORS) }) && self.holds_integers();
        let is_map = self.is(Triggers::OBJECT) && self.is(const { Triggers::of(&[ADDITIONAL]) });
        if is_map || self.is(Triggers::ARRAY) {
            let most = self.count(if is_map { "maxProperties" } else { "maxItems" });
            base.repeats = base.repeats.zip(most).map(|(above, here)| above.saturating_mul(here));
        }
        let is_list_map = self.is(const { Triggers::of(&[LIST_TYPE]) }) && self.text(LIST_TYPE) == Some("map");
        let is_embedded = self.is(const { Triggers::of(&[EMBEDDED]) }) && self.flag(EMBEDDED);
        if base.under_cel_rule && !base.is_root() && !has_cel_type(self) {
            base.cel_view = CelView::Lost;
        }
        let has_stand_ins = base.under_cel_rule
            && (is_embedded || base.is_root())
            && base.cel_view != CelView::Lost
            && !declares_whole_meta(self);
        let has_members = base.under_cel_rule && !self.flag(INT_OR_STRING);
        let has_items = !base.under_cel_rule || (has_members && self.is(Triggers::ARRAY));
        let has_values = !base.under_cel_rule || (has_members && is_map);
        let is_marked = self.is(const { Triggers::of(&[PRESERVE]) }) && self.flag(PRESERVE);
        Some(ChildPositions { base, is_embedded, is_list_map, is_marked, has_stand_ins, has_items, has_values })
    }
}

/// Visits a node and all inside it with their positions, parents first.
pub fn each_node(node: &Node<'_>, visit: &mut impl FnMut(&Node<'_>)) {
    visit(node);
    if let Some(inside) = node.child_positions() {
        children(node.value, |step, child| {
            each_node(&Node::new(child, inside.position(step), &Trail::Inside(node.trail, step)), visit)
        });
    }
}
