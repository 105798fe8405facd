//! `--validate`: the input's resources, judged by its repaired CRDs.

use super::{Done, Job};
use crate::cli::skipping;
use crate::cli::sources::{self, Source};
use crate::input::Input;
use crate::manifest::Allowance;
use crate::resources::{self, Check, Counts};
use crate::{Effect, Validator};

impl Job {
    /// For a repair that has met no error.
    pub(super) fn validate(&self, done: &mut [Done]) -> Counts {
        let mut validator = Validator::new(self.settings.target);
        for done in done.iter_mut().filter(|done| done.outcome.crds > 0) {
            let repaired = done.outcome.edits.apply(&done.text).concat();
            let crds = Input::parse(&repaired).map(|input| resources::crds_in(&input).0).unwrap_or_default();
            done.outcome.findings.extend(crds.into_iter().filter_map(|crd| resources::add_crd(&mut validator, crd)));
        }
        let check = Check {
            validator: &validator,
            old: None,
            allows_loss: self.settings.allow.contains(&Effect::Lossy),
            follows_repair: true,
            is_hosted: self.is_function || self.is_plugin,
        };
        let (mut counts, allowance) = (Counts::default(), Allowance::default());
        for done in done.iter_mut() {
            // The repair has skipped a text that cannot be parsed, and has said so.
            let Ok(input) = Input::parse(&done.text) else { continue };
            let (checked, outcome) = check.input(&Input { keeps_typed_lists: true, ..input }, &allowance, None);
            let mut findings = outcome.findings;
            if matches!(done.source, Source::Found(_)) && skipping::excuse_among_resources(&mut findings, &done.text) {
                counts.templates += 1;
                continue;
            }
            counts += checked.counts;
            done.outcome
                .findings
                .extend(findings.into_iter().filter(|finding| finding.is_error() || !finding.is_about_input()));
        }
        if let Some(error) = allowance.error() {
            sources::replace_outcomes(done, error.with_remedy("use `crdfix validate`, which holds fewer at a time"));
        }
        counts
    }
}
