//! All of a CRD that lies around its schemas.

use serde_json::{Value, json};

use super::{Dice, root_schema};
use crate::crd::{V1, V1BETA1};
use crate::json::{entries, remove, text};
use crate::release::Release;

/// In base64, a self-signed certificate, and a PEM block that holds only the start of one.
const BUNDLE: &str = include_str!("certificate.base64");
const CUT_BUNDLE: &str = "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJjVENDQVJlZwotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==";

const URLS: [&str; 7] = [
    "https://example.com/convert",
    "https://example.com:8443",
    "https://[::1]:443/a%20b",
    "https://[fe80::1%25en0]/",
    "HTTPS://10.0.0.1/a?",
    "https://example.com/#",
    "https://bücher.example/a b",
];
const DOUBTFUL_URLS: [&str; 9] = [
    "http://example.com",
    "https://example.com:$PORT",
    "https://${HOST}/a",
    "https://user:word@example.com",
    "https://example.com/a?b#c",
    "https://example.com\n",
    "https:///a",
    "example.com",
    "",
];

pub(super) fn crd(release: Release, dice: &mut Dice) -> Value {
    let is_v1 = dice.chance(if release.newest_api() == V1 { 0.9 } else { 0.2 });
    let group = dice.text(
        &["example.com", "a.b.example.com", "example.com", "x.k8s.io", "x-k8s.io", "example.org", "a.io", "a.dev"],
        &["example", ""],
    );
    let names = names(dice);
    let name = format!("{}.{group}", text(&names["plural"]));
    let scope = dice.text(&["Namespaced", "Cluster"], &["namespaced", ""]);
    let mut spec = json!({"group": group, "names": names, "scope": scope, "versions": versions(release, is_v1, dice)});
    if !is_v1 {
        share_fields(&mut spec, dice);
    }
    if dice.chance(0.08) {
        spec["conversion"] = conversion(is_v1, dice);
    }
    if dice.chance(if is_v1 { 0.03 } else { 0.3 }) {
        spec["preserveUnknownFields"] = json!(dice.chance(0.3));
    }
    let mut metadata = metadata(dice);
    if dice.chance(0.02) {
        metadata["generateName"] = json!(dice.pick(&[&name, "kites-", ""]));
    }
    metadata["name"] = json!(dice.text(&[&name], &["", "kites"]));
    if group.ends_with(".k8s.io") && dice.chance(0.9) {
        let mark = if dice.chance(0.3) { dice.text(&["unapproved, a test"], &["approved"]) } else { url(dice) };
        metadata["annotations"] = json!({"api-approved.kubernetes.io": mark});
    }
    let api = if is_v1 { V1 } else { V1BETA1 };
    let mut crd = json!({"apiVersion": api, "kind": "CustomResourceDefinition", "metadata": metadata, "spec": spec});
    if dice.chance(0.06) {
        crd["status"] = status(dice);
    }
    crd
}

fn url(dice: &mut Dice) -> String {
    let url = dice.text(&URLS, &DOUBTFUL_URLS);
    if dice.chance(0.4) { dice.misspell(&url) } else { url }
}

fn time(dice: &mut Dice) -> Value {
    let time = dice.text(&["2024-01-31T12:00:00Z", "2024-02-29T1:00:00.5+24:00"], &["", "null", "2024-01-31"]);
    match dice.below(4) {
        0 => Value::Null,
        1 => json!(dice.misspell(&time)),
        _ => json!(time),
    }
}

fn several(most: usize, dice: &mut Dice, mut member: impl FnMut(&mut Dice) -> Value) -> Value {
    (0..dice.below(most + 1)).map(|_| member(dice)).collect()
}

fn names(dice: &mut Dice) -> Value {
    let (long, too_long) = ("a".repeat(63), "a".repeat(64));
    let name = |dice: &mut Dice| json!(dice.text(&["kites", "kt", "k-2", &long], &["Kites", "1a", "", &too_long]));
    let kind = dice.text(&["Kite", "Kite", "Box-Kite2", &long[..59]], &["", &long, "Kite.io"]);
    let mut names = json!({"plural": name(dice), "kind": kind});
    for key in ["singular", "listKind", "shortNames", "categories"] {
        if dice.chance(0.1) {
            names[key] = match key {
                "singular" => name(dice),
                "listKind" => json!(dice.text(&["KiteList", "Kites"], &["Kite", ""])),
                _ => several(2, dice, name),
            };
        }
    }
    names
}

