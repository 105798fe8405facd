//! What a run has to say.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::yaml;

/// What a repair does to the resources that a CRD accepts and stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Effect {
    /// The same resources are accepted, refused and stored
    Same,
    /// The server checks or does less
    Looser,
    /// Some resources that passed are now refused
    Stricter,
    /// Data could be dropped, a served version goes, or a broken rule or default is deleted
    Lossy,
}

impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A repair that keeps the meaning, or a remark.
    Info,
    /// A repair that changes the meaning, or a risk that remains.
    Warning,
    /// Something that stops the run.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The CRD that findings are about, as the input has it.
#[derive(Debug, Default)]
pub(crate) struct Subject {
    pub api_version: String,
    pub name: String,
    /// The file and index that a KRM host has annotated it with.
    pub origin: Option<(String, usize)>,
}

/// One repair, warning or error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The name of the rule; `input` or `options` for a problem with those.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// The effect of the repair, if there is one.
    pub effect: Option<Effect>,
    /// The place in the input CRD, such as `spec.versions[0].name`.
    pub path: String,
    /// The line in the input, from 1; 0 if the finding has no place.
    pub line: usize,
    /// The column in the input, in characters from 1.
    pub column: usize,
    pub(crate) subject: Option<Arc<Subject>>,
    pub(crate) span: Option<Range<usize>>,
    pub(crate) problem: Arc<str>,
    /// What the releases do about it, such as "refused by 1.18".
    pub(crate) cause: Option<String>,
    /// What was done, or what the user can do.
    pub(crate) remedy: Arc<str>,
    pub(crate) related: Option<Box<Related>>,
}

/// A second place that belongs to a problem.
#[derive(Clone, Debug)]
pub(crate) struct Related {
    pub span: Range<usize>,
    pub line: usize,
}

impl Finding {
    const INPUT: &'static str = "input";
    const OPTIONS: &'static str = "options";

    pub(crate) fn new(rule: &'static str, severity: Severity, problem: impl Into<Arc<str>>) -> Finding {
        let (effect, path, line, column, subject, span, cause, remedy, related) = Default::default();
        Finding {
            rule,
            severity,
            effect,
            path,
            line,
            column,
            subject,
            span,
            problem: problem.into(),
            cause,
            remedy,
            related,
        }
    }

    pub(crate) fn about_options(severity: Severity, problem: String) -> Finding {
        Finding::new(Finding::OPTIONS, severity, problem)
    }

    pub(crate) fn about_input(severity: Severity, span: Option<Range<usize>>, problem: String) -> Finding {
        Finding { span, ..Finding::new(Finding::INPUT, severity, problem) }
    }

    pub(crate) fn unplaced(error: yaml::Error) -> Finding {
        Finding::about_input(Severity::Error, Some(error.offset..error.offset), error.message)
    }

    pub(crate) fn of_input(text: &str, error: yaml::Error) -> Finding {
        let mut findings = [Finding::unplaced(error)];
        place(text, &mut findings);
        let [finding] = findings;
        finding
    }

    pub(crate) fn is_about_input(&self) -> bool {
        matches!(self.rule, Finding::INPUT | Finding::OPTIONS)
    }

    /// The name of the CRD, if the finding is about one.
    pub fn crd(&self) -> Option<&str> {
        self.subject.as_deref().map(|subject| &*subject.name)
    }

    /// What is wrong, on which releases, and what was done or can be done.
    pub fn message(&self) -> String {
        let cause = self.cause.as_ref().map(|cause| format!(" ({cause})")).unwrap_or_default();
        format!("{}{cause}{}{}", self.problem, if self.remedy.is_empty() { "" } else { ": " }, self.remedy)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}[{}]: ", self.severity, self.rule)?;
        match self.crd() {
            Some(crd) => write!(formatter, "{crd} {}: ", self.path)?,
            None if self.line > 0 => write!(formatter, "line {}: ", self.line)?,
            None => {}
        }
        formatter.write_str(&self.message())
    }
}

pub(crate) fn list(findings: &[Finding]) -> String {
    findings.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n")
}

/// Works out the line and column of each finding, in one sweep over the text.
pub(crate) fn place(text: &str, findings: &mut [Finding]) {
    place_related(text, findings);
    let mut placed: Vec<_> = findings.iter_mut().filter(|finding| finding.span.is_some()).collect();
    placed.sort_by_key(|finding| finding.span.as_ref().map(|span| span.start));
    let (mut from, mut line, mut column) = (0, 1, 1);
    for finding in placed {
        let Some(span) = &mut finding.span else { continue };
        *span = text.floor_char_boundary(span.start)..text.floor_char_boundary(span.end);
        let passed = &text[from..span.start];
        line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        column = passed
            .rsplit_once('\n')
            .map_or_else(|| column + passed.chars().count(), |(_, tail)| 1 + tail.chars().count());
        (finding.line, finding.column, from) = (line, column, span.start);
    }
}

/// Also ends the problem with the line of its second place, for the formats that show no excerpt.
fn place_related(text: &str, findings: &mut [Finding]) {
    let pairs = findings.iter_mut().filter_map(|finding| Some((finding.related.as_mut()?, &mut finding.problem)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by_key(|(related, _)| related.span.start);
    let (mut from, mut line) = (0, 1);
    for (related, problem) in pairs {
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[from..related.span.start]).count();
        (related.line, from) = (line, related.span.start);
        *problem = format!("{problem} on line {line}").into();
    }
}
