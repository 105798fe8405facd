//! A CRD and its schemas as JSON values, and what Kubernetes makes of them. The values may be broken in any way.

mod alike;
mod cel_view;
mod crd;
pub mod dialect;
pub mod edit;
pub mod effort;
mod field_path;
pub mod fields;
pub mod keywords;
pub mod letter_case;
pub mod merge;
pub mod model;
mod node;
pub mod numbers;
mod pointer;
mod position;
pub mod probes;
mod read;
mod triggers;
pub mod types;
mod walk;

pub use alike::decode_alike;
pub use cel_view::{CelView, declares_whole_meta};
pub use crd::{Api, Crd, GROUP, KIND, Root, SHARED_FIELDS};
pub use effort::weight;
pub use field_path::{PathStep, read_field_path, schema_at_path};
#[doc(hidden)]
pub use json_patch::jsonptr::PointerBuf;
pub use node::{Node, Trail, each_node};
pub use pointer::{ChildPointer, pointer_with_capacity};
pub use position::{ChildPositions, Meta, Position, Role};
pub use read::{ReadFields, entries, equal, field_schema, find_in, is_never_pruned};
pub use triggers::Triggers;
pub use walk::{Step, any_schema, children, children_mut, each_schema, has_references};
