//! The only way to say that one rule must go before another. `engine/schedule.rs` puts the phases in order.

/// A check may assume what the phases before its own leave behind, and nothing of the other rules of its phase.
///
/// Each variant says what holds once its checks offer no more fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Words that YAML reads as booleans are quoted where a string is meant.
    Spelling,
    /// The keywords that old releases read in any letter case have the proper one. It runs once, before all others.
    LetterCase,
    /// Each known field has a value of the JSON type that a server decodes.
    Decoding,
    /// What the conversion will change without an edit is reported. It runs once, on the layout of the input.
    Survey,
    /// The CRD has the apiVersion of the output, with its layout.
    Conversion,
    /// The list of versions is valid, or gone where the target has none.
    Versions,
    /// Schemas, subresources, columns and the webhook stand where the target wants them.
    Layout,
    /// Each field is one that the target keeps.
    UnknownFields,
    /// The names, the metadata and the settings beside the schemas are valid.
    Settings,
    /// No schema has a `$ref`.
    References,

    /// `type` is one name, and no branch stands for null.
    Types,
    /// Of the keywords that only JSON Schema has, those of collections alone are left.
    Dialect,
    /// CEL rules, and the fields beside them, are only where the target has them.
    OlderCel,
    /// Each keyword has a value that the target allows there.
    Restrictions,

    /// The junctors of JSON Schema that are no real choice have become part of their schema.
    Merging,
    /// Nothing is left of tuples, `contains`, `uniqueItems`, or the checks of keys. Their translations into CEL need
    /// the keywords inside them to be settled.
    Collections,

    /// The branches of junctors only check values.
    Junctors,
    /// `metadata`, `kind`, `apiVersion` and embedded resources have the types that Kubernetes gives them.
    ResourceFields,
    /// Each schema has a type, or takes any value.
    MissingTypes,
    /// The root's keywords, and list and map types, fit the schema that they stand on.
    Placement,
    /// The keys of each list-map are always there.
    ListKeys,

    /// Nothing is pruned that a schema of JSON Schema allows.
    KeptData,
    /// Each CEL rule compiles against the final types, within its budget.
    CelRules,
    /// Each default passes its schema and its rules.
    Defaults,

    /// Each hazard has had its warning, or the fix that the user asks for.
    Hazards,

    /// Marks and spellings are written that no other rule minds.
    Marks,

    /// The versions keep each other's data, or have become one.
    AcrossVersions,
    /// The CEL rules of each schema fit the budget together.
    Budget,
    /// What a server publishes of the final schemas works for its clients.
    Publication,
    /// The finished CRD fits.
    Size,
}

impl Phase {
    /// Whether a fault of this phase leaves a server without the structural schema that CEL and defaults need.
    pub(crate) fn decides_structure(self) -> bool {
        use Phase::{Collections, Decoding, Dialect, Junctors, MissingTypes, References, ResourceFields, Types};
        matches!(self, Decoding | References | Types | Dialect | Collections | Junctors | ResourceFields | MissingTypes)
    }

    /// Whether a server makes these checks only on a structural schema.
    pub(crate) fn needs_structure(self) -> bool {
        matches!(self, Phase::CelRules | Phase::Defaults | Phase::Budget)
    }
}
