//! The rules about the CRD around its schemas: its apiVersion, names, versions and settings.

pub(super) mod api_version;
pub(super) mod conversion_webhook;
pub(super) mod deprecation_warning;
pub(super) mod missing_schema;
pub(super) mod names;
pub(super) mod object_metadata;
pub(super) mod per_version_fields;
pub(super) mod printer_columns;
pub(super) mod protected_group;
pub(super) mod scale_paths;
pub(super) mod selectable_fields;
pub(super) mod server_side_apply;
pub(super) mod size;
pub(super) mod updates;
pub(super) mod versions;
pub(super) mod yaml_syntax;
pub(super) mod zero_values;
