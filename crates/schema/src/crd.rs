//! A view of a CRD in either apiVersion.

use crdfix_release::Capability;
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::{ChildPointer, ReadFields, any_schema, decode_alike, ptr};

pub const GROUP: &str = "apiextensions.k8s.io";
pub const KIND: &str = "CustomResourceDefinition";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    V1beta1,
    V1,
}

impl Api {
    pub fn of(crd: &Value) -> Option<Api> {
        [Api::V1beta1, Api::V1]
            .into_iter()
            .find(|api| crd.text("apiVersion").is_some_and(|text| text.eq_ignore_ascii_case(api.name())))
    }

    pub fn name(self) -> &'static str {
        match self {
            Api::V1beta1 => "apiextensions.k8s.io/v1beta1",
            Api::V1 => "apiextensions.k8s.io/v1",
        }
    }

    pub fn served(self) -> Capability {
        match self {
            Api::V1beta1 => Capability::ServesV1beta1,
            Api::V1 => Capability::ServesV1,
        }
    }
}

/// The fields that v1beta1 has at the top or per version: the name at the top, and the name in a version.
pub const SHARED_FIELDS: [(&str, &str); 3] = [
    ("validation", "schema"),
    ("subresources", "subresources"),
    ("additionalPrinterColumns", "additionalPrinterColumns"),
];

#[derive(Clone, Copy)]
pub struct Crd<'a> {
    pub value: &'a Value,
    pub spec: &'a Value,
}

/// One `openAPIV3Schema`.
pub struct Root<'a> {
    pub pointer: PointerBuf,
    pub schema: &'a Value,
    /// Whether the status subresource restricts its keywords.
    pub with_status: bool,
}

impl<'a> Crd<'a> {
    pub fn new(value: &'a Value) -> Crd<'a> {
        Crd { value, spec: &value["spec"] }
    }

    pub fn versions(&self) -> &'a [Value] {
        self.spec.list("versions")
    }

    /// The name that a server knows it by.
    pub fn name(&self) -> String {
        match self.spec["names"].text("plural").zip(self.spec.text("group")) {
            Some((plural, group)) => format!("{plural}.{group}").to_lowercase(),
            None => self.value["metadata"].text("name").unwrap_or_default().to_owned(),
        }
    }

    pub fn has_webhook(&self) -> bool {
        self.spec["conversion"].text("strategy").is_some_and(|name| name.eq_ignore_ascii_case("webhook"))
    }

    /// The `openAPIV3Schema` that holds for a version; null if there is none.
    pub fn schema_of(&self, version: &str) -> &'a Value {
        let own = self.versions().iter().find(|entry| entry["name"] == version).and_then(|entry| entry.field("schema"));
        &own.unwrap_or(&self.spec["validation"])["openAPIV3Schema"]
    }

    pub fn storage_index(&self) -> usize {
        self.versions().iter().position(|version| version.flag("storage")).unwrap_or(0)
    }

    /// The spec and each version: the objects that may hold subresources and columns.
    pub fn holders(&self) -> impl Iterator<Item = (PointerBuf, &'a Value)> {
        let versions =
            self.versions().iter().enumerate().map(|(index, version)| (ptr!["spec", "versions", index], version));
        std::iter::once((ptr!["spec"], self.spec)).chain(versions)
    }

    /// Whether all versions have the same value of a field. A server then stores it once, for the whole CRD.
    pub fn versions_share(&self, key: &str) -> bool {
        self.versions().windows(2).all(|pair| decode_alike(key, &pair[0][key], &pair[1][key]))
    }

    pub fn roots(&self) -> Vec<Root<'a>> {
        let has_status = |holder: &Value| holder.field("subresources").is_some_and(|own| own.has("status"));
        let any_status = has_status(self.spec) || self.versions().iter().any(has_status);
        let is_shared = std::cell::LazyCell::new(|| self.versions_share("schema"));
        let root = |(index, (pointer, holder)): (usize, (PointerBuf, &'a Value))| {
            let key = if index == 0 { "validation" } else { "schema" };
            let schema = holder.field(key)?.schema("openAPIV3Schema")?;
            // Any version's status binds a schema that they share.
            let with_status = any_status && (index == 0 || has_status(holder) || has_status(self.spec) || *is_shared);
            Some(Root { pointer: pointer.at(key).at("openAPIV3Schema"), schema, with_status })
        };
        self.holders().enumerate().filter_map(root).collect()
    }

    /// Whether any schema, at any position, passes the test.
    pub fn any_schema(&self, test: &impl Fn(&Value) -> bool) -> bool {
        self.roots().iter().any(|root| any_schema(root.schema, test))
    }
}
