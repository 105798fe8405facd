//! Finds the faults of one CRD, held as a JSON value, and repairs them. Nothing here knows of text or files.
//!
//! - [`rules`] has a file for each rule, and [`rule`] what they are made of.
//! - [`diagnose`] says what a release makes of a CRD as it is.
//! - [`Repairer`] chooses among the fixes that faults offer, and returns a log of its edits.

mod bulk;
mod engine;
mod history;
pub mod limits;
pub mod rule;
pub mod rules;

pub use bulk::Bulk;
pub use engine::{
    Cluster, Diagnosis, Edit, PLACEHOLDER, Proposal, Rejection, Repairer, Report, Veto, diagnose, diagnose_each,
    diagnose_update, has_own_selection, is_selected, target_of,
};
pub use rule::difference::difference;
