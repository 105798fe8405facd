//! The rules about what stands inside a schema.

pub(super) mod additional_properties;
pub(super) mod cel_guards;
pub(super) mod cel_rules;
pub(super) mod defaults;
pub(super) mod free_form_objects;
pub(super) mod integer_bounds;
pub(super) mod integer_enums;
pub(super) mod junctors;
pub(super) mod legacy_root;
pub(super) mod list_map_keys;
pub(super) mod list_types;
pub(super) mod marked_arrays;
pub(super) mod misplaced_enums;
pub(super) mod missing_type;
pub(super) mod number_ranges;
pub(super) mod pattern_properties;
pub(super) mod patterns;
pub(super) mod references;
pub(super) mod resource_fields;
pub(super) mod template_metadata;
pub(super) mod type_keyword;
pub(super) mod unique_items;
pub(super) mod unknown_fields;
pub(super) mod unsupported_keywords;
pub(super) mod value_types;
pub(super) mod yaml_words;
