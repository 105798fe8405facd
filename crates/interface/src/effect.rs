//! What a repair, or a new edition of a CRD, does to resources.

use std::fmt;

use serde::Serialize;

/// What a change does to the resources that a CRD accepts and stores. A repair has one of the first four.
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
    /// Another value is stored, or lists and maps merge otherwise
    #[cfg_attr(feature = "clap", value(hide = true))]
    Different,
    /// A server refuses the update of the CRD
    #[cfg_attr(feature = "clap", value(hide = true))]
    Refused,
    /// A break could be neither proven nor ruled out
    #[cfg_attr(feature = "clap", value(hide = true))]
    Unknown,
}

impl Effect {
    /// Whether it is any other than `same` and `looser`.
    pub fn is_break(self) -> bool {
        !matches!(self, Effect::Same | Effect::Looser)
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
