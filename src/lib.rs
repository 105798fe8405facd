//! Makes a CustomResourceDefinition work on the Kubernetes release that you name.
//!
//! [`repair_text`] edits YAML or JSON and keeps its comments. [`repair_value`] is for a generator that holds the CRD as
//! a value and has not written it yet:
//!
//! ```
//! use crdfix::{Effect, Options};
//! use serde_json::json;
//!
//! let mut crd = json!({
//!     "apiVersion": "apiextensions.k8s.io/v1",
//!     "kind": "CustomResourceDefinition",
//!     "metadata": {"name": "kites.example.com"},
//!     "spec": {
//!         "group": "example.com",
//!         "names": {"kind": "Kite", "plural": "kites"},
//!         "scope": "Namespaced",
//!         "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {
//!             "type": "object",
//!             "properties": {"colour": {"type": ["string", "null"]}}
//!         }}}]
//!     }
//! });
//! let mut options = Options::default();
//! options.target = Some("1.29..1.34".parse()?);
//!
//! let findings = crdfix::repair_value(&mut crd, &options)?;
//!
//! let colour = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["colour"];
//! assert_eq!(*colour, json!({"type": "string", "nullable": true}));
//! assert_eq!((findings[0].rule, findings[0].effect), ("type-keyword", Some(Effect::Same)));
//! # Ok::<(), crdfix::Error>(())
//! ```
//!
//! [`judge`] says what releases make of a CRD as it is, and a [`Validator`] what they make of its resources.
//! [`compare`] says what a new edition of a CRD does to the resources of the old one. Without the default feature `cli`, the crate has none of the command's dependencies.

#![warn(missing_docs)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod comparison;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod held_text;
mod input;
mod judgement;
#[cfg(feature = "cli")]
mod krm;
mod manifest;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod resources;
#[cfg(feature = "cli")]
mod template;
mod text;
mod validation;
mod value;

pub use comparison::{Comparison, compare};
pub use crdfix_compare::{Change, Fate, Harm};
pub use crdfix_interface::{Bounds, Effect, Error, Finding, Format, MaxSize, Options, ProblemKind, Severity, Target};
pub use crdfix_release::Release;
pub use judgement::{Judgement, Verdict};
pub use text::{Repaired, repair_text};
pub use validation::{FieldProblem, Validation, Validator};
pub use value::{judge, repair_value};
