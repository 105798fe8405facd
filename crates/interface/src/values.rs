//! The values that options take.

use std::fmt;
use std::str::FromStr;

use crdfix_release::{ParseError, Release, Releases};

use crate::Error;

/// One or more Kubernetes releases.
///
/// It parses from `1.21`, `v1.29.4-eks-abc`, `openshift-4.14`, `latest`, `1.21..1.34`, or several with commas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(Releases);

impl Target {
    #[doc(hidden)]
    pub fn releases(self) -> Releases {
        self.0
    }

    /// The releases of all these targets; `None` if there is no target.
    pub fn union(targets: impl IntoIterator<Item = Target>) -> Option<Target> {
        targets.into_iter().map(Target::releases).reduce(Releases::and).map(Target)
    }
}

impl From<Release> for Target {
    fn from(release: Release) -> Target {
        Target(Releases::only(release))
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Target, Error> {
        text.parse().map(Target).map_err(|ParseError(message)| Error::Option(message))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// How to write a whole-number `minimum`, `maximum` or `multipleOf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Bounds {
    /// Write 8192.0
    Float,
    /// Write the equal fractional bound, 8192.5
    HalfStep,
    /// Leave it
    Keep,
}

/// The format of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A YAML stream
    Yaml,
    /// One JSON object; several documents become a List
    Json,
}

/// The size that a CRD must fit, as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaxSize {
    /// What client-side `kubectl apply` can store in its annotation.
    Apply,
    /// This many bytes.
    Bytes(usize),
}

impl FromStr for MaxSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<MaxSize, Error> {
        if text.eq_ignore_ascii_case("apply") {
            return Ok(MaxSize::Apply);
        }
        let wrong = |_| Error::Option(format!("{text:?} is no size; write a number of bytes, or `apply`"));
        text.parse().map(MaxSize::Bytes).map_err(wrong)
    }
}
