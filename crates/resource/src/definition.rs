//! A CRD as one release serves it.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use crdfix_cel::Rules;
use crdfix_release::{Capability, Release};
use crdfix_schema::model::{ListType, Schema, Subject};
use crdfix_schema::{Api, ChildPointer, PointerBuf, ReadFields, any_schema, entries, letter_case, ptr};
use serde_json::Value;

use crate::Request;

/// It is shared by threads, and compiles a version when a resource first needs that.
///
/// The release must accept the CRD; for one that it rejects, the answers mean nothing.
pub struct Definition {
    crd: Arc<Value>,
    pub release: Release,
    /// A server takes a CRD whose root has a default that is no object, or one under `items`, and then fails on each
    /// request for its resources.
    pub is_unservable: bool,
    /// The first keyword that is written in two letter cases, if the release blends them.
    pub blend: Option<letter_case::Blend>,
    compiled: Vec<OnceLock<Compiled>>,
}

pub(crate) struct Compiled {
    pub schema: Schema,
    rules: OnceLock<Option<Rules>>,
    /// These save a walk over the resource where it would find nothing.
    pub has_embedded: bool,
    pub has_list_types: bool,
    pub has_defaults: bool,
    /// Whether a resource that is pruned and defaulted can be changed or refused by a second pruning.
    pub may_change_again: bool,
}

/// One entry of `versions`, or the only version of a CRD without that.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub definition: &'a Definition,
    index: usize,
    entry: &'a Value,
    pub name: &'a str,
}

impl Definition {
    pub fn new(crd: Arc<Value>, release: Release) -> Definition {
        let (respelled, blend) = letter_case::as_read_by(&crd, release).unzip();
        let (crd, blend) = (respelled.map_or(crd, Arc::new), blend.flatten());
        let count = crd["spec"].list("versions").len().max(1);
        let compiled = std::iter::repeat_with(OnceLock::new).take(count).collect();
        let definition = Definition { crd, release, is_unservable: false, blend, compiled };
        let has_default = |version: Version<'_>| {
            let root = version.written_schema();
            root.field("default").is_some_and(|it| !it.is_object())
                || any_schema(&root["items"], &|it| it.has("default"))
        };
        let is_unservable = definition.versions().any(has_default);
        Definition { is_unservable, ..definition }
    }

    pub fn crd(&self) -> &Value {
        &self.crd
    }

    pub fn spec(&self) -> &Value {
        &self.crd["spec"]
    }

    pub fn group(&self) -> &str {
        self.spec().text("group").unwrap_or_default()
    }

    pub fn is_namespaced(&self) -> bool {
        self.spec()["scope"] != "Cluster"
    }

    pub fn prunes(&self) -> bool {
        let preserves = self
            .spec()
            .field("preserveUnknownFields")
            .map_or(Api::of(&self.crd) == Some(Api::V1beta1), |flag| flag == true);
        self.release.has(Capability::Pruning) && !preserves
    }

    /// What a webhook makes of a resource cannot be known here.
    pub fn has_webhook(&self) -> bool {
        self.release.has(Capability::PerVersionFields) && self.spec()["conversion"]["strategy"] == "Webhook"
    }

    pub fn versions(&self) -> impl Iterator<Item = Version<'_>> {
        let listed = if self.release.has(Capability::Versions) { self.spec().list("versions") } else { &[] };
        let only = self.spec().text("version").filter(|_| listed.is_empty()).map(|name| (&Value::Null, name));
        let all = listed.iter().map(|entry| (entry, entry.text("name").unwrap_or_default())).chain(only);
        all.enumerate().map(|(index, (entry, name))| Version { definition: self, index, entry, name })
    }

    pub fn version(&self, name: &str) -> Option<Version<'_>> {
        self.versions().find(|version| version.name == name)
    }
}

fn holds_null(value: &Value) -> bool {
    value.is_null()
        || value.as_array().into_iter().flatten().chain(entries(value).map(|(_, field)| field)).any(holds_null)
}

