//! Kubernetes releases, what each can do, and the ranges that users name.

mod releases;
pub mod size_limits;
mod table;

use std::fmt;

pub use releases::{ParseError, Releases};
pub use table::Capability;

/// One minor release of Kubernetes that crdfix knows. It prints as `1.29`, and older releases sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    /// The oldest that crdfix knows.
    pub const OLDEST: Release = Release(table::OLDEST);
    /// The newest that crdfix knows.
    pub const NEWEST: Release = Release(table::NEWEST);

    /// Every release that crdfix knows, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Release> {
        (table::OLDEST..=table::NEWEST).map(Release)
    }

    #[doc(hidden)]
    pub fn newest_with(capability: Capability) -> Release {
        Release::all().rfind(|release| release.has(capability)).unwrap_or(Release::NEWEST)
    }

    #[doc(hidden)]
    pub fn oldest_with(capability: Capability) -> Release {
        Release::all().find(|release| release.has(capability)).unwrap_or(Release::NEWEST)
    }

    #[doc(hidden)]
    pub fn has(self, capability: Capability) -> bool {
        table::releases_with(capability) & self.bit() != 0
    }

    #[doc(hidden)]
    pub fn next(self) -> Option<Release> {
        Release::all().find(|&release| release > self)
    }

    fn bit(self) -> table::ReleaseBits {
        1 << (self.0 - table::OLDEST)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}
