//! A file a rule: its name, its explanation, and its faults with their patches. Rules know nothing of text.

mod support;

mod additional_properties;
mod api_version;
mod cel_rules;
mod conversion_webhook;
mod defaults;
mod deprecation_warning;
mod free_form_objects;
mod integer_bounds;
mod integer_enums;
mod junctors;
mod legacy_root;
mod list_map_keys;
mod list_types;
mod marked_arrays;
mod missing_schema;
mod missing_type;
mod names;
mod object_metadata;
mod pattern_properties;
mod patterns;
mod per_version_fields;
mod printer_columns;
mod protected_group;
mod references;
mod resource_fields;
mod scale_paths;
mod selectable_fields;
mod size;
mod type_keyword;
mod unique_items;
mod unknown_fields;
mod unsupported_keywords;
mod value_types;
mod versions;
mod yaml_words;

pub use support::{Check, Context, Fault, Faults, Harm, NodeCheck, Plan, Remedy, Rule, Spelling, Stage, relax};

use crate::Error;

/// The rule whose decisions the engine's plan makes for it.
pub const API_VERSION_RULE: &str = api_version::RULE.name;

/// Within a stage, rules run in this order.
pub const ALL: &[&Rule] = &[
    &yaml_words::RULE,
    &value_types::RULE,
    &api_version::RULE,
    &versions::RULE,
    &conversion_webhook::RULE,
    &per_version_fields::RULE,
    &type_keyword::RULE,
    &unsupported_keywords::RULE,
    &pattern_properties::RULE,
    &cel_rules::RULE,
    &unknown_fields::RULE,
    &names::RULE,
    &object_metadata::RULE,
    &protected_group::RULE,
    &deprecation_warning::RULE,
    &scale_paths::RULE,
    &printer_columns::RULE,
    &missing_schema::RULE,
    &references::RULE,
    &integer_enums::RULE,
    &unique_items::RULE,
    &additional_properties::RULE,
    &patterns::RULE,
    &defaults::RULE,
    &junctors::RULE,
    &resource_fields::RULE,
    &missing_type::RULE,
    &legacy_root::RULE,
    &list_types::RULE,
    &list_map_keys::RULE,
    &selectable_fields::RULE,
    &free_form_objects::RULE,
    &integer_bounds::RULE,
    &marked_arrays::RULE,
    &size::RULE,
];

pub fn find(name: &str) -> Result<&'static Rule, Error> {
    let unknown = || Error::Option(crate::options::unknown_name("rule", name, ALL.iter().map(|rule| rule.name)));
    ALL.iter().copied().find(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(unknown)
}
