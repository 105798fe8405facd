//! The way of the findings of `validate` and `compare`: through the gate, to the terminal, and into the report.

use anyhow::{Result, ensure};

use super::arguments::GateArguments;
use super::gate::{Gate, Repairs};
use super::interruption::Deferral;
use super::output::{self, Messages};
use super::provenance::Provenance;
use super::report_file::Destination;
use crate::report::{Section, terminal};
use crate::{Finding, Severity};

pub struct Ledger {
    pub gate: Gate,
    provenance: Provenance,
    least_severity: Severity,
    report: Option<Destination>,
    renews_baseline: bool,
    /// The findings for the report, with their files.
    kept: Vec<(Option<String>, Vec<Finding>)>,
    pub input_errors: usize,
    /// The other findings that fail the run.
    pub failures: usize,
}

impl Ledger {
    pub fn new(arguments: &GateArguments, prints_json: bool, least_severity: Severity) -> Result<Ledger> {
        let report = Destination::of(&arguments.report)?;
        ensure!(
            !(prints_json && report.as_ref().is_some_and(Destination::is_read_as_output)),
            "the report needs standard output, where --json would go; name a file with --report"
        );
        let gate = Gate::new(arguments.strict, arguments.baseline.as_deref())?;
        Ok(Ledger {
            gate,
            provenance: Provenance::default(),
            least_severity,
            renews_baseline: report.as_ref().is_some_and(|report| report.is_baseline(arguments.baseline.as_deref())),
            report,
            kept: Vec::new(),
            input_errors: 0,
            failures: 0,
        })
    }

    pub fn add(&mut self, path: Option<&str>, text: &str, mut findings: Vec<Finding>) {
        self.provenance.locate(&mut findings);
        self.gate.weigh(path, &mut findings, Repairs::Fail);
        self.enter(path, text, findings);
    }

    pub fn warn(&mut self, problem: &str) {
        self.add(None, "", vec![Finding::about_options(Severity::Warning, problem)]);
    }

    fn enter(&mut self, path: Option<&str>, text: &str, findings: Vec<Finding>) {
        for failure in findings.iter().filter(|finding| finding.fails()) {
            *(if failure.is_error() && failure.is_about_input() {
                &mut self.input_errors
            } else {
                &mut self.failures
            }) += 1;
        }
        let style = terminal::Style {
            least_severity: self.least_severity,
            most_alike: usize::MAX,
            is_brief: false,
            has_colours: output::messages_have_colours(),
        };
        let mut messages = Messages::default();
        terminal::messages(&[Section { path, text, findings: &findings }], style, |text| messages.tell(text));
        if self.report.is_some() && !findings.is_empty() {
            self.kept.push((path.map(str::to_owned), findings));
        }
    }

    /// Writes the report. `missing` is what was looked for in vain, if so.
    pub fn close(&mut self, missing: Option<&str>) -> Result<()> {
        if self.input_errors == 0 {
            let findings = self.gate.last_words(missing);
            self.enter(None, "", findings);
        }
        let Some(report) = self.report.as_ref().filter(|_| self.input_errors == 0 || !self.renews_baseline) else {
            return Ok(());
        };
        let deferral = report.is_replaced().then(Deferral::start).transpose()?;
        let sections = self.kept.iter().map(|(path, findings)| Section { path: path.as_deref(), text: "", findings });
        report.write(&Vec::from_iter(sections))?;
        deferral.as_ref().map_or(Ok(()), Deferral::check)
    }
}
