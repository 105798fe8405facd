//! Kubernetes releases, what each can do, and the ranges that users name.

mod table;
mod target;

use std::fmt;

pub use table::Capability;
pub use target::Target;

/// One minor release of Kubernetes that the table knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    pub const OLDEST: Release = Release(table::OLDEST);
    pub const NEWEST: Release = Release(table::NEWEST);

    pub fn all() -> impl DoubleEndedIterator<Item = Release> {
        (table::OLDEST..=table::NEWEST).map(Release)
    }

    pub fn newest_with(capability: Capability) -> Release {
        Release::all().rfind(|release| release.has(capability)).unwrap_or(Release::NEWEST)
    }

    pub fn oldest_with(capability: Capability) -> Release {
        Release::all().find(|release| release.has(capability)).unwrap_or(Release::NEWEST)
    }

    pub fn has(self, capability: Capability) -> bool {
        self.capabilities() & table::bit(capability) != 0
    }

    fn capabilities(self) -> u64 {
        table::SETS[usize::from(self.0 - table::OLDEST)]
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}
