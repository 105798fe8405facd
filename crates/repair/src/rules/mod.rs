//! A file a rule: its name, its explanation, and its faults with their fixes. No rule knows another.

mod crd;
mod schema;
pub(crate) mod shared;

use crdfix_interface::{Error, Options, unknown_name};

use crate::rule::Rule;

/// The rule whose decisions the engine's plan makes for it.
pub const API_VERSION_RULE: &str = crd::api_version::RULE.name;

pub(crate) const DEFAULTS_RULE: &str = schema::defaults::RULE.name;
/// The rule for fields that a server drops.
pub(crate) const UNKNOWN_FIELDS_RULE: &str = schema::unknown_fields::RULE.name;

/// The rule whose check across CRDs is made by the caller.
pub const NAMES_RULE: &Rule = &crd::names::RULE;

/// The rules that mend a CRD which a server takes, but whose fields refuse all that they are meant for.
pub const RULES_FOR_UNUSABLE_FIELDS: [&str; 2] = [schema::number_ranges::RULE.name, schema::yaml_words::RULE.name];

pub(crate) const COLLECTION_RULES: [&str; 2] =
    [schema::pattern_properties::RULE.name, schema::unsupported_keywords::RULE.name];

/// The rule whose repair is made to the text, by the caller.
pub const YAML_SYNTAX_RULE: &Rule = &crd::yaml_syntax::RULE;

/// The rule without which nothing is known of the cluster.
pub const UPDATES_RULE: &Rule = &crd::updates::RULE;

/// In the order of their names, which is for readers only.
pub static ALL: &[&Rule] = &[
    &schema::additional_properties::RULE,
    &crd::api_version::RULE,
    &schema::cel_guards::RULE,
    &schema::cel_rules::RULE,
    &crd::conversion_webhook::RULE,
    &schema::defaults::RULE,
    &crd::deprecation_warning::RULE,
    &schema::free_form_objects::RULE,
    &schema::integer_bounds::RULE,
    &schema::integer_enums::RULE,
    &schema::junctors::RULE,
    &schema::legacy_root::RULE,
    &schema::list_map_keys::RULE,
    &schema::list_types::RULE,
    &schema::marked_arrays::RULE,
    &schema::misplaced_enums::RULE,
    &crd::missing_schema::RULE,
    &schema::missing_type::RULE,
    &crd::names::RULE,
    &schema::number_ranges::RULE,
    &crd::object_metadata::RULE,
    &schema::pattern_properties::RULE,
    &schema::patterns::RULE,
    &crd::per_version_fields::RULE,
    &crd::printer_columns::RULE,
    &crd::protected_group::RULE,
    &schema::references::RULE,
    &schema::resource_fields::RULE,
    &crd::scale_paths::RULE,
    &crd::selectable_fields::RULE,
    &crd::server_side_apply::RULE,
    &crd::size::RULE,
    &schema::template_metadata::RULE,
    &schema::type_keyword::RULE,
    &schema::unique_items::RULE,
    &schema::unknown_fields::RULE,
    &schema::unsupported_keywords::RULE,
    &crd::updates::RULE,
    &schema::value_types::RULE,
    &crd::versions::RULE,
    &crd::yaml_syntax::RULE,
    &schema::yaml_words::RULE,
    &crd::zero_values::RULE,
];

/// The rule of this name, in any letter case.
pub fn find(name: &str) -> Result<&'static Rule, Error> {
    let unknown = || Error::Option(unknown_name("rule", name, ALL.iter().map(|rule| rule.name)));
    ALL.iter().copied().find(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(unknown)
}

/// Fails if the options name a rule that does not exist.
pub fn check_names(options: &Options) -> Result<(), Error> {
    let fixed = options.fix.iter().filter(|name| !name.eq_ignore_ascii_case("all"));
    options.only.iter().chain(&options.skip).chain(fixed).try_for_each(|name| find(name).map(drop))
}
