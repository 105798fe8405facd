//! Why nothing was done.

use crate::Finding;

/// Why nothing was repaired.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option has a value that means nothing.
    #[error("{0}")]
    Option(String),
    /// The input cannot be read or edited safely. Holds every such problem.
    #[error("{}", list(.0))]
    Input(Vec<Finding>),
    /// A CRD cannot be repaired within the allowed effects. Holds every such problem.
    #[error("{}", list(.0))]
    Unrepairable(Vec<Finding>),
}

fn list(findings: &[Finding]) -> String {
    findings.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n")
}

/// The known name that a name may be a misspelling of.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let rated =
        known.into_iter().map(|other| (strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase()), other));
    rated.filter(|(likeness, _)| *likeness > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
}

/// The message for a name that is not among the known ones, with the nearest as a suggestion.
pub fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest_name(name, known.iter().copied()) {
        Some(best) => format!("unknown {what} {name:?}; did you mean {best:?}?"),
        None => format!("unknown {what} {name:?}; choose from {}", known.join(", ")),
    }
}