/// Sorts as Kubernetes does: `v2` after `v1`, that after `v2beta1`, and any other name before all of these.
fn rank(name: &str) -> (Option<(u8, u64, u64)>, Reverse<&str>) {
    let numbered = || {
        let rest = name.strip_prefix('v')?;
        let staged = |(word, stage)| rest.split_once(word).map(|(major, minor)| (stage, major, minor));
        let (stage, major, minor) = [("alpha", 0), ("beta", 1)].into_iter().find_map(staged).unwrap_or((2, rest, "0"));
        Some((stage, major.parse().ok()?, minor.parse().ok()?))
    };
    (numbered(), Reverse(name))
}

impl<'a> Version<'a> {
    fn has(self, capability: Capability) -> bool {
        self.definition.release.has(capability)
    }

    pub fn is_served(self) -> bool {
        self.entry.is_null() || self.entry.flag("served")
    }

    pub fn storage(self) -> Version<'a> {
        self.definition.versions().find(|version| version.entry.flag("storage")).unwrap_or(self)
    }

    /// A field that v1beta1 may have at the top.
    pub fn setting(self, own: &str, shared: &str) -> &'a Value {
        let shared =
            || self.definition.spec().field(shared).filter(|_| Api::of(&self.definition.crd) == Some(Api::V1beta1));
        self.entry.field(own).filter(|_| self.has(Capability::PerVersionFields)).or_else(shared).unwrap_or(&Value::Null)
    }

    pub fn subresource(self, name: &str) -> Option<&'a Value> {
        self.setting("subresources", "subresources").field(name).filter(|_| self.has(Capability::Subresources))
    }

    pub fn written_schema(self) -> &'a Value {
        &self.setting("schema", "validation")["openAPIV3Schema"]
    }

    pub fn schema(self) -> &'a Schema {
        &self.compiled().schema
    }

    pub fn api_version(self) -> String {
        format!("{}/{}", self.definition.group(), self.name)
    }

    /// Its place in the CRD.
    pub fn pointer(self) -> PointerBuf {
        if self.entry.is_null() { ptr!["spec", "version"] } else { ptr!["spec", "versions", self.index] }
    }

    /// The place of one of its settings, or where that would stand.
    pub fn pointer_to(self, own: &str, shared: &str) -> PointerBuf {
        let is_shared = std::ptr::eq(self.setting(own, shared), &self.definition.spec()[shared]);
        if is_shared && self.definition.spec().has(shared) { ptr!["spec", shared] } else { self.pointer().at(own) }
    }

    pub(crate) fn compiled(self) -> &'a Compiled {
        self.definition.compiled[self.index].get_or_init(|| {
            let mut schema = Schema::compile(self.written_schema(), self.definition.release, Subject::Resources);
            let has_defaults = schema.any(&|node| node.default.is_some());
            if has_defaults {
                Request::new(self.definition.release).prune_defaults(&mut schema);
            }
            Compiled {
                has_embedded: schema.any(&|node| node.is_embedded),
                has_list_types: schema.any(&|node| node.list_type != ListType::Atomic),
                has_defaults,
                may_change_again: schema.any(&|node| node.is_embedded || node.default.as_ref().is_some_and(holds_null)),
                rules: OnceLock::new(),
                schema,
            }
        })
    }

    pub fn rules(self) -> Option<&'a Rules> {
        self.compiled()
            .rules
            .get_or_init(|| Rules::compile(self.written_schema(), true, self.definition.release))
            .as_ref()
    }

    /// What a server says to each client of a deprecated version.
    pub fn deprecation(self) -> Option<String> {
        if !self.entry.flag("deprecated") || !self.has(Capability::Deprecation) {
            return None;
        }
        let (group, kind) = (self.definition.group(), self.definition.spec()["names"].text("kind").unwrap_or_default());
        let usable = self.definition.versions().filter(|other| other.is_served() && !other.entry.flag("deprecated"));
        let successor =
            usable.map(|other| other.name).max_by_key(|name| rank(name)).filter(|name| rank(name) > rank(self.name));
        let advice = successor.map(|name| format!("; use {group}/{name} {kind}")).unwrap_or_default();
        let standard = || format!("{group}/{} {kind} is deprecated{advice}", self.name);
        Some(self.entry.text("deprecationWarning").map_or_else(standard, str::to_owned))
    }
}
