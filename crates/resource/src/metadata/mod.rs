//! What a server demands of the metadata of any object, be it a CRD, a resource or one embedded in that.

mod decode;
mod system;

use std::collections::HashSet;

use crdfix_gocompat::name_faults;
use crdfix_gocompat::names::split_api_version;
use crdfix_gocompat::unicode::is_printable;
use crdfix_release::size_limits::ANNOTATIONS_LIMIT;
use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::ReadFields;
use serde_json::{Value, json};

use crate::Request;
use crate::errors::FieldError;
use crate::path::Path;
pub(crate) use decode::Source;
pub(crate) use system::{as_created, as_updated, without_generated};

/// What a name must be.
#[derive(Clone, Copy)]
pub(crate) enum Naming {
    /// That of a new resource.
    Subdomain,
    /// That of a stored or an embedded one.
    PathSegment,
}

/// What is wrong with the labels, annotations, finalizers, owners and managers of an object. The places start at it.
pub fn faults(metadata: &Value, target: Releases) -> Vec<FieldError> {
    let (mut request, path) = (Request::new(Release::NEWEST), &Path::ROOT.field("metadata"));
    request.check_common_metadata(metadata, path, target.all(Capability::DropsRepeatedOwners));
    // A server starts the managers anew if it cannot read one of them, and writes `fieldsType` itself.
    let is_readable = |manager: &Value| {
        let has_operation = matches!(manager.text("operation"), Some("Apply" | "Update"));
        target.any(Capability::ServerSideApply)
            && manager.text("apiVersion").is_some()
            && (has_operation || target.any(Capability::ReadsManagersOfAnyOperation))
            && (manager["fieldsType"] == "FieldsV1" || target.any(Capability::ReadsManagersOfAnyType))
    };
    if metadata.list("managedFields").iter().all(is_readable) {
        request.check_managers(metadata, path);
    }
    request.errors.items.retain(|error| !error.place.field.ends_with(".fieldsType"));
    request.errors.items
}

impl Request {
    fn add_faults(&mut self, path: &Path<'_>, shown_at: &Path<'_>, text: &str, faults: Vec<String>) {
        for fault in faults {
            self.errors.add(|| FieldError::invalid(path, &text.into(), fault).shown_at(shown_at));
        }
    }

    pub(crate) fn check_metadata(&mut self, metadata: &Value, path: &Path<'_>, naming: Naming) {
        let mut check = |key, faults: &dyn Fn(&str) -> Vec<String>| {
            if let Some(text) = metadata.text(key) {
                self.add_faults(&path.field(key), &path.field(key), text, faults(text));
            }
        };
        match naming {
            Naming::Subdomain => {
                check("generateName", &|prefix| name_faults::of_subdomain(&name_faults::as_prefix(prefix)));
                check("name", &name_faults::of_subdomain);
            }
            Naming::PathSegment => {
                check("generateName", &name_faults::of_path_prefix);
                check("name", &name_faults::of_path_segment);
            }
        }
        check("namespace", &name_faults::of_dns_label);
        if metadata["generation"].as_i64().is_some_and(|generation| generation < 0) {
            let detail = "must be greater than or equal to 0";
            self.errors.add(|| FieldError::invalid(&path.field("generation"), &metadata["generation"], detail));
        }
        self.check_common_metadata(metadata, path, false);
        self.check_managers(metadata, path);
    }

    fn check_managers(&mut self, metadata: &Value, path: &Path<'_>) {
        for (index, manager) in metadata.list("managedFields").iter().enumerate() {
            self.check_manager(manager, &path.field("managedFields").index(index));
        }
    }

    fn check_common_metadata(&mut self, metadata: &Value, path: &Path<'_>, drops_repeated_owners: bool) {
        let labels = path.field("labels");
        for (key, value) in metadata.members("labels") {
            let value = value.as_str().unwrap_or_default();
            self.add_faults(&labels, &labels.key(key), key, name_faults::of_qualified_name(key));
            self.add_faults(&labels, &labels.key(key), value, name_faults::of_label_value(value));
        }

        let (annotations, mut bytes) = (path.field("annotations"), 0);
        for (key, value) in metadata.members("annotations") {
            self.add_faults(
                &annotations,
                &annotations.key(key),
                key,
                name_faults::of_qualified_name(&key.to_lowercase()),
            );
            bytes += key.len() + value.as_str().map_or(0, str::len);
        }
        if bytes > ANNOTATIONS_LIMIT {
            self.errors.add(|| FieldError::too_long(&annotations, ANNOTATIONS_LIMIT as i64));
        }

        self.check_owners(metadata.list("ownerReferences"), &path.field("ownerReferences"), drops_repeated_owners);

        let finalizers = path.field("finalizers");
        for (index, name) in
            metadata.list("finalizers").iter().map(|name| name.as_str().unwrap_or_default()).enumerate()
        {
            self.add_faults(&finalizers, &finalizers.index(index), name, name_faults::of_qualified_name(name));
        }
        if ["orphan", "foregroundDeletion"]
            .iter()
            .all(|name| metadata.strings("finalizers").any(|other| other == *name))
        {
            let detail = "finalizer orphan and foregroundDeletion cannot be both set";
            self.errors.add(|| FieldError::invalid(&finalizers, &metadata["finalizers"], detail));
        }
    }

