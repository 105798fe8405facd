//! `--validate`: the input's resources, judged by its repaired CRDs.

use super::{Done, Job};
use crate::cli::skipping;
use crate::cli::sources::{self, Source};
use crate::input::{self, Input, Outcome};
use crate::manifest::Allowance;
use crate::resources::{self, Check, Checked, Counts};
use crate::{Effect, Finding, ProblemKind, Severity, Validator};

impl Job {
    /// For a repair that has met no error.
    pub(super) fn validate(&self, done: &mut [Done]) -> Counts {
        let mut validator = Validator::new(self.settings.target());
        for done in done.iter_mut().filter(|done| done.outcome.crds > 0) {
            // A repair that the baseline waives is never made.
            let is_waived =
                done.outcome.findings.iter().any(|finding| finding.is_excused() && finding.effect.is_some());
            let repaired = if is_waived { done.text.clone() } else { done.outcome.edits.apply(&done.text).concat() };
            let crds = Input::parse(&repaired).map(|input| resources::given_crds_in(&input).0).unwrap_or_default();
            done.outcome.findings.extend(crds.into_iter().filter_map(|crd| resources::learn_crd(&mut validator, crd)));
        }
        let check = Check {
            validator: &validator,
            old: None,
            allows_loss: self.settings.allow.contains(&Effect::Lossy),
            follows_repair: true,
            is_hosted: self.is_function || self.is_plugin,
        };
        let (mut counts, allowance) = (Counts::default(), Allowance::default());
        for done in done.iter_mut().filter(|done| done.name.is_some() || !done.text.is_empty()) {
            let (checked, Outcome { mut findings, .. }) = match Input::parse(&done.text) {
                Ok(input) => check.input(&Input { keeps_typed_lists: true, ..input }, &allowance, None),
                Err(error) => (Checked::default(), Outcome::of(input::unreadable(&done.text, error))),
            };
            match &done.source {
                // The repair skips a file that is not text unless it may hold a CRD, but it may hold resources.
                Source::Found(_)
                    if done.text.is_empty()
                        && let Err(error) = done.source.read() =>
                {
                    findings.push(Finding::about_input(ProblemKind::Input, Severity::Error, format!("{error:#}")));
                }
                Source::Found(_) => {
                    counts.templates += usize::from(skipping::excuse_among_resources(&mut findings, &done.text))
                }
                Source::Skipped(..) => counts.symlinks += 1,
                Source::Stdin | Source::File(_) => {}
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
