//! The CRDs that Crossplane 2 derives from a CompositeResourceDefinition, but for its columns and categories.

use crdfix_schema::keywords::{ADDITIONAL, LIST_MAP_KEYS, LIST_TYPE, PRESERVE, VALIDATIONS};
use crdfix_schema::{ChildPointer, ReadFields, each_schema, entries, fields, has_references, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use super::derived::{Derived, Remark};
use crate::Severity;

const LONGEST_NAME: u64 = 63;
/// The keywords that Crossplane takes from `spec` and `status`. It takes the mark for unknown fields from `spec` only.
const TAKEN: [&str; 5] = ["properties", "required", "oneOf", "description", VALIDATIONS];
/// Those that an author may wrongly count on there.
const IGNORED_CHECKS: [&str; 7] = ["$ref", "allOf", "anyOf", "not", ADDITIONAL, "minProperties", "maxProperties"];

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Namespaced,
    Cluster,
    LegacyCluster,
    Claim,
}

pub fn derive(xrd: &Value) -> Vec<Derived> {
    let is_v1 = xrd.text("apiVersion").is_some_and(|version| version.ends_with("/v1"));
    let form = match xrd["spec"].text("scope") {
        Some("Cluster") => Form::Cluster,
        Some("LegacyCluster") => Form::LegacyCluster,
        None if is_v1 => Form::LegacyCluster,
        _ => Form::Namespaced,
    };
    let mut composite = derive_form(xrd, form);
    composite.remarks = refusals(xrd, form, is_v1);
    composite.remarks.append(&mut remarks(xrd, &composite));
    [composite].into_iter().chain(xrd["spec"].has("claimNames").then(|| derive_form(xrd, Form::Claim))).collect()
}

fn root_of(index: usize) -> PointerBuf {
    ptr!["spec", "versions", index, "schema", "openAPIV3Schema"]
}

fn derive_form(xrd: &Value, form: Form) -> Derived {
    let (spec, names) = (&xrd["spec"], if form == Form::Claim { "claimNames" } else { "names" });
    let scope = if matches!(form, Form::Namespaced | Form::Claim) { "Namespaced" } else { "Cluster" };
    let name = [spec[names].text("plural"), spec.text("group")].map(Option::unwrap_or_default).join(".");
    let versions = Vec::from_iter(spec.list("versions").iter().map(frame_of_version));
    let mut derived = Derived::new(&name, json!({"scope": scope, "versions": versions}));
    derived.copy(xrd, ptr!["spec", names], ptr!["spec", "names"]);
    let mut shared = vec![ptr!["spec", "group"], ptr!["spec", "conversion"]];
    shared.extend((form != Form::Claim).then(|| ptr!["metadata", "name"]));
    for (index, version) in spec.list("versions").iter().enumerate() {
        let (at, root) = (ptr!["spec", "versions", index], root_of(index));
        derived.copy(xrd, at.at("referenceable"), at.at("storage"));
        shared.extend(
            ["name", "served", "deprecated", "deprecationWarning", "additionalPrinterColumns"].map(|key| at.at(key)),
        );
        shared.extend([at.at("subresources").at("scale"), root.at("description"), root.at(VALIDATIONS)]);
        shared.push(root.at("properties").at("spec").at(PRESERVE));
        shared.extend(
            ["spec", "status"].iter().flat_map(|part| TAKEN.map(|key| root.at("properties").at(*part).at(key))),
        );
        // Crossplane drops these, but a repair needs them to inline the references that it keeps.
        if has_references(&version["schema"]["openAPIV3Schema"]) {
            shared.extend(["definitions", "$defs"].map(|key| root.at(key)));
        }
    }
    shared.into_iter().for_each(|place| derived.copy(xrd, place.clone(), place));
    for index in 0..spec.list("versions").len() {
        for (part, own) in [("spec", spec_fields(spec, form)), ("status", status_fields(form))] {
            let holder = root_of(index).at("properties").at(part).at("properties");
            entries(&own).for_each(|(name, field)| derived.add(holder.at(name), field.clone()));
        }
    }
    derived
}

fn frame_of_version(version: &Value) -> Value {
    let own_limit =
        version["schema"]["openAPIV3Schema"]["properties"]["metadata"]["properties"]["name"].count("maxLength");
    let name = json!({"type": "string", "maxLength": own_limit.unwrap_or(LONGEST_NAME).min(LONGEST_NAME)});
    let [text, open] = [json!({"type": "string"}), json!({"type": "object", "properties": {}})];
    let metadata = json!({"type": "object", "properties": {"name": name}});
    let fields = json!({"apiVersion": text, "kind": text, "metadata": metadata, "spec": open, "status": open});
    let root = json!({"type": "object", "required": ["spec"], "properties": fields});
    json!({"served": false, "storage": false, "subresources": {"status": {}}, "schema": {"openAPIV3Schema": root}})
}

/// An object of texts.
fn record(required: &[&str], optional: &[&str]) -> Value {
    let fields = Value::from_iter(required.iter().chain(optional).map(|name| (*name, json!({"type": "string"}))));
    json!({"type": "object", "required": required, "properties": fields})
}

