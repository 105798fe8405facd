//! What is remembered of the edits so far. The engine writes it, and rules may read it.

mod origins;
mod retyped;

pub(crate) use origins::Origins;
pub(crate) use retyped::Retyped;
