//! The description of a rule, and what its checks are given.

use std::collections::BTreeSet;

use json_patch::jsonptr::{Pointer, PointerBuf};

use super::Faults;
use crate::crd::node::{Node, Traits};
use crate::crd::{Api, Crd};
use crate::{Bounds, Effect, Options, Target};

pub struct Rule {
    pub name: &'static str,
    pub summary: &'static str,
    pub releases: &'static str,
    /// Fragments of the errors that users see, so that a search finds the rule.
    pub errors: &'static [&'static str],
    /// Markdown: what fails, and how it is repaired.
    pub details: &'static str,
    pub example: Example,
    pub checks: &'static [Check],
}

/// The input of a rule's before and after. The after is made by running crdfix on it.
pub struct Example {
    pub flags: &'static str,
    /// Whether `yaml` is the schema of one field of a v1 CRD; otherwise it is merged over a CRD without versions.
    pub is_field: bool,
    pub yaml: &'static str,
}

impl Example {
    pub const fn field(flags: &'static str, yaml: &'static str) -> Example {
        Example { flags, is_field: true, yaml }
    }

    pub const fn crd(flags: &'static str, yaml: &'static str) -> Example {
        Example { flags, is_field: false, yaml }
    }
}

/// A stage runs only when those before it find nothing to change.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// What needs to know how the source is spelled, before a reference copies values without their text.
    Spelling,
    /// Everything around the schemas, and references.
    Layout,
    /// Each keyword, until the target can decode and has all of them.
    Keywords,
    /// What makes a schema structural.
    Structure,
    /// What needs the final types: CEL and defaults.
    Values,
    /// Marks and spellings that no other rule minds.
    Marks,
    /// What compares or measures whole schemas.
    Whole,
}

impl Stage {
    pub const ALL: [Stage; 7] =
        [Stage::Spelling, Stage::Layout, Stage::Keywords, Stage::Structure, Stage::Values, Stage::Marks, Stage::Whole];

    /// Whether its edits leave nothing new for earlier stages to find.
    pub fn is_cosmetic(self) -> bool {
        self == Stage::Marks
    }
}

pub type NodeCheck = fn(&Node<'_>, &Context<'_>, &mut Faults);

/// The patches of one call are applied in order, so they must not get in each other's way.
pub enum Check {
    /// Looks at the CRD; pointers start there.
    Crd(Stage, fn(Crd<'_>, &Context<'_>, &mut Faults)),
    /// Looks at each schema that has one of the traits, parents first; pointers start at that schema.
    Node(Stage, Traits, NodeCheck),
}

/// The decisions about one CRD that all rules share.
pub struct Plan {
    pub target: Target,
    pub source_api: Api,
    /// The apiVersion of the output.
    pub api: Api,
    pub source_prunes: bool,
    /// Whether a server will prune by the output.
    pub prunes: bool,
    /// The output prunes and the source did not, so every object must be marked to keep unknown fields.
    pub keeps_unknown: bool,
    pub is_structural: bool,
    /// The source has what only generators of plain JSON Schema write, and no server takes.
    pub is_plain_json_schema: bool,
    pub bounds: Bounds,
    /// JSON may reach a server as it is; YAML always loses the `.0` of a whole number on the way.
    pub is_json: bool,
}

/// How a scalar was typed, where its value does not tell: `on` is true, and `1.10` is 1.1.
pub trait Spelling {
    fn bare_key(&self, pointer: &Pointer) -> Option<&str>;
    fn bare_value(&self, pointer: &Pointer) -> Option<&str>;
}

pub struct Context<'a> {
    pub plan: &'a Plan,
    pub options: &'a Options,
    pub spelling: &'a dyn Spelling,
    /// The nodes where a repair has changed what CEL can see, each with a closing slash.
    pub retyped: &'a BTreeSet<String>,
}

impl std::ops::Deref for Context<'_> {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        self.plan
    }
}

impl Context<'_> {
    pub fn allows(&self, effect: Effect) -> bool {
        self.options.allows(effect)
    }

    /// The nodes at or below this one where a repair has changed what CEL can see, as pointers from it.
    pub fn retyped_below(&self, pointer: &Pointer) -> Vec<PointerBuf> {
        let own = format!("{pointer}/");
        let below = self.retyped.range(own.clone()..).take_while(|other| other.starts_with(&own));
        below.filter_map(|other| PointerBuf::parse(&other[own.len() - 1..other.len() - 1]).ok()).collect()
    }

    pub fn is_retyped_above(&self, pointer: &Pointer) -> bool {
        pointer.as_str().match_indices('/').any(|(end, _)| self.retyped.contains(&pointer.as_str()[..=end]))
    }
}
