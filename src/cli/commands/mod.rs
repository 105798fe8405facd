//! A file a subcommand.

pub mod compare;
pub mod explain;
pub mod matrix;
pub mod repair;
pub mod validate;
