//! The release, or range of releases, that one output must work on.

use std::fmt;
use std::str::FromStr;

use crate::{Capability, Release, likeness, table};

/// Why a text names no release, and what to write instead.
#[derive(Debug)]
pub struct ParseError(pub String);

/// One or more Kubernetes releases.
///
/// It parses from `1.21`, `v1.29.4-eks-abc`, `openshift-4.14`, `latest`, `1.21..1.34`, or several with commas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases {
    /// Never zero.
    pub(crate) bits: table::ReleaseBits,
    pub(crate) beyond_known: bool,
}

impl Releases {
    pub fn range(first: Release, last: Release) -> Releases {
        Releases { bits: 2 * last.bit() - first.bit(), beyond_known: false }
    }

    pub fn only(release: Release) -> Releases {
        Releases::range(release, release)
    }

    /// All that have the capability.
    pub fn with(capability: Capability) -> Option<Releases> {
        let bits = table::releases_with(capability);
        (bits != 0).then_some(Releases { bits, beyond_known: false })
    }

    /// `None` if there is no release.
    pub fn of(releases: impl IntoIterator<Item = Release>) -> Option<Releases> {
        releases.into_iter().map(Releases::only).reduce(Releases::and)
    }

    pub fn and(self, others: Releases) -> Releases {
        Releases { bits: self.bits | others.bits, beyond_known: self.beyond_known || others.beyond_known }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> {
        (self.first().0..=self.last().0).map(Release).filter(move |release| self.bits & release.bit() != 0)
    }

    /// How many of these are older.
    pub fn position(self, release: Release) -> usize {
        (self.bits & (release.bit() - 1)).count_ones() as usize
    }

    pub fn first(self) -> Release {
        Release(table::OLDEST + self.bits.trailing_zeros() as u8)
    }

    pub fn last(self) -> Release {
        Release(table::OLDEST + self.bits.ilog2() as u8)
    }

    /// Whether every release has the capability: the test for something that the output may use.
    #[inline]
    pub fn all(self, capability: Capability) -> bool {
        self.among(table::releases_with(capability)) == self.bits
    }

    /// Whether some release has the capability: the test for a demand that the output must meet.
    #[inline]
    pub fn any(self, capability: Capability) -> bool {
        self.among(table::releases_with(capability)) != 0
    }

    #[inline]
    fn among(self, having: table::ReleaseBits) -> table::ReleaseBits {
        likeness::note_question(self.bits, having);
        self.bits & having
    }

    /// The part of the target on which the capability is `present`, or absent.
    pub fn part(self, capability: Capability, present: bool) -> Releases {
        // Of one release, this is that release, whatever it has.
        let others = (!self.bits.is_power_of_two()).then(|| self.iter()).into_iter().flatten();
        Releases::of(others.filter(|release| release.has(capability) == present)).unwrap_or(self)
    }

    /// Whether the user named a release newer than the table knows.
    pub fn is_beyond_known(self) -> bool {
        self.beyond_known
    }

    pub fn has_tolerant_clients(self) -> bool {
        self.among(Release(table::FIRST_WITH_TOLERANT_CLIENTS).bit() - 1) == 0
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
        let (first, others) = text.split_once(',').map_or((text, None), |(first, others)| (first, Some(others)));
        let mut others = others.into_iter().flat_map(|others| others.split(','));
        others.try_fold(Releases::parse_range(first)?, |all, range| Ok(all.and(Releases::parse_range(range)?)))
    }
}

impl Releases {
    fn parse_range(text: &str) -> Result<Releases, ParseError> {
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
        let all = Vec::from_iter(self.iter());
        let ranges = all.chunk_by(|older, newer| older.0 + 1 == newer.0).map(|range| match range {
            [first, .., last] => format!("{first}..{last}"),
            _ => range[0].to_string(),
        });
        formatter.write_str(&Vec::from_iter(ranges).join(","))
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
            ("1.29..1.34, 1.21,1.30", "1.21,1.29..1.34"),
        ] {
            assert_eq!(text.parse::<Releases>().unwrap().to_string(), expected, "{text}");
        }
        assert!("1.99".parse::<Releases>().unwrap().is_beyond_known());
    }

    #[test]
    fn doubtful_spellings_are_refused() {
        for text in
            ["1.2", "1.3", "", "2.0", "1", "1.21-1.34", "1.34..1.21", "1.21..", "openshift-5.0", "1.21.x", "1.21,"]
        {
            assert!(text.parse::<Releases>().is_err(), "{text}");
        }
    }
}
