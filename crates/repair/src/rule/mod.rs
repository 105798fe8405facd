//! What a rule is made of: checks that run in a [`Phase`], see a [`Context`], and report [`Faults`] that offer a [`Fix`].

mod context;
pub(crate) mod difference;
mod fault;
mod fix;
mod installed;
pub(crate) mod patch;
mod phase;

use crdfix_schema::{Crd, Node, Triggers};

pub use context::{Context, Plan, Spelling};
pub(crate) use fault::quoted;
pub use fault::{Fault, Faults, Harm, Problem};
pub use fix::{Fix, SideEffect};
pub(crate) use installed::{Installed, Lapse};
pub use phase::Phase;

/// One kind of fault, with its documentation.
pub struct Rule {
    /// What `--only`, `--skip` and reports call it. It never changes.
    pub name: &'static str,
    /// One line, without a full stop.
    pub summary: &'static str,
    /// The releases that it matters on, in words.
    pub releases: &'static str,
    /// Fragments of the errors that users see, so that a search finds the rule.
    pub errors: &'static [&'static str],
    /// Markdown: what fails, and how it is repaired.
    pub details: &'static str,
    /// What `crdfix explain` shows.
    pub example: Example,
    /// Within one phase, a check's fixes wait until the rule's earlier checks have none.
    pub checks: &'static [Check],
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// The input of a rule's before and after. The after is made by running crdfix on it.
pub struct Example {
    /// The command line.
    pub flags: &'static str,
    /// Whether `yaml` is the schema of one field of a v1 CRD; otherwise it is merged over a CRD without versions.
    pub is_field: bool,
    /// The text before the repair.
    pub yaml: &'static str,
    /// What the cluster has, in the same form; empty for nothing.
    pub installed: &'static str,
}

impl Example {
    pub(crate) const fn field(flags: &'static str, yaml: &'static str) -> Example {
        Example { flags, is_field: true, yaml, installed: "" }
    }

    pub(crate) const fn crd(flags: &'static str, yaml: &'static str) -> Example {
        Example { flags, is_field: false, yaml, installed: "" }
    }
}

/// Looks at the CRD; pointers start there.
pub type CrdCheck = for<'a> fn(Crd<'a>, &'a Context<'a>, &mut Faults<'a>);
/// Looks at one schema; pointers start there.
pub type NodeCheck = for<'a> fn(&'a Node<'a>, &'a Context<'a>, &mut Faults<'a>);

/// A function that only reads, and reports faults.
///
/// The fixes of one call are applied in order. Each may assume that those before it got their first choice: where one
/// did not, the engine leaves the rest and calls the check again. Each call starts with no faults, so a check that must
/// not go on past one of its own asks whether there is any.
#[derive(Clone, Copy)]
pub enum Check {
    /// Runs on the whole CRD.
    Crd(Phase, CrdCheck),
    /// Runs on each schema that has one of the triggers, parents first.
    Node(Phase, Triggers, NodeCheck),
    /// Runs before all phases, and says whether the rule's subject can only be said in v1. The plan is still that of
    /// the input.
    NeedsV1(fn(Crd<'_>, &Context<'_>) -> bool),
}
