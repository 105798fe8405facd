//! The release, or range of releases, that one output must work on.

use std::fmt;
use std::str::FromStr;

use crate::{Capability, Release, table};

/// Why a text names no release, and what to write instead.
#[derive(Debug)]
pub struct ParseError(pub String);

/// A Kubernetes release, or an inclusive range of them.
///
/// It parses from `1.21`, `v1.29.4-eks-abc`, `openshift-4.14`, `latest` or `1.21..1.34`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases {
    first: Release,
    last: Release,

    beyond_known: bool,
}

impl Releases {
    pub fn range(first: Release, last: Release) -> Releases {
        Releases { first, last, beyond_known: false }
    }

    pub fn only(release: Release) -> Releases {
        Releases::range(release, release)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> {
        (self.first.0..=self.last.0).map(Release)
    }

    pub fn first(self) -> Release {
        self.first
    }

    pub fn last(self) -> Release {
        self.last
    }

    fn bits(self) -> table::ReleaseBits {
        2 * self.last.bit() - self.first.bit()
    }

    /// Whether every release has the capability: the test for something that the output may use.
    pub fn all(self, capability: Capability) -> bool {
        !table::releases_with(capability) & self.bits() == 0
    }

    /// Whether some release has the capability: the test for a demand that the output must meet.
    pub fn any(self, capability: Capability) -> bool {
        table::releases_with(capability) & self.bits() != 0
    }

    /// The part of the target on which the capability is `present`, or absent.
    pub fn part(self, capability: Capability, present: bool) -> Releases {
        let mut matching = self.iter().filter(|release| release.has(capability) == present);
        matching.next().map_or(self, |first| Releases::range(first, matching.next_back().unwrap_or(first)))
    }

    /// Whether the user named a release newer than the table knows.
    pub fn is_beyond_known(self) -> bool {
        self.beyond_known
    }

    pub fn has_tolerant_clients(self) -> bool {
        self.first.0 >= table::FIRST_WITH_TOLERANT_CLIENTS
    }
}

fn minor_version(name: &str) -> Option<u32> {
    if name == "latest" {
        return Some(table::NEWEST.into());
    }
    let openshift = name.strip_prefix("openshift-");
    let version = openshift.unwrap_or(name);
    let version = version.strip_prefix('v').unwrap_or(version);
    let mut numbers = version.split(['-', '+']).next()?.split('.').map(str::parse::<u32>);
    let (major, minor) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    // `1.21-1.34` is a mistyped range, not a build of 1.21.
    let has_patch = numbers.next().transpose().ok()?.is_some();
    if numbers.next().is_some() || (!has_patch && version.contains('-')) {
        return None;
    }
    if openshift.is_some() { table::openshift(major, minor) } else { (major == 1).then_some(minor) }
}

impl FromStr for Releases {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Releases, ParseError> {
        let lower = text.to_ascii_lowercase();
        let (first, last) = lower.split_once("..").unwrap_or((&lower, &lower));
        let (Some(first), Some(last)) = (minor_version(first.trim()), minor_version(last.trim())) else {
            return Err(ParseError(format!(
                "{text:?} is no target; write a release (1.21, v1.29.4-eks-abc, openshift-4.14, latest) \
                 or a range (1.21..1.34)"
            )));
        };
        if first.min(last) < table::OLDEST.into() {
            return Err(ParseError(format!(
                "the target {text:?} is older than {}, the oldest release that crdfix knows; \
                 if you wrote a release such as 1.20 or 1.30 in YAML, quote it",
                Release::OLDEST
            )));
        }
        if first > last {
            return Err(ParseError(format!("the range {text:?} is backwards; write the older release first")));
        }
        let known = |minor: u32| Release(minor.min(table::NEWEST.into()) as u8);
        Ok(Releases { beyond_known: last > table::NEWEST.into(), ..Releases::range(known(first), known(last)) })
    }
}

impl fmt::Display for Releases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(formatter, "{}", self.first)
        } else {
            write!(formatter, "{}..{}", self.first, self.last)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_name_the_right_release() {
        for (text, expected) in [
            ("1.20", "1.20"),
            ("v1.29.4-eks-abc", "1.29"),
            ("V1.27.3+k3s1", "1.27"),
            ("1.28+", "1.28"),
            ("openshift-3.11", "1.11"),
            ("OpenShift-4.2", "1.14"),
            ("openshift-4.3", "1.16"),
            ("openshift-4.14", "1.27"),
            ("1.21..latest", "1.21..1.37"),
            ("1.99", "1.37"),
        ] {
            assert_eq!(text.parse::<Releases>().unwrap().to_string(), expected, "{text}");
        }
        assert!("1.99".parse::<Releases>().unwrap().is_beyond_known());
    }

    #[test]
    fn doubtful_spellings_are_refused() {
        for text in ["1.2", "1.3", "", "2.0", "1", "1.21-1.34", "1.34..1.21", "1.21..", "openshift-5.0", "1.21.x"] {
            assert!(text.parse::<Releases>().is_err(), "{text}");
        }
    }
}
