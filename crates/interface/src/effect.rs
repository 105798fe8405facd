//! What a repair does to resources.

use std::fmt;

use serde::Serialize;

/// What a repair does to the resources that a CRD accepts and stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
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
