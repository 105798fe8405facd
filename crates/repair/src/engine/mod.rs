//! Runs the rules over one CRD: to diagnose it as it is, or to repair it until no rule finds anything to change.

mod choice;
mod cluster;
mod decode;
mod diagnosis;
mod findings;
mod placeholders;
mod plan;
mod repair;
mod schedule;
mod selection;
#[cfg(test)]
mod tests;

pub use choice::{Proposal, Veto};
pub use cluster::Cluster;
pub use diagnosis::{Diagnosis, Rejection, diagnose, diagnose_each, diagnose_update};
pub use placeholders::PLACEHOLDER;
pub use plan::target_of;
pub use repair::{Edit, Repairer, Report};
pub use selection::{has_own_selection, is_selected};
