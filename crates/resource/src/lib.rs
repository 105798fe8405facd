//! What a server does with a custom resource, step by step, and with a default, which takes some of the same steps.
//!
//! A [`Definition`] is a CRD as one release serves it. `write.rs` has the order of the steps, each of which has a file.

mod check;
pub mod defaults;
mod definition;
mod embedded;
mod errors;
mod fill;
mod list_types;
pub mod metadata;
mod part;
mod path;
mod prune;
mod ratchet;
mod rules;
mod scale;
mod storage;
mod write;

#[cfg(test)]
mod tests;

pub use definition::{Definition, Version};
pub use errors::{Dropped, FieldError};
pub use part::Part;
pub use path::Place;
pub use write::Written;

use crdfix_release::{Capability, Release};
use crdfix_schema::effort::Effort;
use errors::Listed;

/// The judging of one value on one release, and what it has found so far.
struct Request {
    release: Release,
    /// The value is a default of the CRD, not a resource.
    is_default: bool,
    effort: Effort,
    errors: Listed<FieldError>,
    forgiven: Listed<FieldError>,
    remarks: Vec<String>,
    dropped: Listed<Dropped>,
}

impl Request {
    fn new(release: Release) -> Request {
        Request {
            release,
            is_default: false,
            effort: Effort::default(),
            errors: Listed::default(),
            forgiven: Listed::default(),
            remarks: Vec::new(),
            dropped: Listed::default(),
        }
    }

    fn has(&self, capability: Capability) -> bool {
        self.release.has(capability)
    }
}
