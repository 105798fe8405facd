//! What follows from where a schema stands.

use crate::{CelView, Step};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Root,
    RootMetadata,
    Field,
    Item,
    Branch,
}

/// Where a node lies in relation to the `metadata`, `kind` and `apiVersion` of a resource.
#[derive(Clone, Copy, PartialEq)]
pub enum Meta {
    Outside,
    OfRoot,
    /// So many steps below the embedded resource.
    OfEmbedded(u8),
    /// Under `additionalProperties` in the metadata of an embedded resource.
    MapOfEmbedded,
}

#[derive(Clone, Copy)]
pub struct Position {
    pub role: Role,
    pub meta: Meta,
    /// At the root: whether the status subresource restricts it.
    pub with_status: bool,
    pub in_junctor: bool,
    /// Inside an odd number of `not`.
    pub is_negated: bool,
    pub under_map: bool,
    /// An item, at any depth, of a list that is marked to keep unknown fields.
    pub in_marked_list: bool,
    /// Below a list that is no list-map, where `oldSelf` has no meaning.
    pub is_uncorrelated: bool,
    pub under_cel_rule: bool,
    pub cel_view: CelView,
    /// Below a schema without a type, where a server takes CEL rules but never runs them.
    pub under_untyped: bool,
    /// A branch of a schema whose numbers are integers.
    pub of_integer: bool,
    /// How often the node can occur in one resource, if every list and map above it is bounded.
    pub repeats: Option<u64>,
}

impl Position {
    pub fn root(with_status: bool) -> Position {
        Position {
            role: Role::Root,
            meta: Meta::Outside,
            with_status,
            in_junctor: false,
            is_negated: false,
            under_map: false,
            in_marked_list: false,
            is_uncorrelated: false,
            under_cel_rule: false,
            cel_view: CelView::Root,
            under_untyped: false,
            of_integer: false,
            repeats: Some(1),
        }
    }

    pub fn is_root(&self) -> bool {
        self.role == Role::Root
    }
}

/// What a schema hands down to the positions inside it.
#[derive(Clone, Copy)]
pub struct ChildPositions {
    pub(crate) base: Position,
    pub(crate) is_embedded: bool,
    pub(crate) is_list_map: bool,
    pub(crate) is_marked: bool,
    /// It is a resource whose `kind`, `apiVersion` and `metadata` have stand-ins for the rules on them.
    pub(crate) has_stand_ins: bool,
    /// Whether rules under `items` can find their type. Below another rule, they look in that of this schema.
    pub(crate) has_items: bool,
    /// The same for `additionalProperties`.
    pub(crate) has_values: bool,
}

impl ChildPositions {
    pub fn position(&self, step: Step<'_>) -> Position {
        let parent = self.base;
        let mut child = Position { role: Role::Field, with_status: false, of_integer: false, ..parent };
        child.cel_view = match step {
            Step::Property("kind" | "apiVersion") if self.has_stand_ins => CelView::TypeMeta,
            Step::Property("metadata") if self.has_stand_ins => CelView::Metadata,
            Step::Items if !self.has_items => CelView::Lost,
            Step::Values if !self.has_values => CelView::Lost,
            Step::Property(name) => parent.cel_view.of_property(name),
            _ => parent.cel_view.of_member(),
        };
        child.in_marked_list = step == Step::Items && (self.is_marked || parent.in_marked_list);
        if let Meta::OfEmbedded(depth) = &mut child.meta {
            *depth = depth.saturating_add(1);
        }
        match step {
            Step::Property(name @ ("metadata" | "kind" | "apiVersion")) if parent.is_root() => {
                child.meta = Meta::OfRoot;
                child.role = if name == "metadata" { Role::RootMetadata } else { Role::Field };
            }
            Step::Property("metadata" | "kind" | "apiVersion") if self.is_embedded && parent.meta == Meta::Outside => {
                child.meta = Meta::OfEmbedded(1);
            }
            // Like a branch, it gives no value its shape where it stands.
            Step::Member(..) | Step::Keyword(_) => child.in_junctor = true,
            Step::Property(_) | Step::Element(..) | Step::Rest => {}
            Step::Items => {
                (child.role, child.is_uncorrelated) = (Role::Item, parent.is_uncorrelated || !self.is_list_map)
            }
            Step::Values => {
                child.under_map = true;
                child.meta = if matches!(parent.meta, Meta::OfEmbedded(_)) { Meta::MapOfEmbedded } else { parent.meta };
            }
            Step::Branch(..) | Step::Not => {
                (child.role, child.in_junctor, child.of_integer) = (Role::Branch, true, parent.of_integer);
                child.is_negated ^= step == Step::Not;
            }
        }
        child
    }
}
