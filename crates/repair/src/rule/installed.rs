//! The edition of a CRD that a cluster has, and what a server forgives in an update because of it.

use std::collections::HashSet;

use crdfix_gocompat::certificates::{decode_base64, holds_certificate};
use crdfix_resource::defaults::prune;
use crdfix_schema::keywords::{ADDITIONAL, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS};
use crdfix_schema::types::Types;
use crdfix_schema::{Api, Crd, ReadFields, Root, any_schema, each_schema};
use serde_json::Value;

/// A fault that a server lets pass anywhere in the new CRD, if the old one has it anywhere.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lapse {
    MissingSchema,
    UnknownType,
    /// A default in v1beta1.
    Default,
    UnprunedDefault,
    /// A set of objects or lists that are not atomic.
    GranularSet,
    /// An optional or nullable key of a list-map, or a nullable item of that or of a set.
    LooseListItems,
    UnknownReviewVersions,
    InvalidBundle,
}

pub(crate) struct Installed<'a> {
    pub crd: Crd<'a>,
    /// Whether it has `preserveUnknownFields: true`, which a patch leaves in place.
    pub preserves: bool,
    pub is_structural: bool,
    /// Its rules and message expressions, each after its key.
    expressions: HashSet<(&'static str, &'a str)>,
}

impl<'a> Installed<'a> {
    pub fn new(value: &'a Value, is_structural: impl FnOnce() -> bool) -> Installed<'a> {
        let (crd, mut expressions) = (Crd::new(value), HashSet::new());
        for root in crd.roots() {
            each_schema(root.schema, &root.pointer, &mut |schema, _| {
                for entry in schema.list(VALIDATIONS) {
                    expressions
                        .extend(["rule", "messageExpression"].iter().filter_map(|&key| Some((key, entry.text(key)?))));
                }
            });
        }
        let written = crd.spec.field("preserveUnknownFields");
        let preserves = written.map_or(Api::of(value) == Some(Api::V1beta1), |flag| flag == true);
        // A server has never pruned by a schema that is not structural.
        Installed { crd, preserves, is_structural: !preserves || is_structural(), expressions }
    }

    /// Also true if each of its objects is marked, as an earlier repair leaves them. The next must not take that back.
    pub fn keeps_unknown(&self) -> bool {
        let is_unmarked = |it: &Value| it["type"] == "object" && !it.flag(PRESERVE) && !it.has(ADDITIONAL);
        let is_marked_throughout = |root: &Root<'_>| {
            let mut fields = root.schema.members("properties").filter(|(name, _)| *name != "metadata");
            root.schema.flag(PRESERVE) && fields.all(|(_, field)| !any_schema(field, &is_unmarked))
        };
        let declares_fields = |root: &Root<'_>| root.schema["properties"]["spec"].has_members("properties");
        let roots = self.crd.roots();
        self.preserves || (roots.iter().any(declares_fields) && roots.iter().all(is_marked_throughout))
    }

    pub fn has_expression(&self, key: &'static str, source: &str) -> bool {
        self.expressions.contains(&(key, source))
    }

    /// A manifest has no status, and then only its storage version is certain.
    pub fn stored_versions(&self) -> Vec<&'a str> {
        let storage = self.crd.versions().get(self.crd.storage_index()).and_then(|version| version.text("name"));
        let listed = self.crd.value["status"].strings("storedVersions");
        let all = listed.chain(storage.or(self.crd.spec.text("version")));
        indexmap::IndexSet::<_>::from_iter(all).into_iter().collect()
    }

    pub fn lapses(&self) -> Vec<Lapse> {
        use Lapse::*;
        let all = [
            MissingSchema,
            UnknownType,
            Default,
            UnprunedDefault,
            GranularSet,
            LooseListItems,
            UnknownReviewVersions,
            InvalidBundle,
        ];
        all.into_iter().filter(|&lapse| self.has(lapse)).collect()
    }

    fn has(&self, lapse: Lapse) -> bool {
        let (crd, conversion) = (self.crd, &self.crd.spec["conversion"]);
        let webhook = conversion.field("webhook").unwrap_or(conversion);
        match lapse {
            Lapse::MissingSchema => {
                let lacks = |version: &Value| !version["schema"].has("openAPIV3Schema");
                !crd.spec["validation"].has("openAPIV3Schema")
                    && (crd.versions().is_empty() || crd.versions().iter().any(lacks))
            }
            Lapse::UnknownType => {
                crd.any_schema(&|it| it.text("type").is_some_and(|name| Types::named(name).is_none()))
            }
            Lapse::Default => crd.any_schema(&|schema| schema.has("default")),
            Lapse::UnprunedDefault => crd.any_schema(&has_unpruned_default),
            Lapse::GranularSet => {
                crd.any_schema(&|schema| schema.text(LIST_TYPE) == Some("set") && is_granular(&schema["items"]))
            }
            Lapse::LooseListItems => crd.any_schema(&has_loose_items),
            Lapse::UnknownReviewVersions => {
                let is_known = |name: &str| matches!(name, "v1" | "v1beta1");
                webhook.has_nonzero("conversionReviewVersions")
                    && !webhook.strings("conversionReviewVersions").any(is_known)
            }
            Lapse::InvalidBundle => {
                let config = webhook.field("clientConfig").unwrap_or(&conversion["webhookClientConfig"]);
                config
                    .text("caBundle")
                    .and_then(decode_base64)
                    .is_some_and(|it| !holds_certificate(&String::from_utf8_lossy(&it)))
            }
        }
    }
}

fn has_unpruned_default(schema: &Value) -> bool {
    schema.field("default").is_some_and(|default| {
        let mut pruned = default.clone();
        prune(schema, &mut pruned, false);
        pruned != *default
    })
}

fn is_granular(items: &Value) -> bool {
    match items.text("type") {
        Some("array") => items.text(LIST_TYPE).is_some_and(|name| name != "atomic"),
        Some("object") => items[MAP_TYPE] != "atomic",
        _ => false,
    }
}

fn has_loose_items(schema: &Value) -> bool {
    let is_loose = |key: &str| {
        let is_required = || schema["items"].strings("required").any(|name| name == key);
        schema["items"]["properties"]
            .schema(key)
            .is_some_and(|it| it.flag("nullable") || !(it.has("default") || is_required()))
    };
    match schema.text(LIST_TYPE) {
        Some("set") => schema["items"].flag("nullable"),
        Some("map") => schema["items"].flag("nullable") || schema.strings(LIST_MAP_KEYS).any(is_loose),
        _ => false,
    }
}
