//! Which type the CEL rules of a node see. Below another rule, a server looks it up in the type of the node above.

use serde_json::Value;

use crate::ReadFields;
use crate::keywords::{ADDITIONAL, INT_OR_STRING};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CelView {
    /// The type that the node declares.
    Own,
    /// That type, with the fields that every resource has.
    Root,
    /// None, since a node without a type, or of the wrong one, stands between it and a rule.
    Lost,
    /// The plain string that stands in for the `kind` or `apiVersion` of a resource.
    TypeMeta,
    /// The object that stands in for its `metadata`, with only the next two fields.
    Metadata,
    Name,
    GenerateName,
}

impl CelView {
    /// The view of a property of a node that has this view, and that is no resource.
    pub fn of_property(self, name: &str) -> CelView {
        match (self, name) {
            (CelView::Metadata, "name") => CelView::Name,
            (CelView::Metadata, "generateName") => CelView::GenerateName,
            _ => self.of_member(),
        }
    }

    /// The view of the items or values of a node that has this view.
    pub(crate) fn of_member(self) -> CelView {
        if self == CelView::Lost { self } else { CelView::Own }
    }
}

/// Whether a resource declares all the fields that CEL gives every resource. If not, they all get stand-ins.
pub fn declares_whole_meta(resource: &Value) -> bool {
    let metadata = &resource["properties"]["metadata"];
    let is_string = |holder: &Value, name| holder["properties"][name]["type"] == "string";
    ["kind", "apiVersion"].iter().all(|name| is_string(resource, name))
        && metadata["type"] == "object"
        && ["name", "generateName"].iter().all(|name| is_string(metadata, name))
}

/// For CEL, a node without a type does not exist, nor does a list or a map of such.
pub(crate) fn has_cel_type(schema: &Value) -> bool {
    match schema.text("type") {
        _ if schema.flag(INT_OR_STRING) => true,
        Some("array") => has_cel_type(&schema["items"]),
        Some("object") => schema.schema(ADDITIONAL).is_none_or(has_cel_type),
        other => other.is_some(),
    }
}
