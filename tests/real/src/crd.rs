//! Looking into a CRD of either apiVersion, and making small ones.

use serde_json::{Value, json};

use crate::json::{entries, list, text};

pub const V1: &str = "apiextensions.k8s.io/v1";
pub const V1BETA1: &str = "apiextensions.k8s.io/v1beta1";

/// A CRD of the kind `Probe{number}` with one version, `v1`.
pub fn with_root(api_version: &str, number: usize, root: Value) -> Value {
    let mut crd = json!({
        "apiVersion": api_version,
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("probe{number}s.example.com")},
        "spec": {
            "group": "example.com",
            "names": {"kind": format!("Probe{number}"), "plural": format!("probe{number}s")},
            "scope": "Namespaced",
        },
    });
    let schema = json!({"openAPIV3Schema": root});
    if api_version == V1 {
        crd["spec"]["versions"] = json!([{"name": "v1", "served": true, "storage": true, "schema": schema}]);
    } else {
        crd["spec"]["version"] = json!("v1");
        crd["spec"]["validation"] = schema;
    }
    crd
}

/// As `with_root`, given the schema of `spec`.
pub fn with_spec(api_version: &str, number: usize, spec: Value) -> Value {
    with_root(api_version, number, json!({"type": "object", "properties": {"spec": spec}}))
}

/// For a CRD from `with_root`.
pub fn add_status_subresource(crd: &mut Value) {
    let owner = if crd["apiVersion"] == V1 { &mut crd["spec"]["versions"][0] } else { &mut crd["spec"] };
    owner["subresources"] = json!({"status": {}});
}

/// A resource of the CRD's first served version.
pub fn resource(crd: &Value, spec: Value) -> Value {
    json!({"apiVersion": api_version(crd, served_versions(crd)[0]), "kind": crd["spec"]["names"]["kind"], "spec": spec})
}

pub fn name(crd: &Value) -> &str {
    text(&crd["metadata"]["name"])
}

/// The `apiVersion` of the CRD's resources.
pub fn api_version(crd: &Value, version: &str) -> String {
    format!("{}/{version}", text(&crd["spec"]["group"]))
}

/// The version in a resource's `apiVersion`.
pub fn version_of(resource: &Value) -> &str {
    text(&resource["apiVersion"]).rsplit('/').next().unwrap_or_default()
}

pub fn storage_version(crd: &Value) -> &str {
    let marked = list(&crd["spec"]["versions"]).iter().find(|version| version["storage"] == true);
    text(marked.map_or(&crd["spec"]["version"], |version| &version["name"]))
}

pub fn served_versions(crd: &Value) -> Vec<&str> {
    match list(&crd["spec"]["versions"]) {
        [] => vec![text(&crd["spec"]["version"])],
        versions => versions.iter().filter(|v| v["served"] == true).map(|v| text(&v["name"])).collect(),
    }
}

/// Null if the version has no schema.
pub fn schema<'a>(crd: &'a Value, version: &str) -> &'a Value {
    &setting(crd, version, "schema", "validation")["openAPIV3Schema"]
}

pub fn has_status_subresource(crd: &Value, version: &str) -> bool {
    subresources(crd, version)["status"].is_object()
}

pub fn subresources<'a>(crd: &'a Value, version: &str) -> &'a Value {
    setting(crd, version, "subresources", "subresources")
}

fn setting<'a>(crd: &'a Value, version: &str, per_version: &str, shared: &str) -> &'a Value {
    let own = list(&crd["spec"]["versions"]).iter().find(|entry| entry["name"] == version);
    own.and_then(|entry| entry.get(per_version)).unwrap_or(&crd["spec"][shared])
}

pub fn prunes(crd: &Value) -> bool {
    crd["apiVersion"] == V1 || crd["spec"]["preserveUnknownFields"] == false
}

/// Descriptions mean nothing to a resource, and are most of what a server spends its time on.
pub fn without_descriptions(crd: &Value) -> Value {
    let copy = |(key, value): (&String, &Value)| match key.as_str() {
        "description" if value.is_string() => None,
        "default" | "enum" => Some((key.clone(), value.clone())),
        _ => Some((key.clone(), without_descriptions(value))),
    };
    match crd {
        Value::Object(map) => map.iter().filter_map(copy).collect(),
        Value::Array(items) => items.iter().map(without_descriptions).collect(),
        scalar => scalar.clone(),
    }
}

/// A CEL rule and where it stands.
#[derive(Debug, PartialEq)]
pub struct Rule<'a> {
    pub version: &'a str,
    /// From the root of the schema, as servers write it: `.properties[spec].items`.
    pub node: String,
    pub index: usize,
    pub expression: &'a str,
}

pub fn rules(crd: &Value) -> Vec<Rule<'_>> {
    fn walk<'a>(version: &'a str, node: &str, schema: &'a Value, found: &mut Vec<Rule<'a>>) {
        for (index, rule) in list(&schema["x-kubernetes-validations"]).iter().enumerate() {
            found.push(Rule { version, node: node.to_owned(), index, expression: text(&rule["rule"]) });
        }
        for (name, property) in entries(&schema["properties"]) {
            walk(version, &format!("{node}.properties[{name}]"), property, found);
        }
        for keyword in ["items", "additionalProperties"].into_iter().filter(|keyword| schema[keyword].is_object()) {
            walk(version, &format!("{node}.{keyword}"), &schema[keyword], found);
        }
    }
    let mut found = Vec::new();
    for version in list(&crd["spec"]["versions"]).iter().map(|version| text(&version["name"])) {
        walk(version, "", schema(crd, version), &mut found);
    }
    found
}
