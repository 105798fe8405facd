//! Compares two editions of a CRD by what they do to resources.
//!
//! `fields/` walks both schemas. Each check of the new one that `logic/` cannot derive from the old one is a claim of a
//! break, for which `witness/` looks for a resource. A claim without one has the effect `unknown`.

mod budget;
mod demand;
mod editions;
mod fields;
mod harm;
mod logic;
mod node;
mod trail;
mod versions;
mod witness;

use crdfix_interface::Effect;
use crdfix_schema::PointerBuf;
use serde::Serialize;
use serde_json::Value;

pub use editions::Editions;
pub use harm::{Fate, Harm};
pub use trail::{Trail, schema_at, values_at};

/// One way in which two editions of a CRD differ. It serializes as in `crdfix compare --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The name of the version; `None` for the CRD as a whole.
    pub version: Option<String>,
    /// A path in the resource, such as `spec.ports[*].name`; empty for all of it.
    pub field: String,
    /// What it does to resources.
    pub effect: Effect,
    /// What has changed. It may quote the CRD, with control characters.
    pub message: String,
    /// A resource that the old edition takes and the new one treats as the effect says.
    pub witness: Option<Value>,
    /// What the witness is changed to, if only an update shows the effect.
    pub update: Option<Value>,
    /// The place in each CRD, which need not exist.
    #[doc(hidden)]
    #[serde(skip)]
    pub old_at: PointerBuf,
    #[doc(hidden)]
    #[serde(skip)]
    pub new_at: PointerBuf,
}

impl Change {
    /// For what concerns no single field, and stands at the same place in both.
    #[doc(hidden)]
    pub fn of_crd(effect: Effect, at: PointerBuf, message: impl Into<String>) -> Change {
        let (field, message) = (String::new(), message.into());
        Change { version: None, field, effect, message, witness: None, update: None, old_at: at.clone(), new_at: at }
    }

    /// The message, after the version and the field.
    #[doc(hidden)]
    pub fn describe(&self) -> String {
        let place = [self.version.as_deref().unwrap_or_default(), &self.field].join(" ");
        [place.trim(), &self.message].join(if place.trim().is_empty() { "" } else { ": " })
    }

    fn shown_by(self, proof: Option<witness::Proof>) -> Change {
        let (witness, update) = proof.map(|proof| (proof.witness, proof.update)).unzip();
        Change { witness, update: update.flatten(), ..self }
    }
}
