//! What goes into crdfix and what comes out. The `crdfix` library exports these types, so programs rely on them: add
//! to them, but change nothing. What is hidden from the documentation is for the other crates, and may change.

#![warn(missing_docs)]

mod effect;
mod error;
mod finding;
mod options;
mod printable;
mod values;

pub use effect::Effect;
pub use error::{Error, nearest_name, unknown_name};
pub use finding::{Details, Evidence, Finding, ProblemKind, Related, Severity, SourcePlace, Standing, Subject};
pub use options::Options;
#[doc(hidden)]
pub use printable::{LOG_COMMANDS, is_unprintable, printable, shortened};
pub use values::{Bounds, Format, MaxSize, Target};
