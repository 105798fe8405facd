//! The shapes of input, the ResourceList with its results, and the quirks of the hosts. Nothing here knows of rules.

mod document;
mod edits;
mod hosts;
mod input;
mod matrix;
mod outcome;
mod reformat;
mod resource_list;

pub use edits::Edits;
pub use input::Input;
pub use matrix::{Cell, Row};
pub use outcome::Outcome;
pub use reformat::{join, reformat};
pub use resource_list::{FieldRef, FileRef, KrmResult, ResourceRef, Tags};
