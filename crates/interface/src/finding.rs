//! What a run has to say.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::{Effect, printable};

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

/// What kind of problem a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProblemKind {
    /// A rule has found a fault in a CRD.
    Crd,
    /// An option, or an annotation that sets one, is wrong or doubtful.
    Options,
    /// The input is malformed or doubtful, or cannot be edited safely.
    Input,
    /// The input is past one of the limits.
    PastLimit,
    /// The input is well-formed, but no Kubernetes object.
    NotAnObject,
    /// The input is a Helm template.
    Template,
    /// A custom resource is refused, trimmed or in doubt.
    Resource,
    /// Two editions of a CRD differ.
    Change,
}

/// One repair, warning or error.
///
/// It serializes to its public fields, with `crd` and `message`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The name of the rule; `input` or `options` for a problem with those.
    pub rule: &'static str,
    /// What it is about.
    pub kind: ProblemKind,
    /// How much it matters.
    pub severity: Severity,
    /// The effect of the repair, if there is one.
    pub effect: Option<Effect>,
    /// The place in the input CRD, such as `spec.versions[0].name`.
    pub path: String,
    /// The line in the input, from 1; 0 if the finding has no place in a text.
    pub line: usize,
    /// The column in the input, in characters from 1.
    pub column: usize,
    #[doc(hidden)]
    pub details: Details,
}

/// What the reports need of a finding. It may change in any release.
#[derive(Clone, Debug, Default)]
pub struct Details {
    /// The object that it is about.
    pub subject: Option<Arc<Subject>>,
    /// The bytes of the input.
    pub span: Option<Range<usize>>,
    /// What is wrong.
    pub problem: Arc<str>,
    /// What the releases do about it, such as "refused by 1.18".
    pub cause: Option<String>,
    /// What was done, or what the user can do.
    pub remedy: Arc<str>,
    /// A second place that belongs to the problem.
    pub related: Option<Box<Related>>,
    /// What belongs to a change.
    pub evidence: Option<Box<Evidence>>,
    /// For rendered input, the file that it comes from.
    pub source: Option<Arc<SourcePlace>>,
    /// How many more places of its CRD have a repair of the same rule and effect, without a finding of their own.
    pub unlisted_places: u32,
    /// Its level once it fails a run, if that is higher than its severity. What a server refuses is an error.
    pub failing_level: Option<Severity>,
    /// It tells of something that was skipped, or could not be decided.
    pub is_unchecked: bool,
    /// What it means for the run.
    pub standing: Standing,
}

/// What a finding means for the exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Standing {
    /// It fails the run if it is an error.
    #[default]
    Plain,
    /// It fails a check, or a strict run.
    Failing,
    /// The baseline has it, or it would have this severity.
    Excused(Severity),
}

/// A place in the file that some input was rendered from.
#[derive(Debug)]
pub struct SourcePlace {
    /// As the input names it, or from the working folder once it has been found.
    pub path: String,
    /// From 1; 0 if it is not known.
    pub line: usize,
}

/// The place of a change in the old edition, and its witness.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The file of the old edition.
    pub old_path: String,
    /// From 1; 0 if there is no such place.
    pub old_line: usize,
    /// That line, and the bytes of it that are meant.
    pub old_excerpt: Option<(String, Range<usize>)>,
    /// Resources as YAML, each after a label.
    pub resources: Vec<(&'static str, String)>,
}

/// The CRD or resource that findings are about, as the input has it.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// Its `apiVersion`.
    pub api_version: String,
    /// Its `kind`, unless it is a CRD.
    pub resource_kind: Option<String>,
    /// Its `metadata.namespace`, if it is a resource that has one.
    pub namespace: Option<String>,
    /// Its `metadata.name`.
    pub name: String,
    /// The file and index that a KRM host has annotated it with.
    pub origin: Option<(String, usize)>,
    /// The file that kustomize says it was read from.
    pub source: Option<Arc<SourcePlace>>,
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.resource_kind.iter().try_for_each(|kind| write!(formatter, "{kind} "))?;
        self.namespace.iter().try_for_each(|namespace| write!(formatter, "{namespace}/"))?;
        formatter.write_str(&self.name)
    }
}

