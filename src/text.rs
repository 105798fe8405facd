//! The library's function on text.

use crate::input::{self, Input};
use crate::{Error, Finding, Options, manifest, value};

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
    value::check_options(options)?;
    let unreadable = |error| Error::Input(vec![input::unreadable(text, error)]);
    let task = manifest::Task::new(options.clone());
    let mut outcome = Input::parse(text).map_err(unreadable)?.repair(&task);
    input::collisions::check(&mut [(text, &mut outcome)], &task);
    manifest::fail_on_errors(&outcome.findings)?;
    input::bystanders::warn(&mut [(text, &mut outcome)], &task);
    let mut text = outcome.edits.apply(text).concat();
    if let Some(format) = options.output {
        text = input::reformat(&[&text], format).map_err(unreadable)?;
    }
    Ok(Repaired { text, findings: outcome.findings })
}
