//! Objects that carry a schema, from which a controller derives a CRD.

mod crossplane;
mod derived;
mod gatekeeper;
mod repair;

use serde_json::Value;

pub(super) use repair::repair;

use super::{Outline, kind_of};
use derived::Derived;

pub const RULE: (&str, &str) =
    ("derived-crd", "Crossplane or Gatekeeper cannot derive a working CRD, or leaves a part out");

#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Xrd,
    ConstraintTemplate,
}

impl Carrier {
    pub const ALL: [Carrier; 2] = [Carrier::Xrd, Carrier::ConstraintTemplate];

    pub fn of<'a>(object: impl Outline<'a>) -> Option<Carrier> {
        Carrier::named(kind_of(object)?)
    }

    pub fn named(group_and_kind: (&str, &str)) -> Option<Carrier> {
        Carrier::ALL.into_iter().find(|carrier| (carrier.group(), carrier.kind()) == group_and_kind)
    }

    pub fn group(self) -> &'static str {
        match self {
            Carrier::Xrd => "apiextensions.crossplane.io",
            Carrier::ConstraintTemplate => "templates.gatekeeper.sh",
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Carrier::Xrd => "CompositeResourceDefinition",
            Carrier::ConstraintTemplate => "ConstraintTemplate",
        }
    }

    /// The first is the one to repair.
    fn derive(self, object: &Value) -> Vec<Derived> {
        match self {
            Carrier::Xrd => crossplane::derive(object),
            Carrier::ConstraintTemplate => vec![gatekeeper::derive(object)],
        }
    }
}

/// The CRDs that an object comes to in a cluster: those derived from it, or itself.
pub fn crds_of(object: Value) -> Vec<Value> {
    match Carrier::of(&object) {
        Some(Carrier::ConstraintTemplate) => vec![gatekeeper::with_all_versions(gatekeeper::derive(&object).crd)],
        Some(carrier) => carrier.derive(&object).into_iter().map(|derived| derived.crd).collect(),
        None => vec![object],
    }
}