/// All but the name, so it serves embedded resources too.
pub(super) fn metadata(dice: &mut Dice) -> Value {
    let key = |dice: &mut Dice| dice.text(&["tier", "example.com/A_b.c"], &["", "a/b/c", "Example.com/a", "/a"]);
    let owner = |dice: &mut Dice| {
        json!({
            "apiVersion": dice.text(&["v1", "apps/v1"], &["", "apps/", "a/b/c", "/v1"]),
            "kind": dice.text(&["Pod"], &["Event", ""]),
            "name": dice.text(&["a"], &[""]),
            "uid": dice.text(&["1", "2", "3"], &[""]),
            "controller": dice.chance(0.4),
        })
    };
    let finalizer = |dice: &mut Dice| json!(dice.text(&["example.com/a", "orphan", "foregroundDeletion", "a"], &[""]));
    let mut metadata = json!({});
    for _ in 0..dice.pick(&[0, 0, 0, 0, 1, 2]) {
        let (field, value) = match dice.below(12) {
            0 | 1 => ("labels", json!({key(dice): dice.text(&["a", "", "1.10"], &["-a", "a b"])})),
            2 => ("annotations", json!({key(dice): "any text"})),
            3 => ("finalizers", several(3, dice, finalizer)),
            4 | 5 => ("ownerReferences", several(2, dice, owner)),
            6 => (dice.pick(&["creationTimestamp", "deletionTimestamp"]), time(dice)),
            7 => ("namespace", json!(dice.text(&["default", ""], &["A", "a.b"]))),
            8 => (dice.pick(&["generation", "deletionGracePeriodSeconds"]), json!(dice.pick(&[0, 3, -1]))),
            9 => ("resourceVersion", json!(dice.pick(&["", "0", "12", "x"]))),
            10 => (dice.pick(&["uid", "selfLink"]), json!(dice.pick(&["", "a"]))),
            _ => {
                let operation = dice.text(&["Update", "Apply"], &[""]);
                let manager = json!({"manager": "a", "operation": operation, "apiVersion": V1, "time": time(dice),
                    "fieldsType": "FieldsV1", "fieldsV1": {"f:spec": {}}});
                ("managedFields", several(1, dice, |_| manager.clone()))
            }
        };
        metadata[field] = value;
    }
    metadata
}

fn status(dice: &mut Dice) -> Value {
    let condition = |dice: &mut Dice| json!({"type": dice.pick(&["Established", "NamesAccepted", "A"]), "status": "True", "lastTransitionTime": time(dice)});
    json!({
        "acceptedNames": {"kind": dice.pick(&["", "Kite"]), "plural": dice.pick(&["", "Kites"])},
        "conditions": if dice.chance(0.3) { Value::Null } else { several(2, dice, condition) },
        "storedVersions": dice.one_of(json!([null, [], ["v1"], ["v0"]])),
    })
}

fn versions(release: Release, is_v1: bool, dice: &mut Dice) -> Value {
    let count = dice.pick(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3]);
    let (storage, mut schema) = (dice.below(count), root_schema(release, dice));
    let version = |index: usize| {
        if index > 0 && dice.chance(0.5) {
            schema = root_schema(release, dice);
        }
        let mut version = json!({
            "name": dice.text(&[["v1", "v2beta1", "next"][index]], &["v1", "V1", "v1.0", ""]),
            "served": dice.chance(0.9),
            "storage": (index == storage) != dice.slips(),
        });
        if !dice.slips() {
            version["schema"] = json!({"openAPIV3Schema": schema});
        }
        if dice.chance(0.25) {
            version["subresources"] = subresources(dice);
        }
        if dice.chance(0.08) {
            version["additionalPrinterColumns"] = several(2, dice, |dice| column(is_v1, dice));
        }
        if dice.chance(0.04) {
            let mark = char::from_u32(dice.pick(&[0, 0x2000, 0xe000, 0x1f900]) + dice.below(0x800) as u32);
            let odd = format!("Use v2 {}", mark.unwrap_or_default());
            version["deprecated"] = json!(!dice.slips());
            version["deprecationWarning"] = json!(dice.text(&["Use v2.", &odd, &odd], &["", &"é".repeat(129)]));
        }
        if dice.chance(0.06) {
            version["selectableFields"] = several(2, dice, |dice| json!({"jsonPath": path_into(&schema, dice)}));
        }
        version
    };
    (0..count).map(version).collect()
}

