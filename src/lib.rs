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

mod cel;
#[doc(hidden)]
pub mod cli;
mod crd;
mod engine;
mod finding;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod krm;
mod limits;
mod options;
mod pattern;
mod release;
mod report;
mod rules;
mod yaml;

use serde_json::Value;

pub use finding::{Effect, Finding, Severity};
pub use options::{Bounds, Format, MaxSize, Options};
pub use release::Target;

/// Why nothing was repaired.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option has a value that means nothing.
    #[error("{0}")]
    Option(String),
    /// The input cannot be read or edited safely. Holds every such problem.
    #[error("{}", finding::list(.0))]
    Input(Vec<Finding>),
    /// A CRD cannot be repaired within the allowed effects. Holds every such problem.
    #[error("{}", finding::list(.0))]
    Unrepairable(Vec<Finding>),
}

/// The answer of [`repair_text`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Repaired {
    /// The output, in the shape of the input.
    pub text: String,
    /// What was changed, and what deserves attention.
    pub findings: Vec<Finding>,
}

/// Repairs every CRD in a YAML stream, a JSON text or a list of resources; all else stays byte for byte.
///
/// A ResourceList counts as a list: its `functionConfig` is not read, and no `results` are added.
///
/// # Errors
/// If an option is wrong, the text cannot be read, or a CRD cannot be repaired within [`Options::allow`].
pub fn repair_text(text: &str, options: &Options) -> Result<Repaired, Error> {
    options.validate()?;
    let unreadable = |error| Error::Input(vec![Finding::of_input(text, error)]);
    let outcome = krm::Input::parse(text).map_err(unreadable)?.repair(options);
    let errors: Vec<_> = outcome.findings.iter().filter(|found| found.severity == Severity::Error).cloned().collect();
    if errors.iter().any(Finding::is_about_input) {
        return Err(Error::Input(errors));
    }
    if !errors.is_empty() {
        return Err(Error::Unrepairable(errors));
    }
    let mut text = outcome.edits.apply(text).concat();
    if let Some(format) = options.output {
        text = krm::reformat(&[&text], format).map_err(unreadable)?;
    }
    Ok(Repaired { text, findings: outcome.findings })
}

/// Repairs a CRD, or a list of resources, in place. On an error the value is untouched.
///
/// # Errors
/// As [`repair_text`].
pub fn repair_value(value: &mut Value, options: &Options) -> Result<Vec<Finding>, Error> {
    let options = Options { output: None, ..options.clone() };
    let Repaired { text, findings } = repair_text(&value.to_string(), &options)?;
    let tree = yaml::read(&text, yaml::Syntax::Json);
    *value = tree.map_err(|error| Error::Input(vec![Finding::of_input(&text, error)]))?.value(yaml::ROOT);
    Ok(findings)
}
