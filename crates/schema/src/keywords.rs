//! The keywords that are too long, or too often grouped, to spell out each time.

pub const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
pub const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub const LIST_TYPE: &str = "x-kubernetes-list-type";
pub const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";
pub const MAP_TYPE: &str = "x-kubernetes-map-type";
pub const VALIDATIONS: &str = "x-kubernetes-validations";
pub const ADDITIONAL: &str = "additionalProperties";

pub const JUNCTORS: [&str; 4] = ["allOf", "anyOf", "oneOf", "not"];

/// Keywords that only document.
pub const ANNOTATIONS: [&str; 4] = ["description", "title", "example", "externalDocs"];