fn path_into(mut schema: &Value, dice: &mut Dice) -> String {
    let mut path = String::new();
    loop {
        let fields: Vec<_> = entries(&schema["properties"]).map(|(name, field)| (name.as_str(), field)).collect();
        let (name, field) = match (&fields[..], schema.get("additionalProperties")) {
            ([], None) => return dice.text(&[&path], &["", ".metadata.name", "['spec']"]),
            ([], Some(values)) => (dice.pick(&["key", "'a.b'", "'"]), values),
            _ => dice.pick(&fields),
        };
        path.extend([".", name]);
        schema = field;
    }
}

fn subresources(dice: &mut Dice) -> Value {
    if dice.chance(0.75) {
        return json!({"status": {}});
    }
    json!({"scale": {
        "specReplicasPath": dice.text(&[".spec.replicas"], &["spec.replicas", ".status.a", ".spec", ""]),
        "statusReplicasPath": dice.text(&[".status.replicas"], &["$.status.a", ".spec.a", ""]),
        "labelSelectorPath": dice.text(&[".status.selector", ".spec.selector", ""], &[".selector"]),
    }})
}

fn column(is_v1: bool, dice: &mut Dice) -> Value {
    let path_key = if is_v1 != dice.slips() { "jsonPath" } else { "JSONPath" };
    json!({
        "name": dice.text(&["Age"], &[""]),
        "type": dice.text(&["string", "integer", "number", "boolean", "date"], &["array", "String", ""]),
        "format": dice.text(&["", "int32", "date-time", "byte"], &["name", "uri"]),
        "priority": if dice.slips() { 1i64 << 31 } else { dice.pick(&[0, 1, -1]) },
        path_key: dice.text(&[".spec.a", ".", ".status.a[?(@.b)]"], &["spec.a", "{.spec.a}", ""]),
    })
}

fn conversion(is_v1: bool, dice: &mut Dice) -> Value {
    if dice.chance(0.2) {
        return json!({"strategy": dice.text(&["None"], &["none", "", "Webhook"])});
    }
    let mut client = json!({});
    let has_url = dice.chance(0.6);
    if has_url || dice.slips() {
        client["url"] = json!(url(dice));
    }
    if !has_url {
        client["service"] = json!({
            "name": dice.text(&["converter"], &[""]),
            "namespace": dice.text(&["tools"], &[""]),
            "path": dice.text(&["/convert", "/", "", "/a.b/c/"], &["//", "convert", "/A", "/a//b"]),
            "port": if dice.slips() { dice.pick(&[0, -1, 65536, 1i64 << 31]) } else { dice.pick(&[443, 65535]) },
        });
    }
    if dice.chance(0.4) {
        client["caBundle"] = json!(dice.pick(&[BUNDLE.trim(), BUNDLE, "", "Cg==", CUT_BUNDLE, "${CA}"]));
    }
    let mut reviews = several(1, dice, |dice| json!(dice.text(&["v1beta1", "v2"], &["v1", "V1", ""])));
    reviews.as_array_mut().expect("a list").extend((!dice.slips()).then(|| json!("v1")));
    let strategy = dice.text(&["Webhook"], &["None", "webhook", ""]);
    match is_v1 {
        true => json!({"strategy": strategy, "webhook": {"clientConfig": client, "conversionReviewVersions": reviews}}),
        false => json!({"strategy": strategy, "webhookClientConfig": client, "conversionReviewVersions": reviews}),
    }
}

/// Gives a spec the layout of v1beta1, in which fields that the versions share stand at the top.
fn share_fields(spec: &mut Value, dice: &mut Dice) {
    let first = spec["versions"][0].clone();
    let columns = "additionalPrinterColumns";
    for (top, own) in [("validation", "schema"), ("subresources", "subresources"), (columns, columns)] {
        if let Some(value) = first.get(own).filter(|_| dice.chance(0.85)) {
            spec[top] = value.clone();
            for version in spec["versions"].as_array_mut().expect("a list") {
                if !dice.slips() {
                    remove(version, own);
                }
            }
        }
    }
    if dice.chance(0.6) {
        spec["version"] = json!(dice.text(&[text(&first["name"])], &["v2beta1", ""]));
        if dice.chance(0.6) {
            remove(spec, "versions");
        }
    }
}
