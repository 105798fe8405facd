//! What a check is given beside the value that it looks at.

use crdfix_interface::{Bounds, Effect, MaxSize, Options};
use crdfix_release::Releases;
use crdfix_schema::Api;
use crdfix_schema::dialect::{Dialect, admits_null};
use crdfix_schema::merge::NullTest;
use crdfix_schema::types::takes_null;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use super::{Installed, Lapse};
use crate::history::{Origins, Retyped};

/// The decisions about one CRD that all rules share.
#[derive(Clone)]
pub struct Plan {
    pub(crate) target: Releases,
    pub(crate) source_api: Api,
    /// The apiVersion of the output.
    pub(crate) api: Api,
    pub(crate) source_prunes: bool,
    /// The source or the installed CRD keeps the fields that it does not declare.
    pub(crate) was_unpruned: bool,
    /// Whether a server will prune by the output.
    pub(crate) prunes: bool,
    /// The output prunes what was unpruned, so every object must be marked to keep unknown fields.
    pub(crate) keeps_unknown: bool,
    pub(crate) is_structural: bool,
    pub(crate) dialect: Dialect,
    /// The rules that translate `contains` and `propertyNames` will run, so those are no unknown fields.
    pub(crate) translates_collections: bool,
    /// No repair has yet written checks into the branches of the schema at hand that count on how a server treats null.
    pub(crate) has_branches_as_written: bool,
    /// The source uses JSON Schema, so the output must keep the data that it allows.
    pub(crate) keeps_free_form: bool,
    pub(crate) bounds: Bounds,
    /// JSON may reach a server as it is; YAML always loses the `.0` of a whole number on the way.
    pub(crate) is_json: bool,
    /// The size of the input as JSON, if it is converted to v1, which makes it larger.
    pub(crate) unconverted_bytes: Option<usize>,
    pub(crate) max_size: Option<MaxSize>,
    /// The faults that are left as they are, since the installed CRD has them.
    pub(crate) forgiven: Vec<Lapse>,
    /// The schema at hand is the installed one, so its expressions may cost more than their budget.
    pub(crate) waives_cost: bool,
    /// There may be stored resources that lack a key of a list-map.
    pub(crate) spares_resources: bool,
}

impl Plan {
    pub(crate) fn uses_json_schema(&self) -> bool {
        self.dialect != Dialect::Kubernetes
    }

    /// Whether a server may have taken the source although it is not structural, so that its quirks are its meaning.
    pub(crate) fn was_taken_loosely(&self) -> bool {
        !self.source_prunes && self.dialect != Dialect::JsonSchema
    }

    /// What the source means for null. In a server, null skips junctors and fails every enum.
    pub(crate) fn null_test(&self) -> NullTest {
        if self.was_taken_loosely() { takes_null } else { admits_null }
    }

    pub(crate) fn takes_null(&self, schema: &Value) -> bool {
        self.null_test()(schema)
    }

    /// The effect of doing what JSON Schema says, where a server that took the source did not.
    pub(crate) fn honouring(&self, if_taken: Effect) -> Effect {
        if self.dialect == Dialect::JsonSchema { Effect::Same } else { if_taken }
    }
}

/// How the input was written, where its values do not tell: `on` is true, and `1.10` is 1.1.
///
/// Pointers lead into the CRD as it was before any repair.
pub trait Spelling {
    /// Whether the input is JSON rather than YAML.
    fn is_json(&self) -> bool;
    /// Whether this word, without quotes, is read as a boolean.
    fn is_boolean_word(&self, word: &str) -> bool;
    /// The key of a field, if it is written without quotes.
    fn bare_key(&self, pointer: &Pointer) -> Option<&str>;
    /// A scalar, if it is written without quotes.
    fn bare_value(&self, pointer: &Pointer) -> Option<&str>;
    /// Why kubectl cannot read the text as it is written, if it cannot.
    fn unreadable(&self) -> Option<&str> {
        None
    }
}

/// A value is spelled as its JSON would be.
impl Spelling for &Value {
    fn is_json(&self) -> bool {
        true
    }

    fn is_boolean_word(&self, word: &str) -> bool {
        word.parse::<bool>().is_ok()
    }

    fn bare_key(&self, _: &Pointer) -> Option<&str> {
        None
    }

    fn bare_value(&self, pointer: &Pointer) -> Option<&str> {
        Some(if pointer.resolve(*self).ok()?.as_bool()? { "true" } else { "false" })
    }
}

/// The plan, the options, and what is known of the CRD's past. Pointers lead into the CRD as it is now.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) options: &'a Options,
    pub(crate) spelling: &'a dyn Spelling,
    pub(crate) origins: &'a Origins,
    pub(crate) retyped: &'a Retyped,
    pub(crate) installed: Option<&'a Installed<'a>>,
}

impl std::ops::Deref for Context<'_> {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        self.plan
    }
}

impl Context<'_> {
    pub(crate) fn forgives(&self, lapse: Lapse) -> bool {
        self.forgiven.contains(&lapse)
    }

    pub(crate) fn replaces_unpruned(&self) -> bool {
        self.installed.is_some_and(|installed| installed.preserves)
    }

    pub(crate) fn bare_key(&self, pointer: &Pointer) -> Option<&str> {
        let origin = self.origins.of(pointer);
        self.spelling.bare_key(&origin.pointer).filter(|_| origin.has_same_key)
    }

    pub(crate) fn bare_value(&self, pointer: &Pointer) -> Option<&str> {
        let origin = self.origins.of(pointer);
        self.spelling.bare_value(&origin.pointer).filter(|_| origin.has_same_value)
    }
}
