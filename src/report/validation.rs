//! The verdicts of `crdfix validate`.

use serde_json::{Map, Value, json};

use super::count;
use crate::resources::Counts;
use crate::{Target, Validation};

/// One member of the JSON array, on one line.
pub fn entry(file: Option<&str>, resource: &Value, validation: Validation) -> String {
    let releases = validation.releases.iter().map(|(release, verdict)| (release.to_string(), json!(verdict)));
    let errors = validation.errors.iter().map(|error| json!({"field": error.field, "message": error.message}));
    let dropped = validation.dropped.iter().map(|dropped| dropped.field.as_str()).filter(|field| !field.is_empty());
    let mut entry = json!({
        "file": file.unwrap_or("-"),
        "apiVersion": resource["apiVersion"],
        "kind": resource["kind"],
        "namespace": resource["metadata"]["namespace"].as_str(),
        "name": resource["metadata"]["name"].as_str(),
        "verdict": validation.verdict,
        "releases": Map::from_iter(releases),
        "errors": Vec::from_iter(errors),
        "dropped": Vec::from_iter(indexmap::IndexSet::<_>::from_iter(dropped)),
    });
    entry["stored"] = validation.stored.into();
    entry.to_string()
}

pub fn summary(counts: &Counts, target: Option<Target>) -> String {
    let Counts { accepted, trimmed, rejected, unknown, updates, built_in, local, templates, symlinks } = *counts;
    let present = |parts: &[(usize, String)]| {
        Vec::from_iter(parts.iter().filter(|(number, _)| *number > 0).map(|(_, text)| text.as_str())).join(", ")
    };
    let clause = |opening: &str, text: String| if text.is_empty() { text } else { format!("{opening}{text}") };
    let verdicts = [(accepted, "accepted"), (trimmed, "trimmed"), (rejected, "rejected"), (unknown, "unknown")];
    let skipped = [
        (built_in, "built-in resource"),
        (local, "local configuration"),
        (templates, "Helm template"),
        (symlinks, "symlink"),
    ];
    [
        count(accepted + trimmed + rejected + unknown, "custom resource"),
        clause(" on ", target.map(|target| target.to_string()).unwrap_or_default()),
        clause(", with ", present(&[(updates, count(updates, "update"))])),
        clause(": ", present(&verdicts.map(|(number, verdict)| (number, format!("{number} {verdict}"))))),
        clause("; skipped ", present(&skipped.map(|(number, noun)| (number, count(number, noun))))),
    ]
    .concat()
}
