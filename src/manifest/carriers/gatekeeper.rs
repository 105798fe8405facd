//! The CRD that Gatekeeper derives from a ConstraintTemplate, but for its columns and categories.

use crdfix_schema::keywords::{ADDITIONAL, LIST_TYPE, MAP_TYPE, PRESERVE};
use crdfix_schema::{ChildPointer, ReadFields, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use super::derived::{Derived, Remark};
use crate::Severity;

const GROUP: &str = "constraints.gatekeeper.sh";

pub fn schema_of(template: &Value) -> &Value {
    &template["spec"]["crd"]["spec"]["validation"]["openAPIV3Schema"]
}

/// With its storage version alone, so that each fault is found once.
pub fn derive(template: &Value) -> Derived {
    let (own, at) = (&template["spec"]["crd"]["spec"], ptr!["spec", "crd", "spec"]);
    let plural = own["names"].text("kind").unwrap_or_default().to_lowercase();
    let version = json!({
        "name": "v1beta1", "served": true, "storage": true, "subresources": {"status": {}}, "schema": {"openAPIV3Schema": frame()},
    });
    let spec = json!({"group": GROUP, "scope": "Cluster", "names": {"plural": plural}, "versions": [version]});
    let mut derived = Derived::new(&format!("{plural}.{GROUP}"), spec);
    for key in ["kind", "shortNames"] {
        derived.copy(template, at.at("names").at(key), ptr!["spec", "names", key]);
    }
    let root = ptr!["spec", "versions", 0usize, "schema", "openAPIV3Schema"];
    let parameters = root.at("properties").at("spec").at("properties").at("parameters");
    derived.copy(template, at.at("validation").at("openAPIV3Schema"), parameters.clone());
    let is_v1 = template.text("apiVersion").is_some_and(|version| version.ends_with("/v1"));
    if own["validation"]["legacySchema"].as_bool().unwrap_or(!is_v1) {
        match schema_of(template) {
            Value::Null => derived.add(parameters, json!({PRESERVE: true})),
            schema => keep_all_fields(schema, &parameters, &mut derived),
        }
    }
    if template["metadata"].text("name").is_some_and(|name| name != plural) {
        let problem = "Gatekeeper demands that the name be the kind in lower case".to_owned();
        derived.remarks.push(Remark {
            severity: Severity::Error,
            at: ptr!["metadata", "name"],
            problem,
            help: "change one of the two",
        });
    }
    derived
}

pub fn with_all_versions(mut crd: Value) -> Value {
    let mut older = crd["spec"]["versions"][0].clone();
    json_patch::merge(&mut older, &json!({"name": "v1alpha1", "storage": false}));
    crdfix_schema::edit::push(&mut crd["spec"], "versions", older);
    crd
}

/// What Gatekeeper does to a legacy schema, which dates from before pruning.
fn keep_all_fields(schema: &Value, at: &PointerBuf, derived: &mut Derived) {
    match schema.text("type") {
        None | Some("object") => derived.add(at.at(PRESERVE), true.into()),
        Some("array") if !schema["items"].is_object() && !schema["items"].is_array() => {
            derived.add(at.at("items"), json!({PRESERVE: true}))
        }
        _ => {}
    }
    for (name, field) in schema.members("properties") {
        keep_all_fields(field, &at.at("properties").at(name), derived);
    }
    for keyword in ["items", ADDITIONAL] {
        schema.schema(keyword).into_iter().for_each(|inner| keep_all_fields(inner, &at.at(keyword), derived));
    }
}

fn object(fields: Value) -> Value {
    json!({"type": "object", "properties": fields})
}

fn list(items: &Value) -> Value {
    json!({"type": "array", "items": items})
}

fn frame() -> Value {
    let text = json!({"type": "string"});
    let points = list(&object(json!({"name": text})));
    let spec = object(json!({
        "match": matcher(),
        "enforcementAction": {"type": "string", "default": "deny"},
        "scopedEnforcementActions": list(&object(json!({"action": text, "enforcementPoints": points}))),
    }));
    let metadata = object(json!({"name": {"type": "string", "maxLength": 63}}));
    object(json!({"metadata": metadata, "spec": spec, "status": {PRESERVE: true}}))
}

/// Which objects a constraint applies to.
fn matcher() -> Value {
    let (text, glob) = (json!({"type": "string"}), json!({"type": "string", "pattern": r"^\*?[-:a-z0-9]*\*?$"}));
    let mut requirement =
        object(json!({"key": text, "operator": text, "values": {"type": "array", "items": text, LIST_TYPE: "atomic"}}));
    requirement["required"] = json!(["key", "operator"]);
    let selector = json!({"type": "object", MAP_TYPE: "atomic", "properties": {
        "matchExpressions": {"type": "array", "items": requirement, LIST_TYPE: "atomic"},
        "matchLabels": {"type": "object", ADDITIONAL: text},
    }});
    object(json!({
        "kinds": list(&object(json!({"apiGroups": list(&text), "kinds": list(&text)}))),
        "name": glob,
        "namespaces": list(&glob),
        "excludedNamespaces": list(&glob),
        "labelSelector": selector,
        "namespaceSelector": selector,
        "scope": text,
        "source": {"type": "string", "enum": ["All", "Generated", "Original"]},
    }))
}
