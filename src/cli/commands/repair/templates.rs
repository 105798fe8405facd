//! Gives the Helm templates among the inputs their own repair.

use std::path::Path;

use rayon::prelude::*;

use super::{Done, Job};
use crate::cli::skipping;
use crate::cli::sources::Source;
use crate::input::Outcome;
use crate::manifest::Task;
use crate::{Finding, ProblemKind, Severity, template};

/// Helm runs the actions of such a file, even if it is valid YAML as it stands.
fn is_in_chart(path: &Path) -> bool {
    let is_templates = |folder: &Path| folder.ends_with("templates") && folder.with_file_name("Chart.yaml").is_file();
    std::path::absolute(path).is_ok_and(|path| path.ancestors().any(is_templates))
}

fn template_error(outcome: &Outcome) -> Option<&Finding> {
    outcome.findings.iter().find(|finding| finding.kind == ProblemKind::Template)
}

impl Job {
    pub(super) fn is_template_to_repair(&self, done: &Done) -> bool {
        // A template has no place among the manifests that a folder comes to, and has no other format.
        let is_unwanted =
            self.settings.output.is_some() || (self.prints_documents() && matches!(done.source, Source::Found(_)));
        let has_actions = || {
            let has_braces = || memchr::memmem::find(done.text.as_bytes(), b"{{").is_some();
            template_error(&done.outcome).is_some() || (has_braces() && done.source.path().is_some_and(is_in_chart))
        };
        !(self.is_function || self.is_plugin || is_unwanted)
            && has_actions()
            && skipping::names_definition(done.text.as_bytes())
    }

    pub(super) fn repair_templates(&self, done: &mut [Done], task: &Task) {
        let templates = Vec::from_iter(done.iter_mut().filter(|done| self.is_template_to_repair(done)));
        let repair = |done: &mut Done| {
            let Some(outcome) = template::repair(&done.text, task) else { return };
            // What is valid YAML as it stands is better checked as that than not at all.
            let is_valid = !done
                .outcome
                .findings
                .iter()
                .any(|it| it.is_about_input() && (it.is_error() || it.kind == ProblemKind::Template));
            if let Some(error) = template_error(&outcome).filter(|_| is_valid) {
                let mut warning = error.clone().unchecked();
                warning.severity = Severity::Warning;
                return done.outcome.findings.push(warning.with_remedy("it is taken for plain YAML"));
            }
            done.outcome = outcome;
            if let Source::Found(_) = done.source {
                skipping::excuse(&mut done.outcome, &done.text, true);
            }
        };
        if templates.len() < 2 {
            templates.into_iter().for_each(repair)
        } else {
            templates.into_par_iter().for_each(repair)
        }
    }
}
