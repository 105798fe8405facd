//! Names that the CRDs of all the texts of a run claim twice.

use super::{Outcome, lines};
use crate::manifest::Task;
use crate::manifest::names::Register;

/// Adds its errors to the outcome of each text.
pub fn check(texts: &mut [(&str, &mut Outcome)], task: &Task) {
    let installed = task.installed_names();
    let mut register = Register::new(&installed, texts.iter().flat_map(|(_, outcome)| &outcome.names));
    let errors =
        texts.iter().map(|(_, outcome)| Vec::from_iter(outcome.names.iter().filter_map(|it| register.claim(it))));
    for (mut errors, (text, outcome)) in Vec::from_iter(errors).into_iter().zip(texts) {
        lines::place(text, 0, &mut errors);
        outcome.findings.append(&mut errors);
    }
}
