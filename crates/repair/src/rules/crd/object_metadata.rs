use crdfix_gocompat::names::is_subdomain;
use crdfix_interface::Effect::Same;
use crdfix_release::Capability::{ClientNeedsConditions, ClientNeedsStoredVersions, ClientValidates};
use crdfix_release::size_limits::ANNOTATIONS_LIMIT;
use crdfix_schema::fields::Shape;
use crdfix_schema::{Crd, ReadFields, entries, fields, ptr};

use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "object-metadata",
    summary: "Removes a `resourceVersion`, and a `status` that kubectl refuses",
    releases: "all; kubectl minds an incomplete `status` up to 1.17",
    errors: &[
        "resourceVersion should not be set on objects to be created",
        "missing required field \"storedVersions\"",
        "missing required field \"conditions\"",
    ],
    details: "The output of `kubectl get` has a `resourceVersion`, with which nothing can be created. Generators leave a \
        `status` with null lists, which servers ignore but kubectl refuses. Both are removed. Bad labels and \
        annotations are reported.",
    example: Example::crd(
        "--target 1.16 --only object-metadata",
        "metadata:\n  resourceVersion: \"4711\"\nstatus:\n  storedVersions: null\n",
    ),
    checks: &[Check::Crd(Phase::Settings, check_metadata), Check::Crd(Phase::Settings, check_status)],
};

fn is_label_value(text: &str) -> bool {
    let is_edge = |character: char| character.is_ascii_alphanumeric();
    text.len() <= 63
        && text.starts_with(is_edge)
        && text.ends_with(is_edge)
        && text.chars().all(|inner| is_edge(inner) || "-_.".contains(inner))
}

fn is_qualified_name(text: &str) -> bool {
    text.split_once('/').map_or(is_label_value(text), |(prefix, name)| is_subdomain(prefix) && is_label_value(name))
}

fn check_metadata(crd: Crd, _: &Context, faults: &mut Faults) {
    const HELP: &str = "use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";
    let metadata = &crd.value["metadata"];
    if metadata.has_nonzero("resourceVersion") {
        faults
            .rejects(ptr!["metadata", "resourceVersion"], "an object with a `resourceVersion` cannot be created")
            .remove(Same);
    }
    for (key, value) in metadata.members("labels") {
        if !is_qualified_name(key) || value.as_str().is_some_and(|value| !value.is_empty() && !is_label_value(value)) {
            faults
                .rejects(ptr!["metadata", "labels", key], "the key or the value of this label is not allowed")
                .help(HELP);
        }
    }
    for (key, _) in metadata.members("annotations").filter(|(key, _)| !is_qualified_name(&key.to_ascii_lowercase())) {
        faults.rejects(ptr!["metadata", "annotations", key], "the key of this annotation is not allowed").help(HELP);
    }
    let bytes: usize =
        metadata.members("annotations").map(|(key, value)| key.len() + value.as_str().map_or(0, str::len)).sum();
    if bytes > ANNOTATIONS_LIMIT {
        let problem = format!("the annotations take {bytes} bytes, and at most {ANNOTATIONS_LIMIT} are allowed");
        faults.rejects(ptr!["metadata", "annotations"], problem).help("remove or shorten the largest");
    }
}

fn check_status(crd: Crd, context: &Context, faults: &mut Faults) {
    let (Some(status), Some(field)) = (crd.value.field("status"), fields::find(fields::CRD, "status")) else { return };
    let (target, names) = (context.target, &status["acceptedNames"]);
    let mut has_unknown = false;
    field.shape.walk(status, &ptr![], &mut |shape, value, _| {
        if let Shape::Object(known) = shape {
            has_unknown |=
                entries(value).any(|(key, _)| fields::find(known, key).is_none_or(|field| !target.all(field.needs)));
        }
        true
    });
    let lacks_versions = target.any(ClientNeedsStoredVersions) && !(status.has("storedVersions") && names.is_object());
    let lacks_names = target.any(ClientValidates) && names.is_object() && !(names.has("plural") && names.has("kind"));
    if has_unknown || lacks_versions || lacks_names || (target.any(ClientNeedsConditions) && !status.has("conditions"))
    {
        faults.needs_change(ptr!["status"], "kubectl refuses this `status`, and the server ignores it").remove(Same);
    }
}
