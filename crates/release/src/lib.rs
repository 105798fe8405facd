//! Kubernetes releases, what each can do, and the ranges that users name.

mod likeness;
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
        Releases::with(capability).map_or(Release::NEWEST, Releases::last)
    }

    #[doc(hidden)]
    pub fn oldest_with(capability: Capability) -> Release {
        Releases::with(capability).map_or(Release::NEWEST, Releases::first)
    }

    #[doc(hidden)]
    #[inline]
    pub fn has(self, capability: Capability) -> bool {
        Releases { bits: self.bit(), beyond_known: false }.any(capability)
    }

    /// Whether the capability has yet to come, rather than being there or gone.
    #[doc(hidden)]
    pub fn precedes(self, capability: Capability) -> bool {
        let earlier = Release::oldest_with(capability).bit() - 1;
        likeness::note_question(self.bit(), earlier);
        self.bit() & earlier != 0
    }

    #[doc(hidden)]
    pub fn next(self) -> Option<Release> {
        // No other release has the same successor.
        likeness::note_question(self.bit(), self.bit());
        Release::all().find(|&release| release > self)
    }

    fn bit(self) -> table::ReleaseBits {
        1 << (self.0 - table::OLDEST)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        likeness::note_name(self.bit());
        write!(formatter, "1.{}", self.0)
    }
}