/// A second place that belongs to a problem.
#[derive(Clone, Debug)]
pub struct Related {
    /// The bytes of the input.
    pub span: Range<usize>,
    /// From 1.
    pub line: usize,
}

#[doc(hidden)]
impl Finding {
    fn new(rule: &'static str, kind: ProblemKind, severity: Severity, problem: Arc<str>) -> Finding {
        let details = Details { problem, ..Details::default() };
        Finding { rule, kind, severity, effect: None, path: String::new(), line: 0, column: 0, details }
    }

    pub fn about_crd(rule: &'static str, severity: Severity, problem: impl Into<Arc<str>>) -> Finding {
        Finding::new(rule, ProblemKind::Crd, severity, problem.into())
    }

    pub fn about_resource(rule: &'static str, severity: Severity, problem: impl Into<Arc<str>>) -> Finding {
        Finding::new(rule, ProblemKind::Resource, severity, problem.into())
    }

    pub fn about_change(rule: &'static str, severity: Severity, problem: impl Into<Arc<str>>) -> Finding {
        Finding::new(rule, ProblemKind::Change, severity, problem.into())
    }

    pub fn about_options(severity: Severity, problem: impl Into<Arc<str>>) -> Finding {
        Finding::new("options", ProblemKind::Options, severity, problem.into())
    }

    pub fn about_input(kind: ProblemKind, severity: Severity, problem: impl Into<Arc<str>>) -> Finding {
        Finding::new("input", kind, severity, problem.into())
    }

    pub fn at(mut self, span: Range<usize>) -> Finding {
        self.details.span = Some(span);
        self
    }

    pub fn with_remedy(mut self, remedy: &str) -> Finding {
        self.details.remedy = remedy.into();
        self
    }

    pub fn unchecked(mut self) -> Finding {
        (self.details.is_unchecked, self.details.failing_level) = (true, Some(Severity::Error));
        self
    }

    /// The severity that people and reports are shown.
    pub fn level(&self) -> Severity {
        let raised = self.details.failing_level.filter(|_| self.details.standing == Standing::Failing);
        raised.map_or(self.severity, |level| level.max(self.severity))
    }

    pub fn fails(&self) -> bool {
        self.is_error() || self.details.standing == Standing::Failing
    }

    pub fn is_excused(&self) -> bool {
        matches!(self.details.standing, Standing::Excused(_))
    }

    pub fn source(&self) -> Option<&SourcePlace> {
        self.details.source.as_deref().or_else(|| self.details.subject.as_ref()?.source.as_deref())
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether it is about the input or the options, rather than a fault of a CRD or a resource.
    pub fn is_about_input(&self) -> bool {
        !matches!(self.kind, ProblemKind::Crd | ProblemKind::Resource | ProblemKind::Change)
    }
}

impl Finding {
    /// The name of the CRD, if the finding is about one.
    pub fn crd(&self) -> Option<&str> {
        self.details.subject.as_deref().filter(|subject| subject.resource_kind.is_none()).map(|subject| &*subject.name)
    }

    /// What is wrong, on which releases, and what was done or can be done. Control characters are escaped.
    pub fn message(&self) -> String {
        let Details { problem, cause, remedy, .. } = &self.details;
        let cause = cause.as_ref().map(|cause| format!(" ({cause})")).unwrap_or_default();
        printable(&format!("{problem}{cause}{}{remedy}", if remedy.is_empty() { "" } else { ": " })).into_owned()
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Finding", 9)?;
        fields.serialize_field("rule", self.rule)?;
        fields.serialize_field("kind", &self.kind)?;
        fields.serialize_field("severity", &self.severity)?;
        fields.serialize_field("effect", &self.effect)?;
        fields.serialize_field("crd", &self.crd())?;
        fields.serialize_field("path", &self.path)?;
        fields.serialize_field("line", &self.line)?;
        fields.serialize_field("column", &self.column)?;
        fields.serialize_field("message", &self.message())?;
        fields.end()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}[{}]: ", self.severity, self.rule)?;
        match self.crd() {
            Some(crd) => write!(formatter, "{} {}: ", printable(crd), printable(&self.path))?,
            None if self.line > 0 => write!(formatter, "line {}: ", self.line)?,
            None => {}
        }
        formatter.write_str(&self.message())
    }
}