fn spec_fields(spec: &Value, form: Form) -> Value {
    let policy = |members: [&str; 2], key: &str| json!({"type": "string", "enum": members, "default": spec.text(key).unwrap_or(members[0])});
    let labels = json!({"type": "object", ADDITIONAL: {"type": "string"}});
    let selector = json!({"type": "object", "required": ["matchLabels"], "properties": {"matchLabels": labels}});
    let mut own = json!({
        "compositionRef": record(&["name"], &[]),
        "compositionSelector": selector,
        "compositionRevisionRef": record(&["name"], &[]),
        "compositionRevisionSelector": selector,
        "compositionUpdatePolicy": {"type": "string", "enum": ["Automatic", "Manual"]},
    });
    if form == Form::Claim {
        own["compositeDeletePolicy"] = policy(["Background", "Foreground"], "defaultCompositeDeletePolicy");
        own["resourceRef"] = record(&["apiVersion", "kind", "name"], &[]);
        own["writeConnectionSecretToRef"] = record(&["name"], &[]);
        return own;
    }
    own["compositionUpdatePolicy"] = policy(["Automatic", "Manual"], "defaultCompositionUpdatePolicy");
    let reference =
        record(&["apiVersion", "kind"], if form == Form::Namespaced { &["name"] } else { &["name", "namespace"] });
    own["resourceRefs"] = json!({"type": "array", "items": reference, LIST_TYPE: "atomic"});
    if form != Form::LegacyCluster {
        return json!({"crossplane": {"type": "object", "properties": own}});
    }
    own["claimRef"] = record(&["apiVersion", "kind", "namespace", "name"], &[]);
    own["writeConnectionSecretToRef"] = record(&["name", "namespace"], &[]);
    own
}

fn status_fields(form: Form) -> Value {
    let time = json!({"type": "string", "format": "date-time"});
    let mut condition = record(&["lastTransitionTime", "reason", "status", "type"], &["message"]);
    condition["properties"]["lastTransitionTime"] = time.clone();
    condition["properties"]["observedGeneration"] = json!({"type": "integer", "format": "int64"});
    let mut own =
        json!({"conditions": {"type": "array", "items": condition, LIST_TYPE: "map", LIST_MAP_KEYS: ["type"]}});
    if matches!(form, Form::LegacyCluster | Form::Claim) {
        own["connectionDetails"] = json!({"type": "object", "properties": {"lastPublishedTime": time}});
        own["claimConditionTypes"] = json!({"type": "array", "items": {"type": "string"}, LIST_TYPE: "set"});
    }
    own
}

/// What Crossplane has against the XRD itself.
fn refusals(xrd: &Value, form: Form, is_v1: bool) -> Vec<Remark> {
    let (spec, mut refusals) = (&xrd["spec"], Vec::new());
    let mut refuse = |at, problem: String, help| refusals.push(Remark { severity: Severity::Error, at, problem, help });
    if !is_v1 && !xrd.text("apiVersion").is_some_and(|version| version.ends_with("/v2")) {
        refuse(ptr!["apiVersion"], "Crossplane has no such version of an XRD".into(), "write v1 or v2");
    }
    let scopes = &["Namespaced", "Cluster", "LegacyCluster"][..2 + usize::from(is_v1)];
    if spec.text("scope").is_some_and(|scope| !scopes.contains(&scope)) {
        refuse(ptr!["spec", "scope"], format!("the scope must be one of {}", scopes.join(", ")), "correct it");
    }
    for key in ["claimNames", "connectionSecretKeys"]
        .into_iter()
        .filter(|key| spec.has_nonzero(key) && form != Form::LegacyCluster)
    {
        refuse(
            ptr!["spec", key],
            format!("only an XRD with the scope LegacyCluster can have `{key}`"),
            "remove it, or use v1 without a scope",
        );
    }
    let is_shared = |key: &&str| spec["names"].has_nonzero(key) && spec["names"][key] == spec["claimNames"][key];
    for key in ["kind", "plural", "singular", "listKind"].into_iter().filter(is_shared) {
        refuse(
            ptr!["spec", "claimNames", key],
            format!("the claim has the `{key}` of its composite"),
            "give it another",
        );
    }
    refusals
}

fn remarks(xrd: &Value, derived: &Derived) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut add = |severity, at, problem, help| remarks.push(Remark { severity, at, problem, help });
    for (index, version) in xrd["spec"].list("versions").iter().enumerate() {
        let (Some(schema), root) = (version["schema"].schema("openAPIV3Schema"), root_of(index)) else {
            let problem = "Crossplane derives no CRD from a version without a schema".to_owned();
            add(Severity::Error, root_of(index), problem, "write `schema: {openAPIV3Schema: {type: object}}`");
            continue;
        };
        // It decodes all of the schema, also what it then leaves out.
        each_schema(schema, &root, &mut |schema, at| {
            let is_misfit = |(key, value): &(&String, &Value)| {
                !value.is_null() && fields::find(fields::KEYWORDS, key).is_some_and(|field| !field.shape.admits(value))
            };
            for (key, _) in entries(schema).filter(is_misfit).filter(|(key, _)| !derived.is_copied(&at.at(*key))) {
                add(
                    Severity::Error,
                    at.at(key),
                    format!("Crossplane cannot decode this `{key}`"),
                    "correct it, or remove it",
                );
            }
        });
        for part in ["spec", "status"] {
            for key in IGNORED_CHECKS.into_iter().filter(|key| schema["properties"][part].has_nonzero(key)) {
                let problem = format!("Crossplane ignores `{key}` on `{part}` itself");
                add(
                    Severity::Warning,
                    root.at("properties").at(part).at(key),
                    problem,
                    "use `oneOf` or a CEL rule, or move it to a field",
                );
            }
        }
    }
    remarks
}