    fn check_owners(&mut self, owners: &[Value], path: &Path<'_>, drops_repeats: bool) {
        let (mut controller, mut seen) = (None, HashSet::new());
        let named = |owner: &Value| ["kind", "name"].map(|key| owner.text(key).unwrap_or_default()).join("/");
        for (index, owner) in owners.iter().enumerate().filter(|(_, owner)| !drops_repeats || seen.insert(*owner)) {
            let at = path.index(index);
            self.check_owner(owner, if self.has(Capability::DeclaresMetadata) { &at } else { path }, &at);
            match controller.filter(|_| owner.flag("controller")) {
                Some(first) => self.errors.add(|| {
                    let detail = "Only one reference can have Controller set to true. Found \"true\" in references for";
                    let detail = format!("{detail} {} and {}", named(first), named(owner));
                    FieldError::invalid(path, &json!([first, owner]), detail).shown_at(&at)
                }),
                None => controller = controller.or(owner.flag("controller").then_some(owner)),
            }
        }
    }

    fn check_owner(&mut self, owner: &Value, path: &Path<'_>, shown_at: &Path<'_>) {
        const EMPTY: &str = "must not be empty";
        let is_required = self.has(Capability::DeclaresMetadata);
        for key in ["apiVersion", "kind", "name", "uid"] {
            let (field, text) = (path.field(key), owner.text(key).unwrap_or_default());
            let error = match text {
                "" if is_required => FieldError::required(&field, EMPTY),
                "" => FieldError::invalid(&field, &"".into(), EMPTY),
                _ if key == "apiVersion" && matches!(split_api_version(text), None | Some((_, ""))) => {
                    FieldError::invalid(&field, &text.into(), "must be <group>/<version> or <version>")
                }
                _ => continue,
            };
            self.errors.add(|| error.shown_at(&shown_at.field(key)));
        }
        if owner["kind"] == "Event" && owner.text("apiVersion").and_then(split_api_version) == Some(("", "v1")) {
            let detail = "/v1, Kind=Event is disallowed from being an owner";
            self.errors.add(|| FieldError::invalid(path, owner, detail).shown_at(shown_at));
        }
    }

    fn check_manager(&mut self, manager: &Value, path: &Path<'_>) {
        let operation = path.field("operation");
        match manager.text("operation") {
            Some("Apply" | "Update") => {}
            other if !self.has(Capability::DeclaresMetadata) => self.errors.add(|| {
                FieldError::invalid(&operation, &other.unwrap_or_default().into(), "must be `Apply` or `Update`")
            }),
            Some(_) => self
                .errors
                .add(|| FieldError::unsupported(&operation, &manager["operation"], &[json!("Apply"), json!("Update")])),
            None => self.errors.add(|| FieldError::required(&operation, "must not be empty")),
        }
        if manager.text("fieldsType").is_some_and(|name| name != "FieldsV1") {
            self.errors
                .add(|| FieldError::invalid(&path.field("fieldsType"), &manager["fieldsType"], "must be `FieldsV1`"));
        }
        for (key, most) in [("manager", 128), ("subresource", 256)] {
            if manager.text(key).is_some_and(|text| text.len() > most) {
                self.errors.add(|| FieldError::too_long(&path.field(key), most as i64));
            }
        }
        let characters = manager.text("manager").unwrap_or_default().char_indices();
        for (position, character) in characters.filter(|&(_, character)| !is_printable(character, self.release)) {
            let detail = format!("invalid character U+{:04X} (at position {position})", u32::from(character));
            self.errors.add(|| FieldError::invalid(&path.field("manager"), &manager["manager"], detail));
        }
    }

    /// `metadata` is as [`as_updated`] has left it.
    pub(crate) fn check_metadata_change(&mut self, metadata: &Value, old: &Value, path: &Path<'_>) {
        for key in ["name", "uid", "deletionTimestamp", "deletionGracePeriodSeconds"]
            .into_iter()
            .filter(|key| metadata[key] != old[key])
        {
            self.errors.add(|| FieldError::invalid(&path.field(key), &metadata[key], "field is immutable"));
        }
        let known: HashSet<_> = old.strings("finalizers").collect();
        let added: Vec<_> = metadata.strings("finalizers").filter(|name| !known.contains(name)).collect();
        if old.has("deletionTimestamp") && !added.is_empty() {
            let detail = "no new finalizers can be added if the object is being deleted, found new finalizers";
            self.errors.add(|| FieldError::new(&path.field("finalizers"), format!("Forbidden: {detail} {added:?}")));
        }
    }
}
